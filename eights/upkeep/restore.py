"""Putting a backup's games in the store's place.

The store's file is overwritten, and never renamed. A program that has the old
file open would otherwise play the new file's journal into it, since a journal belongs to a path.
"""

import os
import secrets
from collections.abc import Callable
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from itertools import count
from operator import attrgetter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from sqlalchemy import delete, select

from eights.engine.arguments import check_type
from eights.engine.errors import Refusal
from eights.store import reading
from eights.store.chain import EPOCH
from eights.store.database import Database
from eights.store.errors import Damaged, Newer, explained, unusable
from eights.store.file import File
from eights.store.paths import PathLike, create_if_missing, store_path
from eights.store.recognise import is_store, tolerate_damage
from eights.store.schema import commits, witness
from eights.upkeep import numbers, store_files
from eights.upkeep.salvage import DamagedFile, readable, size_of
from eights.upkeep.whole_store import audit_file
from eights.workers.pool import Progress, checked_jobs


class Restored(NamedTuple):
    games: int
    events: int
    store: Path
    set_aside: Path | None  # where the old store is now, if there was one


def restore(
    file: PathLike,
    db: PathLike | None = None,
    progress: Progress = lambda done, total: None,
    *,
    jobs: int | None = 1,
) -> Restored:
    """Audit a backup, set a copy of the store aside, and overwrite the store with the backup."""
    check_type("file", file, str | os.PathLike, "a file's path")
    check_type("progress", progress, Callable, "a function")
    source, named, jobs = store_path(file or ".", "file"), store_path(db, "db"), checked_jobs(jobs)
    store = Path(os.path.realpath(named))  # the copy is set aside beside the file, not a link to it
    with explained(source):
        if not is_store(source):
            raise Refusal(f"There is no backup at {source}.")
    with explained(named):
        if store.exists() and source.samefile(store):
            raise Refusal(f"{source} is the store itself. Name a backup of it.")
        if store.exists() and not store.is_file():
            raise unusable(named, "it is not a file")
        store.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(".partial", f".{store.name[:100]}.", store.parent) as folder:
            draft = Path(folder, "draft")
            store_files.copy_family(source.resolve(), draft)
            with closing(DamagedFile(draft, name=source)) as unchanged:
                numbered = not unchanged.opened.through_views
            games, events = _audit(draft, source, progress, jobs)
            with store_files.alone_in(store.parent):
                return Restored(games, events, named, _put_in_place(draft, store, numbered))


def _audit(draft: Path, source: Path, progress: Progress, jobs: int) -> tuple[int, int]:
    """Opening a store upgrades it, which is why this is done on a copy of the backup."""
    games = events = 0
    with closing(File(draft, name=source)) as file:
        last_id = file.write(reading.last_id)  # a write, so that a failed upgrade says why
        reports = audit_file(file, attrgetter("id", "events", "fault"), jobs=jobs)
        for game_id, length, fault in reports:
            if fault and not isinstance(fault, Newer):
                whose = f"game {game_id} of {source}" if game_id else source
                raise Refusal(f"Nothing was restored. In the audit of {whose}, {fault}.")
            games, events = games + 1, events + length
            progress(game_id, last_id)
    if not games:
        raise Refusal(f"Nothing was restored, since {source} holds no games.")
    return games, events


def _put_in_place(draft: Path, store: Path, numbered: bool) -> Path | None:
    """Returns where the old store is now."""
    names = (Path(f"{store}.before-restore-{number}") for number in count(1))
    aside = next(name for name in names if not store_files.family(name))
    if size_of(store) == 0:
        _set_companions_aside(store, aside)
    create_if_missing(store)
    # Closing any descriptor of the file would end SQLite's lock, so this one is closed last.
    with store.open("r+b") as old, closing(Database(store, store)) as live:
        locked = _lock(live)
        if size_of(store):
            store_files.copy(old, copied := draft.with_name("old"))
            copied.rename(aside)
        with closing(File(draft, name=store)) as new:
            _take_over_numbers(new, aside, numbered)
            # By this, programs that have the store open notice that it was restored.
            new.write(Database.sql, f"PRAGMA user_version = {1 + secrets.randbits(30)}")
            if locked:
                new.opened.db.driver.backup(live.driver)
        if not locked:
            _set_companions_aside(store, aside)
            store_files.overwrite_ruin(old, draft)
    return aside if aside.exists() else None


def _lock(live: Database) -> bool:
    """Keep all others out until the connection is closed. False if SQLite cannot open the file."""
    try:
        tolerate_damage(live.driver)
        live.make_durable()
        live.sql("PRAGMA journal_mode = DELETE")
        live.sql("BEGIN EXCLUSIVE")
        live.sql("PRAGMA locking_mode = EXCLUSIVE")
        live.sql("ROLLBACK")
    except Damaged:
        return False
    return True


def _set_companions_aside(store: Path, aside: Path) -> None:
    """SQLite would delete a journal that has lost its store, or play it into the new one."""
    for member in set(store_files.family(store)) - {store}:
        member.rename(store_files.namesake(member, store, aside))


def _take_over_numbers(draft: File, old_store: Path, numbered: bool) -> None:
    used = numbers.GivenOut()
    with suppress(Refusal), closing(DamagedFile(old_store)) as old:
        if old.opened.exists and not (old.opened.through_views or numbered):
            draft.write(_take_over_positions, old)
        used = numbers.given_out(old)
    if not used.position or (numbered and used.position < numbers.given_out(draft).position):
        # The store that the backup came from is lost, and a follower may be anywhere in its log.
        # No store saves an event every microsecond, so none has got as far as the clock.
        used = used._replace(position=(datetime.now(UTC) - EPOCH) // timedelta(microseconds=1))
    numbers.settle(draft, used)


def _take_over_positions(draft: Database, old: File) -> None:
    """A backup from before there were positions gets those that the store gave the same events."""
    draft.change(delete(commits))
    numbers.copy_positions(draft, old)
    differing = [
        game_id
        for game_id, seq, digest, *_ in draft.rows(select(witness))
        if [row.hash for row in readable(old, reading.EVENT, game=game_id, seq=seq)] != [digest]
    ]
    numbers.forget_positions(draft, differing)
