"""What can be wrong with a store, or with one game in it."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from eights.engine.errors import Refusal, quoted

Check = Literal["record", "shuffle", "rules", "bots"]

LOCK_SECONDS = 5
NEWER = "it comes from a newer release of eights"
RESCUE = "`eights backup FILE` saves the games that can be read"
DAMAGED = f"the file is damaged or cut off. {RESCUE}"


class Fault(Exception):
    """The first thing that is wrong with a game: the check that failed, and the event."""

    def __init__(self, check: Check, seq: int | None, message: str) -> None:
        super().__init__(check, seq, message)
        self.check, self.seq, self.message = check, seq, message

    def __str__(self) -> str:
        place = f" at event {self.seq}" if self.seq else ""
        return f"the {self.check} check failed{place}: {self.message}"


class Busy(Refusal):
    """Another program holds the store. Nothing was changed, and it is worth trying again."""


class MovedOn(Refusal):
    """A saved game was played on elsewhere, so a move that was meant for it was not made."""


class Damaged(Refusal):
    """A part of the file cannot be read."""


_CAUSES = {
    sqlite3.SQLITE_BUSY: (Busy, f"another program has kept it locked for {LOCK_SECONDS} seconds"),
    sqlite3.SQLITE_CANTOPEN: (
        Refusal,
        "it cannot be opened; check the permissions of the file and its folder",
    ),
    sqlite3.SQLITE_CORRUPT: (Damaged, DAMAGED),
    sqlite3.SQLITE_NOTADB: (Damaged, DAMAGED),
    sqlite3.SQLITE_FULL: (Refusal, "the disk is full"),
    sqlite3.SQLITE_IOERR: (Refusal, "the disk failed to read or write it, and may be full"),
    sqlite3.SQLITE_READONLY: (Refusal, "it is read-only, or its folder is"),
}


def unusable(path: Path, cause: str, kind: type[Refusal] = Refusal) -> Refusal:
    return kind(f"Cannot use the store {path}: {cause}.")


def sqlite_code(error: BaseException) -> int | None:
    """SQLite's primary code, if this is its error or SQLAlchemy's wrapping of one."""
    cause = getattr(error, "orig", error)
    return (
        getattr(cause, "sqlite_errorcode", 0) & 0xFF if isinstance(cause, sqlite3.Error) else None
    )


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn the failures of SQLite and of the system into refusals."""
    try:
        yield
    except OSError as error:
        raise unusable(path, str(error.strerror).lower()) from None
    except UnicodeDecodeError:  # the driver, on SQLite's complaint about a damaged name
        raise unusable(path, DAMAGED, Damaged) from None
    except Exception as error:
        if (code := sqlite_code(error)) is None:
            raise
        # Only the driver's own text is used: SQLAlchemy's can hold hidden cards.
        said = f"SQLite says {quoted(str(getattr(error, 'orig', error)), 80)}"
        kind, cause = _CAUSES.get(code, (Damaged, said))
        raise unusable(path, cause, kind) from None
