"""IDs and positions in a copy of a store: each keeps its meaning, and none is given out twice."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from eights.store import log, reading
from eights.store.database import Database
from eights.store.errors import Damaged
from eights.store.file import File
from eights.upkeep import checks, salvage

_MOST = 2**53  # a count beyond this is damage, and would leave the copy nothing to give out
# As much of a commit as the copy holds.
_KEEP_COMMIT = """WITH found(position, id, first, last) AS (VALUES (?, ?, ?, ?))
    INSERT INTO commits SELECT position - max(0, last - last_seq), id, first, min(last, last_seq)
    FROM found JOIN witness ON game_id = id AND first BETWEEN 1 AND min(last, last_seq)"""


class GivenOut(NamedTuple):
    id: int = 0
    position: int = 0


def given_out(file: File) -> GivenOut:
    """The highest of each, as far as they can be read."""
    highest = salvage.last_id(file), salvage.last_position(file)
    return GivenOut(*(number if number < _MOST else 0 for number in highest))


def copy_positions(copy: Database, source: File) -> None:
    position = 0
    with suppress(Damaged):
        while page := source.read(reading.commits_after, position):
            copy.change(_KEEP_COMMIT, page)
            position = page[-1].position


def settle(copy: File, used: GivenOut) -> None:
    """Reserve what was given out. A game that lacks any of its positions gets new ones."""
    copy.write(_reserve, used)
    copy.write(forget_positions, checks.unnumbered(copy))
    rest = "SELECT game_id, 1, last_seq FROM witness WHERE game_id NOT IN"
    copy.write(lambda db: log.number_events(db, db.rows(f"{rest} (SELECT game_id FROM commits)")))


def forget_positions(db: Database, games: Iterable[int]) -> None:
    db.rows(f"DELETE FROM commits WHERE game_id IN ({', '.join(map(str, games))})")


def _reserve(db: Database, used: GivenOut) -> None:
    """The IDs that hold no game are noted as lost, or the audit would call them removed."""
    last_id = max(used.id, reading.last_id(db))
    last_position = max(used.position, reading.last_position(db))
    for table, highest in ("witness", last_id), ("commits", last_position):
        db.rows("DELETE FROM sqlite_sequence WHERE name = ?", table)
        db.rows("INSERT INTO sqlite_sequence VALUES (?, ?)", table, highest)
    db.rows("DELETE FROM lost")
    db.rows(
        """INSERT INTO lost SELECT * FROM (
            SELECT id + 1 AS first_id, lead(id - 1, 1, ?) OVER (ORDER BY id) AS last_id
            FROM (SELECT 0 AS id UNION SELECT game_id FROM witness)
        ) WHERE first_id <= last_id""",
        last_id,
    )
