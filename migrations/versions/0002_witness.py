"""The witness gets a table of its own, and `games` becomes a projection. No event changes."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "witness",
        sa.Column("game_id", sa.Integer, primary_key=True),
        sa.Column("last_seq", sa.Integer, nullable=False),
        sa.Column("last_hash", sa.LargeBinary, nullable=False),
        sa.Column("imported", sa.Boolean, nullable=False),
        sqlite_autoincrement=True,
    )
    op.execute(
        "INSERT INTO sqlite_sequence SELECT 'witness', seq FROM sqlite_sequence "
        "WHERE name = 'games'"
    )
    op.execute("INSERT INTO witness SELECT id, last_seq, last_hash, 0 FROM games")
    op.create_table(
        "lost",
        sa.Column("first_id", sa.Integer, primary_key=True),
        sa.Column("last_id", sa.Integer, nullable=False),
    )
    _widen_games()
    # Release 1.0 may have a game open right now. Its next answer would leave the witness behind.
    op.execute(
        "CREATE TRIGGER games_follow_witness BEFORE UPDATE OF peeks ON games "
        "WHEN NEW.last_seq > OLD.last_seq "
        "BEGIN SELECT RAISE(ABORT, 'a newer release of eights has upgraded it'); END"
    )


def _widen_games() -> None:
    op.rename_table("games", "games_1")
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
    op.drop_table("games_1")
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
