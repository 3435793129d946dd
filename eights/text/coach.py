"""What the coach found. Each sentence is worded when it is read, for whoever reads it."""

from collections.abc import Sequence
from textwrap import wrap

from msgspec import Struct

from eights.engine.arguments import whole_number
from eights.engine.cards import RANK
from eights.engine.table import DRAW, PASS, Move
from eights.text.cards import with_symbol
from eights.text.chart import Column, chart
from eights.text.language import listed, say, say_as, say_counted
from eights.text.reasons import Grounds, why
from eights.text.turn import Spell
from eights.text.words import percent

MOST_SHOWN = 3  # choices


class Decision(Struct, frozen=True):
    turn: int
    seq: int  # the number of the move's event
    played: Move
    best: Move
    chances: dict[Move, float]  # of winning the round, after each legal move
    mistake: bool
    doubtful: bool  # it cost much, but falls short of a mistake
    grounds: Grounds | None  # for the best move, where the one played was either
    error: float  # the standard error of the gap between the two
    deals: int
    usual: Move  # what `master` plays there
    kind: str  # of choice: "suit", "waiting", "playing", "wild", "special" or "plain"

    @property
    def cost(self) -> float:
        return self.chances[self.best] - self.chances[self.played]

    @property
    def gain(self) -> float:
        """What the move added to the chance, which had assumed the usual one. Mostly 0 or less."""
        return self.chances[self.played] - self.chances[self.usual]

    @property
    def reason(self) -> str | None:
        return why(self.grounds, self.played) if self.grounds else None

    @property
    def mark(self) -> str:
        return "?" if self.mistake else "?!" if self.doubtful else ""

    @property
    def verdict(self) -> str:
        """A draw is named, since its turn goes on to a card that may be blameless."""
        if self.mistake:
            return say("The draw was a mistake") if self.played == DRAW else say("A mistake")
        if self.doubtful:
            return say("The draw was doubtful") if self.played == DRAW else say("Doubtful")
        return say("The best move") if self.played == self.best else say("No clear mistake")

    def told(self, move: Move, spell: Spell = str) -> str:
        """ "play S3 (50%)"."""
        return f"{move_name(move, spell)} ({percent(self.chances[move])})"


class Coaching(Struct, frozen=True):
    """`deal + choices + luck` is 1 for a round that was won, and otherwise 0."""

    round: int
    seat: int
    won: bool
    decisions: list[Decision]
    deal: float  # the chance before anybody moved
    choices: float  # the gains of all decisions, less `resignation` and `forgotten`
    luck: float  # all that the chance moved by between the seat's choices, and after the last
    resigned: bool
    stand_ins: list[str]  # the others for whom `master` played
    title: str
    game: int | None  # its ID
    match: bool
    resignation: float = 0  # the chance that was given up by it
    forgotten: dict[int, float] = {}  # what it cost not to call "last card", by turn
    bot: str | None = None  # "Player 2 (clever)", if the seat is a bot's

    @property
    def points(self) -> tuple[int, int, int]:
        """The deal, the choices and luck, in whole points that add up to 100 or 0."""
        deal, choices = round(100 * self.deal), round(100 * self.choices)
        return deal, choices, 100 * self.won - deal - choices

    @property
    def account(self) -> dict[str, str]:
        deal, choices, luck = self.points
        return {
            say("The deal"): f"{deal}%",
            say("Its choices") if self.bot else say("Your choices"): signed(choices),
            say("Luck"): signed(luck),
            say("The result"): percent(self.won),
        }

    @property
    def shown(self) -> list[Decision]:
        """The mistakes and doubtful choices that cost most, in the order of play."""
        marked = sorted((each for each in self.decisions if each.mark), key=lambda d: -d.cost)
        return sorted(marked[:MOST_SHOWN], key=lambda each: each.seq)

    @property
    def outcome(self) -> str:
        at = {"bot": self.bot, "game": title(self.game, self.round if self.match else None)}
        if self.bot:
            return (
                say("{bot} won {game}.", **at)
                if self.won
                else say("{bot} did not win {game}.", **at)
            )
        if self.won:
            return say("You won {game}.", **at)
        return (
            say("You resigned {game}.", **at)
            if self.resigned
            else say("You did not win {game}.", **at)
        )

    @property
    def summary(self) -> str:
        if not self.decisions:
            return say("There was no choice to judge.")
        mistakes = sum(each.mistake for each in self.decisions)
        found = say_counted("{count} mistake", "{count} mistakes", mistakes)
        return say_counted(
            "{mistakes} in {count} choice.",
            "{mistakes} in {count} choices.",
            len(self.decisions),
            mistakes=found if mistakes else say("No clear mistake"),
        )

    @property
    def assumption(self) -> str:
        return assumption(self.bot, self.stand_ins)

    def other_costs(self) -> list[str]:
        """A sentence for each part of `choices` that was no move."""
        lines = [
            say_counted(
                'Turn {turn}: not calling "last card" cost {count} point.',
                'Turn {turn}: not calling "last card" cost {count} points.',
                points,
                turn=turn,
            )
            for turn, cost in self.forgotten.items()
            if (points := round(100 * cost)) > 0
        ]
        resigning = say("Resigning gave up a chance of {chance}.", chance=percent(self.resignation))
        return [*lines, resigning] if self.resignation else lines

    def lesson(self, decision: Decision, spell: Spell = str) -> list[str]:
        """What was chosen. For a choice that is shown, also what was better, and why."""
        at = {"turn": decision.turn, "move": decision.told(decision.played, spell)}
        mine = say("Turn {turn}: you chose to {move}.", **at)
        told = [say("Turn {turn}: it chose to {move}.", **at) if self.bot else mine]
        if decision.doubtful:
            told.append(say("That was doubtful."))
        if decision.mark:
            told.append(say("Best: {move}.", move=decision.told(decision.best, spell)))
        return [" ".join(told), *filter(None, [decision.reason])]

    def lines(self, width: int = 80, ascii_only: bool = False, spell: Spell = str) -> list[str]:
        width = max(20, whole_number("width", width, 1, 10**6))
        columns = [Column(d.turn, d.chances[d.played], d.mark) for d in self.decisions]
        drawn = chart([*columns, Column(None, self.won)], width, ascii_only) if columns else []
        caption = (
            say("Its chance after each choice:")
            if self.bot
            else say("Your chance after each choice:")
        )
        opening = f"{self.outcome} {caption}" if drawn else self.outcome
        judged = [self.summary, *([say("What cost most:")] if self.shown else [])]
        for each in self.shown:
            judged += "\n  ".join(self.lesson(each, spell)).splitlines()
        judged += [*self.other_costs(), self.assumption]
        fitted = [part for line in judged for part in wrap(line, width, subsequent_indent="  ")]
        sums = [f"{name:12} {n:>{4 + n.endswith('%')}}" for name, n in self.account.items()]
        return [*wrap(opening, width, subsequent_indent="  "), *drawn, "", *fitted, "", *sums]

    def labels(self, name: str) -> dict[str, str]:
        """For a chart in a browser. The name is isolated, in case it reads from right to left."""
        at = {"name": f"\u2068{name}\u2069", "round": self.round}
        in_match = say("{name}'s chance of winning round {round}", **at)
        return {
            "heading": in_match if self.match else say("{name}'s chance of winning", **at),
            "start": say("The deal"),
            "end": say("Won") if self.won else say("Not won"),
            "decisions": say("Decisions"),
            "played": say("played"),
            "best": say("best"),
            "round": say("Go to round {round}", **at) if self.match else "",
        }


def move_name(move: Move, spell: Spell) -> str:
    if move in (DRAW, PASS):
        return with_symbol(move)
    name = spell(move)
    # Translators: the name of a move, as in "Hint: play 8♠." It is no command.
    return say("play {card}", card=name) if move in RANK else say("declare {suit}", suit=name)


def title(game: int | None, round: int | None) -> str:
    """`round` is None outside a match."""
    at = {"game": game, "round": round}
    if game:
        # Translators: the object of "You won {game}."
        return say("round {round} of game {game}", **at) if round else say("game {game}", **at)
    return say("round {round} of the game", **at) if round else say("the game")


def assumption(bot: str | None, stand_ins: Sequence[str]) -> str:
    names = listed([bot or say_as("plays on for", "you"), *stand_ins])
    return say("Chances assume that the bot master plays on for {names}.", names=names)


def signed(points: int) -> str:
    return f"{points:+}" if points else "0"


def no_chart(person: bool, finished: bool) -> str:
    if not person:
        return say("The coach judges only a person's moves.")
    if not finished:
        return say("The coach waits until a round is finished.")
    return say(
        "The coach judges one person. A page that is written with --as NAME has their chart."
    )
