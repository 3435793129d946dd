"""The assignment's two bots. Saved games are audited against them, so they never change."""

from eights.bots.habits import last_resort, sensible_cards
from eights.engine.cards import RANK, SUITS
from eights.engine.view import DRAW, Move, View


def classic(view: View) -> Move:
    """The pile's number, else its suit, else a wild card, else draw."""
    if len(view.moves) == 1 or view.moves[1] == DRAW:  # at most one card fits
        return view.moves[0]
    cards, number = sensible_cards(view), RANK.get(view.table.top)
    for card in cards:
        if RANK[card] == number:
            return card
    return cards[0] if cards else _otherwise(view)


def first_fit(view: View) -> Move:
    """The first card that fits by number or suit, else a wild card, else draw."""
    cards = sensible_cards(view)
    return cards[0] if cards else _otherwise(view)


def _otherwise(view: View) -> Move:
    if view.table.declaring:
        return max(SUITS, key="".join(view.hand).count)  # only a suit has a suit's letter in it
    return last_resort(view)
