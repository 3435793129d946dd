"""The index, a projection: a row for each game in the table `games`, worked out from its events."""

from functools import lru_cache
from typing import Annotated, NamedTuple

import msgspec

from eights.engine.events import Forked, Peeked
from eights.engine.options import KINDS, Options
from eights.engine.seats import label, people
from eights.engine.state import State, last_to_resign, times_helped
from eights.store.chain import END_OF_TIME, Chain, Stored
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


class GameToSave(NamedTuple):
    chain: Chain
    row: Row | None  # None only for a newer release's game whose row is lost
    imported: bool = False
    apart: bool = False


def to_save(state: State, chain: Chain, imported: bool = False, apart: bool = False) -> GameToSave:
    return GameToSave(chain, index_row(state, chain), imported, apart)


def index_row(state: State, chain: Chain) -> Row:
    table, seats = state.table, state.start.seats
    origin = (state.fork_seq or 1) - 1
    event = state.events[origin] if origin else None
    parent, fork_turn = (event.parent, event.turn) if type(event) is Forked else (None, None)
    resigned = last_to_resign(state)
    return Row(
        last_seq=state.seq,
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


def stored_row(game: Stored) -> Row | None:
    """For a newer release's game, whose row this release cannot work out."""
    return Row(*game.row[1:-1]) if game.row else None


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
def read_options(text: str) -> Options | None:
    """None for a newer release's. Raises ValueError or TypeError if it was tampered with."""
    if msgspec.json.decode(text, type=dict).keys() - KINDS.keys():
        return None
    return msgspec.json.decode(text, type=Options)
