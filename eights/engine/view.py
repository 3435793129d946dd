"""What one seat may know: its own hand, its moves, and the table that everyone sees."""

from collections.abc import Callable, Container
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any

from eights.engine.cards import RANK, Card, Suit
from eights.engine.events import Event
from eights.engine.options import Options

Move = str  # a card to play, a suit to declare, DRAW or PASS
DRAW = "draw"
PASS = "pass"


@dataclass(slots=True)
class Table:
    """The open part of the state. No hidden card and no seed is ever put here."""

    options: Options
    edition: int  # of the rules
    seats: tuple[str, ...]
    scores: list[int]  # match points
    counts: list[int]  # cards in each hand
    drew_on: list[Card | None]  # what the pile showed when each seat last drew this round
    pile: list[Card] = field(default_factory=list)  # bottom first
    history: list[tuple[int, Move]] = field(default_factory=list)  # of this round
    buried: tuple[Card, ...] = ()  # at the deal, under the stockpile that is still in use
    top: str = ""  # what the pile shows: a card, or a declared suit such as "C*"
    stock: int = 0  # cards in the stockpile
    seat: int = 0  # who is on turn
    direction: int = 1
    declaring: bool = False  # a wild card was played, and its suit is due
    drawn: int = 0  # cards drawn in this turn
    owed: int = 0  # the penalty that the seat on turn faces
    passes: int = 0  # in a row, since a card was last played or drawn
    round: int = 0
    round_turns: int = 0  # completed in this round, without those taken back
    turns: int = 0  # completed in the whole game, with those taken back
    over: bool = False
    winner: int | None = None

    @property
    def suit(self) -> Suit:
        """The suit to follow."""
        return self.top[0]

    @property
    def turn(self) -> int:
        """The number of the turn in progress, or of a finished game's last turn."""
        return self.turns if self.over else self.turns + 1

    def copy(self) -> "Table":
        twin = Table(*_every_field(self))
        twin.scores, twin.counts = self.scores.copy(), self.counts.copy()
        twin.drew_on, twin.pile = self.drew_on.copy(), self.pile.copy()
        twin.history = self.history.copy()
        return twin


_every_field = attrgetter(*(each.name for each in fields(Table)))


@dataclass(slots=True, eq=False)
class View:
    """All that a bot is given."""

    seat: int
    hand: list[Card]
    moves: list[Move]  # the legal ones: none when this seat is not on turn
    table: Table

    @property
    def history(self) -> list[tuple[int, Move]]:
        """The round so far, as (seat, move), with a "draw" for each card drawn."""
        return self.table.history

    def asks_suit(self, card: Card) -> bool:
        """Whether a suit has to be declared after this card is played."""
        return RANK.get(card) == self.table.options.wild and len(self.hand) > 1

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and _all_seen(self) == _all_seen(other)

    def copy(self) -> "View":
        """A view that stays as it is, and through which the game cannot be changed."""
        return View(self.seat, self.hand.copy(), self.moves.copy(), self.table.copy())


_all_seen = attrgetter("seat", "hand", "moves", "table")

Bot = Callable[[View], Move]


def seen_by(seats: Container[int], event: Event) -> dict[str, Any]:
    """An event as the people in these seats may know it: another's secret is None."""
    unknown = None if getattr(event, "seat", None) in seats else event.secret
    return {name: None if name == unknown else value for name, value in event.to_dict().items()}
