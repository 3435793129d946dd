"""Following the log: the events of all games, in the order of their commits."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from msgspec import Struct

from eights.engine.events import Event, Forked
from eights.game.contents import damaged
from eights.store.chain import ORIGIN, Record, as_datetime, verify
from eights.store.errors import Fault
from eights.store.file import Database, File
from eights.store.reading import Commit, commits_after, hash_of, read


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


def commits(file: File, position: int) -> Iterator[Commit]:
    while page := file.read(commits_after, position):
        yield from page
        position = page[-1].position


def logged_events(file: File, position: int) -> Iterator[Logged]:
    """It reads a page at a time, and never yields within a transaction."""
    while True:
        page, tails = file.read(_page, position)
        if not page:
            return
        verified: dict[int, list[Event]] = {}
        for commit in page:
            tail = tails[commit.game]
            if commit.game not in verified:
                verified[commit.game] = _verified(commit.game, tail)
            yield from _logged(commit, tail, verified[commit.game])
        position = page[-1].position


def _page(db: Database, position: int) -> tuple[list[Commit], dict[int, _Tail]]:
    page, tails = commits_after(db, position), {}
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
    # A fork is committed together with the events that it copied, so it is among these if at all.
    events, times = events[start:stop], tail.record.chain.times[start:stop]
    forks = [seq for seq, event in enumerate(events, commit.first_seq) if type(event) is Forked]
    game, offset, fork_seq = commit.game, commit.position - commit.last_seq, max(forks, default=0)
    return [
        Logged(offset + seq, game, seq, at, event, seq < fork_seq)
        for seq, at, event in zip(commit.seqs, map(as_datetime, times), events, strict=True)
    ]
