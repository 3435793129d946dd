"""Questions that the projection answers without reading events. The audit vouches for it."""

from collections.abc import Iterator
from typing import Any

from sqlalchemy import ColumnElement, Executable, Integer, case, cast, func, select

from eights.engine.errors import Refusal
from eights.store.errors import Damaged
from eights.store.file import File
from eights.store.projection import REINDEX
from eights.store.reading import LARGEST_ID
from eights.store.schema import COUNTED, HUMANS, UNFINISHED, events, games

_FIRST_PAGE, _PAGE = 25, 1000


def broken_index(file: File) -> Refusal:
    return Refusal(f"The index of games in {file.path} is missing or damaged. {REINDEX}.")


def _ask(file: File, query: Executable) -> list[Any]:
    try:
        return file.ask(query)
    except Damaged:
        raise broken_index(file) from None


def newest_first(file: File, unfinished: bool, simulated: bool, imported: bool) -> Iterator[Any]:
    """Whole rows, a page to a transaction."""
    query = select(games).order_by(games.c.id.desc())
    if unfinished or not simulated:  # games among bots are never unfinished
        query = query.where(UNFINISHED if unfinished else HUMANS)
    if not imported:
        query = query.where(~games.c.imported)
    page = query.limit(_FIRST_PAGE)
    while found := _ask(file, page):
        yield from found
        page = query.where(games.c.id < found[-1][0]).limit(_PAGE)


def same_deal(file: File, at: int, digest: bytes) -> list[int]:
    """The IDs of the games whose first event has this time and hash."""
    first = (events.c.game_id == games.c.id) & (events.c.seq == 1)
    query = select(games.c.id).join(events, first).order_by(games.c.id)
    found = _ask(file, query.where(games.c.first_at == at, events.c.hash == digest))
    return [game_id for (game_id,) in found]


def is_parent(file: File, parent: int, fork: int, fork_seq: int) -> bool:
    """Whether that ID holds the events that the fork copied: IDs differ between stores."""
    if parent == fork or not (0 < parent <= LARGEST_ID and 0 < fork_seq <= LARGEST_ID):
        return False
    query = "SELECT hash FROM events WHERE game_id IN (?, ?) AND seq = ?"
    hashes = file.ask(query, parent, fork, fork_seq - 1)
    return len(hashes) == 2 and hashes[0] == hashes[1]


def open_games(file: File) -> list[tuple[Any, int]]:
    """How many games that will count are unfinished, by their seats."""
    query = select(games.c.seats, func.count()).group_by(games.c.seats)
    return _ask(file, query.where(UNFINISHED, games.c.parent.is_(None), ~games.c.imported))


def tallies(file: File) -> list[Any]:
    """The games that count: (seats, options, winner, resigned, helped, peeks, games, turns)."""
    groups = games.c["seats", "options", "winner", "resigned", "helped", "peeks"]
    totals = func.count(), cast(func.total(games.c.turns), Integer)
    return _ask(file, select(*groups, *totals).where(COUNTED).group_by(*groups))


def outcomes(file: File, seat_in: dict[str, int]) -> str:
    """A letter for each game that counts, in the order played: won, lost or undecided.

    `seat_in` has the person's seat for each value of `seats` that they occur in.
    """
    if not seat_in:
        return ""

    def letter(seat: int) -> ColumnElement[str]:
        undecided = games.c.winner.is_(None) & games.c.resigned.is_distinct_from(seat)
        return case((games.c.winner == seat, "w"), (undecided, "u"), else_="l")

    # Not a WHERE on `seats`, which would make SQLite take the other index, and sort.
    tables = {n: [key for key in seat_in if seat_in[key] == n] for n in set(seat_in.values())}
    theirs = case(*((games.c.seats.in_(tables[n]), letter(n)) for n in tables)).label("letter")
    in_order = select(theirs).where(COUNTED).order_by(games.c.started, games.c.id).subquery()
    # SQLite keeps a subquery's order for such an aggregate: the tests of streaks check that.
    return _ask(file, select(func.group_concat(in_order.c.letter, "")))[0][0] or ""
