"""Events get positions, games remember who sits apart, and hosts their links. No event changes."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("witness", sa.Column("apart", sa.Boolean, nullable=False, server_default="0"))
    op.create_table(
        "hosts",
        sa.Column("game_id", sa.Integer, primary_key=True),
        sa.Column("hosting", sa.Text, nullable=False),
    )
    _add_commits()
    if op.get_context().opts["with_index"]:  # or it is missing or broken, and awaits `reindex`
        _reshape_index()


def _add_commits() -> None:
    op.create_table(
        "commits",
        sa.Column("position", sa.Integer, primary_key=True),
        sa.Column("game_id", sa.Integer, nullable=False),
        sa.Column("first_seq", sa.Integer, nullable=False),
        sa.Column("last_seq", sa.Integer, nullable=False),
        sqlite_autoincrement=True,
    )
    # The order of the old commits was never kept, so each game counts as one, in the order of IDs.
    op.execute(
        """INSERT INTO commits
        SELECT sum(last_seq) OVER (ORDER BY game_id), game_id, 1, last_seq FROM witness
        WHERE typeof(last_seq) = 'integer' AND last_seq BETWEEN 1 AND 1e9"""
    )
    # An earlier release that has a game open right now would add events that nobody can follow.
    op.execute(
        """CREATE TRIGGER events_have_positions BEFORE UPDATE OF last_seq ON witness
        WHEN NEW.last_seq > OLD.last_seq AND NEW.last_hash != OLD.last_hash
        AND (NEW.game_id, NEW.last_seq) IS NOT
            (SELECT game_id, last_seq FROM commits ORDER BY position DESC LIMIT 1)
        BEGIN SELECT RAISE(ABORT, 'a newer release of eights has upgraded it'); END"""
    )


def _reshape_index() -> None:
    # Not ALTER TABLE, which refuses to run while any of people's own views names the column `bots`.
    op.execute(
        """CREATE TEMP TABLE games_2 AS SELECT
            id, last_seq, last_hash, started, human, options, turns, peeks, finished, winner,
            parent, fork_turn, fork_seq, first_at, seats, helped, resigned, '' AS withdrew, imported
        FROM games"""
    )
    op.drop_table("games")
    op.create_table(
        "games",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("last_seq", sa.Integer, nullable=False),
        sa.Column("last_hash", sa.LargeBinary, nullable=False),
        sa.Column("started", sa.Integer, nullable=False),
        sa.Column("human", sa.Boolean, nullable=False),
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
        sa.Column("withdrew", sa.Text, nullable=False),
        sa.Column("imported", sa.Boolean, nullable=False),
    )
    op.execute("INSERT INTO games SELECT * FROM games_2")
    op.execute(  # it went with the old table
        "CREATE TRIGGER games_follow_witness BEFORE UPDATE OF peeks ON games "
        "WHEN NEW.last_seq > OLD.last_seq "
        "BEGIN SELECT RAISE(ABORT, 'a newer release of eights has upgraded it'); END"
    )
    op.create_index("games_by_first_event", "games", ["first_at"])
    op.create_index("games_unfinished", "games", ["id"], sqlite_where=sa.text("NOT finished"))
    op.create_index("games_of_human", "games", ["id"], sqlite_where=sa.text("human"))
    counted = sa.text("human AND finished AND parent IS NULL AND NOT imported")
    condition = ["human", "finished", "parent", "imported"]
    outcome = ["winner", "resigned", "withdrew"]
    for name, columns in (
        ("kind", ["seats", "options", *outcome, "helped", "peeks", "turns"]),
        ("start", ["started", "id", "seats", *outcome]),
    ):
        op.create_index(
            f"games_counted_by_{name}", "games", columns + condition, sqlite_where=counted
        )
