"""One connection to SQLite, through SQLAlchemy: safe against Ctrl-C, with failures explained."""

import sqlite3
import time
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar, cast

from sqlalchemy import Engine, ExceptionContext, Executable, NullPool, create_engine, event
from sqlalchemy.exc import DBAPIError

from eights.store.errors import LOCK_SECONDS, Busy, explained, explanation
from eights.store.paths import sqlite_uri

_PATIENCE = 0.2  # seconds that SQLite waits for a lock in one go. Ctrl-C has to wait as long.

T = TypeVar("T")


class Database:
    def __init__(self, file: Path | None, name: Path) -> None:
        """Without a file it is in memory. `name` is what messages call it."""
        self.path = name
        # Never mode=ro, which could not undo a crashed write. SQLite falls back to it by itself.
        uri = sqlite_uri(file, "mode=rw") if file else "file::memory:"
        with explained(name):
            self.connection = _engine(uri).connect()
        self.driver = cast(_Driver, self.connection.connection.driver_connection)

    def rows(self, statement: Executable, /, **values: object) -> Sequence[Any]:
        """What a query finds. No value is converted, so a tampered one shows as it is."""
        return self._patiently(lambda: self.connection.execute(statement, values).all())

    def change(self, statement: Executable, rows: Sequence[Mapping[str, object]] = ({},)) -> int:
        """Run a statement once for each row. Returns how many rows it changed."""
        if not rows:
            return 0
        return self._patiently(lambda: self.connection.execute(statement, rows).rowcount)

    def sql(self, text: str, *values: object) -> list[Any]:
        """For what is SQLite's own: PRAGMAs, the schema, and salvage."""
        return self._patiently(lambda: self.driver.execute(text, values).fetchall())

    def transaction(self, work: Callable[["Database"], T], write: bool) -> T:
        """It takes a function, since Ctrl-C can leave a `with` block in Python open."""
        # The driver's own `with` rolls back in C, where no further Ctrl-C can cut that short.
        with explained(self.path), self.driver:
            self.sql("BEGIN IMMEDIATE" if write else "BEGIN")
            result = work(self)
            if write:
                self.sql("COMMIT")
            else:
                self.driver.rollback()  # a commit would fail once a damaged page has been met
        return result

    def make_durable(self) -> None:
        """The journal stays the default one: with WAL, a copy of the file alone can lack games."""
        self.sql("PRAGMA synchronous = EXTRA")
        self.sql("PRAGMA fullfsync = ON")

    def close(self) -> None:
        self.connection.close()

    def _patiently(self, run: Callable[[], T]) -> T:
        """Try again while another program holds the file."""
        tries_left = round(LOCK_SECONDS / _PATIENCE)
        while True:
            began, tries_left = time.monotonic(), tries_left - 1
            try:
                return run()
            except (DBAPIError, sqlite3.Error, UnicodeDecodeError) as error:
                refusal = explanation(error, self.path)
            finally:
                self.driver.close_cursor()
            if tries_left < 1 or not isinstance(refusal, Busy):
                raise refusal
            time.sleep(max(0, began + _PATIENCE - time.monotonic()))  # SQLite does not always wait


class _Driver(sqlite3.Connection):
    """It remembers SQLAlchemy's cursor: one that Ctrl-C leaves half read would hold the file."""

    _cursor: sqlite3.Cursor | None = None

    def cursor(self) -> sqlite3.Cursor:  # type: ignore[override]
        self._cursor = super().cursor()
        return self._cursor

    def close_cursor(self) -> None:
        if self._cursor:
            self._cursor.close()
            self._cursor = None


@lru_cache  # an engine keeps the statements that it has compiled
def _engine(uri: str) -> Engine:
    def connect() -> sqlite3.Connection:
        # The driver's own transactions leave out DDL, so `transaction` begins them instead.
        settings: dict[str, Any] = {"isolation_level": None, "check_same_thread": False}
        driver: sqlite3.Connection = sqlite3.connect(
            uri, timeout=_PATIENCE, uri=True, factory=_Driver, **settings
        )
        driver.text_factory = lambda text: text.decode(errors="replace")
        return driver

    # Parameters can be hidden cards, and so stay out of error messages.
    engine = create_engine("sqlite://", creator=connect, poolclass=NullPool, hide_parameters=True)
    event.listen(engine, "handle_error", _keep_connection)
    return engine


def _keep_connection(context: ExceptionContext) -> None:
    """SQLAlchemy would throw it away after Ctrl-C."""
    context.is_disconnect = False
