"""eights audit"""

from __future__ import annotations

import sys
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Annotated, NamedTuple

import typer

import eights
from eights import Bot, Fault, Progress, Refusal
from eights.engine.seats import is_person
from eights.terminal import files, layout, screen
from eights.terminal.arguments import Db, GameId, Json, Misuse, OwnBots, chosen_or_newest, option
from eights.terminal.own_bots import read_bots
from eights.text.words import counted_as

_PROVEN = {
    "record": "no event was changed, added, moved or removed",
    "shuffle": "each order is the one that the seed gives",
    "rules": "every move was legal, and all else follows from the rules",
    "bots": "every bot move is the one that this bot makes",
}
_SUPPLIED = "the deck was supplied; any later order is the seed's"
_HELP = "peeks", "hints", "takebacks", "looks", "stand_ins", "helped"
_FINDINGS = "deck", "outcome", *_HELP, "seed", "unchecked"


def command(
    game_id: GameId = None,
    every: Annotated[bool, option("--all", None, "Audit the store and every game in it.")] = False,
    file: Annotated[
        str | None, option("--file", "FILE", "Audit an export; - is standard input.")
    ] = None,
    expect: Annotated[
        str | None, option("--expect", "FINGERPRINT", "Fail unless the game once had this one.")
    ] = None,
    bots: OwnBots = None,
    as_json: Json = False,
    db: Db = None,
) -> None:
    """Check a game's record, shuffles, rules and bots.

    Examples:
      eights audit 3
      eights audit 3 --expect 5f1d0c9e2b7a4c38
      eights audit --all --json
      eights audit --file game.json
    """
    if (game_id is not None) + every + (file is not None) > 1:
        raise Misuse("Give only one of ID, --all and --file.")
    if every and expect is not None:
        raise Misuse("--expect is for one game, so it cannot go with --all.")
    own = read_bots(bots)
    if every:
        with eights.Store(db) as store:
            raise typer.Exit(0 if _audit_all(store, own, as_json) else 1)
    if file is not None:
        with files.export_in(file, "Cannot audit") as content:
            report = eights.audit_export(content, expect, own)
    else:
        with eights.Store(db) as store:
            report = store.audit(chosen_or_newest(store, game_id), expect, own)
    with suppress(screen.Closed):  # even with no reader, the exit status gives the verdict
        if as_json:
            screen.out_json(_as_json(report))
        else:
            name = f"Game {report.id}" if file is None else files.name_of(file)
            screen.out_lines(as_text(report, name, expect))
    raise typer.Exit(0 if report.ok else 1)


class _Summary(NamedTuple):
    """All that a worker sends back of a report, which is much smaller."""

    id: int | None
    events: int
    fault: Fault | None
    unchecked: bool
    as_json: dict[str, object]


def _summary(as_json: bool, report: eights.Report) -> _Summary:
    printed = _as_json(report) if as_json else {}
    return _Summary(report.id, report.events, report.fault, bool(report.unchecked), printed)


def _audit_all(store: eights.Store, own: list[str | Bot] | None, as_json: bool) -> bool:
    """Print the reports of all games. Returns whether all passed."""
    games, events, unchecked, failures = 0, 0, 0, []

    def counted(advance: Progress) -> Iterator[dict[str, object]]:
        nonlocal games, events, unchecked
        total = store.last_id
        for report in store.summarise_audits(partial(_summary, as_json), own, jobs=None):
            games, events = games + (report.id is not None), events + report.events
            unchecked += report.unchecked
            if report.fault:
                whose = "The store" if report.id is None else f"Game {report.id}"
                failures.append(f"{whose}: {report.fault}")
            advance(games, total)
            yield report.as_json

    with layout.progress("Auditing", wanted=not (as_json and sys.stdout.isatty())) as advance:
        reports = counted(advance)
        if as_json:
            with suppress(screen.Closed):
                screen.out_json_array(reports)
        deque(reports, maxlen=0)  # the exit status covers every game, even if output was closed
    if not (games or failures):
        where = "in" if store.path.exists() else "to audit: there is no store at"
        raise Refusal(f"No games {where} {store.path}, so nothing was checked.")
    verdict = f"{len(failures):,} FAILED" if failures else "all passed"
    audited = f"{counted_as(games, 'game')}, {counted_as(events, 'event')}"
    lines = [*failures, f"Audited {audited}: {verdict}."]
    if unchecked:
        lines.append(f"In {counted_as(unchecked, 'game')}, an own bot's choices were not checked.")
    with suppress(screen.Closed):
        screen.out_lines([] if as_json else lines)
    return not failures


def as_text(report: eights.Report, name: str, expect: str | None) -> Iterator[str]:
    fault, found = report.fault, report.findings
    events = counted_as(report.events, "event")
    yield f"{name}: {events}, fingerprint {report.fingerprint or 'missing'}"
    for check in _PROVEN:
        if fault and check == fault.check:
            yield f"  {check:<8} FAILED{f' at event {fault.seq}' if fault.seq else ''}"
            yield from screen.wrapped(" " * 11 + fault.message, 11)
        elif found or check == "record":
            yield from screen.wrapped(f"  {check:<8} ok  {_proven(check, found)}", 15)
        else:
            sound = fault and fault.check != "record"
            yield f"  {check:<8} {'no fault before that event' if sound else 'not checked'}"
    if found:
        yield from (part for line in _findings(found) for part in screen.wrapped(line))
    if expect and not fault:
        yield f"It has had the fingerprint {expect.strip().lower()}."


def _proven(check: str, found: eights.Findings | None) -> str:
    if found and check == "shuffle" and found.deck == "supplied":
        return _SUPPLIED
    if found and check == "bots" and found.unchecked:
        own = ", ".join(f"Player {seat} ({found.seats[seat]})" for seat in found.unchecked)
        return (
            f"for built-in bots only. The moves of {own} were legal, "
            "but the choices were not checked: --bots supplies an own bot"
        )
    return _PROVEN[check]


def _findings(found: eights.Findings) -> Iterator[str]:
    outcome = f"Outcome: {found.outcome}, {counted_as(found.turns, 'turn')}."
    if any(map(is_person, found.seats)):
        yield f"{outcome} Peeked {counted_as(found.peeks, 'time')}."
        counts = {"hint": found.hints, "takeback": found.takebacks, "look": found.looks}
        listed = ", ".join(counted_as(count, kind) for kind, count in counts.items())
        told = [f"{listed} at the hidden cards"] if any(counts.values()) else []
        told += [counted_as(found.stand_ins, "stand-in")] if found.stand_ins else []
        yield f"Other help: {', '.join(told) or 'none'}."
    else:
        yield outcome
    if found.seed:
        supplied = " (deck supplied)" if found.deck == "supplied" else ""
        yield f"Seed: {found.seed}{supplied}"


def _as_json(report: eights.Report) -> dict[str, object]:
    fault, found = report.fault, report.findings
    return {
        "id": report.id,
        "ok": report.ok,
        "events": report.events,
        "fingerprint": report.fingerprint,
        "fault": fault and {"check": fault.check, "seq": fault.seq, "message": fault.message},
    } | {name: found and getattr(found, name) for name in _FINDINGS}
