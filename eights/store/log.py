"""Writing to the log. Events, their commit, the witness and the index change in one transaction.

`add`, `append` and `commit` open that transaction. The other functions work within one.
"""

import time
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from msgspec.structs import asdict
from sqlalchemy import bindparam, func, select, update

from eights.store.chain import Chain
from eights.store.database import Database
from eights.store.errors import Damaged, MovedOn
from eights.store.file import File
from eights.store.index import GameToSave, Row
from eights.store.positions import none_left, number_events
from eights.store.reading import LARGEST_ID, last_id
from eights.store.schema import events, games, room_games, witness

_ADD_EVENTS, _ADD_WITNESS = events.insert(), witness.insert()
_ADVANCE = update(witness).where(
    witness.c.game_id == bindparam("game"), witness.c.last_hash == bindparam("expected")
)
_IMPORTED = select(witness.c.imported).where(witness.c.game_id == bindparam("game"))
_SET_ROW = games.insert().prefix_with("OR REPLACE").values(imported=_IMPORTED.scalar_subquery())

T = TypeVar("T")


def add(file: File, new: Sequence[GameToSave]) -> range:
    """Commit games under new IDs, and return those."""
    time.sleep(max(0, file.rest_until - time.monotonic()))
    began = time.monotonic()
    ids = commit(file, lambda db, indexed: insert(db, new, indexed))
    if len(new) > 1:  # SQLite's lock has no queue, so a bulk save leaves it free for a while
        file.rest_until = (now := time.monotonic()) + min(now - began, 1) / 2
    return ids


def append(file: File, game_id: int, game: GameToSave, expected_version: int) -> None:
    """Commit a game's events after number `expected_version`, if that is still its last."""
    commit(file, lambda db, indexed: extend(db, game_id, game, expected_version, indexed))


def commit(file: File, work: Callable[[Database, bool], T]) -> T:
    """The work is told whether to keep the index. A missing or broken one must not stop a game."""
    try:
        return file.write(work, True)
    except Damaged:
        return file.write(work, False)


def insert(db: Database, new: Sequence[GameToSave], indexed: bool = True) -> range:
    by_id = dict(zip(ids := _free_ids(db, len(new)), new, strict=True))
    number_events(db, [(n, 1, len(game.chain.hashes)) for n, game in by_id.items()])
    put(db, by_id, indexed)
    return ids


def put(db: Database, new: dict[int, GameToSave], indexed: bool = True) -> None:
    """Store games under these IDs. Their events still need positions."""
    witnesses = [
        dict(_end(game.chain), game_id=n, imported=game.imported, apart=game.apart)
        for n, game in new.items()
    ]
    db.change(_ADD_WITNESS, witnesses)
    db.change(_ADD_EVENTS, [row for n, game in new.items() for row in _rows(n, game.chain, 0)])
    if indexed:
        set_rows(db, {game_id: game.row for game_id, game in new.items()})


def extend(
    db: Database, game_id: int, game: GameToSave, expected_version: int, indexed: bool = True
) -> None:
    """The witness moves only from the end that the writer knew. That settles every race."""
    chain = game.chain
    number_events(db, [(game_id, expected_version + 1, len(chain.hashes))])
    expected = chain.hashes[expected_version - 1]
    if not db.change(_ADVANCE, [dict(_end(chain), game=game_id, expected=expected)]):
        raise MovedOn(f"Game {game_id} has moved on, so this answer was not applied. Resume it.")
    db.change(_ADD_EVENTS, list(_rows(game_id, chain, expected_version)))
    if game.apart:
        set_apart(db, game_id, True)
    if indexed:
        set_rows(db, {game_id: game.row})


def set_rows(db: Database, rows: dict[int, Row | None]) -> None:
    db.change(_SET_ROW, [dict(asdict(row), id=n, game=n) for n, row in rows.items() if row])


def mark_as_own(db: Database, game_id: int) -> None:
    db.change(update(witness).where(witness.c.game_id == game_id).values(imported=False))
    db.change(update(games).where(games.c.id == game_id).values(imported=False))


def set_apart(db: Database, game_id: int, apart: bool) -> None:
    db.change(update(witness).where(witness.c.game_id == game_id).values(apart=apart))


def place(db: Database, game_id: int, room_id: int | None) -> None:
    if room_id:
        db.change(room_games.insert().values(game_id=game_id, room_id=room_id))


def _free_ids(db: Database, count: int) -> range:
    taken = last_id(db)
    while True:
        ids = range(taken + 1, taken + 1 + count)
        if ids.stop > LARGEST_ID:
            raise none_left("IDs")
        # A new game must not inherit rows that tampering left under its ID.
        among = events.c.game_id >= ids.start, events.c.game_id < ids.stop
        if not (stray := db.rows(select(func.max(events.c.game_id)).where(*among))[0][0]):
            return ids
        taken = int(stray)


def _end(chain: Chain) -> dict[str, object]:
    return {"last_seq": len(chain.hashes), "last_hash": chain.hashes[-1]}


def _rows(game_id: int, chain: Chain, after: int) -> Iterator[dict[str, object]]:
    rest = zip(chain.times[after:], chain.texts[after:], chain.hashes[after:], strict=True)
    for seq, (at, text, digest) in enumerate(rest, after + 1):
        yield {"game_id": game_id, "seq": seq, "at": at, "event": text.decode(), "hash": digest}
