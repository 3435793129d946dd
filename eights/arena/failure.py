"""A bot's failure in one of many games, with all that it takes to look into it."""

from eights.engine.errors import BotError
from eights.engine.events import Event
from eights.engine.history import Walk
from eights.engine.reducer import fold
from eights.engine.rules import view_of
from eights.engine.state import State
from eights.engine.view import View
from eights.text.transcript import Transcript, plain


class FailedGame(BotError):
    order: tuple[int, ...]  # for each seat, the place of its bot among the run's bots
    events: list[Event]  # up to the failure
    bot: int  # the place of the one that failed

    @property
    def seed(self) -> int:
        """With which `Game`, or `simulate` as its `deal`, deals that game."""
        return int(fold(self.events[:1]).start.seed)

    @property
    def view(self) -> View:
        """What the bot was given."""
        state = fold(self.events)
        return view_of(state, state.table.seat)

    @property
    def transcript(self) -> str:
        walk = Walk(self.events[0])
        told = Transcript(walk.state, (), plain, numbers=True, reveal=False)
        return "".join(told.tell(stop).text for stop in walk.stops(self.events)) + told.ask()


def failed_game(
    error: BotError, state: State, order: tuple[int, ...], names: tuple[str, ...]
) -> FailedGame:
    """The bot on turn has failed. `names` are in the order of seats."""
    seat, bots = state.table.seat, ", ".join(names)
    failure = FailedGame(f"{error} That game has seed {state.start.seed} and bots {bots}.")
    failure.add_note(_in_lines(view_of(state, seat)))
    failure.order, failure.events, failure.bot = order, state.events, order[seat]
    failure.trace, failure.__cause__ = error.trace, error.__cause__
    return failure


def _in_lines(view: View) -> str:
    """All that is in the view but the rules and the older moves, as a bot would read it."""
    table = view.table
    shown = {"seat": view.seat, "hand": view.hand, "moves": view.moves}
    shown["history[-6:]"] = view.history[-6:]
    shown |= {f"table.{name}": getattr(table, name) for name in ("top", "counts", "stock")}
    for name in "declaring", "following", "drawn", "owed", "resigned":
        if getattr(table, name):
            shown[f"table.{name}"] = getattr(table, name)
    lines = (f"  view.{name} = {value!r}" for name, value in shown.items())
    return "\n".join([f"On turn {table.turn} the bot was given:", *lines])
