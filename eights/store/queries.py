"""Questions that the index answers without reading events. The audit vouches for it."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import ColumnElement, Executable, Integer, case, cast, func, select

from eights.engine.errors import Refusal
from eights.store.database import Database
from eights.store.errors import Damaged
from eights.store.file import File
from eights.store.index import REINDEX
from eights.store.reading import LARGEST_ID, hash_of
from eights.store.schema import COUNTED, HUMANS, UNFINISHED, events, games, room_games

_FIRST_PAGE, _PAGE = 25, 1000
_DEALT_HERE = games.c.parent.is_(None) & ~games.c.imported

T = TypeVar("T")


class Alike(NamedTuple):
    """Finished games that agree in every column that statistics use."""

    seats: str
    options: str
    winner: int | None
    resigned: int | None
    withdrew: str
    helped: str
    peeks: int
    games: int
    turns: int  # of them all


def with_counted_games(db: Database, work: Callable[[list[Alike]], T]) -> T:
    """What some work makes of the games that count. It fails on a value that was tampered with."""
    groups = games.c[Alike._fields[:-2]]
    totals = func.count(), cast(func.total(games.c.turns), Integer)
    rows = _ask(db, select(*groups, *totals).where(COUNTED).group_by(*groups))
    try:
        return work(list(map(Alike._make, rows)))
    except Refusal:
        raise
    except (ValueError, TypeError, AttributeError):
        raise _broken_index(db) from None


def _broken_index(db: Database) -> Refusal:
    return Refusal(f"The index of games in {db.path} is missing or damaged. {REINDEX}.")


def _ask(db: Database, query: Executable) -> Sequence[Any]:
    try:
        return db.rows(query)
    except Damaged:
        raise _broken_index(db) from None


def newest_first(
    file: File, unfinished: bool, simulated: bool, imported: bool, seats: Collection[str] | None
) -> Iterator[Any]:
    """Whole rows, a page to a transaction. `seats` keeps only the games at those tables."""
    query = select(games).order_by(games.c.id.desc())
    if unfinished or not simulated or seats is not None:  # games among bots are never unfinished
        query = query.where(UNFINISHED if unfinished else HUMANS)
    if not imported:
        query = query.where(~games.c.imported)
    if seats is not None:
        query = query.where(games.c.seats.in_(seats))
    page = query.limit(_FIRST_PAGE)
    while found := file.read(_ask, page):
        yield from found
        page = query.where(games.c.id < found[-1][0]).limit(_PAGE)


def tables_with_people(db: Database) -> list[str]:
    """Each value of `seats` that has a person in it."""
    return [str(seats) for (seats,) in _ask(db, select(games.c.seats).where(HUMANS).distinct())]


def unfinished_after(db: Database, game_id: int, options: str) -> Sequence[tuple[int, str]]:
    """The ID and seats of each later game under these rules that was dealt here and goes on."""
    later = (games.c.id > game_id) & (games.c.options == options)
    query = select(games.c.id, games.c.seats).where(UNFINISHED, later, _DEALT_HERE)
    return _ask(db, query.order_by(games.c.id.desc()))


def same_deal(db: Database, at: int, digest: bytes) -> list[int]:
    """The IDs of the games whose first event has this time and hash."""
    first = (events.c.game_id == games.c.id) & (events.c.seq == 1)
    query = select(games.c.id).join(events, first).order_by(games.c.id)
    found = _ask(db, query.where(games.c.first_at == at, events.c.hash == digest))
    return [game_id for (game_id,) in found]


def room_of(db: Database, game_id: int) -> int | None:
    with suppress(Damaged):  # as in an older store that cannot be upgraded, which has no rooms
        for (room_id,) in db.rows(select(room_games.c.room_id).filter_by(game_id=game_id)):
            return int(room_id)
    return None


def is_parent(db: Database, parent: int, fork: int, fork_seq: int) -> bool:
    """Whether that ID holds the events that the fork copied: IDs differ between stores."""
    if parent == fork or not (0 < parent <= LARGEST_ID and 0 < fork_seq <= LARGEST_ID):
        return False
    last_copied = hash_of(db, fork, fork_seq - 1)
    return bool(last_copied) and last_copied == hash_of(db, parent, fork_seq - 1)


def open_games(db: Database) -> Sequence[tuple[Any, int]]:
    """How many games that will count are unfinished, by their seats."""
    query = select(games.c.seats, func.count()).group_by(games.c.seats)
    return _ask(db, query.where(UNFINISHED, _DEALT_HERE))


def outcomes(db: Database, seat_in: dict[str, int]) -> str:
    """A letter for each game that counts, in the order played: won, lost or undecided.

    `seat_in` has the person's seat for each value of `seats` that they occur in.
    """
    if not seat_in:
        return ""

    def letter(seat: int) -> ColumnElement[str]:
        stayed = games.c.resigned.is_distinct_from(seat) & ~games.c.withdrew.contains(str(seat))
        undecided = games.c.winner.is_(None) & stayed
        return case((games.c.winner == seat, "w"), (undecided, "u"), else_="l")

    # A WHERE on `seats` would make SQLite read the index that is sorted by kind, and sort it anew.
    tables = {n: [key for key in seat_in if seat_in[key] == n] for n in set(seat_in.values())}
    theirs = case(*((games.c.seats.in_(tables[n]), letter(n)) for n in tables)).label("letter")
    in_order = select(theirs).where(COUNTED).order_by(games.c.started, games.c.id).subquery()
    # SQLite keeps a subquery's order for such an aggregate: the tests of streaks check that.
    return _ask(db, select(func.group_concat(in_order.c.letter, "")))[0][0] or ""
