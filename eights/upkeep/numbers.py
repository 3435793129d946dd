"""IDs and positions in a copy of a store: each keeps its meaning, and none is given out twice."""

from collections.abc import Collection
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from sqlalchemy import Integer, bindparam, delete, insert, select

from eights.store import positions, reading
from eights.store.database import Database
from eights.store.errors import Damaged
from eights.store.file import File
from eights.store.positions import Commit
from eights.store.schema import commits, counters, lost, witness
from eights.upkeep import checks, salvage

_MOST = 2**53  # a count beyond this is damage, and would leave the copy nothing to give out


class GivenOut(NamedTuple):
    id: int = 0
    position: int = 0


def given_out(file: File) -> GivenOut:
    """The highest of each, as far as they can be read."""
    highest = salvage.last_id(file), salvage.last_position(file)
    return GivenOut(*(number if number < _MOST else 0 for number in highest))


def copy_positions(copy: Database, source: File) -> None:
    """Of each commit, as much as the copy holds."""
    ends, position = checks.last_seqs(copy), 0
    with suppress(Damaged):
        while page := source.read(positions.commits_after, position):
            kept = []
            for position, game_id, first, last in page:
                if 1 <= first <= (held := min(last, ends.get(game_id, 0))):
                    kept.append(Commit(position - (last - held), game_id, first, held))
            positions.add_commits(copy, kept)


def settle(copy: File, used: GivenOut) -> None:
    """Reserve what was given out. A game that lacks any of its positions gets new ones."""
    copy.write(_reserve, used)
    copy.write(forget_positions, checks.unnumbered(copy))
    rest = select(witness.c.game_id, 1, witness.c.last_seq).where(
        witness.c.game_id.not_in(select(commits.c.game_id))
    )
    copy.write(lambda db: positions.number_events(db, db.rows(rest)))


def forget_positions(db: Database, games: Collection[int]) -> None:
    # The IDs are written out, since SQLite takes only so many parameters.
    among = bindparam("games", list(games), Integer, expanding=True, literal_execute=True)
    db.change(delete(commits).where(commits.c.game_id.in_(among)))


def _reserve(db: Database, used: GivenOut) -> None:
    """The IDs that hold no game are noted as lost, or the audit would call them removed."""
    last_id = max(used.id, reading.last_id(db))
    last_position = max(used.position, positions.last_position(db))
    for table, highest in ("witness", last_id), ("commits", last_position):
        db.change(delete(counters).where(counters.c.name == table))
        db.change(insert(counters).values(name=table, seq=highest))
    held = sorted(checks.last_seqs(db))
    gaps = [(low, high) for low, high in pairwise([0, *held, last_id + 1]) if high > low + 1]
    db.change(delete(lost))
    db.change(insert(lost), [{"first_id": low + 1, "last_id": high - 1} for low, high in gaps])
