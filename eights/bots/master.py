"""The strongest bot. Saved games are audited against it, so its choices never change.

`python -m eights.training` made its weights. docs/bots.md says exactly how it chooses.
"""

from pathlib import Path

from eights.bots.inputs import inputs_of, kinds_of
from eights.bots.network import Network, read_weights
from eights.engine.view import Move, View

WEIGHTS = Path(__file__).with_name("master.txt")
NETWORK = Network(read_weights(WEIGHTS))


def master(view: View) -> Move:
    """An obvious move, or else the one that its network scores highest."""
    if move := obvious(view):
        return move
    scores = NETWORK.outputs(*inputs_of(view, view.moves))
    return view.moves[scores.index(max(scores))]


def obvious(view: View) -> Move | None:
    """The only move, a card that goes out for certain, or the suit of the last card."""
    if len(view.moves) == 1:
        return view.moves[0]
    if not view.table.declaring:
        return way_out(view)
    last, *more = view.hand
    return None if more or last in view.table.options.wild_cards else last[0]


def way_out(view: View) -> Move | None:
    """The first card that begins a run to an empty hand, with no turn for anybody else."""
    table, hand = view.table, view.hand
    kinds = kinds_of(table.options, len(table.seats) - len(table.resigned) == 2)
    if kinds.again or kinds.several or len(hand) == 1:
        for card in view.playable:
            if not kinds.left_after(card, hand, kinds.again):
                return card
    return None
