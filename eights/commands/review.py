"""eights review"""

from typing import Annotated

import eights
from eights import Refusal, review
from eights.terminal import layout, screen
from eights.terminal.arguments import (
    Db,
    Json,
    OwnBots,
    PastGame,
    Round,
    as_option,
    chosen_or_newest,
    command_line,
)
from eights.terminal.own_bots import read_bots


def command(
    game_id: PastGame = None,
    round: Round = None,
    seat: Annotated[str | None, as_option("Review this person's play.")] = None,
    bots: OwnBots = None,
    as_json: Json = False,
    db: Db = None,
) -> None:
    """Find out whether you could have won, and how.

    Examples:
      eights review
      eights review 3 --round 2 --json
      eights review 4 --as North
    """
    with eights.Store(db) as store:
        game = store.load(chosen_or_newest(store, game_id, seat), read_bots(bots))
    with layout.progress("Searching") as advance:
        try:
            found = review(game, round, seat=seat, progress=advance)
        except Refusal as refusal:
            refusal.args = (f"Cannot review game {game.id}. {refusal}",)  # keeps a bot's traceback
            raise
    if as_json:
        screen.out_json(found)
        return
    lines = [part for line in found.lines() for part in screen.wrapped(line)]
    if found.last_chance:
        more = [*(["--as", seat] if seat else []), *(["--bots", bots] if bots else [])]
        fork = command_line(store, db, "fork", game.id, "--turn", found.last_chance, *more)
        lines.append(f"Try it: {fork}")
    screen.out_lines(lines)
