"""Reading what can still be read of a damaged store, and noticing the games that are gone."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

from eights.engine.errors import Refusal
from eights.store import reading, upgrade
from eights.store.database import Database
from eights.store.errors import Damaged, explained
from eights.store.file import File
from eights.store.opening import Connection, is_cut_off, revision_of
from eights.store.paths import sqlite_uri
from eights.store.reading import EVENTS, INDEX_ROW, LARGEST_ID, WITNESS, Stored, stored_as
from eights.store.recognise import is_store, tolerate_damage

_STEP = 100  # games that are read one by one, before whole pages are tried again
_SMALLEST_GAME = 1000  # bytes


class Salvaged(NamedTuple):
    stored: Stored  # a game that was removed has no events and no witness
    torn: bool = False  # SQLite failed to read a part of it


Found = Salvaged | range  # a game, or a run of IDs that were given out and now hold nothing


class DamagedFile(File):
    """A store that is read as it is: cut off or not, and without an upgrade."""

    cut_off = False

    def _open(self, write: bool) -> Connection:
        with explained(self.path):
            if not is_store(self.absolute):
                return super()._open(write=False)
        db = Database(sqlite_uri(self.absolute, "mode=rw"), self.path)
        try:
            tolerate_damage(db.driver)
            db.rows("BEGIN")
            db.rows("SELECT count(*) FROM sqlite_master")
            revision, self.cut_off = revision_of(db), is_cut_off(db, self.absolute)
            if revision not in (None, *upgrade.REVISIONS):
                revision = _revision_by_tables(db)
            db.rollback()
            if revision not in (None, upgrade.REVISION):
                upgrade.read_as_it_is(db, revision)
        except BaseException as error:
            db.close()
            if isinstance(error, Damaged):
                refuse_if_defensive(f"The store {self.path} is damaged or cut off")
                raise beyond_rescue(self.path) from None
            raise
        return Connection(db, revision is not None, revision == upgrade.REVISION)


def beyond_rescue(path: Path) -> Refusal:
    return Refusal(
        f"The store {path} is damaged, and no game in it could be saved. "
        "`eights restore FILE` puts an earlier backup in its place."
    )


def refuse_if_defensive(trouble: str) -> None:
    """Apple's SQLite will not touch a damaged file, unless Python can tell it to."""
    with closing(sqlite3.connect(":memory:")) as trial:
        tolerate_damage(trial)
        try:
            trial.execute("DELETE FROM sqlite_master")
        except sqlite3.OperationalError:
            raise Refusal(
                f"{trouble}, and this system's SQLite is too defensive to work on that. "
                "Run eights under Python 3.12 or newer, which can switch that off."
            ) from None


def _revision_by_tables(db: Database) -> str:
    tables = {name for (name,) in db.rows("SELECT name FROM sqlite_master")}
    return "0003" if "commits" in tables else "0002" if "witness" in tables else "0001"


def size_of(path: Path) -> int:
    with explained(path):
        return path.stat().st_size if path.exists() else 0


def readable(file: File, query: str, *values: object) -> list[Any]:
    """No rows, if they lie in a damaged part of the file."""
    try:
        return file.read(Database.rows, query, *values)
    except Damaged:
        return []


def read(file: File, game_id: int, with_row: bool = True) -> Salvaged:
    """A game and its row of the index, as far as they can be read."""
    try:
        return Salvaged(file.read(reading.read_with_row if with_row else reading.read, game_id))
    except Damaged:
        pass
    # Row by row, so that SQLite never has to step onto a page that lies just beyond this game.
    events: list[Any] = []
    torn = False
    try:
        while row := file.read(Database.rows, f"{EVENTS} AND seq = ?", game_id, len(events) + 1):
            events += row
    except Damaged:
        torn = True
    stored = stored_as(game_id, events, readable(file, WITNESS, game_id))
    return Salvaged(stored._replace(row=next(iter(readable(file, INDEX_ROW, game_id)), None)), torn)


def scan(file: File, with_rows: bool = False) -> Iterator[Salvaged]:
    """Every game of which anything is left, by ID."""
    after: Any = None
    while True:
        try:
            page = file.read(reading.games_after, after, with_rows)
        except Damaged:
            first, highest = (after if type(after) is int else 0) + 1, _last_to_try(file)
            after = min(first + _STEP, highest)
            for each in (read(file, game_id) for game_id in range(first, after + 1)):
                if each.torn or each.stored.record.seqs or each.stored.record.last_seq:
                    yield each
            if after == highest:
                return
        else:
            if not page:
                return
            yield from map(Salvaged, page.values())
            after = next(reversed(page))


def with_gaps(file: File, with_rows: bool = False) -> Iterator[Found]:
    """As `scan`, with the gaps between the games."""
    last, lost, seen = last_id(file), lost_ids(file), 0

    def gaps(stop: int) -> Iterator[range]:
        first = seen + 1
        for known in lost:
            if first < known.stop and known.start < stop:
                yield range(first, known.start)
                first = known.stop
        yield range(first, stop)

    for each in scan(file, with_rows):
        if each.stored.id > seen + 1:
            yield from filter(None, gaps(min(each.stored.id, last + 1)))
        yield each
        seen = max(seen, each.stored.id)
    yield from filter(None, gaps(last + 1))


def was_removed(file: File, game_id: int) -> bool:
    """Whether an ID that holds nothing once held a game in this file."""
    return game_id <= last_id(file) and not any(game_id in ids for ids in lost_ids(file))


def last_id(file: File) -> int:
    return max(_highest(file, *reading.HIGHEST_ID), default=0)


def last_position(file: File) -> int:
    return max(_highest(file, *reading.HIGHEST_POSITION), default=0)


def lost_ids(file: File) -> list[range]:
    """The IDs of the games that did not make it into this store, if it is a backup."""
    found = readable(file, "SELECT * FROM lost WHERE typeof(last_id) = 'integer' ORDER BY 1")
    return [range(first, min(last, LARGEST_ID - 1) + 1) for first, last in found]


def _highest(file: File, *queries: str) -> Iterator[int]:
    """The answers that can be read."""
    return (max(0, n) for query in queries for (n,) in readable(file, query) if type(n) is int)


def _last_to_try(file: File) -> int:
    room = size_of(file.absolute) // _SMALLEST_GAME  # bounds a number that is itself damaged
    others = "SELECT max(id) FROM games", "SELECT max(game_id) FROM events"
    told = max(_highest(file, *reading.HIGHEST_ID, *others), default=room)
    return min(told, room + sum(map(len, lost_ids(file))))
