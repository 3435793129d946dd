"""The projection: a game's row in the table `games`, all of which follows from its events."""

from typing import Annotated

import msgspec

from eights.engine.events import Forked, Peeked
from eights.engine.options import Options
from eights.engine.seats import is_person, people
from eights.engine.state import State, last_to_resign, times_helped
from eights.store.chain import END_OF_TIME, Chain
from eights.store.codec import encode

REINDEX = "`eights reindex` rebuilds it"


class Row(msgspec.Struct, array_like=True, gc=False):
    """The columns between `id` and `imported`, which both come from the witness."""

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
    first_at: int
    seats: str
    helped: str  # a digit for each seat that had help
    resigned: int | None


def project(state: State, chain: Chain) -> Row:
    table, seats = state.table, state.start.seats
    origin = (state.fork_seq or 1) - 1
    event = state.events[origin]
    parent, fork_turn = (event.parent, event.turn) if type(event) is Forked else (None, None)
    return Row(
        len(state.events),
        chain.hashes[-1],
        chain.times[origin],
        bool(people(seats)),
        ",".join([seat for seat in seats if not is_person(seat)]),
        encode(table.options.house_rules()).decode(),
        table.turn,
        times_helped(state, Peeked),
        table.over,
        table.winner,
        parent,
        fork_turn,
        state.fork_seq,
        chain.times[0],
        ",".join(seats),
        _helped(state),
        last_to_resign(state),
    )


def _helped(state: State) -> str:
    """A look from outside could have been anybody's."""
    seats: set[int] = set()
    for _, seat in state.help:
        seats.update(people(state.start.seats) if seat is None else [seat])
    return "".join(map(str, sorted(seats)))


def read_options(text: str) -> Options:
    """Raises ValueError or TypeError if the column was tampered with."""
    return msgspec.json.decode(text, type=Options)
