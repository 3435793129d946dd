"""The assignment's two bots. Saved games are audited against them, so they never change."""

from eights.engine.cards import EIGHTS, OF_RANK, RANK, SUITS, Card, Suit
from eights.engine.view import Move, View

_SAME_NUMBER = {card: OF_RANK[rank] - EIGHTS for card, rank in RANK.items()}


def classic(view: View) -> Move:
    """The pile's number, else its suit, else an eight, else draw."""
    same_number = _SAME_NUMBER.get(view.table.top)
    if same_number:
        for card in view.hand:
            if card in same_number:
                return card
    return first_fit(view)


def first_fit(view: View) -> Move:
    """The first card that fits by number or suit, else an eight, else draw."""
    table = view.table
    if table.declaring:
        return _longest_suit(view.hand)
    fits, eight = table.fits, None
    for card in view.hand:
        if card in fits:
            if card not in EIGHTS:
                return card
            eight = eight or card
    return eight or table.draw_or_pass()


def _longest_suit(hand: list[Card]) -> Suit:
    return max(SUITS, key="".join(hand).count)  # no rank is written with a suit's letter
