"""Reading games from the log. Nothing is checked here: that is for `chain.verify`."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import groupby
from operator import itemgetter
from typing import Any

from sqlalchemy import Integer, LargeBinary, bindparam, cast, func, select

from eights.store.chain import Chain, Record, Stored
from eights.store.database import Database
from eights.store.errors import Damaged
from eights.store.schema import counters, events, games, witness

LARGEST_ID = 2**63 - 1
PAGE_EVENTS = 2000  # are read in one transaction, so that others can play meanwhile

_GAME, _AFTER, _LAST = (bindparam(name, type_=Integer) for name in ("game", "after", "last"))
_EVENTS = select(events.c.seq, events.c.at, cast(events.c.event, LargeBinary), events.c.hash)

EVENT = _EVENTS.where(events.c.game_id == _GAME, events.c.seq == bindparam("seq"))
WITNESS = select(witness).where(witness.c.game_id == _GAME)
INDEX_ROW = select(games).where(games.c.id == _GAME)
# The highest in use, and the highest that SQLite remembers having given out.
HIGHEST_ID = (
    select(func.max(witness.c.game_id)),
    select(func.max(cast(counters.c.seq, Integer))).where(
        counters.c.name.in_(["witness", "games"])
    ),
)
_STREAM = _EVENTS.where(events.c.game_id == _GAME, events.c.seq > _AFTER).order_by(events.c.seq)

# A page holds the games whose IDs are above `after`, and at most `last`.
_END_OF_PAGE = select(events.c.game_id).where(events.c.game_id > _AFTER).order_by(events.c.game_id)
_PAGE_OF_EVENTS = (
    _EVENTS.add_columns(events.c.game_id)
    .where(events.c.game_id > _AFTER, events.c.game_id <= _LAST)
    .order_by(events.c.game_id, events.c.seq)
)
_PAGE_OF_WITNESSES = select(witness).where(witness.c.game_id > _AFTER, witness.c.game_id <= _LAST)
_PAGE_OF_ROWS = select(games).where(games.c.id > _AFTER, games.c.id <= _LAST)
_BEYOND_ALL = b"\xff" * 99


def read(db: Database, game_id: int, after: int = 0) -> Stored:
    """A game's witness, and its events: all of them, or those after so many."""
    lowest = after or -LARGEST_ID  # a row that was slipped in before the first one must show
    found = db.rows(_STREAM, game=game_id, after=lowest)
    return stored_as(game_id, found, *db.rows(WITNESS, game=game_id))


def stored_as(
    game_id: Any, found: Sequence[Any], its_witness: Any = None, row: Any = None
) -> Stored:
    seqs, times, texts, hashes, *_ = zip(*found, strict=True) if found else ((),) * 4
    _, last_seq, last_hash, imported, apart = its_witness or (None, None, None, 0, 0)
    record = Record(seqs, Chain(list(times), list(texts), list(hashes)), last_seq, last_hash)
    return Stored(game_id if type(game_id) is int else 0, record, imported, apart, row and (*row,))


def read_with_row(db: Database, game_id: int) -> Stored:
    """A game, and its row in the index if there is one. The index may have been dropped."""
    stored, rows = read(db, game_id), []
    with suppress(Damaged):
        rows = list(db.rows(INDEX_ROW, game=game_id))
    return stored._replace(row=tuple(rows[0])) if rows else stored


def games_after(db: Database, after: Any, with_rows: bool = False) -> dict[Any, Stored]:
    """A page of games, by the ID as it is stored. It begins with the first if `after` is None."""
    after = -LARGEST_ID if after is None else after
    found = db.rows(_END_OF_PAGE.offset(PAGE_EVENTS).limit(1), after=after)
    last = next((n for (n,) in found if _in_order(n) > _in_order(after)), _BEYOND_ALL)
    page = {"after": after, "last": last}
    by_game = groupby(db.rows(_PAGE_OF_EVENTS, **page), itemgetter(-1))
    streams = {game_id: list(found) for game_id, found in by_game}
    witnesses, rows = {each[0]: each for each in db.rows(_PAGE_OF_WITNESSES, **page)}, {}
    with suppress(Damaged):
        rows = {each[0]: each for each in db.rows(_PAGE_OF_ROWS, **page)} if with_rows else {}
    for n, its_witness in witnesses.items():
        # A damaged key can cut a page short.
        if len(streams.setdefault(n, [])) != its_witness.last_seq:
            streams[n] = list(db.rows(_STREAM, game=n, after=-LARGEST_ID))
    ids = sorted((n for n in streams if _in_order(n) > _in_order(after)), key=_in_order)
    return {n: stored_as(n, streams[n], witnesses.get(n), rows.get(n)) for n in ids}


def _in_order(value: object) -> tuple[bool, bool, Any]:
    """As SQLite sorts: numbers, then text, then bytes. Tampering can leave any as an ID."""
    return type(value) is bytes, type(value) is str, value


def hash_of(db: Database, game_id: int, seq: int) -> bytes:
    """Empty, if there is no such event."""
    found = db.rows(EVENT, game=game_id, seq=seq)
    return found[0].hash if found and type(found[0].hash) is bytes else b""


def is_apart(db: Database, game_id: int) -> bool:
    return any(found.apart for found in db.rows(WITNESS, game=game_id))


def last_id(db: Database) -> int:
    """The highest ID that was ever given out."""
    return max(0, *(db.rows(query)[0][0] or 0 for query in HIGHEST_ID))
