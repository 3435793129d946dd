"""Auditing every game that is in a store, or ever was."""

from collections.abc import Iterator

from eights.audit.report import OwnBots, Report, audit_stored
from eights.store.errors import RESCUE, Fault
from eights.store.file import File
from eights.store.index import REINDEX
from eights.store.reading import stored_as
from eights.upkeep import checks, salvage
from eights.upkeep.salvage import Salvaged

_LONGEST_GAP = 1000  # of removed games, to be reported one by one
_STRAY_ROWS = """SELECT id FROM games WHERE id NOT BETWEEN 1 AND ?
    AND id NOT IN (SELECT game_id FROM witness)
    AND NOT EXISTS (SELECT 1 FROM events WHERE game_id = id)"""


def audit_file(file: File, own: OwnBots | None = None) -> Iterator[Report]:
    """A report for each game, and one without an ID for a fault of the file itself."""
    if complaint := checks.complaint(file):
        yield Report(None, 0, None, Fault("record", None, complaint))
    indexed, sound = checks.has_index(file), not complaint
    for report in _games(file, own, indexed):
        sound = sound and report.ok
        yield report
    for (game_id,) in salvage.readable(file, _STRAY_ROWS, salvage.last_id(file)):
        wrong = f"expected no such game in the index, found a row. {REINDEX}"
        yield Report(game_id, 0, None, Fault("record", None, wrong))
    if sound and (complaint := checks.unnumbered(file)):  # a damaged game would be named twice
        yield Report(None, 0, None, Fault("record", None, complaint))


def _games(file: File, own: OwnBots | None, indexed: bool) -> Iterator[Report]:
    for each in salvage.with_gaps(file, with_rows=indexed):
        if not isinstance(each, range):
            yield audit_salvaged(each, own=own, row=indexed)
        elif len(each) <= _LONGEST_GAP:
            yield from (audit_stored(stored_as(game_id, [], [])) for game_id in each)
        else:
            gone = f"expected games {each[0]} to {each[-1]}, found none of them"
            yield Report(each[0], 0, None, Fault("record", 1, gone))


def audit_salvaged(
    game: Salvaged, expect: str | None = None, own: OwnBots | None = None, *, row: bool = True
) -> Report:
    report = audit_stored(game.stored, expect, own, row=row)
    if report.state or not game.torn:
        return report
    torn = f"expected event {report.events + 1}, found a damaged part of the file. {RESCUE}"
    return report._replace(fault=Fault("record", report.events + 1, torn))
