"""eights resign"""

from typing import Annotated

import eights
from eights import Refusal
from eights.terminal import screen
from eights.terminal.arguments import Db, as_option, id_argument, is_unfinished


def command(
    game_id: Annotated[int, id_argument("The game to give up.", is_unfinished)],
    seat: Annotated[str | None, as_option("Who resigns, in a game of several people.")] = None,
    db: Db = None,
) -> None:
    """Give up an unfinished game, as your loss.

    Examples:
      eights resign 3
      eights resign 3 --as South
    """
    with eights.Store(db) as store:
        game = store.load(game_id)
        if game.over:
            raise Refusal(f"Game {game_id} is finished already: {game.result}.")
        if seat is None and len(game.people) > 1:
            people = " or ".join(game.names[number] for number in game.people)
            raise Refusal(f"Say who resigns, with --as {people}.")
        game.resign(seat)
    outcome = f"is over: {game.result}" if game.over else "goes on without you"
    screen.note(f"Game {game_id} {outcome}. Fingerprint {game.fingerprint}.")
