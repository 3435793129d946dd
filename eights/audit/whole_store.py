"""Auditing every game that is in a store, or ever was."""

from collections.abc import Iterator

from eights.audit.report import OwnBots, Report, audit_stored
from eights.store import upkeep
from eights.store.errors import Fault
from eights.store.file import File
from eights.store.projection import REINDEX
from eights.store.reading import Stored, last_id, stored_as, with_gaps

_LONGEST_GAP = 1000  # of removed games, to be reported one by one


def audit_file(file: File, own: OwnBots | None = None) -> Iterator[Report]:
    """A report for each game, and first one without an ID if SQLite finds fault with the file."""
    if complaint := upkeep.complaint(file):
        yield Report(None, 0, None, Fault("record", None, complaint))
    rows = upkeep.has_projection(file)
    for stored in with_gaps(file, rows=rows):
        if not isinstance(stored, range):
            yield _stray(file, stored) or audit_stored(stored, own=own, row=rows)
        elif len(stored) <= _LONGEST_GAP:
            yield from (audit_stored(stored_as(game_id, [])) for game_id in stored)
        else:
            gone = f"expected games {stored[0]} to {stored[-1]}, found none of them"
            yield Report(stored[0], 0, None, Fault("record", 1, gone))


def _stray(file: File, stored: Stored) -> Report | None:
    """A row of the projection for a game that the store never held."""
    if stored.row is None or stored.record.seqs or 0 < stored.id <= last_id(file):
        return None
    wrong = f"expected no such game in the index, found a row. {REINDEX}"
    return Report(stored.id, 0, None, Fault("record", None, wrong))
