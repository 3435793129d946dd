"""The full-screen table. It draws what one seat may know, and holds no rule and no storage.

a script (sitting, replaying) -> a scene -> a frame -> the terminal (app)
"""

from collections.abc import Awaitable, Callable

from eights import Game
from eights.table.app import TableApp
from eights.table.link import Link
from eights.table.replaying import Replay
from eights.table.sitting import Sitting

__all__ = ["play", "replay"]


def play(game: Game, seat: int | str | None = None) -> Game:
    """Sit at a game: in one seat, or else in all of its people's. Returns the game last sat at.

    Ctrl-C or an error is raised once the terminal is given back, with that game as its `game`.
    """
    sitting = Sitting(game, seat)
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
) -> None:
    """Step through a game's turns. With `follow`, watch it go on."""
    showing = Replay(game, seat, reveal, first, last, follow)
    _run(showing.run, showing.link)


def _run(script: Callable[[TableApp], Awaitable[None]], link: Link) -> None:
    try:
        try:
            TableApp(script).sit()
        finally:
            link.close()
    except BaseException as error:
        vars(error)["game"] = link.game
        raise
