"""Events as they are kept: each with a time, and a hash that covers the hash before."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from hashlib import sha256
from typing import Any, NamedTuple

from eights.engine.events import Event
from eights.store.codec import decode, encode, is_newer, is_of_unknown_type
from eights.store.errors import NEWER, Fault, Newer

ORIGIN = bytes(32)  # stands for the hash before the first event
FINGERPRINT_DIGITS = 32
EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
MILLISECOND = timedelta(milliseconds=1)
END_OF_TIME = (datetime(9999, 1, 1, tzinfo=UTC) - EPOCH) // MILLISECOND


class Chain(NamedTuple):
    """A game's events, in columns. The lists are never changed, so games can share them."""

    times: list[int]  # milliseconds since EPOCH
    texts: list[bytes]
    hashes: list[bytes]

    def first(self, count: int) -> "Chain":
        return Chain(self.times[:count], self.texts[:count], self.hashes[:count])

    def followed_by(self, rest: "Chain") -> "Chain":
        return Chain(self.times + rest.times, self.texts + rest.texts, self.hashes + rest.hashes)

    def sealed(self, events: Sequence[Event]) -> "Chain":
        """This chain, and then those of a game's events that it lacks, stamped and linked."""
        digest = self.hashes[-1] if self.hashes else ORIGIN
        now = (datetime.now(UTC) - EPOCH) // MILLISECOND
        stamp = b"%d" % now
        texts = list(map(encode, events[len(self.hashes) :]))
        hashes = [digest := link(digest, stamp, text) for text in texts]
        return self.followed_by(Chain([now] * len(texts), texts, hashes))


def seal(events: Sequence[Event]) -> Chain:
    return Chain([], [], []).sealed(events)


class Record(NamedTuple):
    """A chain as it was found, and what its witness says. Unchecked until `verify`."""

    seqs: Sequence[int]
    chain: Chain
    # A chain cannot show that its end was cut off, so these two are kept apart from it.
    last_seq: int | None
    last_hash: bytes | None


class Stored(NamedTuple):
    """A game as it lies in a store."""

    id: int
    record: Record
    imported: int = 0  # these two are 0 or 1, unless they were tampered with
    apart: int = 0  # its people sit at screens of their own
    row: tuple[Any, ...] | None = None  # of the index, if it was asked for
    torn: bool = False  # SQLite failed to read a part of it


def witnessed(chain: Chain) -> Record:
    """A chain whose end is taken on trust."""
    count = len(chain.hashes)
    return Record(range(1, count + 1), chain, count, chain.hashes[-1] if count else None)


def link(previous: bytes, stamp: bytes, text: bytes) -> bytes:
    """An event's hash. The stamp is its time, in decimal digits."""
    return sha256(previous + stamp + text).digest()


def fingerprint(digest: bytes) -> str:
    return digest.hex()[:FINGERPRINT_DIGITS]


@lru_cache  # the events of one commit share their time
def as_datetime(at: int) -> datetime:
    return EPOCH + at * MILLISECOND


@lru_cache
def iso_time(at: datetime) -> str:
    """As exports and `events` write a time."""
    return at.isoformat(timespec="milliseconds").replace("+00:00", "Z")


def verify(record: Record, before: int = 0, previous: bytes = ORIGIN) -> list[Event]:
    """A record's events, which follow `before` others and their hash. Raises the first fault."""
    if not before and record.seqs and is_newer(record.chain.texts[0]):
        raise Newer("record", 1, NEWER)
    events: list[Event] = []
    place, last_time, stamp = before, 0, b"0"
    for seq, at, text, digest in zip(record.seqs, *record.chain, strict=True):
        place += 1
        if seq != place:
            found = f"event {seq}" if type(seq) is int else "a row without a number"
            raise Fault("record", place, f"expected event {place}, found {found}")
        if at != last_time:  # the events of one commit share theirs
            if type(at) is not int or not 0 <= at < END_OF_TIME:
                raise Fault("record", place, "expected a time, found something else")
            last_time, stamp = at, b"%d" % at
        event, previous = decode(text), link(previous, stamp, text)
        if event is None:
            if digest == previous and is_of_unknown_type(text):
                raise Newer("record", place, NEWER)
            raise Fault("record", place, "expected an event of this format, found something else")
        if digest != previous:
            expected, found = _hex(previous), _hex(digest)
            raise Fault("record", place, f"expected the hash {expected}, found {found}")
        events.append(event)
    _check_end(record, place, previous)
    return events


def _check_end(record: Record, count: int, last_hash: bytes) -> None:
    claimed = record.last_seq
    if count == 0:
        raise Fault("record", 1, "expected the game's events, found none")
    if type(claimed) is not int or claimed < 1:
        raise Fault("record", count, "expected a count of the events in the witness, found none")
    if claimed != count:
        raise Fault("record", min(claimed, count) + 1, f"expected {claimed} events, found {count}")
    if record.last_hash != last_hash:
        expected, found = _hex(record.last_hash), _hex(last_hash)
        raise Fault("record", count, f"expected the last hash to be {expected}, found {found}")


def _hex(digest: object) -> str:
    return digest.hex() if type(digest) is bytes and len(digest) == len(ORIGIN) else "no hash"
