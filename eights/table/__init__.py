"""The full-screen table. It draws what one seat may know, and holds no rule and no storage.

the story's steps -> a script (sitting, replaying) -> a frame -> its layout -> the terminal (app)
"""

from collections.abc import Awaitable, Callable

from eights import Game
from eights.table.app import TableApp
from eights.table.link import Link
from eights.table.replaying import Replay
from eights.table.sitting import Setting, Sitting

__all__ = ["Setting", "play", "replay"]


def play(game: Game, seat: int | str | None = None, setting: Setting | None = None) -> Game:
    """Sit at a game: in one seat, or else in all of its people's. Returns the game last sat at.

    Ctrl-C or an error is raised once the terminal is given back, with that game as its `game`.
    """
    sitting = Sitting(game, seat, setting or Setting())
    _run(sitting.run, sitting.link)
    return sitting.link.game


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
    showing = Replay(game, seat, reveal, first, last, follow)
    _run(showing.run, showing.link)
    return showing.fork


def _run(script: Callable[[TableApp], Awaitable[None]], link: Link) -> None:
    try:
        try:
            TableApp(script).sit()
        finally:
            link.close()
    except BaseException as error:
        vars(error)["game"] = link.game
        raise
