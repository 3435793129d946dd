"""The SQLite file: recognising it, setting it up, transactions, and what can go wrong."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Executable, NullPool, create_engine
from sqlalchemy.exc import DBAPIError

from eights.engine.errors import Refusal, quoted
from eights.store.schema import APPLICATION_ID, REVISION, metadata

LOCK_SECONDS = 5

_MAGIC = b"SQLite format 3\0"
_DAMAGED = "the file is damaged or cut off"
_CAUSES = {
    "BUSY": f"another program has kept it locked for {LOCK_SECONDS} seconds",
    "CANTOPEN": "it cannot be opened; check the permissions of the file and its folder",
    "CORRUPT": _DAMAGED,
    "NOTADB": _DAMAGED,
    "FULL": "the disk is full",
    "IOERR": "the disk failed to read or write it, and may be full",
    "READONLY": "it is read-only, or its folder is",
}


class Database:
    """One connection. A store that does not exist reads as empty, unless `create` sets it up."""

    def __init__(self, path: Path, *, create: bool) -> None:
        self.path = path
        with self._explained():
            if not ((self._recognise() or create) and self._open(create)):
                self._connection = _connect("file::memory:")
                with self.transaction() as connection:
                    metadata.create_all(connection)
                    connection.exec_driver_sql("PRAGMA query_only = ON")

    def close(self) -> None:
        self._connection.close()

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[Connection]:
        """All or nothing. Keep it short: while one reads, nobody else can commit."""
        with self._explained(), self._connection.begin():
            self._connection.exec_driver_sql("BEGIN IMMEDIATE" if write else "BEGIN")
            yield self._connection

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise self._refusal(str(error.strerror).lower()) from None
        except (DBAPIError, sqlite3.Error) as error:
            # Only the driver's own error is used: SQLAlchemy's text can hold hidden cards.
            cause = getattr(error, "orig", error)
            kind = getattr(cause, "sqlite_errorname", "SQLITE_ERROR").split("_")[1]
            unknown = f"SQLite says {quoted(str(cause), 80)}"
            raise self._refusal(_CAUSES.get(kind, unknown)) from None

    def _refusal(self, cause: str) -> Refusal:
        return Refusal(f"Cannot use the store {self.path}: {cause}.")

    def _recognise(self) -> bool:
        """Whether there is a store. SQLite is not asked: opening a stranger's file can alter it."""
        if not self.path.exists():
            return False
        if not self.path.is_file():
            raise self._refusal("it is a folder" if self.path.is_dir() else "it is not a file")
        with self.path.open("rb") as file:
            header = file.read(100)
        if not header:
            return False
        if not header.startswith(_MAGIC):
            raise self._refusal("it is not an SQLite database")
        if len(header) < 100:
            raise self._refusal(_DAMAGED)
        if header[68:72] != APPLICATION_ID:
            raise self._refusal("it is another program's database")
        return True

    def _open(self, create: bool) -> bool:
        """Connect, and bring the tables up to date. Returns whether there are any."""
        if create:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        # Never mode=ro, which could not undo a crashed write. SQLite falls back to it by itself.
        mode = "rwc" if create else "rw"
        self._connection = _connect(f"{self.path.absolute().as_uri()}?mode={mode}")
        with self.transaction() as connection:
            revision = self._revision(connection)
        if revision is None and not create:  # a first set-up was killed, and is now undone
            self.close()
            return False
        if revision != REVISION:
            self._migrate(revision)
        return True

    def _revision(self, connection: Connection) -> str | None:
        sql = connection.exec_driver_sql
        pages = sql("PRAGMA page_count").scalar_one()
        if pages == 0:
            return None
        if self.path.stat().st_size < pages * sql("PRAGMA page_size").scalar_one():
            raise self._refusal(_DAMAGED)
        return str(sql("SELECT version_num FROM alembic_version").scalar())

    def _migrate(self, revision: str | None) -> None:
        from alembic import command, config, script

        # A wheel holds the migrations inside the package, a checkout beside it.
        package = Path(__file__).parents[1]
        inside = package / "_migrations"
        folder = inside if inside.is_dir() else package.parent / "migrations"
        settings = config.Config()
        settings.set_main_option("script_location", str(folder).replace("%", "%%"))
        known = script.ScriptDirectory.from_config(settings).walk_revisions()
        if revision is not None and all(each.revision != revision for each in known):
            raise self._refusal("it comes from a newer release of eights")
        # Alembic reads the revision again under the lock, so a rival's set-up is not repeated.
        with self.transaction(write=True) as connection:
            settings.attributes["connection"] = connection
            command.upgrade(settings, "head")


def rows(connection: Connection, statement: Executable) -> list[Any]:
    """The driver's own tuples: nothing is converted, so a tampered value shows as it is."""
    with connection.execute(statement) as result:
        return list(result.cursor.fetchall())


def _connect(uri: str) -> Connection:
    # The driver's own transactions leave out DDL, so `transaction` begins them instead.
    driver = sqlite3.connect(uri, uri=True, timeout=LOCK_SECONDS, isolation_level=None)
    driver.text_factory = lambda text: text.decode(errors="replace")
    # The journal stays the default one: with WAL, a copy of the file alone can lack games.
    driver.execute("PRAGMA synchronous = EXTRA")
    return create_engine("sqlite://", creator=lambda: driver, poolclass=NullPool).connect()
