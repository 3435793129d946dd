"""Making the index anew from the events."""

from contextlib import closing, suppress
from itertools import islice

from msgspec.structs import asdict
from sqlalchemy import Column, MetaData, Table, except_, insert, select

from eights.engine.errors import Impossible, Refusal
from eights.engine.reducer import fold
from eights.store import log, reading
from eights.store.chain import Stored, verify
from eights.store.database import Database
from eights.store.errors import Damaged, Fault, Newer
from eights.store.file import File
from eights.store.index import Row, index_row, stored_row
from eights.store.recognise import tolerate_damage
from eights.store.schema import GUARD, games, witness
from eights.upkeep import checks, salvage

_BATCH = 1000
_COLUMNS = [Column(each.name, each.type) for each in games.c if each.name != "imported"]
_FRESH = Table("fresh", MetaData(), *_COLUMNS, prefixes=["TEMPORARY"])


def reindex(file: File) -> list[int]:
    """Work out the rows while others play on, and put them in place in one short transaction.

    Returns the IDs of the games that are too damaged for it.
    """
    if not file.opened.exists:
        raise Refusal(f"There is no store at {file.path}.")
    left_out = set()

    def row_of(stored: Stored) -> Row | None:
        if not (row := _row_of(stored)):
            left_out.add(stored.id)
        return row

    def put_in_place(db: Database) -> None:
        games.drop(db.connection, checkfirst=True)
        games.create(db.connection)
        db.sql(GUARD)
        unchanged = (witness.c.game_id == _FRESH.c.id) & (witness.c.last_hash == _FRESH.c.last_hash)
        fresh = select(_FRESH, witness.c.imported).join(witness, unchanged)
        db.change(insert(games).from_select(games.c.keys(), fresh))
        played_since = db.rows(except_(select(witness.c.game_id), select(games.c.id)))
        late = [reading.read(db, n) for (n,) in played_since if n not in left_out]
        log.set_rows(db, {each.id: row_of(each) for each in late})

    file.write(lambda db: _FRESH.create(db.connection))
    found = salvage.scan(file, with_rows=True)
    rows = (dict(asdict(row), id=each.id) for each in found if (row := row_of(each)))
    while batch := list(islice(rows, _BATCH)):
        file.write(Database.change, insert(_FRESH), batch)
    listed = file.read(Database.sql, "SELECT 1 FROM sqlite_master WHERE name = 'games'")
    if listed and checks.sqlite_says(file, "games"):
        _strike_index(file)
    file.write(put_in_place)
    return sorted(left_out)


def _row_of(stored: Stored) -> Row | None:
    try:
        state = fold(verify(stored.record))
    except Newer:
        return stored_row(stored)
    except (Fault, Impossible):
        return None
    return index_row(state, stored.record.chain) if state.in_play or state.table.over else None


def _strike_index(file: File) -> None:
    """SQLite cannot drop a table with a lost page, so it is struck from the schema instead."""
    salvage.refuse_if_defensive(f"The index of games in {file.path} has a damaged page")
    with closing(Database(file.absolute, file.path)) as db:
        db.make_durable()
        tolerate_damage(db.driver)
        db.sql("BEGIN IMMEDIATE")
        db.sql("DELETE FROM sqlite_master WHERE tbl_name = 'games'")
        db.sql(f"PRAGMA schema_version = {db.sql('PRAGMA schema_version')[0][0] + 1}")
        db.sql("COMMIT")
        db.sql("PRAGMA writable_schema = RESET")
        # In a large file the table's pages stay unused: to give them back would stop all play.
        if salvage.size_of(file.absolute) <= checks.WHOLE_CHECK_BYTES:
            with suppress(Damaged):  # the audit will name any other damage
                db.sql("VACUUM")
