"""Copying every sound game into a new store. It is also how a damaged store is rescued."""

import os
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from secrets import token_hex

from msgspec import Struct

from eights.audit.report import audit_stored
from eights.engine.errors import Refusal, check_type
from eights.store import log, reading
from eights.store.chain import witnessed
from eights.store.database import Database
from eights.store.errors import Damaged, explained
from eights.store.file import File
from eights.store.index import index_row
from eights.store.paths import PathLike, create_private, store_path
from eights.store.reading import Stored
from eights.upkeep import checks, salvage
from eights.upkeep.salvage import DamagedFile
from eights.upkeep.whole_store import audit_file

_BATCH_EVENTS = 20_000
_MOST_IDS = 2**53  # a count beyond this is damage, and would leave the copy no IDs to give out
# A commit is left out if its game was not saved, or went on after it was copied.
_KEEP_COMMIT = """WITH found(position, id, first, last) AS (VALUES (?, ?, ?, ?))
    INSERT INTO commits SELECT found.* FROM found
    JOIN witness ON game_id = id AND last <= last_seq"""


class Backup(Struct):
    games: int = 0
    events: int = 0
    lost: list[range] = []  # the IDs of the games that could not be saved
    unconfirmed: list[int] = []  # saved, though no witness says that they end there
    damaged: bool = False  # the file is cut off or fails SQLite's check, even if no game was lost

    @property
    def ok(self) -> bool:
        return not (self.lost or self.unconfirmed or self.damaged)


def backup(
    to: PathLike,
    db: PathLike | None = None,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Backup:
    """Copy a store's sound games, with their IDs, into a new file. The store is only read."""
    check_type("to", to, str | os.PathLike, "a file's path")
    check_type("progress", progress, Callable, "a function")
    target = store_path(to or ".", "to")
    # SQLite would play an old store's journal into the copy.
    for taken in filter(os.path.lexists, (f"{target}{end}" for end in ("", "-journal", "-wal"))):
        raise Refusal(f"{taken} exists already, and a backup never overwrites a file.")
    with closing(DamagedFile(store_path(db, "db"))) as source, explained(target):
        if not source.exists:
            raise Refusal(f"There is no store at {source.path}.")
        # The copy gets its name only once it is whole and audited.
        draft = target.with_name(f".{target.name[:100]}.{token_hex(4)}.partial")
        try:
            with closing(File(draft)) as copy:
                copy.path = target  # for messages
                done = _copy(source, copy, progress)
            create_private(target)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    return done


def _copy(source: DamagedFile, copy: File, progress: Callable[[int, int], None]) -> Backup:
    done, batch, held = Backup(damaged=source.cut_off or bool(checks.damage(source))), {}, 0
    given_out = highest if (highest := salvage.last_id(source)) < _MOST_IDS else 0
    for game_id, game in _sound_games(source, done):
        batch[game_id] = game
        done.games, done.events = done.games + 1, done.events + game.row.last_seq
        if done.events - held >= _BATCH_EVENTS:
            copy.write(log.put, batch)
            progress(game_id, 2 * max(given_out, game_id))  # the audit is the second half
            batch, held = {}, done.events
    copy.write(log.put, batch)
    copy.write(note_lost, given_out)
    _copy_positions(source, copy)
    for number, report in enumerate(audit_file(copy), 1):
        if not report.ok:
            raise Refusal(f"The copy was not kept, since {report.fault}.")
        progress(done.games + number, 2 * done.games)
    return done


def _copy_positions(source: File, copy: File) -> None:
    """Each event keeps its position. A game whose positions cannot all be read gets new ones."""
    position = 0
    with suppress(Damaged):
        while page := source.read(reading.commits_after, position):
            copy.write(Database.change, _KEEP_COMMIT, page)
            position = page[-1].position
    with suppress(Damaged):
        position = source.read(reading.last_position)
    copy.write(_number_the_rest, position if position < _MOST_IDS else 0)


def _number_the_rest(db: Database, given_out: int) -> None:
    db.rows(f"DELETE FROM commits WHERE game_id IN ({checks.UNNUMBERED})")
    _reserve(db, "commits", max(given_out, reading.last_position(db)))
    rest = "SELECT game_id, 1, last_seq FROM witness WHERE game_id NOT IN"
    log.number_events(db, db.rows(f"{rest} (SELECT game_id FROM commits)"))


def note_lost(db: Database, given_out: int) -> None:
    """In a new copy, note which IDs hold no game, and see that they are not given out again."""
    given_out = max(given_out, reading.last_id(db))
    _reserve(db, "witness", given_out)
    db.rows(
        """INSERT INTO lost SELECT * FROM (
            SELECT id + 1 AS first_id, lead(id - 1, 1, ?) OVER (ORDER BY id) AS last_id
            FROM (SELECT 0 AS id UNION SELECT game_id FROM witness)
        ) WHERE first_id <= last_id""",
        given_out,
    )


def _reserve(db: Database, table: str, highest: int) -> None:
    """Have SQLite remember that a table's keys up to this one are used."""
    db.rows("DELETE FROM sqlite_sequence WHERE name = ?", table)
    db.rows("INSERT INTO sqlite_sequence VALUES (?, ?)", table, highest)


def _sound_games(source: File, done: Backup) -> Iterator[tuple[int, log.Whole]]:
    for found in salvage.with_gaps(source):
        if isinstance(found, range):
            _add_lost(done, found)
            continue
        stored = found.stored
        if stored.id < 1:  # rows of no game
            done.damaged = True
            continue
        unwitnessed = stored.record.last_seq is None
        if unwitnessed:
            stored = _on_trust(source, stored)
        state, chain = audit_stored(stored, row=False).state, stored.record.chain
        if state is None:
            _add_lost(done, range(stored.id, stored.id + 1))
            continue
        if unwitnessed:
            done.unconfirmed.append(stored.id)
        yield stored.id, log.Whole(chain, index_row(state, chain), stored.imported, stored.apart)


def _on_trust(source: File, stored: Stored) -> Stored:
    """Without a witness, the index may still tell how the game came to the store."""
    row = salvage.read(source, stored.id).stored.row
    return stored._replace(record=witnessed(stored.record.chain), imported=bool(row and row[-1]))


def _add_lost(done: Backup, ids: range) -> None:
    if done.lost and done.lost[-1].stop == ids.start:
        ids = range(done.lost.pop().start, ids.stop)
    done.lost.append(ids)
