"""Following the log: the events of all games, in the order of their commits."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from msgspec import Struct

from eights.engine.errors import Refusal
from eights.engine.events import Event, Forked
from eights.game.stream import damaged
from eights.store.chain import ORIGIN, Record, as_datetime, verify
from eights.store.database import Database
from eights.store.errors import RESCUE, Fault
from eights.store.file import File
from eights.store.positions import Commit, commits_after, game_without_positions, last_position
from eights.store.reading import hash_of, read


class Logged(Struct, frozen=True, gc=False):
    """An event in its place in the store, hidden cards included."""

    position: int
    game: int
    seq: int
    at: datetime
    event: Event
    copied: bool  # into a fork, from its parent


class _Tail(NamedTuple):
    """A game's events after the first `before`. It runs to the end, which the witness knows."""

    before: int
    previous_hash: bytes
    record: Record


class Follower:
    """Reads a page at a time, and never yields within a transaction."""

    def __init__(self, file: File) -> None:
        self._file = file
        self._sound_gaps: set[range] = set()  # positions that a backup or a restore left unused

    def commits(self, position: int) -> Iterator[Commit]:
        while page := self._file.read(self._commits_after, position):
            yield from page
            position = page[-1].position

    def events(self, position: int) -> Iterator[Logged]:
        while True:
            page, tails = self._file.read(self._with_events, position)
            if not page:
                return
            verified: dict[int, list[Event]] = {}
            for commit in page:
                tail = tails[commit.game]
                if commit.game not in verified:
                    verified[commit.game] = _verified(commit.game, tail)
                yield from _logged(commit, tail, verified[commit.game])
            position = page[-1].position

    def _commits_after(self, db: Database, position: int) -> list[Commit]:
        """A page, which ends before any positions whose commit was removed."""
        page = commits_after(db, position)
        # The first position of each commit, or else the next that will be given out.
        firsts = [each.position - len(each.seqs) + 1 for each in page] or [last_position(db) + 1]
        if firsts[0] <= position and not page:
            raise Refusal(
                f"The store {db.path} never gave out the position {position}: its last is "
                f"{firsts[0] - 1}. If the store was lost, `eights restore FILE` brings it back."
            )
        ends = [position, *(each.position for each in page)]
        gaps = [range(end + 1, first) for end, first in zip(ends, firsts, strict=False)]
        unchecked = [gap for gap in gaps if gap and gap not in self._sound_gaps]
        if unchecked and (game_id := game_without_positions(db)) is not None:
            if before := page[: gaps.index(unchecked[0])]:
                return before
            raise Refusal(
                f"Game {game_id} is damaged: some of its events have no position. {RESCUE}."
            )
        self._sound_gaps.update(unchecked)
        return page

    def _with_events(self, db: Database, position: int) -> tuple[list[Commit], dict[int, _Tail]]:
        page, tails = self._commits_after(db, position), {}
        for commit in page:
            if commit.game not in tails:
                before = commit.first_seq - 1
                previous = hash_of(db, commit.game, before) if before else ORIGIN
                tails[commit.game] = _Tail(before, previous, read(db, commit.game, before).record)
        return page, tails


def _verified(game_id: int, tail: _Tail) -> list[Event]:
    try:
        return verify(tail.record, tail.before, tail.previous_hash)
    except Fault as fault:
        raise damaged(game_id, fault) from None


def _logged(commit: Commit, tail: _Tail, events: list[Event]) -> list[Logged]:
    start, stop = commit.first_seq - tail.before - 1, commit.last_seq - tail.before
    if not 0 <= start < stop <= len(events):
        raise damaged(commit.game, None)
    # A fork's copied events are in the same commit as its `Forked`.
    events, times = events[start:stop], tail.record.chain.times[start:stop]
    forks = [seq for seq, event in enumerate(events, commit.first_seq) if type(event) is Forked]
    game, offset, fork_seq = commit.game, commit.position - commit.last_seq, max(forks, default=0)
    return [
        Logged(offset + seq, game, seq, at, event, seq < fork_seq)
        for seq, at, event in zip(commit.seqs, map(as_datetime, times), events, strict=True)
    ]
