"""Writing to the log. The events, their witness and their projection change in one transaction."""

import time
from collections.abc import Callable, Iterator, Sequence
from itertools import repeat
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from msgspec.structs import astuple

from eights.engine.errors import Refusal
from eights.store.chain import Chain
from eights.store.errors import Damaged, MovedOn
from eights.store.projection import Row
from eights.store.reading import LARGEST_ID, last_id

if TYPE_CHECKING:
    from eights.store.file import File

# Every answer runs these, and a bulk save runs them for every row, so they are plain SQL:
# SQLAlchemy's compiler would double the time.
_ADD_EVENTS = "INSERT INTO events VALUES (?, ?, ?, ?, ?)"
_ADD_WITNESS = "INSERT INTO witness VALUES (?, ?, ?, ?)"
_ADVANCE = "UPDATE witness SET last_seq = ?, last_hash = ? WHERE game_id = ? AND last_hash = ?"
_PROJECT = f"""INSERT OR REPLACE INTO games
    SELECT game_id, {", ".join("?" * len(Row.__struct_fields__))}, imported
    FROM witness WHERE game_id = ?"""

T = TypeVar("T")


class New(NamedTuple):
    """A whole game, ready to be stored."""

    chain: Chain
    row: Row
    imported: bool = False


def add(file: "File", games: Sequence[New]) -> range:
    """Store whole games under new IDs, and return those."""

    def write(projected: bool) -> range:
        ids = _free_ids(file, len(games))
        put(file, dict(zip(ids, games, strict=True)), projected)
        return ids

    time.sleep(max(0, file.rest_until - time.monotonic()))
    began = time.monotonic()
    ids = _written(file, write)
    if len(games) > 1:  # SQLite's lock has no queue, so a bulk save leaves it free for a while
        file.rest_until = (now := time.monotonic()) + min(now - began, 1) / 2
    return ids


def put(file: "File", games: dict[int, New], projected: bool = True) -> None:
    """Store whole games under these IDs, within a transaction."""
    ends = [(n, g.row.last_seq, g.row.last_hash, g.imported) for n, g in games.items()]
    file.change(_ADD_WITNESS, ends)
    file.change(_ADD_EVENTS, [row for n, g in games.items() for row in _rows(n, g.chain, 0)])
    if projected:
        set_rows(file, {game_id: game.row for game_id, game in games.items()})


def append(file: "File", game_id: int, chain: Chain, saved: int, row: Row) -> None:
    """Store a game's events after the first `saved`, unless somebody else has added any."""

    def write(projected: bool) -> None:
        step = (row.last_seq, row.last_hash, game_id, chain.hashes[saved - 1])
        if not file.change(_ADVANCE, [step]):
            raise MovedOn(
                f"Game {game_id} has moved on, so this answer was not applied. Resume it."
            )
        file.change(_ADD_EVENTS, list(_rows(game_id, chain, saved)))
        if projected:
            set_rows(file, {game_id: row})

    _written(file, write)


def set_rows(file: "File", rows: dict[int, Row]) -> None:
    file.change(_PROJECT, [(*astuple(row), game_id) for game_id, row in rows.items()])


def mark_as_own(file: "File", game_id: int) -> None:
    file.change("UPDATE witness SET imported = 0 WHERE game_id = ?", [(game_id,)])
    file.change("UPDATE games SET imported = 0 WHERE id = ?", [(game_id,)])


def note_lost(file: "File", given_out: int) -> None:
    """In a new copy, note which IDs hold no game, and see that they are not given out again."""
    if given_out > last_id(file):
        file.rows("DELETE FROM sqlite_sequence")
        file.rows("INSERT INTO sqlite_sequence VALUES ('witness', ?)", given_out)
    file.rows(
        """INSERT INTO lost SELECT * FROM (
            SELECT id + 1 AS first_id, lead(id - 1, 1, ?) OVER (ORDER BY id) AS last_id
            FROM (SELECT 0 AS id UNION SELECT game_id FROM witness)
        ) WHERE first_id <= last_id""",
        last_id(file),
    )


def _written(file: "File", write: Callable[[bool], T]) -> T:
    """A missing or broken projection must not stop a game. The audit will name it."""
    try:
        with file.transaction(write=True):
            return write(True)
    except Damaged:
        if file.in_transaction:
            raise
        with file.transaction(write=True):
            return write(False)


def _free_ids(file: "File", count: int) -> range:
    taken = last_id(file)
    while True:
        ids = range(taken + 1, taken + 1 + count)
        if ids.stop > LARGEST_ID:
            raise Refusal("The store has no IDs left, so it was altered. Try `eights audit --all`.")
        # A new game must not inherit rows that tampering left under its ID.
        strays = "SELECT max(game_id) FROM events WHERE game_id >= ? AND game_id < ?"
        if not (stray := file.rows(strays, ids.start, ids.stop)[0][0]):
            return ids
        taken = int(stray)


def _rows(game_id: int, chain: Chain, saved: int) -> Iterator[tuple[object, ...]]:
    # The driver binds a bytearray at once, but looks for an adapter for bytes: a fifth of the time.
    texts, hashes = map(bytes.decode, chain.texts[saved:]), map(bytearray, chain.hashes[saved:])
    seqs = range(saved + 1, len(chain.hashes) + 1)
    return zip(repeat(game_id), seqs, chain.times[saved:], texts, hashes)
