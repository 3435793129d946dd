"""What is wrong with a store's file, apart from its games."""

from sqlalchemy import func, select

from eights.engine.errors import quoted
from eights.store.database import Database
from eights.store.errors import RESCUE, Damaged
from eights.store.file import File
from eights.store.index import REINDEX
from eights.store.positions import Commit, commits_after
from eights.store.schema import games, witness
from eights.upkeep.salvage import readable, size_of

# SQLite's check of the whole file keeps every player waiting, for about 2 ms a megabyte.
WHOLE_CHECK_BYTES = 128 << 20


def has_index(file: File) -> bool:
    return bool(readable(file, select(func.count()).select_from(select(games).limit(0).subquery())))


def complaint(file: File) -> str | None:
    """What is wrong with the file or its index, and how to mend that."""
    # Until a store is upgraded, its index cannot be made anew.
    if not has_index(file):
        mend = REINDEX if file.opened.up_to_date else RESCUE
        return f"expected the index of games, found none that can be read. {mend}"
    if not file.opened.through_views and (said := sqlite_says(file, "games")):
        return f"expected a sound index of games, but SQLite says {said}. {REINDEX}"
    if said := damage(file):
        return f"expected a sound file, but SQLite says {said}. {RESCUE}"
    return None


def damage(file: File) -> str | None:
    """What SQLite finds wrong with the file.

    A large one is checked table by table, but for the events: the audit reads all of those.
    """
    if size_of(file.absolute) <= WHOLE_CHECK_BYTES:
        return sqlite_says(file)
    small = "'witness', 'commits', 'lost', 'games'"
    tables = file.read(Database.sql, f"SELECT name FROM sqlite_master WHERE name IN ({small})")
    return next(filter(None, (sqlite_says(file, name) for (name,) in tables)), None)


def sqlite_says(file: File, table: str = "") -> str | None:
    check = f"PRAGMA main.integrity_check({table})" if table else "PRAGMA main.integrity_check"
    try:
        found = file.read(Database.sql, check)[0][0]
    except Damaged:
        found = "it is malformed"
    return None if found == "ok" else quoted(found.rpartition("***\n")[2].partition("\n")[0], 80)


def complaint_of_positions(file: File) -> str | None:
    """A game that `Store.since` would not give whole, with how to mend that."""
    try:
        wrong = set() if file.opened.through_views else unnumbered(file)
    except Damaged:
        return f"expected the positions of the events, found none that can be read. {RESCUE}"
    if not wrong:
        return None
    return f"expected one position for each event of game {min(wrong)}, found others. {RESCUE}"


def unnumbered(file: File) -> set[int]:
    """The games whose commits do not give each event one position of its own, in order."""
    numbered: dict[int, int] = {}  # a game -> its last event so far
    wrong: set[int] = set()
    position = 0
    while True:
        page, ends = file.read(_commits_or_else_ends, position)
        if not page:
            return wrong | {game_id for game_id, _ in numbered.items() ^ ends.items()}
        for end, game_id, first_seq, last_seq in page:
            follows_on = first_seq == numbered.get(game_id, 0) + 1
            if not (follows_on and 0 <= last_seq - first_seq < end - position):
                wrong.add(game_id)
            numbered[game_id], position = last_seq, end


def _commits_or_else_ends(db: Database, position: int) -> tuple[list[Commit], dict[int, int]]:
    """In one transaction, since others may be playing."""
    if page := commits_after(db, position):
        return page, {}
    return [], last_seqs(db)


def last_seqs(db: Database) -> dict[int, int]:
    """Where each game ends, by its witness."""
    return dict(db.rows(select(witness.c.game_id, witness.c.last_seq)))
