"""eights resume"""

from typing import Annotated

import eights
from eights import Refusal
from eights.terminal.arguments import (
    As,
    AtTable,
    Db,
    Misuse,
    OwnBots,
    command_line,
    id_argument,
    is_unfinished,
    newest,
    option,
)
from eights.terminal.hosting import AtAddress, OnLan, OnWeb, Port, chosen_host
from eights.terminal.own_bots import read_bots
from eights.terminal.sitting import Sitting

_TOGETHER = option("--together", None, "Share this keyboard after sitting apart. This is recorded.")


def command(
    game_id: Annotated[
        int | None, id_argument("The game. Default: the newest unfinished.", is_unfinished)
    ] = None,
    table: AtTable = False,
    web: OnWeb = False,
    lan: OnLan = False,
    port: Port = None,
    address: AtAddress = None,
    seat: As = None,
    together: Annotated[bool, _TOGETHER] = False,
    bots: OwnBots = None,
    db: Db = None,
) -> None:
    """Go on with an unfinished game.

    Examples:
      eights resume
      eights resume 3 --as South
    """
    from eights.room import stored  # it loads SQLAlchemy, which `--help` does without

    if together and (seat is not None or web or lan):
        raise Misuse("--together cannot go with --as, --web or --lan.")
    host = chosen_host(web, lan, port, address)
    with eights.Store(db) as store:
        if game_id is None:
            game_id = (host and stored.last_game(store)) or newest(store, seat, unfinished=True)
        if game_id is None:
            raise Refusal(f"There is no unfinished game in {store.path}. `eights play` starts one.")
        game = store.load(game_id, read_bots(bots))
        if game.over and not (host and stored.room_of(store, game_id)):
            replay = command_line(store, db, "replay", game_id)
            raise Refusal(f"Game {game_id} is finished. See it with: {replay}")
        game.check_bots()
        sitting = Sitting(store, db, bots, seat, table, host)
        sitting.check(game)
        if together:
            game.sit_together()
        elif seat is None and not host:
            try:
                game.check_shared()
            except Refusal as refusal:
                others = "Or go on with --lan on phones, or with --together at this keyboard."
                raise Refusal(f"{refusal} {others}") from None
        sitting.sit(game, resumed=True)
