"""Auditing every game that is in a store, or ever was."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from typing import TypeVar

from sqlalchemy import bindparam, exists, select

from eights.audit.report import OwnBots, Report, audit_stored
from eights.store.errors import Fault
from eights.store.file import File
from eights.store.index import REINDEX
from eights.store.reading import stored_as
from eights.store.schema import events, games, witness
from eights.upkeep import checks, salvage
from eights.upkeep.in_parallel import map_games
from eights.upkeep.salvage import Found

_LONGEST_GAP = 1000  # of removed games, to be reported one by one
_STRAY_ROWS = select(games.c.id).where(
    ~games.c.id.between(1, bindparam("last")),
    games.c.id.not_in(select(witness.c.game_id)),
    ~exists().where(events.c.game_id == games.c.id),
)

T = TypeVar("T")


def audit_file(
    file: File, summary: Callable[[Report], T], own: OwnBots | None = None, jobs: int = 1
) -> Iterator[T]:
    """A report for each game, and one without an ID for a fault of the file itself.

    Only their summaries leave a worker: to send a game's state takes as long as to audit it.
    """
    if complaint := checks.complaint(file):
        yield summary(_complaint(complaint))
    indexed, sound = checks.has_index(file), not complaint
    work = partial(_summaries, summary, own, indexed)
    with map_games(work, salvage.with_gaps(file, with_rows=indexed), file, jobs) as results:
        for ok, result in chain.from_iterable(results):
            sound = sound and ok
            yield result
    for (game_id,) in salvage.readable(file, _STRAY_ROWS, last=salvage.last_id(file)):
        wrong = f"expected no such game in the index, found a row. {REINDEX}"
        yield summary(_complaint(wrong, game_id))
    # A damaged game has wrong positions too, and is not to be named twice.
    if sound and (complaint := checks.complaint_of_positions(file)):
        yield summary(_complaint(complaint))


def _summaries(
    summary: Callable[[Report], T], own: OwnBots | None, indexed: bool, found: Found
) -> list[tuple[bool, T]]:
    if not isinstance(found, range):
        reports = [audit_stored(found, own=own, row=indexed)]
    elif len(found) <= _LONGEST_GAP:
        reports = [audit_stored(stored_as(game_id, [])) for game_id in found]
    else:
        gone = f"expected games {found[0]} to {found[-1]}, found none of them"
        reports = [_complaint(gone, found[0], seq=1)]
    return [(report.ok, summary(report)) for report in reports]


def _complaint(message: str, game_id: int | None = None, seq: int | None = None) -> Report:
    return Report(game_id, 0, None, Fault("record", seq, message))
