"""The assignment's two bots. Saved games are audited against them, so they never change."""

from eights.engine.cards import OF_RANK, RANK, SUITS
from eights.engine.view import Move, View


def classic(view: View) -> Move:
    """The pile's number, else its suit, else a wild card, else draw."""
    moves = view.moves
    if len(moves) <= 2:
        return moves[0]
    pile = view.table.top
    if pile in RANK and RANK[pile] != view.table.options.wild:
        same_number = OF_RANK[RANK[pile]]
        for card in moves:
            if card in same_number:
                return card
    return first_fit(view)


def first_fit(view: View) -> Move:
    """The first card that fits by number or suit, else a wild card, else draw."""
    if view.table.declaring:
        return max(SUITS, key="".join(view.hand).count)  # no rank has a suit's letter in it
    wild = view.table.options.wild
    for card in view.moves:
        if card in RANK and RANK[card] != wild:
            return card
    return view.moves[0]
