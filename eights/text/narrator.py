"""Each event in the words of every screen. The type checker fails on an event that has none."""

from collections.abc import Iterator, Sequence
from typing import Any, assert_never

from msgspec import Struct

from eights.engine import events as e
from eights.engine.table import Table
from eights.text.cards import suit_name, with_symbol
from eights.text.language import listed, phrase, say, say_counted
from eights.text.words import shown_names

LOOKED = phrase("Somebody looked at the hidden cards.")
_NO_WINNER: dict[e.Why, str] = {
    "empty_stockpile": phrase("The stockpile is empty."),
    "all_passed": phrase("Everyone passed."),
    "turn_limit": phrase("The turn limit is reached."),
}
# Said to whoever did it, and to the others. The third is for the terminal's narrow column.
_DEEDS: dict[type[e.Event], tuple[str, str, str]] = {
    e.Played: (phrase("You played {cards}."), phrase("{name} played {cards}."), ""),
    e.Declared: (
        phrase("You chose {symbol} {suit}."),
        phrase("{name} chose {symbol} {suit}."),
        "chose {symbol}",
    ),
    e.Drew: (phrase("You drew {cards}."), phrase("{name} drew {cards}."), "drew {few}"),
    e.Passed: (phrase("You passed."), phrase("{name} passed."), ""),
    e.Reversed: (phrase("You reversed play."), phrase("{name} reversed play."), "reversed"),
    e.WentAgain: (phrase("You go again."), phrase("{name} goes again."), ""),
    e.Skipped: (phrase("You are skipped."), phrase("{name} is skipped."), "skipped"),
    e.Penalised: (phrase("You owe {cards}."), phrase("{name} owes {cards}."), "owes {few}"),
    e.Paid: (
        phrase("You are forgiven {cards}."),
        phrase("{name} is forgiven {cards}."),
        "let off {few}",
    ),
    e.Called: (phrase("You called last card."), phrase("{name} called last card."), "called"),
    e.Forgot: (
        phrase("You forgot to call last card."),
        phrase("{name} forgot to call last card."),
        "forgot",
    ),
    e.Resigned: (phrase("You resigned."), phrase("{name} resigned."), ""),
    e.StoodIn: (phrase("You have a stand-in."), phrase("{name} has a stand-in."), "away"),
    e.CameBack: (phrase("You are back."), phrase("{name} is back."), ""),
    e.Peeked: (phrase("You peeked at the hands."), phrase("{name} peeked at the hands."), "peeked"),
    e.Hinted: (phrase("You had a hint."), phrase("{name} had a hint."), ""),
    e.TookBack: (phrase("You took a move back."), phrase("{name} took a move back."), "took back"),
    e.RoundEnded: (phrase("You scored {points}."), phrase("{name} scored {points}."), "+{few}"),
}
_MOVES = e.Played, e.Declared, e.Drew, e.Passed, e.Reversed, e.Called
_ALERTS = e.Skipped, e.Penalised, e.Forgot
_WON = phrase("You won"), phrase("{name} won"), phrase("Nobody won")
_WON_ROUND = (
    phrase("You won round {number}"),
    phrase("{name} won round {number}"),
    phrase("Nobody won round {number}"),
)
_WON_MATCH = (
    phrase("You won the match"),
    phrase("{name} won the match"),
    phrase("Nobody won the match"),
)


class Sentence(Struct, frozen=True):
    seat: int | None  # of the subject, if that is a player
    who: str  # the subject that it begins with: "You", "North", or nothing
    whole: str  # "North played 10♠."
    short: str = ""  # for a narrow column, where `text` is too long
    alert: bool = False  # it tells of a skip, a penalty or a fine
    result: bool = False  # it tells how a round or the game ended

    @property
    def text(self) -> str:
        """The rest, without a full stop, so that a screen can shorten a name: "played 10♠"."""
        return self.whole.removeprefix(self.who).strip().removesuffix(".")

    @property
    def brief(self) -> str:
        return self.short or self.text

    def __str__(self) -> str:
        return self.whole


class Narrator(Struct):
    table: Table  # after the events
    you: int | None

    def tell(self, run: Sequence[Any]) -> list[Sentence]:
        """One event, or a run that makes one sentence: a player's draws, or a row of cards."""
        event: e.Event = run[-1]
        match event:
            case e.Started() | e.Shuffled() | e.Dealt():
                return []  # the starter's sentence stands for the whole deal
            case e.Stayed() | e.MayPlay():
                return []  # whoever plays on is asked, and the others see what they do
            case e.Buried():
                return [_plain(say("{card} is buried.", card=with_symbol(event.card)))]
            case e.TurnedUp():
                return [self._starter(with_symbol(event.card))]
            case e.Played():
                return [self._deed(event, cards=listed([with_symbol(each.card) for each in run]))]
            case e.Declared(suit=suit):
                return [self._deed(event, symbol=with_symbol(suit), suit=suit_name(suit))]
            case e.Drew() | e.Fined() if len(run) > 1:
                return [self._deed(event, cards=_cards(len(run)), few=len(run))]
            case e.Drew() | e.Fined():
                card = event.card and with_symbol(event.card)  # None for whoever may not know it
                return [self._deed(event, cards=card or say("a card"), few=card or 1)]
            case e.Reshuffled():
                return [_plain(say("The pile is reshuffled."), "Reshuffled")]
            case e.Penalised():
                return [self._deed(event, cards=_cards(event.owed), few=event.owed)]
            case e.Paid():  # the draws have told the rest
                count = event.forgiven
                return [self._deed(event, cards=_cards(count), few=count)] if count else []
            case e.Passed() | e.Reversed() | e.WentAgain() | e.Skipped() | e.Called() | e.Forgot():
                return [self._deed(event)]
            case e.Resigned() | e.StoodIn() | e.CameBack() | e.Peeked() | e.Hinted() | e.TookBack():
                return [self._deed(event)]
            case e.Withdrew():
                return [_plain(say("The others play on."))]
            case e.RoundEnded():
                return [*self._end(event), *self._points(event)]
            case e.Ended():
                return self._end(event)
            case e.Looked():
                return [_plain(say(LOOKED), "Somebody looked")]
            case e.Forked():
                return [_plain(say("The fork begins here."), "Forked here")]
            case _:
                assert_never(event)

    def headline(self, end: e.RoundEnded | e.Ended) -> str:
        """ "You won", "North won round 2"."""
        in_match = _WON_ROUND if type(end) is e.RoundEnded else _WON_MATCH
        yours, theirs, nobodys = in_match if self.table.options.to else _WON
        wording = nobodys if end.winner is None else yours if end.winner == self.you else theirs
        return say(wording, name=self._name(end.winner), number=self.table.round)

    def _starter(self, card: str) -> Sentence:
        whole = say("The pile starts with {card}.", card=card)
        if self.table.options.to:
            whole = say("Round {number} starts with {card}.", number=self.table.round, card=card)
        return _plain(whole, f"Start: {card}")

    def _end(self, end: e.RoundEnded | e.Ended) -> list[Sentence]:
        why = [_plain(say(_NO_WINNER[end.why]))] if end.why in _NO_WINNER else []
        name, whole = self._name(end.winner), f"{self.headline(end)}."
        return [*why, Sentence(end.winner, name, whole, result=True)]

    def _points(self, end: e.RoundEnded) -> Iterator[Sentence]:
        for seat, count in enumerate(end.points):
            if count:
                points = say_counted("{count} point", "{count} points", count)
                yield self._about(seat, e.RoundEnded, points=points, few=count)

    def _deed(self, event: Any, **places: object) -> Sentence:
        return self._about(event.seat, e.Drew if type(event) is e.Fined else type(event), **places)

    def _about(self, seat: int, kind: type[e.Event], **places: object) -> Sentence:
        (yours, theirs, short), name = _DEEDS[kind], self._name(seat)
        if seat == self.you and kind in _MOVES and self.table.has_stand_in(seat):
            # Translators: the {name} in "{name} played {cards}." and the like.
            yours, name = theirs, say("Your stand-in")
        whole = say(yours if seat == self.you else theirs, name=name, **places)
        return Sentence(seat, name, whole, short.format(**places), alert=kind in _ALERTS)

    def _name(self, seat: int | None) -> str:
        if seat is None:
            return say("Nobody")
        # Translators: the word that stands for the reader in "You played {cards}." and the like.
        return say("You") if seat == self.you else shown_names(self.table.seats)[seat]


def _plain(whole: str, short: str = "") -> Sentence:
    return Sentence(None, "", whole, short)


def _cards(count: int) -> str:
    return say_counted("{count} card", "{count} cards", count)
