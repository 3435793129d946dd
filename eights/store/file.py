"""The store's file, and its two kinds of transaction."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import RLock
from typing import Concatenate, ParamSpec, TypeVar

from eights.store.database import Database
from eights.store.errors import REPLACED, Replaced, explained, unusable
from eights.store.opening import Opened, open_store

P = ParamSpec("P")
T = TypeVar("T")


class File:
    """A store that does not exist reads as empty, until it is written. Threads take turns."""

    def __init__(self, path: Path, name: Path | None = None) -> None:
        self.path = name or path  # for messages
        self.absolute = path.absolute()  # the program may change its folder
        self.rest_until = 0.0  # a bulk save's pause, by the monotonic clock
        self._lock = RLock()
        self._closed = self._connected = False
        self._identity: object = None
        self._connect(write=False)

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
        def checked(db: Database) -> T:
            self._check_not_replaced(db)
            return work(db)

        with self._lock:
            try:
                if not (self._connected and self.opened.serves(write)):
                    self._connect(write)
                return self.opened.db.transaction(checked, write)
            finally:
                if self._closed:
                    self._disconnect()

    def _connect(self, write: bool) -> None:
        self._disconnect()
        if self._identity and not self.absolute.exists():
            raise unusable(self.path, REPLACED, Replaced)
        self.opened: Opened = self._open(write)
        self._connected = True
        if self.opened.exists and not self._identity:
            self._identity = self.opened.db.transaction(self._identify, write=False)

    def _identify(self, db: Database) -> object:
        """Which file this is, and which restore filled it: each writes a random `user_version`."""
        with explained(self.path), suppress(FileNotFoundError):
            found = self.absolute.stat()
            return found.st_dev, found.st_ino, db.sql("PRAGMA user_version")
        return None

    def _check_not_replaced(self, db: Database) -> None:
        """Games that were read from the old store would look damaged in the new one."""
        if self._identity and self._identify(db) != self._identity:
            raise unusable(self.path, REPLACED, Replaced)

    def _open(self, write: bool) -> Opened:
        return open_store(self.absolute, self.path, write)

    def _disconnect(self) -> None:
        if self._connected:
            self._connected = False
            self.opened.db.close()
