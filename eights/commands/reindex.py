"""eights reindex"""

import eights
from eights import Refusal
from eights.terminal import screen
from eights.terminal.arguments import Db


def command(db: Db = None) -> None:
    """Rebuild the index of games from the events.

    Examples:
      eights reindex
    """
    with eights.Store(db) as store:
        left_out = store.reindex()
    if left_out:
        ids = ", ".join(map(str, left_out))
        raise Refusal(f"Rebuilt the index without these damaged games: {ids}. See `eights audit`.")
    screen.out_lines([f"Rebuilt the index of {store.path}."])
