"""Bringing an older store's tables up to date, or reading them as they are."""

from contextlib import suppress
from pathlib import Path
from threading import Lock

from eights.store.database import Database
from eights.store.errors import Damaged

# A wheel holds the migrations inside the package, a checkout beside it.
_INSIDE = Path(__file__).parents[1] / "_migrations"
_FOLDER = _INSIDE if _INSIDE.is_dir() else Path(__file__).parents[2] / "migrations"
# Each file's name begins with its revision, so Alembic need only be imported to migrate.
REVISIONS = sorted(path.name.partition("_")[0] for path in _FOLDER.glob("versions/[0-9]*.py"))
HEAD = REVISIONS[-1]

_SAME_IN_ALL = """id, last_seq, last_hash, started, human, options, turns, peeks, finished, winner,
    parent, fork_turn, fork_seq"""
# For a store that cannot be changed: views that show its tables as the upgrade would make them.
# The first are for one without a witness, and the second for one that only lacks positions.
_VIEWS = (
    {
        "witness": """SELECT id AS game_id, last_seq, last_hash, 0 AS imported, 0 AS apart
            FROM main.games""",
        "games": f"""SELECT {_SAME_IN_ALL},
            (SELECT at FROM events WHERE game_id = id AND seq = 1) AS first_at,
            CASE WHEN human THEN 'human,' || bots ELSE bots END AS seats,
            CASE WHEN peeks THEN '0' ELSE '' END AS helped,
            NULL AS resigned, '' AS withdrew, 0 AS imported FROM main.games""",
    },
    {
        "witness": "SELECT game_id, last_seq, last_hash, imported, 0 AS apart FROM main.witness",
        "games": f"""SELECT {_SAME_IN_ALL}, first_at, seats, helped, resigned,
            '' AS withdrew, imported FROM main.games""",
    },
)
_COMMITS = """SELECT sum(last_seq) OVER (ORDER BY game_id), game_id, 1, last_seq
    FROM temp.witness WHERE typeof(last_seq) = 'integer' AND last_seq BETWEEN 1 AND 1e9"""
_ALEMBIC = Lock()  # it keeps the connection that it works on in a global


def read_as_it_is(db: Database) -> bool:
    """Let today's queries run on an older store. Returns whether that took views."""
    tables = {name for (name,) in db.sql("SELECT name FROM sqlite_master")}
    if "commits" in tables:
        return False
    for name, query in _VIEWS["witness" in tables].items():
        db.sql(f"CREATE TEMP VIEW {name} AS {query}")
    # This one is a table, since a view would add up the whole store for each page that is read.
    db.sql("CREATE TEMP TABLE commits (position INTEGER PRIMARY KEY, game_id, first_seq, last_seq)")
    with suppress(Damaged):
        db.sql(f"INSERT INTO temp.commits {_COMMITS}")
    return True


def migrate(file: Path, name: Path) -> None:
    """A missing or broken index must not stop a game, and so is left as it is."""
    from alembic import command
    from alembic.config import Config

    settings = Config(attributes={"file": file, "name": name})
    settings.set_main_option("script_location", str(_FOLDER).replace("%", "%%"))
    with _ALEMBIC:
        try:
            command.upgrade(settings, "head")
        except Damaged:
            settings.attributes["with_index"] = False
            command.upgrade(settings, "head")
