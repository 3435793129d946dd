"""Putting a copy of a backup in the store's place."""

import os
import sys
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from itertools import count, takewhile
from operator import attrgetter
from pathlib import Path
from stat import S_IMODE
from tempfile import TemporaryDirectory
from typing import NamedTuple

from eights.engine.arguments import check_type
from eights.engine.errors import Refusal
from eights.store import reading
from eights.store.database import Database
from eights.store.errors import explained, unusable
from eights.store.file import File
from eights.store.paths import PathLike, create_private, store_path
from eights.store.recognise import is_store
from eights.upkeep import moving, numbers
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
    """Audit a backup, set the store aside with its journal, and put a copy in its place."""
    check_type("file", file, str | os.PathLike, "a file's path")
    check_type("progress", progress, Callable, "a function")
    source, named, jobs = store_path(file or ".", "file"), store_path(db, "db"), checked_jobs(jobs)
    store = Path(os.path.realpath(named))  # a link to the store stays a link
    with explained(source):
        if not is_store(source):
            raise Refusal(f"There is no backup at {source}.")
    with explained(named):
        if any(map(source.samefile, moving.family(store))):
            raise Refusal(f"{source} is the store itself. Name a backup of it.")
        if store.exists() and not store.is_file():
            raise unusable(named, "it is not a file")
        store.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(".partial", f".{store.name[:100]}.", store.parent) as folder:
            draft = Path(folder, "draft")
            with moving.held(source, alone=False) as opened:
                moving.copy(opened, source.resolve(), draft)
            with closing(DamagedFile(draft, name=source)) as unchanged:
                numbered = unchanged.up_to_date
            games, events = _audit(draft, source, progress, jobs)
            with moving.one_at_a_time(store.parent):
                return Restored(games, events, named, _put_in_place(draft, store, numbered))


def _audit(draft: Path, source: Path, progress: Progress, jobs: int) -> tuple[int, int]:
    """Opening the draft upgrades it, as must not happen to the backup."""
    games = events = 0
    with closing(File(draft, name=source)) as file:
        last_id = file.write(reading.last_id)  # a write, so that a failed upgrade says why
        reports = audit_file(file, attrgetter("id", "events", "fault"), jobs=jobs)
        for game_id, length, fault in reports:
            if fault:
                whose = f"game {game_id} of {source}" if game_id else source
                raise Refusal(f"Nothing was restored. In the audit of {whose}, {fault}.")
            games, events = games + 1, events + length
            progress(game_id, last_id)
    if not games:
        raise Refusal(f"Nothing was restored, since {source} holds no games.")
    return games, events


def _put_in_place(draft: Path, store: Path, numbered: bool) -> Path | None:
    names = (Path(f"{store}.before-restore-{number}") for number in count(1))
    earlier = list(takewhile(moving.family, names))
    aside = Path(f"{store}.before-restore-{len(earlier) + 1}")
    # A restore that was killed halfway has set the store aside already.
    old = next(filter(size_of, (store, *reversed(earlier))), None)
    with ExitStack() as lock:
        if old:  # it is read in a copy, since SQLite would use its journal up
            moving.copy(lock.enter_context(moving.held(old, alone=True)), old, draft.parent / "old")
            with closing(File(draft, name=store)) as file:
                _take_over_numbers(file, draft.parent / "old", numbered)
            _share_alike(draft, old)
        if sys.platform == "win32":  # it would not move a file that is open
            lock.close()
        moving.move(store, aside)
        create_private(store)  # which fails if a game has made a new store in this very moment
        draft.replace(store)
    return aside if aside.exists() else None


def _take_over_numbers(draft: File, old_store: Path, numbered: bool) -> None:
    try:
        old = DamagedFile(old_store)
    except Refusal:  # nothing in it can be read
        return
    with closing(old):
        if old.up_to_date and not numbered:
            draft.write(_take_over_positions, old)
        numbers.settle(draft, numbers.given_out(old))


def _take_over_positions(draft: Database, old: File) -> None:
    """A backup from before there were positions gets those that the store gave the same events."""
    draft.rows("DELETE FROM commits")
    numbers.copy_positions(draft, old)
    same = "SELECT 1 FROM events WHERE game_id = ? AND seq = ? AND hash = ?"
    ends = draft.rows("SELECT game_id, last_seq, last_hash FROM witness")
    numbers.forget_positions(draft, [end[0] for end in ends if not readable(old, same, *end)])


def _share_alike(draft: Path, old: Path) -> None:
    """Whoever could play in the old store can play in the new one."""
    found = old.stat()
    if sys.platform != "win32":
        with suppress(PermissionError):
            os.chown(draft, -1, found.st_gid)
            os.chown(draft, found.st_uid, -1)
    draft.chmod(S_IMODE(found.st_mode) | 0o600)
