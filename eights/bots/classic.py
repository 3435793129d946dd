"""The assignment's two bots. Saved games are audited against them, so they never change."""

from eights.bots.habits import last_resort, sensible_cards
from eights.engine.cards import RANK, SUITS
from eights.engine.table import DRAW, Move
from eights.engine.view import View


def classic(view: View) -> Move:
    """The pile's number, else its suit, else a wild card, else draw."""
    moves = view.moves
    if len(moves) == 1 or moves[1] == DRAW:  # at most one card fits
        return moves[0]
    table = view.table
    if table.declaring:
        return _longest_suit(view)
    cards = sensible_cards(view)
    if len(cards) > 1 and table.top in RANK:
        number = RANK[table.top]
        for card in cards:
            if RANK[card] == number:
                return card
    return cards[0] if cards else last_resort(view)


def first_fit(view: View) -> Move:
    """The first card that fits by number or suit, else a wild card, else draw."""
    if view.table.declaring:
        return _longest_suit(view)
    cards = sensible_cards(view)
    return cards[0] if cards else last_resort(view)


def _longest_suit(view: View) -> Move:
    return max(SUITS, key="".join(view.hand).count)  # only a suit has a suit's letter in it
