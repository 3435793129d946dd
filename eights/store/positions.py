"""The order of the log: each commit's events get the next positions, by which followers read."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Integer, bindparam, cast, func, insert, select

from eights.engine.errors import Refusal
from eights.store import reading
from eights.store.database import Database
from eights.store.errors import DAMAGED, Damaged, unusable
from eights.store.schema import commits, counters, witness

# The highest in use, and the highest that SQLite remembers having given out.
HIGHEST_POSITION = (
    select(func.max(commits.c.position)),
    select(func.max(cast(counters.c.seq, Integer))).where(counters.c.name == "commits"),
)
_LATER = commits.c.position > bindparam("after")
_NEXT = select(func.min(commits.c.position)).where(_LATER).correlate(None).scalar_subquery()
_PAGE = select(commits).where(_LATER, commits.c.position <= _NEXT + bindparam("size"))
_PAGE = _PAGE.order_by(commits.c.position)
_ADD = insert(commits)


class Commit(NamedTuple):
    """Some events of a game that were stored together. Their positions run up to `position`."""

    position: int
    game: int
    first_seq: int
    last_seq: int

    @property
    def seqs(self) -> range:
        return range(self.first_seq, self.last_seq + 1)


def commits_after(db: Database, position: int) -> list[Commit]:
    """A page of commits. The first is cut, if the position lies within it."""
    rows = db.rows(_PAGE, after=position, size=reading.PAGE_EVENTS)
    if any(type(value) is not int for row in rows for value in row):
        raise unusable(db.path, DAMAGED, Damaged)
    return [
        Commit(end, game_id, max(first_seq, last_seq - (end - position) + 1), last_seq)
        for end, game_id, first_seq, last_seq in rows
    ]


def last_position(db: Database) -> int:
    """The highest position that was ever given out."""
    return max(0, *(db.rows(query)[0][0] or 0 for query in HIGHEST_POSITION))


def number_events(db: Database, runs: Sequence[tuple[int, int, int]]) -> None:
    """Give the next positions to runs of events: (game, first seq, last seq).

    Only one writer holds the file at a time, so positions rise in the order of commits.
    """
    position, numbered = last_position(db), []
    for game_id, first_seq, last_seq in runs:
        position += last_seq - first_seq + 1
        numbered.append(Commit(position, game_id, first_seq, last_seq))
    if position > reading.LARGEST_ID:
        raise none_left("positions")
    add_commits(db, numbered)


def add_commits(db: Database, new: Sequence[Commit]) -> None:
    db.change(_ADD, [dict(zip(commits.c.keys(), each, strict=True)) for each in new])


def game_without_positions(db: Database) -> int | None:
    """A game with more events than its commits hold, if there is one. It reads every commit."""
    count = func.sum(commits.c.last_seq - commits.c.first_seq + 1).label("count")
    held = select(commits.c.game_id, count).group_by(commits.c.game_id).subquery()
    games = select(witness.c.game_id).outerjoin(held, held.c.game_id == witness.c.game_id)
    found = db.rows(games.where(func.coalesce(held.c.count, 0) < witness.c.last_seq).limit(1))
    return found[0][0] if found else None


def none_left(numbers: str) -> Refusal:
    return Refusal(f"The store has no {numbers} left, so it was altered. Try `eights audit --all`.")
