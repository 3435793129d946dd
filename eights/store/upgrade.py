"""Bringing an older store's tables up to date, or reading them as they are."""

from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING

from sqlalchemy import Connection

if TYPE_CHECKING:
    from alembic.config import Config

# For an older store that cannot be changed: views that make its tables look like today's.
OLDER = {
    "0001": (
        """CREATE TEMP VIEW witness AS
            SELECT id AS game_id, last_seq, last_hash, 0 AS imported FROM main.games""",
        """CREATE TEMP VIEW games AS SELECT
            id, last_seq, last_hash, started, human, bots, options, turns, peeks, finished, winner,
            parent, fork_turn, fork_seq,
            (SELECT at FROM events WHERE game_id = id AND seq = 1) AS first_at,
            CASE WHEN human THEN 'human,' || bots ELSE bots END AS seats,
            CASE WHEN peeks THEN '0' ELSE '' END AS helped,
            NULL AS resigned,
            0 AS imported
        FROM main.games""",
    )
}
_ALEMBIC = Lock()  # it keeps the connection that it works on in a global


def migrator() -> "Config":
    from alembic.config import Config  # slow to load, and seldom needed

    # A wheel holds the migrations inside the package, a checkout beside it.
    package = Path(__file__).parents[1]
    inside = package / "_migrations"
    folder = inside if inside.is_dir() else package.parent / "migrations"
    settings = Config()
    settings.set_main_option("script_location", str(folder).replace("%", "%%"))
    return settings


def migrate(settings: "Config", connection: Connection) -> None:
    """Call it under the write lock. Alembic reads the revision again, so no step is repeated."""
    from alembic import command

    settings.attributes["connection"] = connection
    with _ALEMBIC:
        command.upgrade(settings, "head")
