"""One connection to SQLite: its statements wait their turn, and its failures are explained."""

import sqlite3
import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from eights.store.errors import LOCK_SECONDS, Busy, explained, explanation

_PATIENCE = 0.2  # seconds that SQLite waits for a lock in one go. Ctrl-C has to wait as long.


class Database:
    def __init__(self, uri: str, path: Path) -> None:
        self.path = path  # for messages
        with explained(path):
            # The driver's own transactions leave out DDL, so `File` begins them instead.
            self.driver = sqlite3.connect(
                uri, uri=True, timeout=_PATIENCE, isolation_level=None, check_same_thread=False
            )
        self.driver.text_factory = lambda text: text.decode(errors="replace")

    def rows(self, statement: str, *values: object) -> list[Any]:
        """Run a statement. Nothing is converted, so a tampered value shows as it is."""
        tries_left = round(LOCK_SECONDS / _PATIENCE)
        while True:
            began, tries_left = time.monotonic(), tries_left - 1
            try:
                # In one expression, so that no Ctrl-C can leave a cursor holding the file.
                return self.driver.execute(statement, values).fetchall()
            except (sqlite3.Error, UnicodeDecodeError) as error:
                refusal = explanation(error, self.path)
            if tries_left < 1 or not isinstance(refusal, Busy):
                raise refusal
            time.sleep(max(0, began + _PATIENCE - time.monotonic()))  # SQLite does not always wait

    def change(self, statement: str, rows: Iterable[Sequence[object]]) -> int:
        """Run a statement once for each row. Returns how many rows it changed."""
        with explained(self.path):
            return self.driver.executemany(statement, rows).rowcount

    def make_durable(self) -> None:
        """The journal stays the default one: with WAL, a copy of the file alone can lack games."""
        self.rows("PRAGMA synchronous = EXTRA")
        self.rows("PRAGMA fullfsync = ON")

    def rollback(self) -> None:
        with explained(self.path):
            self.driver.rollback()

    def close(self) -> None:
        self.driver.close()
