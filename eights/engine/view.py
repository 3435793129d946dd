"""What one seat may know: its own hand, and the table that everyone sees."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from operator import attrgetter

from eights.engine.cards import SUITS, Card, Suit
from eights.engine.options import Options

Move = str  # a card to play, a suit to declare, DRAW or PASS
DRAW = "draw"
PASS = "pass"


@dataclass(slots=True)
class Table:
    """The open part of the state. No hidden card and no seed is ever put here."""

    options: Options
    counts: list[int]  # cards in each hand
    scores: list[int]  # match points
    drew_on: list[Card | None]  # what the pile showed when each seat last drew this round
    pile: list[Card] = field(default_factory=list)  # bottom first
    top: str = ""  # what the pile shows: a card, or a declared suit such as "C*"
    fits: frozenset[Card] = frozenset()  # the cards that may be played now
    stock: int = 0  # cards in the stockpile
    seat: int = 0  # who is on turn
    direction: int = 1
    declaring: bool = False  # an eight was played, and its suit is due
    drawn: int = 0  # cards drawn in this turn
    owed: int = 0  # the penalty that the seat on turn faces
    passes: int = 0  # in a row, since a card was last played or drawn
    turns: int = 0  # completed, in the whole game
    round: int = 0
    round_began: int = 0  # turns completed before this round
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

    def can_draw(self) -> bool:
        """Whether there is any card to draw, if need be after a reshuffle."""
        return self.stock > 0 or (self.options.empty_stock == "reshuffle" and len(self.pile) > 1)

    def draw_or_pass(self) -> Move:
        """The one move that the seat on turn has besides playing a card."""
        limit = self.options.draw_limit
        if limit and self.drawn == limit:
            return PASS
        return DRAW if self.stock or self.can_draw() else PASS  # mostly spares a call

    def copy(self) -> "Table":
        twin = Table(*_every_field(self))
        twin.counts, twin.scores = self.counts[:], self.scores[:]
        twin.drew_on, twin.pile = self.drew_on[:], self.pile[:]
        return twin


_every_field = attrgetter(*(each.name for each in fields(Table)))


@dataclass(slots=True)
class View:
    """All that a bot is given."""

    seat: int
    hand: list[Card]
    table: Table

    @property
    def moves(self) -> list[Move]:
        """The legal moves: none when this seat is not on turn."""
        table = self.table
        if table.over or table.seat != self.seat:
            return []
        if table.declaring:
            return list(SUITS)
        return [card for card in self.hand if card in table.fits] + [table.draw_or_pass()]

    def copy(self) -> "View":
        """A view that stays as it is, and through which the game cannot be changed."""
        return View(self.seat, self.hand[:], self.table.copy())


Bot = Callable[[View], Move]
