"""Copying every sound game into a new store. It is also how a damaged store is rescued."""

import os
from collections.abc import Callable, Iterator
from contextlib import closing
from secrets import token_hex
from typing import TYPE_CHECKING

from msgspec import Struct

from eights.audit.report import audit_stored
from eights.engine.errors import Refusal, check_type
from eights.store import log
from eights.store.chain import witnessed
from eights.store.errors import explained
from eights.store.paths import PathLike, create_private, store_path
from eights.store.projection import project
from eights.store.reading import Stored, last_id, with_gaps, with_row

if TYPE_CHECKING:
    from eights.store.file import File

_BATCH_EVENTS = 20_000
_MOST_IDS = 2**53  # a count beyond this is damage, and would leave the copy no IDs to give out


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
    from eights.store.file import File

    check_type("to", to, str | os.PathLike, "a file's path")
    check_type("progress", progress, Callable, "a function")
    target = store_path(to or ".", "to")
    # SQLite would play an old store's journal into the copy.
    for taken in filter(os.path.lexists, (f"{target}{end}" for end in ("", "-journal", "-wal"))):
        raise Refusal(f"{taken} exists already, and a backup never overwrites a file.")
    with closing(File(store_path(db, "db"), rescue=True)) as source, explained(target):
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


def _copy(source: "File", copy: "File", progress: Callable[[int, int], None]) -> Backup:
    from eights.audit.whole_store import audit_file
    from eights.store.upkeep import damage

    done, batch, held = Backup(damaged=source.cut_off or bool(damage(source))), {}, 0
    given_out = highest if (highest := last_id(source)) < _MOST_IDS else 0
    for game_id, game in _sound_games(source, done):
        batch[game_id] = game
        done.games, done.events = done.games + 1, done.events + game.row.last_seq
        if done.events - held >= _BATCH_EVENTS:
            with copy.transaction(write=True):
                log.put(copy, batch)
            progress(game_id, 2 * max(given_out, game_id))  # the audit is the second half
            batch, held = {}, done.events
    with copy.transaction(write=True):
        log.put(copy, batch)
        log.note_lost(copy, given_out)
    for number, report in enumerate(audit_file(copy), 1):
        if not report.ok:
            raise Refusal(f"The copy was not kept, since {report.fault}.")
        progress(done.games + number, 2 * done.games)
    return done


def _sound_games(source: "File", done: Backup) -> Iterator[tuple[int, log.New]]:
    for stored in with_gaps(source):
        if isinstance(stored, range):
            _add_lost(done, stored)
            continue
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
        yield stored.id, log.New(chain, project(state, chain), stored.imported)


def _on_trust(source: "File", stored: Stored) -> Stored:
    """Without a witness, the index may still tell how the game came to the store."""
    row = with_row(source, stored.id).row
    return stored._replace(record=witnessed(stored.record.chain), imported=bool(row and row[-1]))


def _add_lost(done: Backup, ids: range) -> None:
    if done.lost and done.lost[-1].stop == ids.start:
        ids = range(done.lost.pop().start, ids.stop)
    done.lost.append(ids)
