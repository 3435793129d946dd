"""What the coach found, and how it is told."""

from textwrap import wrap

from msgspec import Struct

from eights.coaching.chances import assumption, spoken
from eights.coaching.chart import Column, chart
from eights.engine.arguments import whole_number
from eights.engine.view import Move
from eights.text.rules import Spell
from eights.text.words import counted_as, percent

_MOST_SHOWN = 8  # mistakes


class Decision(Struct, frozen=True):
    turn: int
    seq: int  # the number of the move's event
    played: Move
    best: Move
    chances: dict[Move, float]  # of winning the round, after each legal move
    mistake: bool
    reason: str | None  # for the best move, where the one played was a mistake
    error: float  # the standard error of the gap between the two
    deals: int
    usual: Move  # what `master` plays there

    @property
    def cost(self) -> float:
        return self.chances[self.best] - self.chances[self.played]

    @property
    def gain(self) -> float:
        """What the move added to the chance, which had assumed the usual one. Mostly 0 or less."""
        return self.chances[self.played] - self.chances[self.usual]

    def told(self, move: Move, spell: Spell = str) -> str:
        """ "play S3 (50%)"."""
        return f"{spoken(move, spell)} ({percent(self.chances[move])})"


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
    resignation: float = 0  # the chance that was given up by it
    forgotten: dict[int, float] = {}  # what it cost not to call "last card", by turn
    bot: str | None = None  # "Player 2 (clever)", if the seat is a bot's

    @property
    def points(self) -> tuple[int, int, int]:
        """The deal, the choices and luck, in whole points that add up to 100 or 0."""
        deal, choices = round(100 * self.deal), round(100 * self.choices)
        return deal, choices, 100 * self.won - deal - choices

    @property
    def outcome(self) -> str:
        what = "won" if self.won else "resigned" if self.resigned else "did not win"
        return f"{self.bot or 'You'} {what} {self.title}."

    @property
    def assumption(self) -> str:
        return assumption(self.bot or "you", self.stand_ins)

    def other_costs(self) -> list[str]:
        """A sentence for each part of `choices` that was no move."""
        lines = [
            f'Turn {turn}: not calling "last card" cost {counted_as(round(100 * cost), "point")}.'
            for turn, cost in self.forgotten.items()
            if round(100 * cost) > 0
        ]
        if self.resignation:
            lines.append(f"Resigning gave up a chance of {percent(self.resignation)}.")
        return lines

    def lines(self, width: int = 80, ascii_only: bool = False, spell: Spell = str) -> list[str]:
        width = max(20, whole_number("width", width, 1, 10**6))
        columns = [Column(d.turn, d.chances[d.played], d.mistake) for d in self.decisions]
        drawn = chart([*columns, Column(None, self.won)], width, ascii_only) if columns else []
        opening = self.outcome + (f" {self._whose} chance after each choice:" if drawn else "")

        def fitted(lines: list[str]) -> list[str]:
            return [part for line in lines for part in wrap(line, width, subsequent_indent="  ")]

        judged = fitted(self._mistakes(spell) + self.other_costs())
        return [
            *fitted([opening]),
            *drawn,
            "",
            *judged,
            *fitted([self.assumption]),
            "",
            *self._sum(),
        ]

    @property
    def _whose(self) -> str:
        return "Its" if self.bot else "Your"

    def _mistakes(self, spell: Spell) -> list[str]:
        who = "it" if self.bot else "you"
        if not self.decisions:
            return [f"{who.capitalize()} made no move that was a choice."]
        mistakes = [decision for decision in self.decisions if decision.mistake]
        choices = counted_as(len(self.decisions), "choice")
        if not mistakes:
            return [f"No clear mistake in {choices}."]
        worst = sorted(mistakes, key=lambda decision: -decision.cost)[:_MOST_SHOWN]
        cut = f". These {len(worst)} cost most" if len(worst) < len(mistakes) else ""
        lines = [f'{counted_as(len(mistakes), "mistake")} in {choices}, marked "?"{cut}:']
        for each in sorted(worst, key=lambda decision: decision.seq):
            played, best = each.told(each.played, spell), each.told(each.best, spell)
            lines.append(f"Turn {each.turn}: {who} chose to {played}. Best: {best}.")
            if each.reason:
                lines.append(f"  {each.reason}")
        return lines

    def _sum(self) -> list[str]:
        deal, choices, luck = self.points
        return [
            f"The deal     {deal:4}%",
            f"{self._whose + ' choices':12} {_signed(choices)}",
            f"Luck         {_signed(luck)}",
            f"The result   {100 * self.won:4}%",
        ]


def _signed(points: int) -> str:
    return f"{points:+4}" if points else "   0"
