"""Copying every sound game into a new store. It is also how a damaged store is rescued."""

import os
from collections.abc import Callable, Iterator
from contextlib import closing
from itertools import tee
from operator import attrgetter
from secrets import token_hex

from msgspec import Struct

from eights.audit.report import audit_stored
from eights.engine.arguments import check_type
from eights.engine.errors import Refusal
from eights.store import log, reading
from eights.store.chain import witnessed
from eights.store.database import Database
from eights.store.errors import Fault, Newer, explained
from eights.store.file import File
from eights.store.index import GameToSave, Row, index_row, stored_row
from eights.store.paths import PathLike, create_private, store_path
from eights.upkeep import checks, numbers, salvage, store_files
from eights.upkeep.in_parallel import map_games
from eights.upkeep.salvage import DamagedFile, Found
from eights.upkeep.whole_store import audit_file
from eights.workers.pool import Progress, checked_jobs


class Backup(Struct):
    games: int = 0
    events: int = 0
    lost: list[range] = []  # the IDs of the games that could not be saved
    unconfirmed: list[int] = []  # saved, though no witness says that they end there
    damaged: bool = False  # the file is cut off or fails a check, even if no game was lost

    @property
    def ok(self) -> bool:
        return not (self.lost or self.unconfirmed or self.damaged)


def backup(
    to: PathLike,
    db: PathLike | None = None,
    progress: Progress = lambda done, total: None,
    *,
    jobs: int | None = 1,
) -> Backup:
    """Copy a store's sound games, with their IDs, into a new file. The store is only read."""
    check_type("to", to, str | os.PathLike, "a file's path")
    check_type("progress", progress, Callable, "a function")
    target, jobs = store_path(to or ".", "to"), checked_jobs(jobs)
    # SQLite would play an old store's journal into the copy.
    for taken in store_files.family(target):
        raise Refusal(f"{taken} exists already, and a backup never overwrites a file.")
    with closing(DamagedFile(store_path(db, "db"))) as source, explained(target):
        if not source.opened.exists:
            raise Refusal(f"There is no store at {source.path}.")
        # The copy gets its name only once it is whole and audited.
        draft = target.with_name(f".{target.name[:100]}.{token_hex(4)}.partial")
        try:
            with closing(File(draft, name=target)) as copy:
                done = _copy_and_audit(copy, source, progress, jobs)
            create_private(target)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    return done


def _copy_and_audit(copy: File, source: DamagedFile, progress: Progress, jobs: int) -> Backup:
    done = copy.write(_copy_games, source, progress, jobs)
    copy.write(numbers.copy_positions, source)
    numbers.settle(copy, numbers.given_out(source))
    for number, fault in enumerate(audit_file(copy, attrgetter("fault"), jobs=jobs), 1):
        if fault and not isinstance(fault, Newer):
            raise Refusal(f"The copy was not kept, since {fault}.")
        progress(done.games + number, 2 * done.games)
    return done


def _copy_games(copy: Database, source: DamagedFile, progress: Progress, jobs: int) -> Backup:
    done = Backup(damaged=bool(source.cut_off or checks.damage(source)))
    last_id = salvage.last_id(source)
    games, to_audit = tee(_found(source, done))
    with map_games(_row_or_fault, to_audit, source, jobs) as rows:
        for game, row in zip(games, rows, strict=True):
            if isinstance(game, range) or not isinstance(row, Row | Newer):
                _add_lost(done, game)
                continue
            if isinstance(row, Newer):  # this release cannot judge it, so it is copied as it is
                row = stored_row(salvage.read(source, game.id))
            saved = GameToSave(game.record.chain, row, bool(game.imported), bool(game.apart))
            log.put(copy, {game.id: saved})
            done.games, done.events = done.games + 1, done.events + len(game.record.seqs)
            progress(game.id, 2 * max(last_id, game.id))  # the audit is the second half
    if not done.games:
        empty = Refusal(f"The store {source.path} holds no games, so no copy was made.")
        raise empty if done.ok else salvage.beyond_rescue(source.path)
    done.unconfirmed = [n for n in done.unconfirmed if copy.rows(reading.WITNESS, game=n)]
    done.damaged = done.damaged or bool(done.ok and checks.complaint_of_positions(source))
    return done


def _found(source: File, done: Backup) -> Iterator[Found]:
    """What the store holds. The end of a game without a witness is taken on trust."""
    for game in salvage.with_gaps(source):
        if isinstance(game, range):
            yield game
        elif game.id < 1:  # rows of no game
            done.damaged = True
        elif game.record.last_seq is None:
            done.unconfirmed.append(game.id)
            row = salvage.read(source, game.id).row  # it may still tell of an import
            yield game._replace(record=witnessed(game.record.chain), imported=bool(row and row[-1]))
        else:
            yield game


def _row_or_fault(found: Found) -> Row | Fault | None:
    if isinstance(found, range):
        return None
    report = audit_stored(found, row=False)
    return index_row(report.state, found.record.chain) if report.state else report.fault


def _add_lost(done: Backup, found: Found) -> None:
    ids = found if isinstance(found, range) else range(found.id, found.id + 1)
    if done.lost and done.lost[-1].stop == ids.start:
        ids = range(done.lost.pop().start, ids.stop)
    done.lost.append(ids)
