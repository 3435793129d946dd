"""Adding games to the store, appending to them and reading them back."""

import time
from collections.abc import Iterator, Sequence
from itertools import chain, groupby, repeat
from operator import itemgetter
from pathlib import Path
from typing import Any, Self

from msgspec.structs import astuple
from sqlalchemy import (
    Connection,
    Integer,
    LargeBinary,
    Select,
    cast,
    column,
    func,
    select,
    table,
    update,
)

from eights.engine.errors import Refusal
from eights.engine.state import State
from eights.store.chain import Fault, Record, seal, verify
from eights.store.database import Database, rows
from eights.store.index import Index
from eights.store.schema import LARGEST_INTEGER, events, games
from eights.store.summary import Stored, Summary

_PAGE_EVENTS = 5000
_Query = Select[*tuple[Any, ...]]

# Every answer runs these, and a bulk save runs them for every row, so they skip the compiler.
_ADD_EVENTS = "INSERT INTO events VALUES (?, ?, ?, ?, ?)"
_ADD_GAMES = f"INSERT INTO games VALUES ({', '.join('?' * len(games.c))})"
_ADVANCE = """UPDATE games SET last_seq = ?, last_hash = ?, turns = ?, peeks = ?
    WHERE id = ? AND last_hash = ?"""

_EVENTS = select(
    *events.c["game_id", "seq", "at"], cast(events.c.event, LargeBinary), events.c.hash
).order_by(*events.primary_key)
_SIZES = select(games.c.id, cast(games.c.last_seq, Integer)).order_by(games.c.id).limit(100)
_counters = table("sqlite_sequence", column("name"), column("seq"))
_HIGHEST_IDS = select(
    select(func.max(games.c.id)).scalar_subquery(),
    select(cast(_counters.c.seq, Integer)).where(_counters.c.name == "games").scalar_subquery(),
)


class Store:
    """The games in one file."""

    def __init__(self, path: Path, *, create: bool = False) -> None:
        self.path = path
        self._database = Database(path, create=create)
        self.index = Index(self._database)
        self._rested = 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._database.close()

    def add(self, new: Sequence[tuple[Summary, Record]]) -> range:
        """Store whole games in one transaction. Returns their IDs."""
        # SQLite's lock has no queue. To let a player in, a bulk save leaves it free for a third
        # of the time.
        time.sleep(max(0, self._rested - time.monotonic()))
        with self._database.transaction(write=True) as connection:
            locked = time.monotonic()
            ids = _add(connection, new)
        self._rested = (now := time.monotonic()) + (now - locked) / 2
        return ids

    def add_once(self, summary: Summary, record: Record) -> tuple[int, bool]:
        """Store a game unless a sound copy is there. Returns its ID, and whether it is new."""
        twins = select(games.c.id).filter_by(started=summary.started, last_hash=summary.last_hash)
        with self._database.transaction(write=True) as connection:
            for (game_id,) in rows(connection, twins):
                try:
                    verify(_read_one(connection, game_id).record)
                except Fault:
                    continue
                return game_id, False
            return _add(connection, [(summary, record)])[0], True

    def append(self, game_id: int, state: State, saved: Record) -> Record:
        """Store the events of `state` that come after `saved`. Returns their record."""
        new = seal(state.events, saved)
        progress = (new.last_seq, new.last_hash, state.table.turn, state.peeks)
        with self._database.transaction(write=True) as connection:
            sql = connection.exec_driver_sql
            if not sql(_ADVANCE, (*progress, game_id, saved.last_hash)).rowcount:
                raise Refusal(
                    f"Game {game_id} has moved on, so this answer was not applied. Resume it."
                )
            sql(_ADD_EVENTS, list(_event_rows(game_id, new)))
            if state.table.over:
                result = {"finished": True, "winner": state.table.winner}
                connection.execute(update(games).where(games.c.id == game_id), result)
        return new

    def get(self, game_id: int) -> Stored:
        """One game, even if it was removed. An ID that was never given out is refused."""
        if 0 < game_id <= LARGEST_INTEGER:
            with self._database.transaction() as connection:
                found = _read_one(connection, game_id)
                if found.record.seqs or game_id <= _last_id(connection):
                    return found
        raise Refusal(f"There is no game {game_id} in {self.path}.")

    def scan(self) -> Iterator[Stored]:
        """Whatever games have rows, by ID: a page to a transaction, so that others can play."""
        after = None
        while True:
            with self._database.transaction() as connection:
                last = _page_end(connection, after)
                page = _read(connection, after, last)
            yield from page
            if last is None:
                return
            after = last

    def last_id(self) -> int:
        """The highest ID that was ever given out."""
        with self._database.transaction() as connection:
            return _last_id(connection)


def _last_id(connection: Connection) -> int:
    return max(0, *(int(highest or 0) for highest in rows(connection, _HIGHEST_IDS)[0]))


def _add(connection: Connection, new: Sequence[tuple[Summary, Record]]) -> range:
    taken = _last_id(connection)
    while True:
        ids = range(taken + 1, taken + 1 + len(new))
        if ids.stop > LARGEST_INTEGER:
            raise Refusal("The store has no IDs left, so it was altered. Try `eights audit --all`.")
        # A new game must not inherit rows that tampering left under its ID.
        strays = select(func.max(events.c.game_id)).where(events.c.game_id.between(ids[0], ids[-1]))
        if not (stray := rows(connection, strays)[0][0]):
            break
        taken = int(stray)
    summaries, records = zip(*new, strict=True)
    sql = connection.exec_driver_sql
    sql(_ADD_GAMES, [(n, *astuple(summary)) for n, summary in zip(ids, summaries, strict=True)])
    sql(_ADD_EVENTS, list(chain.from_iterable(map(_event_rows, ids, records))))
    return ids


def _event_rows(game_id: int, record: Record) -> Iterator[tuple[object, ...]]:
    # The driver binds a bytearray at once, but looks for an adapter for bytes.
    texts, hashes = map(bytes.decode, record.texts), map(bytearray, record.hashes)
    return zip(repeat(game_id), record.seqs, record.times, texts, hashes)


def _page_end(connection: Connection, after: int | None) -> int | None:
    """The last ID of the page that follows `after`, or None if no game follows."""
    last, size = None, 0
    for game_id, count in rows(connection, _within(_SIZES, after, None)):
        last, size = game_id, size + (count or 0)
        if size >= _PAGE_EVENTS:
            break
    return last


def _read_one(connection: Connection, game_id: int) -> Stored:
    """Whatever is stored under one ID, which may be nothing."""
    span = _read(connection, game_id - 1, game_id)
    return next((found for found in span if found.id == game_id), Stored(game_id))


def _read(connection: Connection, after: int | None, last: int | None) -> list[Stored]:
    """The games in a span of IDs, whether they have events, an index row or both.

    An open end takes in whatever lies beyond it, such as rows whose ID is not even a number.
    """
    index = {row[0]: row[1:] for row in rows(connection, _within(select(games), after, last))}
    runs = groupby(rows(connection, _within(_EVENTS, after, last)), itemgetter(0))
    columns = {game_id: list(zip(*run, strict=True))[1:] for game_id, run in runs}
    found = []
    for game_id in columns | index:
        row = index.get(game_id)
        seqs, times, texts, hashes = columns.get(game_id) or ((), (), (), ())
        last_seq, last_hash = row[:2] if row else (None, None)
        record = Record(seqs, times, texts, hashes, last_seq, last_hash)
        found.append(Stored(game_id if type(game_id) is int else 0, record, row))
    return sorted(found, key=itemgetter(0))


def _within(query: _Query, after: int | None, last: int | None) -> _Query:
    """Narrow a query whose first column is a game's ID."""
    game_id = query.selected_columns[0]
    query = query if after is None else query.where(game_id > after)
    return query if last is None else query.where(game_id <= last)
