"""A bot with no plan. Saved games are audited against it, so its choices never change."""

from zlib import crc32

from eights.engine.table import Move
from eights.engine.view import View


def novice(view: View) -> Move:
    """Any card that fits and any suit, picked by a checksum. It draws when nothing fits."""
    moves = view.playable or view.moves
    return moves[crc32(" ".join([view.table.top, *view.hand]).encode()) % len(moves)]
