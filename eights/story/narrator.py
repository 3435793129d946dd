"""Each event in the words of every screen. The type checker fails on an event that has none."""

from collections.abc import Sequence
from itertools import groupby
from typing import assert_never

from msgspec import Struct

from eights.engine import events as e
from eights.engine.seats import names
from eights.engine.view import Table
from eights.game.viewer import Moment
from eights.text.words import SUIT_NAMES, counted_as, with_symbol

NO_WINNER: dict[e.Why, str] = {
    "empty_stockpile": "The stockpile is empty",
    "all_passed": "Everyone passed",
    "turn_limit": "The turn limit is reached",
}


class Sentence(Struct, frozen=True):
    """Its subject stands apart, so that a screen can shorten a name or set it off."""

    seat: int | None  # of the subject, if that is a player
    who: str  # "You", "North", or nothing
    text: str  # the rest, without a full stop: "played 10♠"
    brief: str  # the same for a narrow column
    result: bool = False  # it tells how a round or the game ended

    def __str__(self) -> str:
        return f"{self.who} {self.text}." if self.who else f"{self.text}."


def narrate(moments: Sequence[Moment], you: int | None) -> list[Sentence]:
    """A sentence for each thing that happened. A player's draws in a row are added up."""
    sentences = []
    for _, run in groupby(moments, _same_draw):
        *earlier, last = run
        sentences += _Narrator(last.table, you, len(earlier) + 1).tell(last.fact)
    return sentences


def _same_draw(moment: Moment) -> object:
    fact = moment.fact
    return (fact.seat, moment.turn) if isinstance(fact, e.Drew | e.Fined) else moment.seq


class _Narrator(Struct):
    table: Table  # after the event
    you: int | None
    times: int  # how many such events came in a row

    def tell(self, event: e.Event) -> list[Sentence]:
        match event:
            case e.Started() | e.Shuffled() | e.Dealt():
                return []  # the starter's sentence stands for the whole deal
            case e.Buried():
                return _plain(f"{with_symbol(event.card)} is buried")
            case e.TurnedUp():
                what = f"Round {self.table.round}" if self.table.options.to else "The pile"
                card = with_symbol(event.card)
                return _plain(f"{what} starts with {card}", f"Start: {card}")
            case e.Played():
                return self._of(event.seat, f"played {with_symbol(event.card)}")
            case e.Stayed():
                return []  # whoever plays on is asked, and the others see what they do
            case e.Declared():
                chose = f"chose {with_symbol(event.suit)}"
                return self._of(event.seat, f"{chose} {SUIT_NAMES[event.suit]}", chose)
            case e.Drew() | e.Fined():
                return self._drew(event)
            case e.Reshuffled():
                return _plain("The pile is reshuffled", "Reshuffled")
            case e.Passed():
                return self._of(event.seat, "passed")
            case e.Reversed():
                return self._of(event.seat, "reversed play", "reversed")
            case e.WentAgain():
                go = self._verb(event.seat, "go", "goes")
                return self._of(event.seat, f"{go} again")
            case e.Skipped():
                be = self._verb(event.seat, "are", "is")
                return self._of(event.seat, f"{be} skipped", "skipped")
            case e.Penalised():
                owe = self._verb(event.seat, "owe", "owes")
                cards = counted_as(event.owed, "card")
                return self._of(event.seat, f"{owe} {cards}", f"{owe} {event.owed}")
            case e.Paid():
                return self._forgiven(event)
            case e.Called():
                return self._of(event.seat, "called last card", "called")
            case e.Forgot():
                return self._of(event.seat, "forgot to call last card", "forgot")
            case e.Resigned():
                return self._of(event.seat, "resigned")
            case e.Withdrew():
                return _plain("The others play on")
            case e.RoundEnded():
                return self._result(event, f"won round {self.table.round}") + self._points(event)
            case e.Ended():
                return self._result(event, "won the match" if self.table.options.to else "won")
            case e.Peeked():
                return self._of(event.seat, "peeked at the hands", "peeked")
            case e.Hinted():
                return self._of(event.seat, "had a hint")
            case e.Looked():
                return _plain("Somebody looked at the hidden cards", "Somebody looked")
            case e.TookBack():
                return self._of(event.seat, "took a move back", "took back")
            case e.Forked():
                return _plain("The fork begins here", "Forked here")
            case _:
                assert_never(event)

    def _drew(self, event: e.Drew | e.Fined) -> list[Sentence]:
        if self.times == 1 and event.card:  # it is None for whoever may not know it
            return self._of(event.seat, f"drew {with_symbol(event.card)}")
        cards = "a card" if self.times == 1 else counted_as(self.times, "card")
        return self._of(event.seat, f"drew {cards}", f"drew {self.times}")

    def _forgiven(self, event: e.Paid) -> list[Sentence]:
        if not event.forgiven:
            return []  # the draws have told it
        be, cards = self._verb(event.seat, "are", "is"), counted_as(event.forgiven, "card")
        return self._of(event.seat, f"{be} forgiven {cards}", f"let off {event.forgiven}")

    def _result(self, event: e.RoundEnded | e.Ended, won: str) -> list[Sentence]:
        why = _plain(NO_WINNER[event.why]) if event.why in NO_WINNER else []
        return [*why, Sentence(event.winner, self._name(event.winner), won, won, result=True)]

    def _points(self, event: e.RoundEnded) -> list[Sentence]:
        return [
            sentence
            for seat, points in enumerate(event.points)
            if points
            for sentence in self._of(seat, f"scored {counted_as(points, 'point')}", f"+{points}")
        ]

    def _of(self, seat: int, text: str, brief: str = "") -> list[Sentence]:
        return [Sentence(seat, self._name(seat), text, brief or text)]

    def _name(self, seat: int | None) -> str:
        if seat is None:
            return "Nobody"
        return "You" if seat == self.you else names(self.table.seats)[seat]

    def _verb(self, seat: int, of_you: str, of_others: str) -> str:
        return of_you if seat == self.you else of_others


def _plain(text: str, brief: str = "") -> list[Sentence]:
    return [Sentence(None, "", text, brief or text)]
