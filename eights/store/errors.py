"""What can be wrong with a store, or with one game in it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal

from eights.engine.errors import Refusal, quoted

Check = Literal["record", "shuffle", "rules", "bots"]

LOCK_SECONDS = 5
LOCKED = f"another program has kept it locked for {LOCK_SECONDS} seconds"
NEWER = "it comes from a newer release of eights"
REPLACED = (
    "it was restored, moved or replaced while it was open. After `eights restore`, "
    "all that was played until then is in the old store, which was set aside. Start eights again"
)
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


class Newer(Fault):
    """The game is of a format that this release does not know. It may well be sound."""


class Busy(Refusal):
    """Another program holds the store. Nothing was changed, and it is worth trying again."""


class MovedOn(Refusal):
    """A saved game was played on elsewhere, so a move that was meant for it was not made."""


class Replaced(Refusal):
    """The store is no longer the one that was opened."""


class Damaged(Refusal):
    """A part of the file cannot be read."""


_CAUSES = {
    sqlite3.SQLITE_BUSY: (Busy, LOCKED),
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
_MAY_BE_A_JOURNAL = sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY


def unusable(path: Path, cause: str, kind: type[Refusal] = Refusal) -> Refusal:
    return kind(f"Cannot use the store {path}: {cause}.")


def sqlite_code(error: BaseException) -> int | None:
    """SQLite's primary code, if this is its error or SQLAlchemy's wrapping of one."""
    cause = getattr(error, "orig", error)
    if not isinstance(cause, sqlite3.Error):
        return None
    return getattr(cause, "sqlite_errorcode", 0) & 0xFF


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn the failures of SQLite and of the system into refusals."""
    try:
        yield
    except Exception as error:
        if isinstance(error, OSError | UnicodeDecodeError) or sqlite_code(error) is not None:
            raise explanation(error, path) from None
        raise


def explanation(error: Exception, path: Path) -> Refusal:
    if isinstance(error, UnicodeDecodeError):  # the driver, on a complaint about a damaged name
        return unusable(path, DAMAGED, Damaged)
    code = sqlite_code(error)
    may_be_a_journal = code in _MAY_BE_A_JOURNAL or isinstance(error, PermissionError)
    if may_be_a_journal and (journal := _strangers_journal(path)):
        return unusable(
            path,
            f"a game of another account was cut off, and only that account may undo {journal}. "
            "Any command of eights that it runs on this store does that",
        )
    if isinstance(error, OSError):
        return unusable(path, str(error.strerror).lower())
    # Only the driver's own text is used: SQLAlchemy's can hold hidden cards.
    said = f"SQLite says {quoted(str(getattr(error, 'orig', error)), 80)}"
    kind, cause = _CAUSES.get(code or 0, (Damaged, said))
    return unusable(path, cause, kind)


def _strangers_journal(path: Path) -> Path | None:
    with suppress(OSError, AttributeError):  # Windows has no such owners
        journal = Path(f"{path.resolve()}-journal")
        if journal.stat().st_uid != os.geteuid():
            return journal
    return None
