"""The tables as the code uses them. A test holds `migrations/` equal to this."""

from sqlalchemy import Boolean, Column, Index, Integer, LargeBinary, MetaData, Table, Text, text

REVISION = "0002"  # Alembic's head, so that Alembic need only be imported to migrate
APPLICATION_ID = int.from_bytes(b"Cz8s")

metadata = MetaData()

# The log: the truth. Rows are only ever added.
events = Table(
    "events",
    metadata,
    Column("game_id", Integer, primary_key=True),
    Column("seq", Integer, primary_key=True),
    Column("at", Integer, nullable=False),
    Column("event", Text, nullable=False),
    Column("hash", LargeBinary, nullable=False),
    sqlite_with_rowid=False,
)

# The witness: what a chain cannot say of itself. It is never rebuilt.
# AUTOINCREMENT remembers the highest ID, so a removed game shows.
witness = Table(
    "witness",
    metadata,
    Column("game_id", Integer, primary_key=True),
    Column("last_seq", Integer, nullable=False),
    Column("last_hash", LargeBinary, nullable=False),
    Column("imported", Boolean, nullable=False),
    sqlite_autoincrement=True,
)
# The IDs of games that a backup could not save, so that they are not taken for removed ones.
lost = Table(
    "lost",
    metadata,
    Column("first_id", Integer, primary_key=True),
    Column("last_id", Integer, nullable=False),
)

# A projection: one row for each game, to list and to count. It can be dropped at any time.
games = Table(
    "games",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("last_seq", Integer, nullable=False),
    Column("last_hash", LargeBinary, nullable=False),
    Column("started", Integer, nullable=False),
    Column("human", Boolean, nullable=False),
    Column("bots", Text, nullable=False),
    Column("options", Text, nullable=False),
    Column("turns", Integer, nullable=False),
    Column("peeks", Integer, nullable=False),
    Column("finished", Boolean, nullable=False),
    Column("winner", Integer),
    Column("parent", Integer),
    Column("fork_turn", Integer),
    Column("fork_seq", Integer),
    Column("first_at", Integer, nullable=False),
    Column("seats", Text, nullable=False),
    Column("helped", Text, nullable=False),
    Column("resigned", Integer),
    Column("imported", Boolean, nullable=False),
)
# Release 1.0 may still have a game open. Its next answer would leave the witness behind.
GUARD = (
    "CREATE TRIGGER games_follow_witness BEFORE UPDATE OF peeks ON games "
    "WHEN NEW.last_seq > OLD.last_seq "
    "BEGIN SELECT RAISE(ABORT, 'a newer release of eights has upgraded it'); END"
)

UNFINISHED = text("NOT finished")
HUMANS = text("human")
COUNTED = text("human AND finished AND parent IS NULL AND NOT imported")
Index("games_by_first_event", games.c.first_at)
Index("games_unfinished", games.c.id, sqlite_where=UNFINISHED)
Index("games_of_human", games.c.id, sqlite_where=HUMANS)
# These two hold all that `stats` reads, in the two orders that it reads it.
_CONDITION = games.c["human", "finished", "parent", "imported"]
_KIND = games.c["seats", "options", "winner", "resigned", "helped", "peeks", "turns"]
_START = games.c["started", "id", "seats", "winner", "resigned"]
Index("games_counted_by_kind", *_KIND, *_CONDITION, sqlite_where=COUNTED)
Index("games_counted_by_start", *_START, *_CONDITION, sqlite_where=COUNTED)
