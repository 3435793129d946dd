"""Opening a store's file: making it if need be, and finding out which tables it has."""

import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Text, column, func, select, table

from eights.engine.errors import Refusal
from eights.store import upgrade
from eights.store.database import Database
from eights.store.errors import DAMAGED, NEWER, Damaged, explained, unusable
from eights.store.paths import create_if_missing
from eights.store.recognise import is_store
from eights.store.schema import metadata

_REVISION = select(func.max(column("version_num", Text))).select_from(table("alembic_version"))


class Opened(NamedTuple):
    db: Database
    exists: bool  # or else `db` is an empty store in memory
    up_to_date: bool  # or else its tables are older, and it is read without an upgrade
    through_views: bool = False  # it is so old that it has no positions of its own

    def serves(self, write: bool) -> bool:
        """Whether to keep this connection. One to older tables reads, until they are upgraded."""
        if self.up_to_date:
            return True
        return self.exists and not write and revision_of(self.db) != upgrade.HEAD


def open_store(file: Path, name: Path, write: bool) -> Opened:
    """`name` is what messages call it."""
    with explained(name):
        if not is_store(file):
            if not write:
                return empty(name)
            create_if_missing(file)
    db = Database(file, name)
    try:
        return _made_ready(db, file, write)
    except BaseException:
        db.close()
        raise


def _made_ready(db: Database, file: Path, write: bool) -> Opened:
    db.make_durable()
    revision, cut_off = db.transaction(lambda db: (revision_of(db), is_cut_off(db, file)), False)
    if cut_off or revision not in (None, *upgrade.REVISIONS):
        raise unusable(db.path, DAMAGED, Damaged)
    if revision is None and not write:  # its first set-up was killed, and is now undone
        db.close()
        return empty(db.path)
    if revision != upgrade.HEAD:
        try:
            upgrade.migrate(file, db.path)
        except Refusal:
            if write or revision is None:
                raise
            return Opened(db, True, up_to_date=False, through_views=upgrade.read_as_it_is(db))
    return Opened(db, exists=True, up_to_date=True)


def revision_of(db: Database) -> str | None:
    """Of the tables. None if there are none yet, and empty if it cannot be read."""
    if db.sql("PRAGMA page_count") == [(0,)]:
        return None
    revision = ""
    with suppress(Damaged):
        revision = str(db.rows(_REVISION)[0][0] or "")
    if revision not in upgrade.REVISIONS and re.fullmatch("[0-9a-z_]+", revision):
        raise unusable(db.path, NEWER)
    return revision


def is_cut_off(db: Database, file: Path) -> bool:
    """SQLite reads a file that lacks its last bytes without a word."""
    [(pages,)], [(size,)] = db.sql("PRAGMA page_count"), db.sql("PRAGMA page_size")
    # A tool may have switched to WAL, whose last pages lie in another file.
    return file.stat().st_size < pages * size and db.sql("PRAGMA journal_mode") != [("wal",)]


def empty(name: Path) -> Opened:
    db = Database(None, name)
    metadata.create_all(db.connection, checkfirst=False)
    return Opened(db, exists=False, up_to_date=False)
