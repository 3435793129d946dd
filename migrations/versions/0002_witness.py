"""The witness gets a table of its own, and `games` becomes a projection. No event changes."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    # Not a rename, which would take people's own views of `games` along with the old table.
    op.execute("CREATE TEMP TABLE games_1 AS SELECT * FROM games")
    op.execute("UPDATE sqlite_sequence SET name = 'witness' WHERE name = 'games'")
    op.drop_table("games")
    _add_witness()
    _add_projection()
    op.drop_table("games_1")


def _add_witness() -> None:
    op.create_table(
        "witness",
        sa.Column("game_id", sa.Integer, primary_key=True),
        sa.Column("last_seq", sa.Integer, nullable=False),
        sa.Column("last_hash", sa.LargeBinary, nullable=False),
        sa.Column("imported", sa.Boolean, nullable=False),
        sqlite_autoincrement=True,
    )
    op.execute("INSERT INTO witness SELECT id, last_seq, last_hash, 0 FROM games_1")
    op.create_table(
        "lost",
        sa.Column("first_id", sa.Integer, primary_key=True),
        sa.Column("last_id", sa.Integer, nullable=False),
    )


def _add_projection() -> None:
    op.create_table(
        "games",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("last_seq", sa.Integer, nullable=False),
        sa.Column("last_hash", sa.LargeBinary, nullable=False),
        sa.Column("started", sa.Integer, nullable=False),
        sa.Column("human", sa.Boolean, nullable=False),
        sa.Column("bots", sa.Text, nullable=False),
        sa.Column("options", sa.Text, nullable=False),
        sa.Column("turns", sa.Integer, nullable=False),
        sa.Column("peeks", sa.Integer, nullable=False),
        sa.Column("finished", sa.Boolean, nullable=False),
        sa.Column("winner", sa.Integer),
        sa.Column("parent", sa.Integer),
        sa.Column("fork_turn", sa.Integer),
        sa.Column("fork_seq", sa.Integer),
        sa.Column("first_at", sa.Integer, nullable=False),
        sa.Column("seats", sa.Text, nullable=False),
        sa.Column("helped", sa.Text, nullable=False),
        sa.Column("resigned", sa.Integer),
        sa.Column("imported", sa.Boolean, nullable=False),
    )
    op.execute(
        """INSERT INTO games SELECT
            id, last_seq, last_hash, started, human, bots, options, turns, peeks, finished, winner,
            parent, fork_turn, fork_seq,
            CASE WHEN parent IS NULL THEN started ELSE
                coalesce((SELECT at FROM events WHERE game_id = id AND seq = 1), started) END,
            CASE WHEN human THEN 'human,' || bots ELSE bots END,
            CASE WHEN peeks THEN '0' ELSE '' END,
            NULL,
            0
        FROM games_1"""
    )
    # Release 1.0 may have a game open right now. Its next answer would leave the witness behind.
    op.execute(
        "CREATE TRIGGER games_follow_witness BEFORE UPDATE OF peeks ON games "
        "WHEN NEW.last_seq > OLD.last_seq "
        "BEGIN SELECT RAISE(ABORT, 'a newer release of eights has upgraded it'); END"
    )
    op.create_index("games_by_first_event", "games", ["first_at"])
    op.create_index("games_unfinished", "games", ["id"], sqlite_where=sa.text("NOT finished"))
    op.create_index("games_of_human", "games", ["id"], sqlite_where=sa.text("human"))
    counted = sa.text("human AND finished AND parent IS NULL AND NOT imported")
    condition = ["human", "finished", "parent", "imported"]
    for name, columns in (
        ("kind", ["seats", "options", "winner", "resigned", "helped", "peeks", "turns"]),
        ("start", ["started", "id", "seats", "winner", "resigned"]),
    ):
        op.create_index(
            f"games_counted_by_{name}", "games", columns + condition, sqlite_where=counted
        )
