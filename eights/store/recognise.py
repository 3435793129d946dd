"""Whether a file is a store, found out without changing it."""

import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from stat import S_ISDIR, S_ISREG

from eights.store.errors import sqlite_code, unusable
from eights.store.paths import sqlite_uri

APPLICATION_ID = int.from_bytes(b"Cz8s")
HEADER_BYTES = 100


def is_store(path: Path) -> bool:
    """False if there is no file, or an empty one. Any other file that is no store is refused."""
    try:
        found = path.stat()
    except FileNotFoundError:
        return False
    if not S_ISREG(found.st_mode):
        raise unusable(path, "it is a folder" if S_ISDIR(found.st_mode) else "it is not a file")
    if 0 < found.st_size < HEADER_BYTES:
        raise unusable(path, "it is not an SQLite database, or it is cut off")
    if found.st_size:
        _check_header(path)
    return found.st_size > 0


def tolerate_damage(connection: sqlite3.Connection) -> None:
    """Have SQLite read a file that lacks pages. Apple's does so only if it is not defensive."""
    if sys.version_info >= (3, 12):
        connection.setconfig(sqlite3.SQLITE_DBCONFIG_DEFENSIVE, False)
    connection.execute("PRAGMA writable_schema = ON")


def _check_header(path: Path) -> None:
    # An ordinary connection could alter a stranger's file. And the header is not read with
    # `open`, because closing that would cancel every lock that this process holds on the file.
    with closing(sqlite3.connect(sqlite_uri(path, "mode=ro&immutable=1"), uri=True)) as reader:
        tolerate_damage(reader)
        try:
            [mark] = reader.execute("PRAGMA application_id").fetchone()
        except sqlite3.Error as error:
            if sqlite_code(error) == sqlite3.SQLITE_NOTADB:
                raise unusable(path, "it is not an SQLite database") from None
            if sqlite_code(error) == sqlite3.SQLITE_CORRUPT:  # its journal may yet mend it
                return
            raise
        if mark == APPLICATION_ID:
            return
        ours = "SELECT 1 FROM sqlite_master WHERE name = 'events_no_update'"
        if mark or not (path.stat().st_size and reader.execute(ours).fetchone()):
            raise unusable(path, "it is another program's database")
    raise unusable(
        path,
        "it has a store's tables but lacks its application_id, as after a `.dump`. "
        f'To mend that, run "PRAGMA application_id = {APPLICATION_ID}" on it in sqlite3',
    )
