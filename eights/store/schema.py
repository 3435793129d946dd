"""The tables as the code uses them. A test holds `migrations/` equal to this."""

from sqlalchemy import (
    Boolean,
    Column,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    text,
)

REVISION = "0001"  # Alembic's head, so that Alembic need only be imported to migrate
APPLICATION_ID = b"Cz8s"  # in the file's header, at offset 68
LARGEST_INTEGER = 2**63 - 1

metadata = MetaData()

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

# An index over the events. AUTOINCREMENT remembers the highest ID, so a removed game shows.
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
    sqlite_autoincrement=True,
)

# An answer that does not end the game touches none of these, which keeps its commit short.
UNFINISHED = text("NOT finished")
HUMANS = text("human")
COUNTED = text("human AND finished AND parent IS NULL")
Index("games_by_start", games.c.started)
Index("games_unfinished", games.c.id, sqlite_where=UNFINISHED)
Index("games_of_human", games.c.id, sqlite_where=HUMANS)
# These two hold all that `stats` reads, in the two orders that it reads it.
_OUTCOME = games.c["winner", "peeks", "turns", "human", "finished", "parent"]
Index("games_counted_by_kind", games.c.options, games.c.bots, *_OUTCOME, sqlite_where=COUNTED)
Index("games_counted_by_id", games.c.id, *_OUTCOME, sqlite_where=COUNTED)
