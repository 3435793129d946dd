"""Games that come from an export: checking them, and finding their place in a store."""

from collections.abc import Iterator
from functools import partial
from itertools import takewhile
from typing import Literal, NamedTuple

from eights.audit.report import Report, audit_record
from eights.engine.errors import Refusal
from eights.engine.events import Event, Forked
from eights.game import seating
from eights.game.game import Game
from eights.game.seating import Bots
from eights.game.stream import Stream
from eights.store import log
from eights.store.chain import Chain, verify
from eights.store.database import Database
from eights.store.errors import NEWER, Fault, Newer
from eights.store.export import read_export
from eights.store.file import File
from eights.store.index import to_save
from eights.store.queries import same_deal
from eights.store.reading import read


class Arrival(NamedTuple):
    id: int
    how: Literal["new", "continued", "already there"]
    parts_from: int | None = None  # the stored game with which a new one shares its beginning


def audit_export(
    export: str | bytes, expect: str | None = None, bots: Bots | None = None
) -> Report:
    """Check an export, with no store."""
    return audit_record(read_export(export), None, expect, partial(seating.own_bots, bots))


def from_export(export: str | bytes, bots: Bots | None = None) -> Game:
    """The game in an export that passes the audit, in memory."""
    stream = _audited(export)
    return Game.holding(stream, seating.seat_again(stream.state.start.seats, bots))


def _audited(export: str | bytes) -> Stream:
    record = read_export(export)
    report = audit_record(record)
    if report.state is None:
        newer = isinstance(report.fault, Newer)
        raise Refusal(f"{NEWER.capitalize()}." if newer else f"In its audit, {report.fault}")
    return Stream(report.state, record.chain)


def import_game(file: File, export: str | bytes, mine: bool) -> Arrival:
    return file.write(_store, _audited(export), mine)


def _store(db: Database, stream: Stream, mine: bool) -> Arrival:
    state, chain = stream
    game = to_save(state, chain, imported=not mine)
    # The relative that shares most comes first, and among those the oldest.
    relatives = sorted(_relatives(db, chain), key=lambda each: -each[1])
    for game_id, shared, events in relatives:
        is_there = shared == state.seq and not _forks(events[shared:])
        goes_on = shared == len(events) and not _forks(state.events[shared:])
        if is_there or goes_on:
            if not is_there:
                log.extend(db, game_id, game, shared)
            if mine:
                log.mark_as_own(db, game_id)
            return Arrival(game_id, "already there" if is_there else "continued")
    [game_id] = log.insert(db, [game])
    return Arrival(game_id, "new", relatives[0][0] if relatives else None)


def _relatives(db: Database, chain: Chain) -> Iterator[tuple[int, int, list[Event]]]:
    """The sound games that begin as this one does: ID, how many events are shared, and theirs."""
    for game_id in same_deal(db, chain.times[0], chain.hashes[0]):
        record = read(db, game_id).record
        try:
            events = verify(record)
        except Fault:
            continue
        same = takewhile(bool, map(bytes.__eq__, chain.hashes, record.chain.hashes))
        yield game_id, sum(same), events


def _forks(events: list[Event]) -> bool:
    return Forked in map(type, events)
