"""eights fork"""

from typing import Annotated

import eights
from eights.terminal.arguments import As, AtTable, Db, OwnBots, id_argument, number
from eights.terminal.own_bots import read_bots
from eights.terminal.sitting import Sitting


def command(
    game_id: Annotated[int, id_argument("The game to branch from.")],
    turn: Annotated[int, number("--turn", "N", "The first turn to play anew.")],
    table: AtTable = False,
    seat: As = None,
    bots: OwnBots = None,
    db: Db = None,
) -> None:
    """Play on from any turn of a game, as a new game.

    Examples:
      eights fork 3 --turn 17
      eights fork 3 --turn 1    (the same deal again)
    """
    with eights.Store(db) as store:
        game = store.load(game_id, read_bots(bots))
        game.check_bots()
        sitting = Sitting(store, db, bots, seat, table)
        sitting.check(game)
        sitting.sit(game.fork(turn))
