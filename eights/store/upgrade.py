"""Bringing an older store's tables up to date, or reading them as they are."""

from contextlib import closing, suppress
from pathlib import Path
from threading import Lock

from eights.store.database import Database
from eights.store.errors import Damaged, explained

REVISIONS = ("0001", "0002", "0003", "0004")
REVISION = REVISIONS[-1]  # Alembic's head, so that Alembic need only be imported to migrate

_SAME_IN_ALL = """id, last_seq, last_hash, started, human, options, turns, peeks, finished, winner,
    parent, fork_turn, fork_seq"""
# For a store that cannot be changed: views that show its tables as the upgrade would make them.
_VIEWS = {
    "0001": {
        "witness": """SELECT id AS game_id, last_seq, last_hash, 0 AS imported, 0 AS apart
            FROM main.games""",
        "games": f"""SELECT {_SAME_IN_ALL},
            (SELECT at FROM events WHERE game_id = id AND seq = 1) AS first_at,
            CASE WHEN human THEN 'human,' || bots ELSE bots END AS seats,
            CASE WHEN peeks THEN '0' ELSE '' END AS helped,
            NULL AS resigned, '' AS withdrew, 0 AS imported FROM main.games""",
    },
    "0002": {
        "witness": "SELECT game_id, last_seq, last_hash, imported, 0 AS apart FROM main.witness",
        "games": f"""SELECT {_SAME_IN_ALL}, first_at, seats, helped, resigned,
            '' AS withdrew, imported FROM main.games""",
    },
}
_COMMITS = """SELECT sum(last_seq) OVER (ORDER BY game_id), game_id, 1, last_seq
    FROM temp.witness WHERE typeof(last_seq) = 'integer' AND last_seq BETWEEN 1 AND 1e9"""
_ALEMBIC = Lock()  # it keeps the connection that it works on in a global


def read_as_it_is(db: Database, revision: str) -> None:
    if revision not in _VIEWS:
        return
    for name, query in _VIEWS[revision].items():
        db.rows(f"CREATE TEMP VIEW {name} AS {query}")
    # A view would add up the whole store for each page that is read.
    db.rows(
        "CREATE TEMP TABLE commits (position INTEGER PRIMARY KEY, game_id, first_seq, last_seq)"
    )
    with suppress(Damaged):
        db.rows(f"INSERT INTO temp.commits {_COMMITS}")


def migrate(uri: str, path: Path) -> None:
    """A missing or broken index must not stop a game, and so is left as it is."""
    try:
        _migrate(Database(uri, path), with_index=True)
    except Damaged:
        _migrate(Database(uri, path), with_index=False)


def _migrate(db: Database, with_index: bool) -> None:
    """In one transaction, on a connection that it closes. Alembic repeats no step of a rival's."""
    from alembic import command
    from alembic.config import Config
    from sqlalchemy import NullPool, create_engine

    # A wheel holds the migrations inside the package, a checkout beside it.
    package = Path(__file__).parents[1]
    inside = package / "_migrations"
    folder = inside if inside.is_dir() else package.parent / "migrations"
    settings = Config()
    settings.set_main_option("script_location", str(folder).replace("%", "%%"))
    engine = create_engine("sqlite://", creator=lambda: db.driver, poolclass=NullPool)
    with closing(db), explained(db.path), engine.connect() as connection:
        settings.attributes.update(connection=connection, with_index=with_index)
        connection.begin()  # or Alembic would commit after each step
        db.make_durable()
        db.rows("BEGIN IMMEDIATE")
        with _ALEMBIC:
            command.upgrade(settings, "head")
        db.rows("COMMIT")
