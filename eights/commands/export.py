"""eights export"""

import eights
from eights.terminal import screen
from eights.terminal.arguments import Db, GameId, chosen_or_newest


def command(game_id: GameId = None, db: Db = None) -> None:
    """Print a game as JSON, hidden cards included.

    Examples:
      eights export 3 > game.json
    """
    with eights.Store(db) as store:
        game = store.load(chosen_or_newest(store, game_id))
        export = game.export()
    if not game.over:
        told = " Its people are told of this look." if game.apart else ""
        screen.note(
            f"Game {game.id} is unfinished: this export holds its seed and hidden cards.{told}"
        )
    screen.out(export)
