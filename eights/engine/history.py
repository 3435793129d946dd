"""The one walk through a game's history: for viewers, the transcript, forks and the coach."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from eights.engine import events as e
from eights.engine.reducer import evolve
from eights.engine.rules import move_behind
from eights.engine.state import State, begin
from eights.engine.table import Move, Table

_THE_DEAL = e.Shuffled, e.Dealt, e.Buried, e.TurnedUp


class Stop(Struct, gc=False):
    """An event in its place in the history."""

    seq: int
    turn: int  # a deal belongs to the turn that follows it
    event: e.Event
    move: Move | None  # that gave it, if a move did
    chosen: bool  # it is a move, an aside or a fork, and not the dealer's
    begins_turn: bool


class Walk:
    """Folds a game again from its start. Each stop is looked at before its event happens."""

    def __init__(self, start: e.Event) -> None:
        self.state = begin(start)
        self._turn = 0  # of the latest choice

    def stop_at(self, event: e.Event) -> Stop:
        """The next event's place. `state` stays as it is before that event, until `pass_by`."""
        table, move = self.state.table, move_behind(self.state, event)
        chosen = move is not None or _is_aside(event, table)
        turn = table.turn if chosen or type(event) in _THE_DEAL else self._turn
        begins_turn = chosen and turn > self._turn
        return Stop(self.state.seq + 1, turn, event, move, chosen, begins_turn)

    def pass_by(self, stop: Stop) -> None:
        if stop.chosen:
            self._turn = stop.turn
        evolve(self.state, stop.event)

    def stops(self, events: Sequence[e.Event]) -> Iterator[Stop]:
        """For those of a game's events that are still ahead."""
        for event in events[self.state.seq :]:
            yield (stop := self.stop_at(event))
            self.pass_by(stop)

    def turn_starts(self, events: Sequence[e.Event]) -> Iterator[State]:
        """The state at the start of each turn. It is one object that moves on: branch it."""
        yield from (self.state for stop in self.stops(events) if stop.begins_turn)
        if self.state.table.turn > self._turn:  # nothing has happened in the last one yet
            yield self.state


def _is_aside(event: e.Event, table: Table) -> bool:
    if type(event) is e.Called:
        return event.seat in table.in_person  # the dealer calls for a bot
    return isinstance(event, (e.Remark, e.TookBack, e.Resigned))


def is_turn_start(state: State) -> bool:
    """Whether nothing has happened in this turn yet, given that the dealer has nothing to add."""
    last, table = state.recent[-1], state.table
    if isinstance(last, e.Forked | e.TookBack):
        return True
    return not (table.mid_turn or table.called or isinstance(last, e.Remark))
