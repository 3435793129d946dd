"""All that one frame shows. A card that is not in here cannot reach the screen."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from eights import Game, Moment, Table
from eights.table.canvas import Line
from eights.words import warnings


class Key(NamedTuple):
    """An entry of the footer. A click on it gives its command, as the key does."""

    label: str
    does: str
    command: str = ""


class Sheet(NamedTuple):
    """A page that lies over the table, such as the rules."""

    title: str
    lines: Callable[[int], list[Line]]  # for a width


class Flight(NamedTuple):
    seat: int
    card: str | None  # that is being played; one that is being drawn is seen from behind
    share: float  # of the way


@dataclass(frozen=True)
class Scene:
    title: Sequence[str]  # its parts, of which the first matters most
    names: Sequence[str]
    past: Sequence[Moment]  # the recent ones, newest last
    near: int  # the seat at the bottom of the screen
    you: int | None  # the seat that is called "You"
    hands: Sequence[Sequence[str] | None]  # None lies face down
    keys: Sequence[Key] = ()
    recap: Line = field(default_factory=list)  # of the last step, shown where there is room
    message: Line = field(default_factory=list)
    alerts: Sequence[str] = ()
    moves: Sequence[str] = ()  # that can be made now
    chosen: str | None = None  # the card under the cursor
    suit: str | None = None  # the suit under the cursor, while one is being picked
    drawn: str | None = None
    chances: Mapping[str, float] = field(default_factory=dict)
    best: str | None = None
    veiled: bool = False  # the near hand waits for its owner to turn it up
    flight: Flight | None = None
    sheet: Sheet | None = None
    scroll: int = 0
    turns: range | None = None  # of a replay, which gets a slider

    @property
    def table(self) -> Table:
        return self.past[-1].table


QUIT = Key("q", "Quit", "q")
RULES = Key("r", "Rules", "r")
RESIGN = Key("x", "Resign", "x")
BACK = Key("Esc", "Back", "escape")


def title_of(game: Game) -> list[str]:
    rules = [str(game.options)] if game.options.house_rules() else []
    return [f"Game {game.id}", *rules] if game.id else rules


def alerts_for(seat: int | None, table: Table) -> list[str]:
    return [] if table.over else warnings(table, seat)
