"""Writing to the log. Events, their commit, the witness and the index change in one transaction."""

import time
from collections.abc import Callable, Iterator, Sequence
from itertools import repeat
from typing import NamedTuple, TypeVar

from msgspec.structs import astuple

from eights.engine.errors import Refusal
from eights.engine.state import State
from eights.store.chain import Chain
from eights.store.errors import Damaged, MovedOn
from eights.store.file import Database, File
from eights.store.index import Row, index_row
from eights.store.reading import LARGEST_ID, last_id, last_position

_ADD_EVENTS = "INSERT INTO events VALUES (?, ?, ?, ?, ?)"
_ADD_WITNESS = "INSERT INTO witness VALUES (?, ?, ?, ?, ?)"
_ADD_COMMIT = "INSERT INTO commits VALUES (?, ?, ?, ?)"
_ADVANCE = "UPDATE witness SET last_seq = ?, last_hash = ? WHERE game_id = ? AND last_hash = ?"
_SET_ROW = f"""INSERT OR REPLACE INTO games (id, {", ".join(Row.__struct_fields__)}, imported)
    SELECT game_id, {", ".join("?" * len(Row.__struct_fields__))}, imported
    FROM witness WHERE game_id = ?"""

T = TypeVar("T")


class GameToSave(NamedTuple):
    chain: Chain
    row: Row
    imported: bool = False
    apart: bool = False


def to_save(state: State, chain: Chain, imported: bool = False, apart: bool = False) -> GameToSave:
    return GameToSave(chain, index_row(state, chain), imported, apart)


def add(file: File, games: Sequence[GameToSave]) -> range:
    """Commit games under new IDs, and return those."""
    time.sleep(max(0, file.rest_until - time.monotonic()))
    began = time.monotonic()
    ids = _commit(file, lambda db, indexed: insert(db, games, indexed))
    if len(games) > 1:  # SQLite's lock has no queue, so a bulk save leaves it free for a while
        file.rest_until = (now := time.monotonic()) + min(now - began, 1) / 2
    return ids


def append(file: File, game_id: int, game: GameToSave, saved: int) -> None:
    """Commit a game's events after the first `saved`, unless somebody else has added any."""
    _commit(file, lambda db, indexed: extend(db, game_id, game, saved, indexed))


def _commit(file: File, work: Callable[[Database, bool], T]) -> T:
    """A missing or broken index must not stop a game. The audit will name it."""
    try:
        return file.write(work, True)
    except Damaged:
        return file.write(work, False)


def insert(db: Database, games: Sequence[GameToSave], indexed: bool = True) -> range:
    ids = _free_ids(db, len(games))
    number_events(db, [(n, 1, game.row.last_seq) for n, game in zip(ids, games, strict=True)])
    put(db, dict(zip(ids, games, strict=True)), indexed)
    return ids


def put(db: Database, games: dict[int, GameToSave], indexed: bool = True) -> None:
    """Store games under these IDs. Their events still need positions."""
    ends = [(n, g.row.last_seq, g.row.last_hash, g.imported, g.apart) for n, g in games.items()]
    db.change(_ADD_WITNESS, ends)
    db.change(_ADD_EVENTS, [row for n, game in games.items() for row in _rows(n, game.chain, 0)])
    if indexed:
        set_rows(db, {game_id: game.row for game_id, game in games.items()})


def extend(db: Database, game_id: int, game: GameToSave, saved: int, indexed: bool = True) -> None:
    """The witness moves only from the end that the writer knew. That settles every race."""
    row = game.row
    number_events(db, [(game_id, saved + 1, row.last_seq)])
    expected = game.chain.hashes[saved - 1]
    if not db.change(_ADVANCE, [(row.last_seq, row.last_hash, game_id, expected)]):
        raise MovedOn(f"Game {game_id} has moved on, so this answer was not applied. Resume it.")
    db.change(_ADD_EVENTS, _rows(game_id, game.chain, saved))
    if indexed:
        set_rows(db, {game_id: row})


def number_events(db: Database, runs: Sequence[tuple[int, int, int]]) -> None:
    """Give the next positions to runs of events: (game, first seq, last seq).

    Only one writer holds the file at a time, so positions rise in the order of commits.
    """
    position, commits = last_position(db), []
    for game_id, first_seq, last_seq in runs:
        position += last_seq - first_seq + 1
        commits.append((position, game_id, first_seq, last_seq))
    if position > LARGEST_ID:
        raise _altered("positions")
    db.change(_ADD_COMMIT, commits)


def set_rows(db: Database, rows: dict[int, Row]) -> None:
    db.change(_SET_ROW, [(*astuple(row), game_id) for game_id, row in rows.items()])


def mark_as_own(db: Database, game_id: int) -> None:
    db.rows("UPDATE witness SET imported = 0 WHERE game_id = ?", game_id)
    db.rows("UPDATE games SET imported = 0 WHERE id = ?", game_id)


def set_apart(db: Database, game_id: int, apart: bool) -> None:
    db.rows("UPDATE witness SET apart = ? WHERE game_id = ?", apart, game_id)


def _free_ids(db: Database, count: int) -> range:
    taken = last_id(db)
    while True:
        ids = range(taken + 1, taken + 1 + count)
        if ids.stop > LARGEST_ID:
            raise _altered("IDs")
        # A new game must not inherit rows that tampering left under its ID.
        strays = "SELECT max(game_id) FROM events WHERE game_id >= ? AND game_id < ?"
        if not (stray := db.rows(strays, ids.start, ids.stop)[0][0]):
            return ids
        taken = int(stray)


def _altered(numbers: str) -> Refusal:
    return Refusal(f"The store has no {numbers} left, so it was altered. Try `eights audit --all`.")


def _rows(game_id: int, chain: Chain, saved: int) -> Iterator[tuple[object, ...]]:
    # The driver binds a bytearray at once, but looks for an adapter for bytes: a fifth of the time.
    texts, hashes = map(bytes.decode, chain.texts[saved:]), map(bytearray, chain.hashes[saved:])
    seqs = range(saved + 1, len(chain.hashes) + 1)
    return zip(repeat(game_id), seqs, chain.times[saved:], texts, hashes)
