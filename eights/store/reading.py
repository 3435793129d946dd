"""Reading the log. Nothing is checked here: that is for `chain.verify`."""

from contextlib import suppress
from typing import Any, NamedTuple

from eights.store.chain import Chain, Record
from eights.store.errors import DAMAGED, Damaged, unusable
from eights.store.file import Database

LARGEST_ID = 2**63 - 1
PAGE_EVENTS = 5000  # are read in one transaction, so that others can play meanwhile

EVENTS = "SELECT seq, at, CAST(event AS BLOB), hash FROM events WHERE game_id = ?"
WITNESS = "SELECT last_seq, last_hash, imported, apart FROM witness WHERE game_id = ?"
INDEX_ROW = "SELECT * FROM games WHERE id = ?"
_NEXT_ID = """SELECT min(id) FROM (
    SELECT * FROM (SELECT game_id AS id FROM events WHERE game_id > ? ORDER BY 1 LIMIT 1)
    UNION ALL SELECT * FROM (SELECT game_id FROM witness WHERE game_id > ? ORDER BY 1 LIMIT 1)
) WHERE id > ?"""
# The highest in use, and the highest that SQLite remembers having given out.
HIGHEST_ID = (
    "SELECT max(game_id) FROM witness",
    "SELECT max(CAST(seq AS INTEGER)) FROM sqlite_sequence WHERE name IN ('witness', 'games')",
)
HIGHEST_POSITION = (
    "SELECT max(position) FROM commits",
    "SELECT max(CAST(seq AS INTEGER)) FROM sqlite_sequence WHERE name = 'commits'",
)
_COMMITS = """SELECT * FROM commits WHERE position > ?
    AND position <= (SELECT min(position) FROM commits WHERE position > ?) + ? ORDER BY position"""


class Stored(NamedTuple):
    """A game as it lies in the store."""

    id: int
    record: Record
    imported: bool
    apart: bool  # its people sit at screens of their own
    row: tuple[Any, ...] | None = None  # of the index, if it was asked for


class Commit(NamedTuple):
    """Some events of a game that were stored together. Their positions run up to `position`."""

    position: int
    game: int
    first_seq: int
    last_seq: int

    @property
    def seqs(self) -> range:
        return range(self.first_seq, self.last_seq + 1)


def read(db: Database, game_id: int, after: int = 0) -> Stored:
    """A game's witness, and its events: all of them, or those after so many."""
    lowest = after or -LARGEST_ID  # a row that was slipped in before the first one must show
    events = db.rows(f"{EVENTS} AND seq > ? ORDER BY seq", game_id, lowest)
    return stored_as(game_id, events, db.rows(WITNESS, game_id))


def stored_as(game_id: Any, events: list[Any], witness: list[Any]) -> Stored:
    seqs, *columns = zip(*events, strict=True) if events else ((),) * 4
    [(last_seq, last_hash, imported, apart)] = witness or [(None, None, False, False)]
    record = Record(seqs, Chain(*map(list, columns)), last_seq, last_hash)
    return Stored(game_id if type(game_id) is int else 0, record, bool(imported), bool(apart))


def read_with_row(db: Database, game_id: int) -> Stored:
    """A game, and its row in the index if there is one. The index may have been dropped."""
    stored, rows = read(db, game_id), []
    with suppress(Damaged):
        rows = db.rows(INDEX_ROW, game_id)
    return stored._replace(row=rows[0]) if rows else stored


def games_after(db: Database, after: Any, with_rows: bool = False) -> dict[Any, Stored]:
    """A page of games, by the ID as it is stored. It begins with the first if `after` is None."""
    page, events, game_id = {}, 0, -LARGEST_ID if after is None else after
    while events < PAGE_EVENTS:
        [(game_id,)] = db.rows(_NEXT_ID, game_id, game_id, game_id)
        if game_id is None:
            break
        page[game_id] = read_with_row(db, game_id) if with_rows else read(db, game_id)
        events += len(page[game_id].record.seqs) + 1
    return page


def commits_after(db: Database, position: int) -> list[Commit]:
    """A page of commits. The first is cut, if the position lies within it."""
    rows = db.rows(_COMMITS, position, position, PAGE_EVENTS)
    if any(type(value) is not int for row in rows for value in row):
        raise unusable(db.path, DAMAGED, Damaged)
    return [
        Commit(end, game_id, max(first_seq, last_seq - (end - position) + 1), last_seq)
        for end, game_id, first_seq, last_seq in rows
    ]


def hash_of(db: Database, game_id: int, seq: int) -> bytes:
    """Empty, if there is no such event."""
    found = db.rows("SELECT hash FROM events WHERE game_id = ? AND seq = ?", game_id, seq)
    return found[0][0] if found and type(found[0][0]) is bytes else b""


def is_apart(db: Database, game_id: int) -> bool:
    return stored_as(game_id, [], db.rows(WITNESS, game_id)).apart


def last_id(db: Database) -> int:
    """The highest ID that was ever given out."""
    return max(0, *(db.rows(query)[0][0] or 0 for query in HIGHEST_ID))


def last_position(db: Database) -> int:
    """The highest position that was ever given out."""
    return max(0, *(db.rows(query)[0][0] or 0 for query in HIGHEST_POSITION))
