"""A store as plain files, which are copied without letting SQLite play a journal into them."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from eights.store.paths import create_private
from eights.store.recognise import HEADER_BYTES

ENDINGS = "", "-journal", "-wal", "-shm"  # SQLite finds a store's companions by its name


def family(store: Path) -> list[Path]:
    """Those that exist, of a store and its companions."""
    return [path for end in ENDINGS if os.path.lexists(path := Path(f"{store}{end}"))]


def namesake(member: Path, store: Path, other: Path) -> Path:
    """What one of a store's family would be called in another store's."""
    return other.with_name(other.name + member.name.removeprefix(store.name))


def copy_family(store: Path, to: Path) -> None:
    for member in family(store):
        with suppress(FileNotFoundError), member.open("rb") as file:  # a journal comes and goes
            copy(file, namesake(member, store, to))


def copy(file: BinaryIO, to: Path) -> None:
    """Into a new file, which is on the disk when this returns."""
    create_private(to)
    with to.open("wb") as target:
        shutil.copyfileobj(file, target)
        _sync(target)


def overwrite_ruin(ruin: BinaryIO, store: Path) -> None:
    """Fill a file that SQLite cannot open. Its header comes last, so none can open it half full."""
    with store.open("rb") as whole:
        header = whole.read(HEADER_BYTES)
        ruin.seek(0)
        ruin.write(bytes(HEADER_BYTES))
        _sync(ruin)
        shutil.copyfileobj(whole, ruin)
        ruin.truncate()
        _sync(ruin)
        ruin.seek(0)
        ruin.write(header)
        _sync(ruin)


def _sync(file: BinaryIO) -> None:
    file.flush()
    os.fsync(file.fileno())


@contextmanager
def alone_in(folder: Path) -> Iterator[None]:
    """Wait for any other restore there. Windows cannot lock a folder."""
    with ExitStack() as afterwards:
        if sys.platform != "win32":
            import fcntl

            afterwards.callback(os.close, descriptor := os.open(folder, os.O_RDONLY))
            fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
