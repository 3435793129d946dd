"""Looking after the file: SQLite's own check, and a projection made anew."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import islice

from msgspec.structs import astuple

from eights.engine.errors import quoted
from eights.store.errors import RESCUE, Damaged
from eights.store.file import File
from eights.store.log import set_rows
from eights.store.projection import REINDEX, Row
from eights.store.reading import Stored, read
from eights.store.schema import GUARD, games

# SQLite's check of the whole file keeps every player waiting, for about 2 ms a megabyte.
WHOLE_CHECK_BYTES = 128 << 20
_BATCH = 1000


def has_projection(file: File) -> bool:
    with suppress(Damaged):
        file.ask(games.select().limit(0))
        return True
    return False


def complaint(file: File) -> str | None:
    """What is wrong with the file, apart from its games, and how to mend that."""
    # Until a store is upgraded its index is the witness too, and cannot be made anew.
    if not has_projection(file):
        mend = REINDEX if file.up_to_date else RESCUE
        return f"expected the index of games, found none that can be read. {mend}"
    if file.up_to_date and (said := _sqlite_says(file, "games")):
        return f"expected a sound index of games, but SQLite says {said}. {REINDEX}"
    if said := damage(file):
        return f"expected a sound file, but SQLite says {said}. {RESCUE}"
    return None


def damage(file: File) -> str | None:
    """What SQLite finds wrong with the file.

    A large one is checked table by table, but for the events: the audit reads all of those.
    """
    if file.size <= WHOLE_CHECK_BYTES:
        return _sqlite_says(file)
    tables = file.ask("SELECT name FROM sqlite_master WHERE name IN ('witness', 'lost', 'games')")
    return next(filter(None, (_sqlite_says(file, name) for (name,) in tables)), None)


def _sqlite_says(file: File, table: str = "") -> str | None:
    try:
        found = file.ask(f"PRAGMA main.integrity_check{table and f'({table})'}")[0][0]
    except Damaged:
        found = "it is malformed"
    return None if found == "ok" else quoted(found.rpartition("***\n")[2].partition("\n")[0], 80)


def replace_projection(
    file: File, stored: Iterable[Stored], row_of: Callable[[Stored], Row | None]
) -> None:
    """Work out the rows while others play on, and put them in place in one short transaction."""
    names = ", ".join(Row.__struct_fields__)
    add = f"INSERT INTO temp.fresh VALUES (?{', ?' * len(Row.__struct_fields__)})"
    with file.transaction(write=True):
        file.rows("DROP TABLE IF EXISTS temp.fresh")
        file.rows(f"CREATE TEMP TABLE fresh (id INTEGER PRIMARY KEY, {names})")
    rows = ((each.id, *astuple(row)) for each in stored if (row := row_of(each)))
    while batch := list(islice(rows, _BATCH)):
        with file.transaction(write=True):
            file.change(add, batch)
    _drop_unreadable_projection(file)
    with file.transaction(write=True):
        games.drop(file.connection, checkfirst=True)
        games.create(file.connection)
        file.rows(GUARD)
        file.rows(
            """INSERT INTO games SELECT fresh.*, imported FROM temp.fresh
            JOIN witness ON game_id = id AND witness.last_hash = fresh.last_hash"""
        )
        played_since = "SELECT game_id FROM witness WHERE game_id NOT IN (SELECT id FROM games)"
        late = {n: row for (n,) in file.rows(played_since) if (row := row_of(read(file, n)))}
        set_rows(file, late)


def _drop_unreadable_projection(file: File) -> None:
    """SQLite cannot drop a table with a lost page, so it is struck from the schema instead."""
    if not (has_projection(file) and _sqlite_says(file, "games")):
        return
    with file.transaction(write=True):
        file.rows("PRAGMA writable_schema = ON")
        file.rows("DELETE FROM sqlite_master WHERE tbl_name = 'games'")
        file.rows(f"PRAGMA schema_version = {file.rows('PRAGMA schema_version')[0][0] + 1}")
    file.alone("PRAGMA writable_schema = RESET")
    # In a large file the table's pages stay unused: to give them back would stop all play.
    if file.size <= WHOLE_CHECK_BYTES:
        with suppress(Damaged):  # the audit will name any other damage
            file.alone("VACUUM")
