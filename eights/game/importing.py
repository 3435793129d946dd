"""Games that come from an export: checking them, and finding their place in a store."""

from collections.abc import Iterator
from functools import partial
from itertools import takewhile
from typing import TYPE_CHECKING, Literal, NamedTuple

from eights.audit.report import Report, audit_record
from eights.engine.errors import Refusal
from eights.engine.events import Event, Forked
from eights.engine.state import State
from eights.game import seating
from eights.game.game import Game, assemble
from eights.game.seating import Bots
from eights.store import log
from eights.store.chain import Chain, verify
from eights.store.errors import NEWER, Fault
from eights.store.export import read_export
from eights.store.projection import project
from eights.store.reading import read

if TYPE_CHECKING:
    from eights.store.file import File


class Arrival(NamedTuple):
    id: int
    how: Literal["new", "continued", "already there"]
    parts_from: int | None = None  # the stored game with which a new one shares its beginning


def audit_export(
    export: str | bytes, expect: str | None = None, bots: Bots | None = None
) -> Report:
    """Check an export, with no store."""
    return audit_record(read_export(export), None, expect, partial(seating.supply, bots))


def from_export(export: str | bytes, bots: Bots | None = None) -> Game:
    """The game in an export that passes the audit, in memory."""
    state, chain = _audited(export)
    return assemble(state, chain, seating.supply(bots, state.start.seats))


def _audited(export: str | bytes) -> tuple[State, Chain]:
    record = read_export(export)
    report = audit_record(record)
    if report.state is None:
        newer = report.fault and report.fault.message == NEWER
        raise Refusal(f"{NEWER.capitalize()}." if newer else f"In its audit, {report.fault}")
    return report.state, record.chain


def import_game(file: "File", export: str | bytes, mine: bool) -> Arrival:
    state, chain = _audited(export)
    row, length = project(state, chain), len(chain.hashes)
    with file.transaction(write=True):
        # The relative that shares most comes first, and among those the oldest.
        relatives = sorted(_relatives(file, chain), key=lambda each: -each[1])
        arrival = None
        for game_id, shared, events in relatives:
            if shared == length and not _forks(events[shared:]):
                arrival = Arrival(game_id, "already there")
            elif shared == len(events) and not _forks(state.events[shared:]):
                log.append(file, game_id, chain, shared, row)
                arrival = Arrival(game_id, "continued")
            if arrival:
                if mine:
                    log.mark_as_own(file, game_id)
                return arrival
        [game_id] = log.add(file, [log.New(chain, row, imported=not mine)])
    return Arrival(game_id, "new", relatives[0][0] if relatives else None)


def _relatives(file: "File", chain: Chain) -> Iterator[tuple[int, int, list[Event]]]:
    """The sound games that begin as this one does: ID, how many events are shared, and theirs."""
    from eights.store.index import same_deal

    for game_id in same_deal(file, chain.times[0], chain.hashes[0]):
        record = read(file, game_id).record
        try:
            events = verify(record)
        except Fault:
            continue
        same = takewhile(bool, map(bytes.__eq__, chain.hashes, record.chain.hashes))
        yield game_id, sum(same), events


def _forks(events: list[Event]) -> bool:
    return Forked in map(type, events)
