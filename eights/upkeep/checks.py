"""What is wrong with a store's file, apart from its games."""

from eights.engine.errors import quoted
from eights.store.database import Database
from eights.store.errors import RESCUE, Damaged
from eights.store.file import File
from eights.store.index import REINDEX, Row
from eights.upkeep.salvage import readable, size_of

# SQLite's check of the whole file keeps every player waiting, for about 2 ms a megabyte.
WHOLE_CHECK_BYTES = 128 << 20

# The games whose commits do not give each event exactly one position.
UNNUMBERED = """SELECT game_id FROM witness LEFT JOIN (
    SELECT game_id, sum(last_seq - first_seq + 1) AS numbered, max(last_seq) AS newest
    FROM commits GROUP BY game_id
) USING (game_id) WHERE numbered IS NOT newest OR newest IS NOT last_seq"""


def has_index(file: File) -> bool:
    columns = ", ".join(Row.__struct_fields__)
    return bool(readable(file, f"SELECT count(*) FROM (SELECT {columns} FROM games LIMIT 0)"))


def complaint(file: File) -> str | None:
    """With how to mend it."""
    # Until a store is upgraded, its index cannot be made anew.
    if not has_index(file):
        mend = REINDEX if file.up_to_date else RESCUE
        return f"expected the index of games, found none that can be read. {mend}"
    if file.up_to_date and (said := sqlite_says(file, "games")):
        return f"expected a sound index of games, but SQLite says {said}. {REINDEX}"
    if said := damage(file):
        return f"expected a sound file, but SQLite says {said}. {RESCUE}"
    return None


def unnumbered(file: File) -> str | None:
    """A game that `Store.since` would not give whole, with how to mend that."""
    for (game_id,) in readable(file, f"{UNNUMBERED} LIMIT 1"):
        return f"expected one position for each event of game {game_id}, found others. {RESCUE}"
    return None


def damage(file: File) -> str | None:
    """What SQLite finds wrong with the file.

    A large one is checked table by table, but for the events: the audit reads all of those.
    """
    if size_of(file.absolute) <= WHOLE_CHECK_BYTES:
        return sqlite_says(file)
    small = "'witness', 'commits', 'lost', 'games'"
    tables = file.read(Database.rows, f"SELECT name FROM sqlite_master WHERE name IN ({small})")
    return next(filter(None, (sqlite_says(file, name) for (name,) in tables)), None)


def sqlite_says(file: File, table: str = "") -> str | None:
    try:
        found = file.read(Database.rows, f"PRAGMA main.integrity_check{table and f'({table})'}")[0][
            0
        ]
    except Damaged:
        found = "it is malformed"
    return None if found == "ok" else quoted(found.rpartition("***\n")[2].partition("\n")[0], 80)
