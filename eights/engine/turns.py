"""Where the turns of a recorded game begin."""

from collections.abc import Iterator, Sequence

from eights.engine.events import Event, Forked, Remark, Resigned, TookBack
from eights.engine.reducer import evolve
from eights.engine.rules import move_behind
from eights.engine.state import State, begin


def turn_starts(events: Sequence[Event]) -> Iterator[State]:
    """The state at the start of each turn. It is one object that moves on: branch it to keep it."""
    state, turn = begin(events[0]), 0
    for event in events[1:]:
        chosen = move_behind(state, event) or isinstance(event, Remark | TookBack | Resigned)
        if chosen and state.table.turn > turn:
            turn += 1
            yield state
        evolve(state, event)
    if state.table.turn > turn:
        yield state


def is_turn_start(state: State) -> bool:
    """Whether nothing has happened in this turn yet, given that the dealer has nothing to add."""
    last, table = state.events[-1], state.table
    if isinstance(last, Forked | TookBack):
        return True
    return not (isinstance(last, Remark) or table.drawn or table.declaring)
