"""Which events of a record were somebody's choice, and so where its turns begin."""

from collections.abc import Iterator, Sequence

from eights.engine.events import Called, Event, Forked, Remark, Resigned, TookBack
from eights.engine.reducer import evolve
from eights.engine.rules import move_behind
from eights.engine.state import State, begin


def is_choice(state: State, event: Event) -> bool:
    """Whether the next event is a move, an aside or a fork, and not the dealer's."""
    if type(event) is Called:
        return event.seat in state.callers
    return bool(move_behind(state, event)) or isinstance(event, Remark | TookBack | Resigned)


def turn_starts(events: Sequence[Event]) -> Iterator[State]:
    """The state at the start of each turn. It is one object that moves on: branch it to keep it."""
    state, turn = begin(events[0]), 0
    for event in events[1:]:
        if state.table.turn > turn and is_choice(state, event):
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
    begun = table.drawn or table.declaring or table.following or table.called
    return not (begun or isinstance(last, Remark))
