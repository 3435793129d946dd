"""The commands that put the human at the table: play, resume and fork."""

from itertools import islice
from pathlib import Path
from typing import Annotated

from eights.analysis.audit import open_game
from eights.api import or_unguessable
from eights.bots import one_each, seated
from eights.engine.errors import Refusal
from eights.engine.events import HUMAN, Forked
from eights.engine.game import play_bots, start
from eights.engine.options import Options
from eights.engine.state import apply, turn_starts
from eights.store import open_store
from eights.store.chain import seal, splice
from eights.store.summary import summarize
from eights.terminal.arguments import (
    Bots,
    Db,
    Seed,
    bot_names,
    id_argument,
    option,
    with_house_rules,
)
from eights.terminal.files import load_deck
from eights.terminal.sitting import Sitting, command_line


@with_house_rules
def play(
    options: Options,
    seed: Seed = None,
    deck: Annotated[
        Path | None,
        option("--deck", "FILE", "The 52 cards, top first, for the first deal.", readable=False),
    ] = None,
    bots: Bots = None,
    db: Db = None,
) -> None:
    """Start a game. It is saved after every answer.

    \b
    Examples:
      eights play
      eights play --seed 7 --bots expert
      eights play --players 2 --empty-stock reshuffle --draw-two 2 --to 100
    """
    seats = (HUMAN, *one_each(bot_names(bots), options.players - 1))
    state = start(or_unguessable(seed), seats, options, load_deck(deck) if deck else None)
    record = seal(state.events)
    with open_store(db, create=True) as store:
        [game_id] = store.add([(summarize(state, record), record)])
        Sitting(store, game_id, state, record).play()


def resume(
    game_id: Annotated[int | None, id_argument("The game. Default: the newest unfinished.")] = None,
    db: Db = None,
) -> None:
    """Go on with an unfinished game.

    \b
    Examples:
      eights resume
      eights resume 3
    """
    with open_store(db) as store:
        game_id = store.index.newest(unfinished=True) if game_id is None else game_id
        if game_id is None:
            raise Refusal(f"There is no unfinished game in {store.path}. `eights play` starts one.")
        state, record = open_game(store, game_id)
        if state.table.over:
            replay = command_line(store, "replay", str(game_id))
            raise Refusal(f"Game {game_id} is finished. See it with: {replay}")
        Sitting(store, game_id, state, record).play()


def fork(
    game_id: Annotated[int, id_argument("The game to branch from.")],
    turn: Annotated[int, option("--turn", "N", "The first turn to play anew.")],
    db: Db = None,
) -> None:
    """Play on from any turn of a game, as a new game.

    \b
    Examples:
      eights fork 3 --turn 17
      eights fork 3 --turn 1    (the same deal again)
    """
    with open_store(db) as store:
        parent, record = open_game(store, game_id)
        if not 1 <= turn <= parent.table.turn:
            raise Refusal(f"Game {game_id} has turns 1 to {parent.table.turn}.")
        state = next(islice(turn_starts(parent.events), turn - 1, None))
        shared = len(state.events)
        apply(state, Forked(turn, game_id))
        play_bots(state, seated(state.start.seats))
        record = splice(record, state.events, shared)
        [fork_id] = store.add([(summarize(state, record), record)])
        Sitting(store, fork_id, state, record).play()
