"""The store's file, and its two kinds of transaction."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import RLock
from typing import Concatenate, ParamSpec, TypeVar

from eights.store.database import Database
from eights.store.errors import REPLACED, explained, unusable
from eights.store.opening import Connection, open_store

__all__ = ["Database", "File"]

P = ParamSpec("P")
T = TypeVar("T")


class File:
    """A store that does not exist reads as empty, until it is written. Threads take turns.

    A transaction is a call of a function: one made of a generator could be left open by Ctrl-C.
    """

    def __init__(self, path: Path, name: Path | None = None) -> None:
        self.path = name or path  # for messages
        self.absolute = path.absolute()  # the program may change its folder
        self.rest_until = 0.0  # a bulk save's pause, by the monotonic clock
        self._lock = RLock()
        self._closed = False
        self._connection: Connection | None = None
        self._first_seen: os.stat_result | None = None
        self._connected(write=False)

    def read(self, work: Callable[Concatenate[Database, P], T], *a: P.args, **k: P.kwargs) -> T:
        """Keep the work short: while it reads, nobody else can commit."""
        return self._transaction(lambda db: work(db, *a, **k), write=False)

    def write(self, work: Callable[Concatenate[Database, P], T], *a: P.args, **k: P.kwargs) -> T:
        """All of the work is committed, or none of it."""
        return self._transaction(lambda db: work(db, *a, **k), write=True)

    def close(self) -> None:
        """A game may outlive its store's `with` block, and then connects for each transaction."""
        with self._lock:
            self._closed = True
            self._disconnect()

    def _transaction(self, work: Callable[[Database], T], write: bool) -> T:
        with self._lock:
            self._check_not_replaced()
            db = self._connected(write)
            try:
                # The driver rolls back in C, where no further Ctrl-C can cut that short.
                with explained(self.path), db.driver:
                    db.rows("BEGIN IMMEDIATE" if write else "BEGIN")
                    if write:  # it may have waited for a restore
                        self._check_not_replaced()
                    result = work(db)
                    db.rows("COMMIT") if write else db.rollback()
            finally:
                if self._closed:
                    self._disconnect()
            return result

    def _connected(self, write: bool) -> Database:
        connection = self._connection
        if not (connection and connection.serves(write)):
            self._disconnect()
            connection = self._connection = self._open(write)
            self.exists, self.up_to_date = connection.exists, connection.up_to_date
            if connection.exists and not self._first_seen:
                with explained(self.path):
                    self._first_seen = self.absolute.stat()
        return connection.db

    def _check_not_replaced(self) -> None:
        """SQLite would go on with the file that it has open, wherever that is now."""
        with explained(self.path), suppress(FileNotFoundError):
            if not self._first_seen or os.path.samestat(self._first_seen, self.absolute.stat()):
                return
        raise unusable(self.path, REPLACED)

    def _open(self, write: bool) -> Connection:
        return open_store(self.absolute, self.path, write)

    def _disconnect(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            connection.db.close()
