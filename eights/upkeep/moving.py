"""Copying and moving a store together with its journal, without letting SQLite play that in."""

import os
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from eights.store.errors import LOCK_SECONDS, LOCKED, Busy, unusable
from eights.store.paths import create_private

COMPANIONS = "-journal", "-wal", "-shm"  # SQLite finds them by the store's name


def family(store: Path) -> list[Path]:
    """Those that exist, of a store and its companions."""
    return [path for end in ("", *COMPANIONS) if os.path.lexists(path := Path(f"{store}{end}"))]


@contextmanager
def held(store: Path, *, alone: bool) -> Iterator[BinaryIO]:
    """Open a store, and keep SQLite from writing to it, or from using it at all.

    Closing any other descriptor of the file would end the lock, so read it through this one.
    """
    alone = alone and os.access(store, os.W_OK)
    with store.open("r+b" if alone else "rb") as file:
        deadline = time.monotonic() + LOCK_SECONDS
        while not _lock(file, alone):
            if time.monotonic() > deadline:
                raise unusable(store, LOCKED, Busy)
            time.sleep(0.005)
        yield file


@contextmanager
def one_at_a_time(folder: Path) -> Iterator[None]:
    """Wait for any other restore there. Windows moves no file onto another, and need not."""
    with ExitStack() as afterwards:
        if sys.platform != "win32":
            import fcntl

            afterwards.callback(os.close, descriptor := os.open(folder, os.O_RDONLY))
            fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield


def _lock(file: BinaryIO, alone: bool) -> bool:
    if sys.platform != "win32":  # where no file can be moved while a program has it open
        import fcntl

        try:
            fcntl.lockf(file, (fcntl.LOCK_EX if alone else fcntl.LOCK_SH) | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):
            return False
    return True


def copy(file: BinaryIO, store: Path, to: Path) -> None:
    """Copy a store that is held, and its companions."""
    create_private(to)
    with to.open("wb") as target:
        shutil.copyfileobj(file, target)
    _copy_companions(_companions(store, to))


def move(store: Path, to: Path) -> None:
    """At every moment the store has its companions beside it, under the one name or the other."""
    companions = _companions(store, to)
    try:
        _copy_companions(companions)
        with suppress(FileNotFoundError):  # only a journal may be left
            store.rename(to)
        for old, new in companions.items():
            old.replace(new)
    except OSError:  # as when the journal is another account's
        with suppress(FileNotFoundError):
            to.rename(store)
        for old, new in companions.items():
            if old.exists():
                new.unlink(missing_ok=True)
        raise


def _companions(store: Path, to: Path) -> dict[Path, Path]:
    pairs = {Path(f"{store}{end}"): Path(f"{to}{end}") for end in COMPANIONS}
    return {old: new for old, new in pairs.items() if old.exists()}


def _copy_companions(companions: dict[Path, Path]) -> None:
    for old, new in companions.items():
        create_private(new)
        shutil.copyfile(old, new)
