"""eights again"""

from contextlib import suppress
from itertools import islice
from typing import Annotated

import eights
from eights import Refusal
from eights.terminal.arguments import (
    As,
    AtTable,
    Db,
    Seed,
    bots_option,
    chosen_or_newest,
    id_argument,
    newest,
)
from eights.terminal.hosting import AtAddress, OnLan, OnWeb, Port, chosen_host
from eights.terminal.own_bots import read_bots
from eights.terminal.sitting import Sitting
from eights.text.host import PHONES_DEAL

_RECENT = 5  # games with friends that are searched for a waiting rematch


def command(
    game_id: Annotated[
        int | None, id_argument("The game. Default: your newest.", lambda game: bool(game.people))
    ] = None,
    table: AtTable = False,
    web: OnWeb = False,
    lan: OnLan = False,
    port: Port = None,
    address: AtAddress = None,
    seat: As = None,
    bots: Annotated[str | None, bots_option("Other bots, or the game's own ones.")] = None,
    seed: Seed = None,
    db: Db = None,
) -> None:
    """Deal anew, with the rules, bots and people of a game.

    Examples:
      eights again
      eights again 3 --table
    """
    from eights.room import stored  # it loads SQLAlchemy, which `--help` does without

    host = chosen_host(web, lan, port, address)
    with eights.Store(db) as store:
        if game_id is None:
            game_id = (host and stored.last_game(store)) or _your_newest(store, seat)
        game = store.load(chosen_or_newest(store, game_id, seat))
        if not game.people:
            raise Refusal(f"Game {game.id} was played by bots alone. `eights play` starts one.")
        sitting = Sitting(store, db, bots, seat, table, host)
        sitting.check(game)
        if room := stored.room_of(store, game.id):
            # If it is being served, its phones would never hear of a game that is dealt here.
            with stored.sole_host(store, room, PHONES_DEAL):
                pass
        friends_deal = None
        if seat is not None and len(game.people) > 1 and not host:
            friends_deal = game.waiting_rematch(seat)
            dealt = game.rematch(seat, read_bots(bots), seed=seed)
        else:
            dealt = game.again(read_bots(bots), seed=seed)
        dealt.check_bots()
        sitting.sit(dealt, inviting=dealt.id != friends_deal)


def _your_newest(store: "eights.Store", seat: str | None) -> int | None:
    """A game whose rematch a friend has dealt comes first, so that `again` joins that deal."""
    if seat is not None:
        with_friends = (game for game in store.entries(mine=True, person=seat) if game.people[1:])
        for game in islice(with_friends, _RECENT):
            with suppress(Refusal):  # a damaged game must not stand in the way
                if store.open(game.id).waiting_rematch(seat):
                    return game.id
    return newest(store, seat, mine=True)
