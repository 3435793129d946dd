"""What one seat may know: its own hand, its moves, and the table that everyone sees."""

from collections.abc import Callable

from msgspec import Struct

from eights.engine.cards import RANK, Card, without
from eights.engine.moves import Reason, followers, reason_against
from eights.engine.table import DRAW, PASS, Move, Table, changed_at_every_move


@changed_at_every_move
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

    def reason_against(self, move: Move) -> Reason | None:
        """Which rule refuses a move. None for a legal one."""
        return reason_against(move, self.hand, self.table) if self.moves else "off_turn"

    def asks_suit(self, card: Card) -> bool:
        """Whether the next move after this card is to name a suit."""
        table, rest = self.table, without(self.hand, [card])
        return card in table.options.suit_cards and bool(rest) and not followers(card, rest, table)

    def leaves_one(self, move: Move) -> bool:
        """Whether this move can end a turn with one card in the hand, which has to be called."""
        if move in RANK:
            return len(self.hand) == 2
        return len(self.hand) == 1 and (self.table.declaring or self.table.following)

    def copy(self) -> "View":
        """A view that stays as it is, and through which the game cannot be changed."""
        return View(self.seat, self.hand.copy(), self.moves.copy(), self.table.copy())


Bot = Callable[[View], Move]
