"""Auditing one game, and what the audit says of it."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from msgspec.structs import astuple

from eights.audit.rerun import rerun
from eights.engine.arguments import check_type
from eights.engine.errors import Refusal, quoted
from eights.engine.events import Hinted, Looked, Peeked, Shuffled, Started, StoodIn, TookBack
from eights.engine.seats import is_own_bot
from eights.engine.state import State, last_to_resign, times_helped
from eights.engine.view import Bot
from eights.store.chain import Record, Stored, fingerprint, verify
from eights.store.errors import RESCUE, Fault
from eights.store.index import REINDEX, Row, index_row
from eights.text.words import result

OwnBots = Callable[[tuple[str, ...]], Mapping[int, Bot]]  # a game's seats -> the bots supplied


class Findings(NamedTuple):
    """What is known of a game whose events are sound."""

    deck: str  # "shuffled" or "supplied"
    outcome: str
    turns: int
    seed: str | None  # once the game is over
    seats: tuple[str, ...]
    unchecked: list[int]
    peeks: int
    hints: int
    takebacks: int
    looks: int
    stand_ins: int = 0

    @property
    def helped(self) -> bool:
        return any((self.peeks, self.hints, self.takebacks, self.looks, self.stand_ins))


class Report(NamedTuple):
    id: int | None  # None for a game outside a store, and for a fault of a store as a whole
    events: int
    fingerprint: str | None
    fault: Fault | None
    state: State | None = None  # None unless all the events are sound
    checked: tuple[int, ...] = ()  # the seats of own bots that were supplied

    def __repr__(self) -> str:
        """Without the state, which holds hidden cards."""
        return f"<Report{f' of game {self.id}' if self.id else ''}: {self.fault or 'ok'}>"

    @property
    def ok(self) -> bool:
        return self.fault is None

    @property
    def unchecked(self) -> list[int]:
        """The seats of own bots whose moves were legal, but whose choices were not checked."""
        seats = self.state.start.seats if self.state else ()
        return [n for n, seat in enumerate(seats) if is_own_bot(seat) and n not in self.checked]

    @property
    def findings(self) -> Findings | None:
        if (state := self.state) is None:
            return None
        table, first = state.table, state.events[1]
        return Findings(
            deck="supplied" if type(first) is Shuffled and first.supplied else "shuffled",
            outcome=result(table.seats, table.over, table.winner, last_to_resign(state)),
            turns=table.turn,
            seed=state.start.seed if table.over else None,
            seats=table.seats,
            unchecked=self.unchecked,
            peeks=times_helped(state, Peeked),
            hints=times_helped(state, Hinted),
            takebacks=times_helped(state, TookBack),
            looks=times_helped(state, Looked),
            stand_ins=times_helped(state, StoodIn),
        )


def audit_record(
    record: Record,
    game_id: int | None = None,
    expect: str | None = None,
    own: OwnBots | None = None,
) -> Report:
    """Check the record, shuffles, rules and bots. `expect` is a fingerprint that it has had."""
    expect = None if expect is None else _checked_fingerprint(expect)
    hashes = record.chain.hashes
    newest = fingerprint(hashes[-1]) if hashes and type(hashes[-1]) is bytes else None
    try:
        events = verify(record)
        supplied = own(events[0].seats) if own and type(events[0]) is Started else {}
        state = rerun(events, supplied)
    except Fault as fault:
        return Report(game_id, len(hashes), newest, fault.with_traceback(None))
    never = None
    if expect and not any(digest.hex().startswith(expect) for digest in hashes):
        never = Fault("record", None, f"expected the fingerprint {expect}, but it never had it")
    return Report(game_id, len(hashes), newest, never, state, tuple(supplied))


def audit_stored(
    stored: Stored, expect: str | None = None, own: OwnBots | None = None, *, row: bool = True
) -> Report:
    """The four checks. With `row`, also that the witness and the index say what they should."""
    report = audit_record(stored.record, stored.id, expect, own)
    if stored.torn and not report.state:
        torn = f"expected event {report.events + 1}, found a damaged part of the file. {RESCUE}"
        return report._replace(fault=Fault("record", report.events + 1, torn))
    if report.fault or not (report.state and row):
        return report
    for name, flag in ("imported", stored.imported), ("apart", stored.apart):
        if flag not in (0, 1):
            wrong = f"expected {name} 0 or 1 in the witness, found {quoted(flag)}. {RESCUE}"
            return report._replace(fault=Fault("record", report.events, wrong))
    expected = (stored.id, *astuple(index_row(report.state, stored.record.chain)), stored.imported)
    if expected == stored.row:
        return report
    wrong = "expected the game's row in the index, found none"
    names = "id", *Row.__struct_fields__, "imported"
    for name, wanted, found in zip(names, expected, stored.row or (), strict=False):
        if wanted != found:
            wanted, found = (v.hex()[:16] if type(v) is bytes else v for v in (wanted, found))
            wrong = f"expected {name} {wanted} in the index, found {quoted(str(found))}"
            break
    return report._replace(fault=Fault("record", report.events, f"{wrong}. {REINDEX}"))


def _checked_fingerprint(text: str) -> str:
    check_type("expect", text, str, "a fingerprint")
    digits = text.strip().lower()
    if not re.fullmatch("[0-9a-f]{16,64}", digits):
        raise Refusal(f"{quoted(text)} is not a fingerprint: give 16 to 64 of its hex digits.")
    return digits
