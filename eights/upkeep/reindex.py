"""Making the index anew from the events."""

from contextlib import closing, suppress
from itertools import islice

from msgspec.structs import astuple

from eights.engine.errors import Refusal
from eights.game.contents import rebuilt
from eights.store import log, reading
from eights.store.database import Database
from eights.store.errors import Damaged
from eights.store.file import File
from eights.store.index import Row, index_row
from eights.store.paths import sqlite_uri
from eights.store.reading import Stored
from eights.store.recognise import tolerate_damage
from eights.store.schema import GUARD, creation, games
from eights.upkeep import checks, salvage

_BATCH = 1000
_COLUMNS = Row.__struct_fields__


def reindex(file: File) -> list[int]:
    """Work out the rows while others play on, and put them in place in one short transaction.

    Returns the IDs of the games that are too damaged for it.
    """
    if not file.exists:
        raise Refusal(f"There is no store at {file.path}.")
    left_out = set()

    def row_of(stored: Stored) -> Row | None:
        try:
            return index_row(*rebuilt(stored.id, stored.record))
        except Refusal:
            left_out.add(stored.id)
            return None

    def put_in_place(db: Database) -> None:
        for statement in "DROP TABLE IF EXISTS games", *creation(games), GUARD:
            db.rows(statement)
        db.rows(
            """INSERT INTO games SELECT fresh.*, imported FROM temp.fresh
            JOIN witness ON game_id = id AND witness.last_hash = fresh.last_hash"""
        )
        played_since = db.rows("SELECT game_id FROM witness EXCEPT SELECT id FROM games")
        late = [reading.read(db, n) for (n,) in played_since if n not in left_out]
        log.set_rows(db, {each.id: row for each in late if (row := row_of(each))})

    file.write(
        Database.rows, f"CREATE TEMP TABLE fresh (id INTEGER PRIMARY KEY, {', '.join(_COLUMNS)})"
    )
    rows = ((each.id, *astuple(row)) for each, _ in salvage.scan(file) if (row := row_of(each)))
    while batch := list(islice(rows, _BATCH)):
        file.write(
            Database.change, f"INSERT INTO temp.fresh VALUES (?{', ?' * len(_COLUMNS)})", batch
        )
    listed = file.read(Database.rows, "SELECT 1 FROM sqlite_master WHERE name = 'games'")
    if listed and checks.sqlite_says(file, "games"):
        _strike_index(file)
    file.write(put_in_place)
    return sorted(left_out)


def _strike_index(file: File) -> None:
    """SQLite cannot drop a table with a lost page, so it is struck from the schema instead."""
    salvage.refuse_if_defensive(f"The index of games in {file.path} has a damaged page")
    with closing(Database(sqlite_uri(file.absolute, "mode=rw"), file.path)) as db:
        db.make_durable()
        tolerate_damage(db.driver)
        db.rows("BEGIN IMMEDIATE")
        db.rows("DELETE FROM sqlite_master WHERE tbl_name = 'games'")
        db.rows(f"PRAGMA schema_version = {db.rows('PRAGMA schema_version')[0][0] + 1}")
        db.rows("COMMIT")
        db.rows("PRAGMA writable_schema = RESET")
        # In a large file the table's pages stay unused: to give them back would stop all play.
        if salvage.size_of(file.absolute) <= checks.WHOLE_CHECK_BYTES:
            with suppress(Damaged):  # the audit will name any other damage
                db.rows("VACUUM")
