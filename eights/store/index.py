"""The index, a projection: a row for each game in the table `games`, worked out from its events."""

from functools import lru_cache
from typing import Annotated

import msgspec

from eights.engine.events import Forked, Peeked
from eights.engine.options import Options
from eights.engine.seats import label, people
from eights.engine.state import State, last_to_resign, times_helped
from eights.store.chain import END_OF_TIME, Chain
from eights.store.codec import encode

REINDEX = "`eights reindex` rebuilds it"


class Row(msgspec.Struct, array_like=True, gc=False):
    """A game's columns, but for `id` and `imported`: those two are copied from the witness."""

    last_seq: int
    last_hash: bytes
    started: Annotated[int, msgspec.Meta(ge=0, lt=END_OF_TIME)]  # of a fork: when it was forked
    human: bool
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
    resigned: int | None  # the seat whose resignation ended the game
    withdrew: str  # a digit for each seat without which the others played on


def index_row(state: State, chain: Chain) -> Row:
    table, seats = state.table, state.start.seats
    origin = (state.fork_seq or 1) - 1
    event = state.events[origin]
    parent, fork_turn = (event.parent, event.turn) if type(event) is Forked else (None, None)
    resigned = last_to_resign(state)
    return Row(
        last_seq=len(state.events),
        last_hash=chain.hashes[-1],
        started=chain.times[origin],
        human=bool(people(seats)),
        options=options_text(table.options),
        turns=table.turn,
        peeks=times_helped(state, Peeked),
        finished=table.over,
        winner=table.winner,
        parent=parent,
        fork_turn=fork_turn,
        fork_seq=state.fork_seq,
        first_at=chain.times[0],
        seats=",".join(seats),
        helped=_helped(state),
        resigned=resigned,
        withdrew="".join([str(seat) for seat in table.resigned if seat != resigned]),
    )


@lru_cache
def options_text(options: Options) -> str:
    return encode(options.house_rules()).decode()


def _helped(state: State) -> str:
    """The seats that had help. A look from outside counts for every person."""
    seats: set[int] = set()
    for _, seat in state.help:
        seats.update(people(state.start.seats) if seat is None else [seat])
    return "".join(map(str, sorted(seats)))


def named_people(seats: str) -> dict[int, str]:
    """The names in a row's `seats`, by seat."""
    each = seats.split(",")
    return {seat: label(each[seat]) for seat in people(each) if label(each[seat])}


@lru_cache
def read_options(text: str) -> Options:
    """Raises ValueError or TypeError if the column was tampered with."""
    return msgspec.json.decode(text, type=Options)
