"""Reading what can still be read of a damaged store, and noticing the games that are gone."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from sqlalchemy import Executable, func, select

from eights.engine.errors import Refusal
from eights.store import reading, upgrade
from eights.store.chain import Stored
from eights.store.database import Database
from eights.store.errors import Damaged, explained
from eights.store.file import File
from eights.store.opening import Opened, empty, is_cut_off, revision_of
from eights.store.positions import HIGHEST_POSITION
from eights.store.reading import EVENT, INDEX_ROW, LARGEST_ID, WITNESS, stored_as
from eights.store.recognise import is_store, tolerate_damage
from eights.store.schema import events, games, lost

_STEP = 100  # games that are read one by one, before whole pages are tried again
_SMALLEST_GAME = 1000  # bytes

Found = Stored | range  # a game, or a run of IDs that were given out and now hold nothing


class DamagedFile(File):
    """A store that is read as it is: cut off or not, and without an upgrade."""

    cut_off = False

    def _open(self, write: bool) -> Opened:
        with explained(self.path):
            if not is_store(self.absolute):
                return empty(self.path)
        db = Database(self.absolute, self.path)
        try:
            tolerate_damage(db.driver)
            revision = db.transaction(self._look_over, write=False)
            through_views = revision not in (None, upgrade.HEAD) and upgrade.read_as_it_is(db)
        except BaseException as error:
            db.close()
            if isinstance(error, Damaged):
                refuse_if_defensive(f"The store {self.path} is damaged or cut off")
                raise beyond_rescue(self.path) from None
            raise
        return Opened(db, revision is not None, revision == upgrade.HEAD, through_views)

    def _look_over(self, db: Database) -> str | None:
        db.sql("SELECT count(*) FROM sqlite_master")  # this fails if no table can be found
        self.cut_off = is_cut_off(db, self.absolute)
        return revision_of(db)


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


def size_of(path: Path) -> int:
    with explained(path):
        return path.stat().st_size if path.exists() else 0


def readable(file: File, query: Executable, **values: object) -> Sequence[Any]:
    """No rows, if they lie in a damaged part of the file."""
    try:
        return file.read(Database.rows, query, **values)
    except Damaged:
        return []


def read(file: File, game_id: int, with_row: bool = True) -> Stored:
    """A game and its row of the index, as far as they can be read."""
    with suppress(Damaged):
        return file.read(reading.read_with_row if with_row else reading.read, game_id)
    # Row by row, so that SQLite never has to step onto a page that lies just beyond this game.
    found: list[Any] = []
    torn = False
    try:
        while row := file.read(Database.rows, EVENT, game=game_id, seq=len(found) + 1):
            found += row
    except Damaged:
        torn = True
    rest = (next(iter(readable(file, each, game=game_id)), None) for each in (WITNESS, INDEX_ROW))
    return stored_as(game_id, found, *rest)._replace(torn=torn)


def find(file: File, game_id: int) -> Stored | None:
    """An ID that was given out and holds nothing is a removed game, which the audit names."""
    stored = read(file, game_id, with_row=False)
    if stored.record.seqs or stored.torn:
        return stored
    was_removed = game_id <= last_id(file) and not any(game_id in ids for ids in lost_ids(file))
    return stored if was_removed else None


def scan(file: File, with_rows: bool = False) -> Iterator[Stored]:
    """Every game of which anything is left, by ID."""
    after: Any = None
    while True:
        try:
            page = file.read(reading.games_after, after, with_rows)
        except Damaged:
            first, highest = (after if type(after) is int else 0) + 1, _last_to_try(file)
            after = min(first + _STEP, highest)
            for each in (read(file, game_id) for game_id in range(first, after + 1)):
                if each.torn or each.record.seqs or each.record.last_seq:
                    yield each
            if after == highest:
                return
        else:
            if not page:
                return
            yield from page.values()
            after = next(reversed(page))


def with_gaps(file: File, with_rows: bool = False) -> Iterator[Found]:
    """As `scan`, with the gaps between the games."""
    last, known_lost, seen = last_id(file), lost_ids(file), 0

    def gaps(stop: int) -> Iterator[range]:
        first = seen + 1
        for known in known_lost:
            if first < known.stop and known.start < stop:
                yield range(first, known.start)
                first = known.stop
        yield range(first, stop)

    for each in scan(file, with_rows):
        if each.id > seen + 1:
            yield from filter(None, gaps(min(each.id, last + 1)))
        yield each
        seen = max(seen, each.id)
    yield from filter(None, gaps(last + 1))


def last_id(file: File) -> int:
    return max(_highest(file, *reading.HIGHEST_ID), default=0)


def last_position(file: File) -> int:
    return max(_highest(file, *HIGHEST_POSITION), default=0)


def lost_ids(file: File) -> list[range]:
    """The IDs of the games that did not make it into this store, if it is a backup."""
    found = readable(file, select(lost).order_by(lost.c.first_id))
    return [
        range(first, min(last, LARGEST_ID - 1) + 1) for first, last in found if type(last) is int
    ]


def _highest(file: File, *queries: Executable) -> Iterator[int]:
    """The answers that can be read."""
    return (max(0, n) for query in queries for (n,) in readable(file, query) if type(n) is int)


def _last_to_try(file: File) -> int:
    room = size_of(file.absolute) // _SMALLEST_GAME  # the highest ID may be damaged too, and huge
    others = select(func.max(games.c.id)), select(func.max(events.c.game_id))
    told = max(_highest(file, *reading.HIGHEST_ID, *others), default=room)
    return min(told, room + sum(map(len, lost_ids(file))))
