"""A game's row in the index, all of which follows from its events."""

from functools import lru_cache
from typing import Annotated, Any, NamedTuple

import msgspec

from eights.engine.events import Forked
from eights.engine.options import Options
from eights.engine.state import State
from eights.store.chain import END_OF_TIME, Record


class Summary(msgspec.Struct, array_like=True, gc=False):
    """The columns of the table `games` after the ID, in their order."""

    last_seq: int
    last_hash: bytes
    started: Annotated[int, msgspec.Meta(ge=0, lt=END_OF_TIME)]  # of a fork: when it was forked
    human: bool
    bots: str
    options: str  # the house rules, as JSON
    turns: int
    peeks: int
    finished: bool
    winner: int | None
    parent: int | None
    fork_turn: int | None
    fork_seq: int | None


class Stored(NamedTuple):
    """A game as it lies in the store, unchecked. One that was removed has only its ID."""

    id: int
    record: Record = Record((), (), (), (), None, None)
    row: tuple[Any, ...] | None = None  # what should be its summary


def summarize(state: State, record: Record) -> Summary:
    """The summary of a game, given its whole record."""
    seats, table = state.start.seats, state.table
    human = state.start.has_human
    origin = state.fork or 0
    event = state.events[origin]
    fork = (event.parent, event.turn, origin + 1) if type(event) is Forked else (None, None, None)
    return Summary(
        len(state.events),
        record.hashes[-1],
        record.times[origin],
        human,
        ",".join(seats[human:]),
        _as_json(table.options),
        table.turn,
        state.peeks,
        table.over,
        table.winner,
        *fork,
    )


@lru_cache
def _as_json(options: Options) -> str:
    return msgspec.json.encode(options.house_rules(), order="sorted").decode()


def read_options(text: str) -> Options:
    """Raises ValueError if the column was tampered with."""
    return msgspec.json.decode(text, type=Options)


def read_summary(row: tuple[object, ...]) -> Summary | None:
    """The summary in an index row, unless the row holds something else."""
    try:
        summary = msgspec.convert(row, Summary, strict=False)
        read_options(summary.options)
    except ValueError:
        return None
    return summary
