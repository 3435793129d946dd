"""The full-screen table. It draws what one seat may know, and holds no rule and no storage.

the story's steps -> a script (playing, replaying) -> a picture -> its layout -> the terminal (app)
"""

from collections.abc import Awaitable, Callable

from eights import Game
from eights.table.app import TableApp
from eights.table.playing import Play, Setting
from eights.table.replaying import Replay
from eights.table.worker import GameWorker

__all__ = ["Setting", "play", "replay"]


def play(game: Game, seat: int | str | None = None, setting: Setting | None = None) -> Game:
    """Sit at a game: in one seat, or else in all of its people's. Returns the game last sat at.

    Ctrl-C or an error is raised once the terminal is given back, with that game as its `game`.
    """
    script = Play(game, seat, setting or Setting())
    _run(script.run, script.worker)
    return script.worker.game


def replay(
    game: Game,
    seat: int | str | None = None,
    *,
    reveal: bool = False,
    first: int = 1,
    last: int | None = None,
    follow: bool = False,
) -> Game | None:
    """Step through a game's turns. With `follow`, watch it go on.

    If the player chooses to play on from some turn, that fork is returned.
    """
    script = Replay(game, seat, reveal, first, last, follow)
    _run(script.run, script.worker)
    return script.fork


def _run(script: Callable[[TableApp], Awaitable[None]], worker: GameWorker) -> None:
    try:
        try:
            TableApp(script).sit()
        finally:
            worker.close()
    except BaseException as error:
        vars(error)["game"] = worker.game
        raise
