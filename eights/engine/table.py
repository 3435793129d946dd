"""The table: the part of a game's state that everybody sees."""

from typing import TypeVar

from msgspec import Struct

from eights.engine.cards import Card, Suit, suit_of
from eights.engine.options import Options
from eights.engine.seats import is_person

Move = str  # a card to play, a suit to declare, DRAW or PASS
DRAW = "draw"
PASS = "pass"

T = TypeVar("T", bound=type)


def changed_at_every_move(struct: T) -> T:
    """Give a Struct Python's own way to set a field. msgspec's slows a simulation by a seventh."""
    for method in "__setattr__", "__delattr__":
        setattr(struct, method, getattr(object, method))
    return struct


@changed_at_every_move
class Table(Struct, gc=False):
    """The open part of the state. No hidden card and no seed is ever put here."""

    options: Options
    format: int  # whose rules the game keeps
    seats: tuple[str, ...]  # whose each seat is
    in_person: tuple[int, ...]  # the seats in which a person makes the moves at present
    scores: list[int]  # match points
    counts: list[int]  # cards in each hand
    drew_on: list[Card | None]  # what the pile showed when each seat last drew this round
    pile: list[Card] = []  # bottom first
    history: list[tuple[int, Move]] = []  # of this round
    buried: tuple[Card, ...] = ()  # at the deal, under the stockpile that is still in use
    top: str = ""  # what the pile shows: a card, or a declared suit such as "C*"
    stock: int = 0  # cards in the stockpile
    seat: int = 0  # who is on turn
    direction: int = 1
    after: tuple[int, ...] = ()  # for each seat, who is next in the present order of play
    mid_turn: bool = False  # that seat has made a move in this turn, and has to make another
    declaring: bool = False  # a wild card was played, and its suit has to be named
    following: bool = False  # a card was played, and another of its rank may follow
    paid: bool = False  # a penalty was taken in this turn, and a card may still be played
    laid: int = 0  # how many of the pile's top cards were played in one turn
    drawn: int = 0  # cards drawn in this turn
    owed: int = 0  # the penalty, of a card, that the seat on turn faces or is passing on
    fine: int = 0  # cards still to be drawn for a forgotten call
    called_at: int | None = None  # `turns_over` when a person last called "last card"
    passes: int = 0  # in a row, since a card was last played or drawn
    resigned: tuple[int, ...] = ()  # the seats that have left the game, in that order
    round: int = 0
    turns_begun: int = 0  # in this round. Each is counted at its first move.
    other_turns: int = 0  # those of earlier rounds, and those that were taken back
    over: bool = False
    winner: int | None = None

    @property
    def suit(self) -> Suit:
        """The suit to follow. Nothing, while a joker has none."""
        return suit_of(self.top)

    @property
    def turn(self) -> int:
        """The number of the turn in progress, or of a finished game's last turn."""
        begun = self.other_turns + self.turns_begun
        return begun if self.over or self.mid_turn else begun + 1

    @property
    def turns_over(self) -> int:
        """How many turns of this round are over."""
        return self.turns_begun - self.mid_turn

    @property
    def penalty(self) -> int:
        """What the seat on turn owes, unless it has answered with a card already."""
        return 0 if self.declaring or self.following else self.owed

    @property
    def called(self) -> bool:
        """Whether the seat on turn has called "last card" in this turn."""
        return self.called_at == self.turns_over

    @property
    def playing(self) -> list[int]:
        """The seats that have not resigned."""
        return [seat for seat in range(len(self.seats)) if seat not in self.resigned]

    def has_stand_in(self, seat: int) -> bool:
        away = seat not in self.in_person and seat not in self.resigned
        return away and is_person(self.seats[seat])

    def copy(self) -> "Table":
        twin: Table = self.__copy__()  # type: ignore[attr-defined]
        twin.scores, twin.counts = self.scores.copy(), self.counts.copy()
        twin.pile, twin.history = self.pile.copy(), self.history.copy()
        twin.drew_on = self.drew_on.copy()
        return twin
