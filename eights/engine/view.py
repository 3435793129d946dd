"""What one seat may know: its own hand, its moves, and the table that everyone sees."""

from collections.abc import Callable
from typing import TypeVar

from msgspec import Struct

from eights.engine.cards import OF_RANK, RANK, Card, Suit, suit_of
from eights.engine.options import Options

Move = str  # a card to play, a suit to declare, DRAW or PASS
DRAW = "draw"
PASS = "pass"

T = TypeVar("T", bound=type)


def _changed_at_every_move(struct: T) -> T:
    """Give a Struct Python's own way to set a field, which is far quicker than msgspec's."""
    for method in "__setattr__", "__delattr__":
        setattr(struct, method, getattr(object, method))
    return struct


@_changed_at_every_move
class Table(Struct, gc=False):
    """The open part of the state. No hidden card and no seed is ever put here."""

    options: Options
    format: int  # whose rules the game keeps
    seats: tuple[str, ...]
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
    declaring: bool = False  # a wild card was played, and its suit has to be named
    following: bool = False  # a card was played, and another of its rank may follow
    laid: int = 0  # how many of the pile's top cards were played in one turn
    drawn: int = 0  # cards drawn in this turn
    owed: int = 0  # the penalty, of a card, that the seat on turn faces or is passing on
    fine: int = 0  # cards still to be drawn for a forgotten call
    called_at: int | None = None  # `round_turns` when "last card" was last called
    passes: int = 0  # in a row, since a card was last played or drawn
    resigned: tuple[int, ...] = ()  # the seats that have left the game, in that order
    round: int = 0
    round_turns: int = 0  # completed in this round, without those taken back
    turns: int = 0  # completed in the whole game, with those taken back
    over: bool = False
    winner: int | None = None

    @property
    def suit(self) -> Suit:
        """The suit to follow. Nothing, while a joker has none."""
        return suit_of(self.top)

    @property
    def turn(self) -> int:
        """The number of the turn in progress, or of a finished game's last turn."""
        return self.turns if self.over else self.turns + 1

    @property
    def called(self) -> bool:
        """Whether the seat on turn has called "last card" in this turn."""
        return self.called_at == self.round_turns

    @property
    def playing(self) -> list[int]:
        """The seats that have not resigned."""
        return [seat for seat in range(len(self.seats)) if seat not in self.resigned]

    @property
    def last_mover(self) -> int:
        return self.history[-1][0]

    def copy(self) -> "Table":
        twin: Table = self.__copy__()  # type: ignore[attr-defined]
        twin.scores, twin.counts = self.scores.copy(), self.counts.copy()
        twin.pile, twin.history = self.pile.copy(), self.history.copy()
        twin.drew_on = self.drew_on.copy()
        return twin


@_changed_at_every_move
class View(Struct, gc=False):
    """All that a bot is given."""

    seat: int
    hand: list[Card]
    moves: list[Move]  # the legal ones: none when this seat is not on turn
    table: Table

    @property
    def playable(self) -> list[Card]:
        """The cards among the moves, in the order of the hand."""
        return [move for move in self.moves if move in RANK]

    @property
    def draw_or_pass(self) -> Move | None:
        """Whichever of the two is legal. Never both are, and sometimes neither."""
        return DRAW if DRAW in self.moves else PASS if PASS in self.moves else None

    @property
    def history(self) -> list[tuple[int, Move]]:
        """The round so far, as (seat, move), with a "draw" for each card drawn."""
        return self.table.history

    def asks_suit(self, card: Card) -> bool:
        """Whether the next move after this card is to name a suit."""
        options, rest = self.table.options, [each for each in self.hand if each != card]
        return card in options.wild_cards and bool(rest) and not followers(card, rest, options)

    def leaves_one(self, move: Move) -> bool:
        """Whether this move can end a turn with one card in the hand, which has to be called."""
        if move in RANK:
            return len(self.hand) == 2
        return len(self.hand) == 1 and (self.table.declaring or self.table.following)

    def copy(self) -> "View":
        """A view that stays as it is, and through which the game cannot be changed."""
        return View(self.seat, self.hand.copy(), self.moves.copy(), self.table.copy())


Bot = Callable[[View], Move]


def barred_as_last(hand: list[Card], options: Options) -> bool:
    """Whether the hand is a single card with which nobody may go out."""
    return options.plain_finish and len(hand) == 1 and not options.effects[hand[0]].plain


def followers(card: Card, hand: list[Card], options: Options) -> list[Card]:
    """The cards of a hand that may follow this one in the same turn."""
    if not options.several or barred_as_last(hand, options):
        return []
    return [each for each in hand if each in OF_RANK[RANK[card]]]
