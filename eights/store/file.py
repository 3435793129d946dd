"""The SQLite file: connecting to it, and transactions that wait their turn."""

import re
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import RLock
from typing import Any, TypeVar

from sqlalchemy import Connection, Executable, NullPool, create_engine, event

from eights.engine.errors import Refusal
from eights.store import upgrade
from eights.store.errors import (
    DAMAGED,
    LOCK_SECONDS,
    NEWER,
    Damaged,
    explained,
    sqlite_code,
    unusable,
)
from eights.store.paths import create_private, sqlite_uri
from eights.store.recognise import is_store
from eights.store.schema import REVISION, metadata

_PATIENCE = 0.2  # seconds that SQLite waits for a lock in one go. Ctrl-C has to wait as long.

T = TypeVar("T")


class File:
    """One connection to a store. A store that does not exist reads as empty until it is written.

    To `rescue` it, the file is read as it is: cut off or not, and without an upgrade.
    """

    def __init__(self, path: Path, *, rescue: bool = False) -> None:
        self.path, self.exists, self.cut_off = path, False, False
        self._rescue = rescue
        self._absolute = path.absolute()  # the program may change its folder
        self._lock = RLock()
        self._open = self.up_to_date = False
        self.rest_until = 0.0  # a bulk save's pause, by the monotonic clock
        try:
            with explained(path):
                self._connect(write=False)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        with self._lock:
            if self._open:
                self._open = False
                self.connection.close()

    @property
    def size(self) -> int:
        with explained(self.path):
            return self._absolute.stat().st_size if self.exists else 0

    @property
    def in_transaction(self) -> bool:
        return self._open and self._driver.in_transaction

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[None]:
        """All or nothing. Keep it short: while one reads, nobody else can commit.

        A game may outlive its store's `with` block, and then connects for each transaction.
        """
        with self._lock, explained(self.path):
            if self.in_transaction:
                yield
                return
            closed = not self._open
            try:
                if closed or not self.exists or (write and not self.up_to_date):
                    self._connect(write)
                with self._begun(write):
                    yield
            finally:
                if closed:
                    self.close()

    @contextmanager
    def _begun(self, write: bool) -> Iterator[None]:
        try:
            _patiently(self._driver.execute, "BEGIN IMMEDIATE" if write else "BEGIN")
            yield
            if write:
                _patiently(self._driver.execute, "COMMIT")
        finally:
            self._driver.rollback()

    def rows(self, statement: str | Executable, *values: object) -> list[Any]:
        """The driver's own tuples: nothing is converted, so a tampered value shows as it is."""
        if isinstance(statement, str):
            result = _patiently(self.connection.exec_driver_sql, statement, values)
        else:
            result = _patiently(self.connection.execute, statement)
        with result:
            return list(result.cursor.fetchall()) if result.returns_rows else []

    def ask(self, statement: str | Executable, *values: object) -> list[Any]:
        """The rows of a query, in a transaction of its own unless one is under way."""
        with self.transaction():
            return self.rows(statement, *values)

    def change(self, statement: str, rows: list[tuple[Any, ...]]) -> int:
        """Run a statement once for each row. Returns how many rows it changed."""
        return self.connection.exec_driver_sql(statement, rows).rowcount if rows else 0

    def alone(self, statement: str) -> None:
        """Run a statement that cannot be part of a transaction."""
        with self._lock, explained(self.path):
            _patiently(self._driver.execute, statement)

    def _connect(self, write: bool) -> None:
        if not (found := is_store(self._absolute)) and write:
            self._absolute.parent.mkdir(parents=True, exist_ok=True)
            with suppress(FileExistsError):
                create_private(self._absolute.resolve())
        revision = None
        if found or write:
            # Never mode=ro, which could not undo a crashed write. SQLite falls back to it itself.
            self._attach(sqlite_uri(self._absolute, "mode=rw"))
            with self._begun(write=False):
                revision = self._revision()
        self.exists, self.up_to_date = bool(revision or write), revision == REVISION
        if not self.exists:  # or its first set-up was killed, and is now undone
            self._attach("file::memory:")
            metadata.create_all(self.connection)
        elif not self.up_to_date:
            self._upgrade(revision, write)

    def _attach(self, uri: str) -> None:
        self.close()
        # The driver's own transactions leave out DDL, so `transaction` begins them instead.
        driver = self._driver = sqlite3.connect(
            uri, uri=True, timeout=_PATIENCE, isolation_level=None, check_same_thread=False
        )
        driver.text_factory = lambda text: text.decode(errors="replace")
        engine = create_engine("sqlite://", creator=lambda: driver, poolclass=NullPool)
        # SQLAlchemy would take Ctrl-C within a statement for a lost connection, and close it.
        event.listen(engine, "handle_error", lambda error: setattr(error, "is_disconnect", False))
        self.connection: Connection = engine.connect()
        self._open = True
        driver.execute(f"PRAGMA writable_schema = {self._rescue}")  # SQLite then reads what it can
        # The journal stays the default one: with WAL, a copy of the file alone can lack games.
        _patiently(driver.executescript, "PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON")

    def _revision(self) -> str | None:
        """Of the tables, if there are any yet."""
        [(pages,)], [(size,)] = self.rows("PRAGMA page_count"), self.rows("PRAGMA page_size")
        length = self._absolute.stat().st_size
        if not (pages and length):
            return None
        revision = ""
        with suppress(Damaged), explained(self.path):
            revision = str(self.rows("SELECT max(version_num) FROM alembic_version")[0][0] or "")
        known = revision in (REVISION, *upgrade.OLDER)
        if not known and re.fullmatch("[0-9a-z_]+", revision):
            raise unusable(self.path, NEWER)
        # A tool may have switched to WAL, whose last pages lie in another file.
        self.cut_off = length < pages * size and self.rows("PRAGMA journal_mode") != [("wal",)]
        if (self.cut_off or not known) and not self._rescue:
            raise unusable(self.path, DAMAGED, Damaged)
        if known:
            return revision
        newest = self.rows("SELECT 1 FROM sqlite_master WHERE name = 'witness'")
        return REVISION if newest else "0001"

    def _upgrade(self, revision: str | None, write: bool) -> None:
        if not self._rescue:
            settings = upgrade.migrator()
            try:
                with explained(self.path), self._begun(write=True):
                    upgrade.migrate(settings, self.connection)
                self.up_to_date = True
                return
            except Refusal:
                if write:
                    self.exists = False  # so that the next use connects afresh
                    raise
        for statement in upgrade.OLDER[revision or ""]:
            self.rows(statement)


def _patiently(run: Callable[..., T], *arguments: Any) -> T:
    """Try again while another program holds the lock."""
    for _ in range(round(LOCK_SECONDS / _PATIENCE) - 1):
        began = time.monotonic()
        try:
            return run(*arguments)
        except Exception as error:
            if sqlite_code(error) != sqlite3.SQLITE_BUSY:
                raise
        time.sleep(max(0, began + _PATIENCE - time.monotonic()))  # SQLite does not always wait
    return run(*arguments)
