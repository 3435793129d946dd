"""Auditing games, and opening only those that pass."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import astuple

from eights.analysis.rerun import rerun
from eights.engine.errors import Refusal, quoted
from eights.engine.state import State
from eights.store.chain import Fault, Record, verify
from eights.store.summary import Stored, Summary, summarize

if TYPE_CHECKING:
    from eights.store.games import Store

_LONGEST_GAP = 1000  # of removed games, to be reported one by one


class Report(NamedTuple):
    id: int | None  # None for a file
    record: Record
    state: State | None  # None unless all the events are sound
    fault: Fault | None


def audit(record: Record, *, game_id: int | None = None, expect: str | None = None) -> Report:
    """All four checks. `expect` is the start of a hash that the game must have had."""
    try:
        state = rerun(verify(record))
    except Fault as fault:
        return Report(game_id, record, None, fault)
    if expect and not any(digest.hex().startswith(expect) for digest in record.hashes):
        never = Fault("record", None, f"expected the fingerprint {expect}, but it never had it")
        return Report(game_id, record, state, never)
    return Report(game_id, record, state, None)


def audit_stored(stored: Stored, expect: str | None = None) -> Report:
    """The four checks, and that the game's index row agrees with its events."""
    report = audit(stored.record, game_id=stored.id, expect=expect)
    if report.fault or not (report.state and stored.row):
        return report
    due = astuple(summarize(report.state, stored.record))
    if due == stored.row:
        return report
    columns = zip(Summary.__struct_fields__, due, stored.row, strict=False)
    wrong = [f"{name} {a} in the index, found {quoted(str(b))}" for name, a, b in columns if a != b]
    message = f"expected {wrong[0] if wrong else 'other columns in the index'}"
    return report._replace(fault=Fault("record", len(stored.record.seqs), message))


def audit_all(store: "Store") -> Iterator[Report]:
    """A report for every game that is in the store, or ever was."""
    last, seen = store.last_id(), 0
    for stored in store.scan():
        if stored.id > seen + 1:
            yield from _removed(range(seen + 1, min(stored.id, last + 1)))
        yield audit_stored(stored)
        seen = max(seen, stored.id)
    yield from _removed(range(seen + 1, last + 1))


def _removed(ids: range) -> Iterator[Report]:
    if len(ids) <= _LONGEST_GAP:
        yield from (audit_stored(Stored(game_id)) for game_id in ids)
    else:
        fault = Fault("record", 1, f"expected games {ids[0]} to {ids[-1]}, found none of them")
        yield Report(ids[0], Stored(ids[0]).record, None, fault)


def open_game(store: "Store", game_id: int) -> tuple[State, Record]:
    """A game that passes the four checks. A wrong index row alone does not lock it away."""
    _, record, state, _ = audit(store.get(game_id).record)
    if state is None:
        raise Refusal(f"Game {game_id} is damaged. `eights audit {game_id}` shows where.")
    return state, record
