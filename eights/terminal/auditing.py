"""The audit command, and its reports."""

import re
import sys
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from eights.analysis import audit as checks
from eights.analysis.audit import Report
from eights.engine.errors import Refusal, quoted
from eights.engine.events import Shuffled
from eights.engine.state import State
from eights.store import open_store
from eights.store.chain import Fault, fingerprint
from eights.terminal import screen
from eights.terminal.arguments import Db, GameId, Json, Misuse, chosen_or_newest, option
from eights.terminal.files import load_export, name_of
from eights.terminal.listing import result
from eights.transcript import counted_as

_PROVEN = {
    "record": "no event was changed, added, moved or removed",
    "shuffle": "each order is the one that the seed gives",
    "rules": "every move was legal, and all else follows from the rules",
    "bots": "every bot move is the one that this bot makes",
}
_SUPPLIED = "the deck was supplied; any later order is the seed's"


def audit(
    game_id: GameId = None,
    every: Annotated[bool, option("--all", None, "Audit every game in the store.")] = False,
    file: Annotated[
        Path | None,
        option("--file", "FILE", "Audit an export; - is standard input.", readable=False),
    ] = None,
    expect: Annotated[
        str | None, option("--expect", "FINGERPRINT", "Fail unless the game once had this one.")
    ] = None,
    as_json: Json = False,
    db: Db = None,
) -> None:
    """Check a game's record, shuffles, rules and bots.

    \b
    Examples:
      eights audit 3
      eights audit 3 --expect 5f1d0c9e2b7a4c38
      eights audit --all --json
      eights audit --file game.json
    """
    if (game_id is not None) + every + (file is not None) > 1:
        raise Misuse("Give only one of ID, --all and --file.")
    if expect is not None:
        expect = expect.strip().lower()
        if every:
            raise Misuse("--expect is for one game, so it cannot go with --all.")
        if not re.fullmatch("[0-9a-f]{16,64}", expect):
            raise Refusal(
                f"{quoted(expect)} is not a fingerprint: give 16 to 64 of its hex digits."
            )
    if every:
        passed = _audit_all(db, as_json)
    else:
        if file:
            report = checks.audit(load_export(file), expect=expect)
        else:
            with open_store(db) as store:
                report = checks.audit_stored(store.get(chosen_or_newest(store, game_id)), expect)
        passed = report.fault is None
        with suppress(screen.Closed):  # the exit status must still tell
            if as_json:
                screen.out_json(_as_json(report))
            else:
                screen.out_lines(
                    _as_text(report, name_of(file) if file else f"Game {report.id}", expect)
                )
    raise typer.Exit(0 if passed else 1)


def _audit_all(db: Path | None, as_json: bool) -> bool:
    """Print the reports of all games. Returns whether all passed."""
    games, events, failures = 0, 0, []

    def counted(reports: Iterator[Report], advance: Callable[[int], None]) -> Iterator[Report]:
        nonlocal games, events
        for report in reports:
            games, events = games + 1, events + len(report.record.seqs)
            if report.fault:
                failures.append(f"Game {report.id}: {describe(report.fault)}")
            advance(1)
            yield report

    bar_fits = not (as_json and sys.stdout.isatty())
    with open_store(db) as store, screen.progress("Auditing", store.last_id(), bar_fits) as advance:
        if db and not store.path.exists():
            raise Refusal(f"There is no store at {store.path}.")  # a lost backup must not pass
        reports = counted(checks.audit_all(store), advance)
        if as_json:
            with suppress(screen.Closed):
                screen.out_json_array(map(_as_json, reports))
        deque(reports, maxlen=0)  # to the end, even if nobody reads on: the exit status covers all
    if not as_json:
        verdict = f"{len(failures):,} FAILED" if failures else "all passed"
        total = f"Audited {counted_as(games, 'game')}, {counted_as(events, 'event')}: {verdict}."
        with suppress(screen.Closed):
            screen.out_lines([*failures, total if games else f"No games in {store.path}."])
    return not failures


def describe(fault: Fault) -> str:
    return f"the {fault.check} check failed{_place(fault)}: {fault.message}"


def _place(fault: Fault) -> str:
    return f" at event {fault.seq}" if fault.seq else ""


def _as_text(report: Report, name: str, expect: str | None) -> Iterator[str]:
    fault, state = report.fault, report.state
    events = counted_as(len(report.record.seqs), "event")
    yield f"{name}: {events}, fingerprint {_fingerprint(report) or 'missing'}"
    for check, proven in _PROVEN.items():
        if fault and check == fault.check:
            yield f"  {check:<8} FAILED{_place(fault)}"
            yield from screen.wrapped(" " * 11 + fault.message, 11)
        elif state or check == "record":
            supplied = check == "shuffle" and state and _was_supplied(state)
            yield f"  {check:<8} ok  {_SUPPLIED if supplied else proven}"
        else:
            sound = fault and fault.check != "record"
            yield f"  {check:<8} {'no fault before that event' if sound else 'not checked'}"
    if state:
        peeks = f" Peeked {counted_as(state.peeks, 'time')}." if state.start.has_human else ""
        yield f"Outcome: {_outcome(state)}, {counted_as(state.table.turn, 'turn')}.{peeks}"
    if expect and not fault:
        yield f"It has had the fingerprint {expect}."


def _as_json(report: Report) -> dict[str, object]:
    fault, state = report.fault, report.state
    return {
        "id": report.id,
        "ok": fault is None,
        "events": len(report.record.seqs),
        "fingerprint": _fingerprint(report),
        "fault": fault and {"check": fault.check, "seq": fault.seq, "message": fault.message},
        "deck": state and ("supplied" if _was_supplied(state) else "shuffled"),
        "outcome": state and _outcome(state),
        "peeks": state and state.peeks,
    }


def _fingerprint(report: Report) -> str | None:
    hashes = report.record.hashes
    return fingerprint(hashes[-1]) if hashes and type(hashes[-1]) is bytes else None


def _was_supplied(state: State) -> bool:
    first = state.events[1]
    return type(first) is Shuffled and first.supplied


def _outcome(state: State) -> str:
    return result(state.table.over, state.table.winner, state.start.has_human)
