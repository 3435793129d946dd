"""The append-only events, and the index of games."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.execute(f"PRAGMA application_id = {int.from_bytes(b'Cz8s')}")
    op.create_table(
        "events",
        sa.Column("game_id", sa.Integer, primary_key=True),
        sa.Column("seq", sa.Integer, primary_key=True),
        sa.Column("at", sa.Integer, nullable=False),
        sa.Column("event", sa.Text, nullable=False),
        sa.Column("hash", sa.LargeBinary, nullable=False),
        sqlite_with_rowid=False,
    )
    # A batch migration of `events` drops these silently, and must create them again.
    for change in "update", "delete":
        op.execute(
            f"CREATE TRIGGER events_no_{change} BEFORE {change.upper()} ON events "
            "BEGIN SELECT RAISE(ABORT, 'events are append-only'); END"
        )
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
        sqlite_autoincrement=True,
    )
    op.create_index("games_by_start", "games", ["started"])
    op.create_index("games_unfinished", "games", ["id"], sqlite_where=sa.text("NOT finished"))
    op.create_index("games_of_human", "games", ["id"], sqlite_where=sa.text("human"))
    counted = sa.text("human AND finished AND parent IS NULL")
    outcome = ["winner", "peeks", "turns", "human", "finished", "parent"]
    for name, order in ("kind", ["options", "bots"]), ("id", ["id"]):
        op.create_index(f"games_counted_by_{name}", "games", order + outcome, sqlite_where=counted)
