"""The strongest bot. Saved games are audited against it, so its choices never change.

Its weights were learned by `eights.training`. docs/bot-choices.md says exactly how it chooses.
"""

from pathlib import Path

from eights.bots.inputs import inputs_of, kinds_of
from eights.bots.network import Network, read_weights
from eights.engine.table import Move
from eights.engine.view import View

WEIGHTS = Path(__file__).with_name("master.txt")
NETWORK = Network(read_weights(WEIGHTS))

# Hoarding cards wins some games, but makes them endless. Past these limits it plays what fits.
_MOST_CARDS = 8
_MOST_LAPS = 25  # turns of the round, for each seat


def master(view: View) -> Move:
    """Of the moves that it considers, the one that its network scores highest."""
    moves = considered(view)
    if len(moves) == 1:
        return moves[0]
    scores = NETWORK.outputs(*inputs_of(view, moves))
    return moves[scores.index(max(scores))]


def considered(view: View) -> list[Move]:
    """Just one move where it is obvious: a card that goes out, or the suit of the last card."""
    table, hand = view.table, view.hand
    if len(view.moves) == 1:
        return view.moves
    if table.declaring:
        has_one_suit = len(hand) == 1 and hand[0] not in table.options.wild_cards
        return [hand[0][0]] if has_one_suit else view.moves
    if card := way_out(view):
        return [card]
    may_wait = len(hand) <= _MOST_CARDS and table.turns_over < _MOST_LAPS * len(table.seats)
    return view.moves if may_wait or table.following else view.playable


def way_out(view: View) -> Move | None:
    """The first card that begins a run to an empty hand, with no turn for anybody else."""
    table, hand = view.table, view.hand
    kinds = kinds_of(table.options, len(table.seats) - len(table.resigned) == 2)
    if kinds.again or kinds.several or len(hand) == 1:
        for card in view.playable:
            if not kinds.left_after(card, hand, kinds.again):
                return card
    return None
