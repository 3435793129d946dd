"""The tables as the code uses them. A test holds `migrations/` equal to this."""

from sqlalchemy import Boolean, Column, Index, Integer, LargeBinary, MetaData, Table, Text, text


class Flag(Boolean):
    """It is read as it is stored, so that the audit sees a value other than 0 or 1."""

    def result_processor(self, dialect: object, coltype: object) -> None:
        return None


metadata = MetaData()

# The log, in which a game's events are its stream. It is the truth, and rows are only added.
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

# The order of the log: a row for each time that events of a game were stored.
# AUTOINCREMENT remembers the highest position, so none is given out twice.
commits = Table(
    "commits",
    metadata,
    Column("position", Integer, primary_key=True),  # of the last of these events
    Column("game_id", Integer, nullable=False),
    Column("first_seq", Integer, nullable=False),
    Column("last_seq", Integer, nullable=False),
    sqlite_autoincrement=True,
)

# The witness: what a chain cannot say of itself. It is never rebuilt.
# AUTOINCREMENT remembers the highest ID, so a removed game shows.
witness = Table(
    "witness",
    metadata,
    Column("game_id", Integer, primary_key=True),
    Column("last_seq", Integer, nullable=False),
    Column("last_hash", LargeBinary, nullable=False),
    Column("imported", Flag, nullable=False),
    Column("apart", Flag, nullable=False, server_default="0"),
    sqlite_autoincrement=True,
)
# The IDs of games that a backup could not save, so that they are not taken for removed ones.
lost = Table(
    "lost",
    metadata,
    Column("first_id", Integer, primary_key=True),
    Column("last_id", Integer, nullable=False),
)

# A room has one link, its people and its games: see room/record.py.
rooms = Table(
    "rooms",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("served", Integer, nullable=False),  # highest for the room that was served last
    Column("record", Text, nullable=False),
    Index("rooms_by_serving", "served"),
)
room_games = Table(
    "room_games",
    metadata,
    Column("game_id", Integer, primary_key=True),
    Column("room_id", Integer, nullable=False),
    Index("room_games_by_room", "room_id"),
)

# The index, a projection: one row for each game, to list and to count. It can be dropped.
games = Table(
    "games",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("last_seq", Integer, nullable=False),
    Column("last_hash", LargeBinary, nullable=False),
    Column("started", Integer, nullable=False),
    Column("human", Flag, nullable=False),
    Column("options", Text, nullable=False),
    Column("turns", Integer, nullable=False),
    Column("peeks", Integer, nullable=False),
    Column("finished", Flag, nullable=False),
    Column("winner", Integer),
    Column("parent", Integer),
    Column("fork_turn", Integer),
    Column("fork_seq", Integer),
    Column("first_at", Integer, nullable=False),
    Column("seats", Text, nullable=False),
    Column("helped", Text, nullable=False),
    Column("resigned", Integer),
    Column("withdrew", Text, nullable=False),
    Column("imported", Flag, nullable=False),
)
# This stops a game that release 1.0 still has open, since that release knows no witness.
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
_KIND = games.c["seats", "options", "winner", "resigned", "withdrew", "helped", "peeks", "turns"]
_START = games.c["started", "id", "seats", "winner", "resigned", "withdrew"]
Index("games_counted_by_kind", *_KIND, *_CONDITION, sqlite_where=COUNTED)
Index("games_counted_by_start", *_START, *_CONDITION, sqlite_where=COUNTED)

# SQLite's own table, in which AUTOINCREMENT keeps the highest key of each other table.
counters = Table("sqlite_sequence", MetaData(), Column("name", Text), Column("seq", Integer))
