"""Reading the log: one game, or all of them, even from a damaged file. Nothing is checked here."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import TYPE_CHECKING, Any, NamedTuple

from eights.store.chain import Chain, Record
from eights.store.errors import Damaged

if TYPE_CHECKING:
    from eights.store.file import File

LARGEST_ID = 2**63 - 1
_PAGE_EVENTS = 5000  # in one transaction, so that others can play meanwhile
_SALVAGE_STEP = 100  # games
_SMALLEST_GAME = 1000  # bytes

_EVENTS = "SELECT game_id, seq, at, CAST(event AS BLOB), hash FROM events"
_WITNESS = "SELECT game_id, last_seq, last_hash, imported FROM witness"
_HIGHEST = (
    "SELECT max(game_id) FROM witness",
    "SELECT max(CAST(seq AS INTEGER)) FROM sqlite_sequence WHERE name IN ('witness', 'games')",
)


class Stored(NamedTuple):
    """A game as it lies in the store. One that was removed has no events and no witness."""

    id: int
    record: Record
    imported: bool
    row: tuple[Any, ...] | None  # of the projection, if it was asked for
    torn: bool = False  # SQLite failed to read a part of it


def stored_as(game_id: Any, events: list[Any], witness: Any = None, row: Any = None) -> Stored:
    _, seqs, *columns = zip(*events, strict=True) if events else ((),) * 5
    _, last_seq, last_hash, imported = witness or (None, None, None, False)
    record = Record(seqs, Chain(*map(list, columns)), last_seq, last_hash)
    return Stored(game_id if type(game_id) is int else 0, record, bool(imported), row)


def read(file: "File", game_id: int, after: int = -LARGEST_ID) -> Stored:
    """A game's events after so many, and its witness."""
    with file.transaction():
        witness = _readable(file, f"{_WITNESS} WHERE game_id = ?", game_id)
        try:
            query = f"{_EVENTS} WHERE game_id = ? AND seq > ? ORDER BY seq"
            return stored_as(game_id, file.ask(query, game_id, after), *witness)
        except Damaged:  # the damage may lie just beyond this game
            return _salvage(file, game_id, max(0, after), witness)


def with_row(file: "File", game_id: int) -> Stored:
    """A game, and its row of the projection if that can be read."""
    with file.transaction():
        stored = read(file, game_id)
        found = _readable(file, "SELECT * FROM games WHERE id = ?", game_id)
    return stored._replace(row=found[0]) if found else stored


def scan(file: "File", *, rows: bool = False) -> Iterator[Stored]:
    """Every game that has events, a witness or, if `rows` are wanted, a row: by ID."""
    after: Any = None
    read_one = with_row if rows else read
    while True:
        try:
            with file.transaction():
                page, last = _page(file, after, rows)
            # One damaged key can end a query early, so a game that lacks rows gets its own.
            page = [read_one(file, each.id) if _is_short(each) else each for each in page]
        except Damaged:
            first, highest = (after if type(after) is int else 0) + 1, _last_to_salvage(file)
            last = first + _SALVAGE_STEP if first + _SALVAGE_STEP < highest else None
            found = (read_one(file, each) for each in range(first, (last or highest) + 1))
            page = [each for each in found if each.torn or each.record.seqs or each.record.last_seq]
        yield from page
        if last is None:
            return
        after = last


def _is_short(stored: Stored) -> bool:
    return stored.id > 0 and len(stored.record.seqs) != stored.record.last_seq


def with_gaps(file: "File", *, rows: bool = False) -> Iterator[Stored | range]:
    """As `scan`, with each run of IDs that were given out and now hold nothing."""
    last, lost, seen = last_id(file), lost_ids(file), 0

    def gaps(stop: int) -> Iterator[range]:
        first = seen + 1
        for known in lost:
            if first < known.stop and known.start < stop:
                yield range(first, known.start)
                first = known.stop
        yield range(first, stop)

    for stored in scan(file, rows=rows):
        if stored.id > seen + 1:
            yield from filter(None, gaps(min(stored.id, last + 1)))
        yield stored
        seen = max(seen, stored.id)
    yield from filter(None, gaps(last + 1))


def _page(file: "File", after: Any, rows: bool) -> tuple[list[Stored], Any]:
    """The games that follow an ID, and the last of their IDs: None if the store ends there."""
    where = "" if after is None else "WHERE {0} > ?"
    bounds = [] if after is None else [after]
    ahead = f"SELECT game_id FROM events {where.format('game_id')} ORDER BY 1 LIMIT 1 OFFSET ?"
    [(last,)] = file.rows(ahead, *bounds, _PAGE_EVENTS) or [(None,)]
    if type(last) is int and (after is None or last > after):
        where, bounds = f"{where} {'AND' if where else 'WHERE'} {{0}} <= ?", [*bounds, last]
    else:
        last = None  # an open end takes in what lies beyond, such as an ID that is no number
    found = file.rows(f"{_EVENTS} {where.format('game_id')} ORDER BY game_id, seq", *bounds)
    events = {game_id: list(run) for game_id, run in groupby(found, itemgetter(0))}
    ends = {end[0]: end for end in file.rows(f"{_WITNESS} {where.format('game_id')}", *bounds)}
    listed = file.rows(f"SELECT * FROM games {where.format('id')}", *bounds) if rows else []
    index = {row[0]: row for row in listed}
    ids = events | ends | index
    games = (stored_as(n, events.get(n, []), ends.get(n), index.get(n)) for n in ids)
    return sorted(games, key=itemgetter(0)), last


def _salvage(file: "File", game_id: int, seq: int, witness: list[Any]) -> Stored:
    """Row by row after `seq`, so that SQLite never has to step onto a page that it cannot read."""
    events: list[Any] = []
    try:
        while row := file.ask(f"{_EVENTS} WHERE game_id = ? AND seq = ?", game_id, seq := seq + 1):
            events += row
    except Damaged:
        return stored_as(game_id, events, *witness)._replace(torn=True)
    return stored_as(game_id, events, *witness)


def _readable(file: "File", query: str, *values: object) -> list[Any]:
    """No rows, if they lie in a damaged part of the file."""
    try:
        return file.ask(query, *values)
    except Damaged:
        return []


def last_id(file: "File") -> int:
    """The highest ID that was ever given out."""
    return max(_highest(file, *_HIGHEST), default=0)


def _highest(file: "File", *queries: str) -> Iterator[int]:
    """The answers that can be read."""
    return (max(0, n) for query in queries for (n,) in _readable(file, query) if type(n) is int)


def _last_to_salvage(file: "File") -> int:
    room = file.size // _SMALLEST_GAME  # bounds a number that is itself damaged
    others = "SELECT max(id) FROM games", "SELECT max(game_id) FROM events"
    told = max(_highest(file, *_HIGHEST, *others), default=room)
    return min(told, room + sum(map(len, lost_ids(file))))


def lost_ids(file: "File") -> list[range]:
    """The IDs of the games that did not make it into this store, if it is a backup."""
    found = _readable(file, "SELECT * FROM lost WHERE typeof(last_id) = 'integer' ORDER BY 1")
    return [range(first, min(last, LARGEST_ID - 1) + 1) for first, last in found]
