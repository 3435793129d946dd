"""Opening a store's file: making it if need be, and finding out which tables it has."""

import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from eights.engine.errors import Refusal
from eights.store import upgrade
from eights.store.database import Database
from eights.store.errors import DAMAGED, NEWER, Damaged, explained, unusable
from eights.store.paths import create_private, sqlite_uri
from eights.store.recognise import is_store


class Connection(NamedTuple):
    db: Database
    exists: bool  # or else `db` is an empty store in memory
    up_to_date: bool  # or else it could not be upgraded, and is read through views

    def serves(self, write: bool) -> bool:
        """Whether this connection will do. Views do for reading, until somebody else upgrades."""
        if self.up_to_date:
            return True
        return self.exists and not write and revision_of(self.db) != upgrade.REVISION


def open_store(absolute: Path, path: Path, write: bool) -> Connection:
    """`path` is what messages call it."""
    with explained(path):
        if not is_store(absolute):
            if not write:
                return _empty(path)
            absolute.parent.mkdir(parents=True, exist_ok=True)
            with suppress(FileExistsError):
                create_private(absolute.resolve())
    # Never mode=ro, which could not undo a crashed write. SQLite falls back to it itself.
    db = Database(sqlite_uri(absolute, "mode=rw"), path)
    try:
        return _made_ready(db, absolute, write)
    except BaseException:
        db.close()
        raise


def _made_ready(db: Database, absolute: Path, write: bool) -> Connection:
    db.make_durable()
    db.rows("BEGIN")
    revision, cut_off = revision_of(db), is_cut_off(db, absolute)
    db.rollback()
    if cut_off or revision not in (None, *upgrade.REVISIONS):
        raise unusable(db.path, DAMAGED, Damaged)
    if revision is None and not write:  # its first set-up was killed, and is now undone
        db.close()
        return _empty(db.path)
    if revision != upgrade.REVISION:
        try:
            upgrade.migrate(sqlite_uri(absolute, "mode=rw"), db.path)
        except Refusal:
            if write or revision is None:
                raise
            upgrade.read_as_it_is(db, revision)
            return Connection(db, exists=True, up_to_date=False)
    return Connection(db, exists=True, up_to_date=True)


def revision_of(db: Database) -> str | None:
    """Of the tables. None if there are none yet, and empty if it cannot be read."""
    if db.rows("PRAGMA page_count") == [(0,)]:
        return None
    revision = ""
    with suppress(Damaged):
        revision = str(db.rows("SELECT max(version_num) FROM alembic_version")[0][0] or "")
    if revision not in upgrade.REVISIONS and re.fullmatch("[0-9a-z_]+", revision):
        raise unusable(db.path, NEWER)
    return revision


def is_cut_off(db: Database, absolute: Path) -> bool:
    """SQLite reads a file that lacks its last bytes without a word."""
    [(pages,)], [(size,)] = db.rows("PRAGMA page_count"), db.rows("PRAGMA page_size")
    with explained(db.path):
        short = absolute.stat().st_size < pages * size
    # A tool may have switched to WAL, whose last pages lie in another file.
    return short and db.rows("PRAGMA journal_mode") != [("wal",)]


def _empty(path: Path) -> Connection:
    from eights.store.schema import creation, metadata

    db = Database("file::memory:", path)
    for table in metadata.tables.values():
        db.rows(creation(table)[0])
    return Connection(db, exists=False, up_to_date=False)
