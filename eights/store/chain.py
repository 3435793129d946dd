"""Events as stored: canonical JSON, a time, and a hash that covers the hash before."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from hashlib import sha256
from typing import Literal, NamedTuple

import msgspec

from eights.engine.events import Event

ORIGIN = bytes(32)  # stands for the hash before the first event
FINGERPRINT_DIGITS = 32
EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
MILLISECOND = timedelta(milliseconds=1)
END_OF_TIME = (datetime(9999, 1, 1, tzinfo=UTC) - EPOCH) // MILLISECOND

Check = Literal["record", "shuffle", "rules", "bots"]


class Fault(Exception):
    """The first thing that is wrong with a game."""

    def __init__(self, check: Check, seq: int | None, message: str) -> None:
        super().__init__(message)
        self.check, self.seq, self.message = check, seq, message


class Record(NamedTuple):
    """A run of events in columns, and what is claimed of its end. Unchecked until `verify`."""

    seqs: Sequence[int]
    times: Sequence[int]  # milliseconds since EPOCH
    texts: Sequence[bytes]
    hashes: Sequence[bytes]
    # A chain cannot show that its end was cut off, so these two are kept apart from it.
    last_seq: int | None
    last_hash: bytes | None


EMPTY = Record((), (), (), (), 0, ORIGIN)

_encoder = msgspec.json.Encoder(order="sorted")
_decoder = msgspec.json.Decoder(Event)


# Plays and draws recur in every game, so both directions are mostly a lookup.
@lru_cache(maxsize=4096)
def encode(event: Event) -> bytes:
    return _encoder.encode(event)


@lru_cache(maxsize=4096)
def decode(text: bytes) -> Event | None:
    """The event whose canonical text this is, if there is one."""
    event, canonical = parse(text)
    return event if text == canonical else None


def parse(text: bytes) -> tuple[Event | None, bytes]:
    """The event in this JSON, if there is one, and the same JSON in canonical form."""
    try:
        # From the text, not the event, so that a field added to a class changes no old hash.
        return _decoder.decode(text), _encoder.encode(msgspec.json.decode(text))
    except (ValueError, TypeError, RecursionError):
        return None, b""


def link(previous: bytes, at: int, text: bytes) -> bytes:
    return sha256(b"%b%d%b" % (previous, at, text)).digest()


def fingerprint(digest: bytes) -> str:
    return digest.hex()[:FINGERPRINT_DIGITS]


def moment(at: int) -> datetime:
    return EPOCH + at * MILLISECOND


def seal(events: Sequence[Event], after: Record = EMPTY) -> Record:
    """Stamp and chain those of a game's events that come after the ones already sealed."""
    done, digest = after.last_seq, after.last_hash
    assert done is not None and digest is not None  # noqa: PT018
    now = (datetime.now(UTC) - EPOCH) // MILLISECOND
    texts = list(map(encode, events[done:]))
    hashes = [digest := link(digest, now, text) for text in texts]
    seqs = range(done + 1, len(events) + 1)
    return Record(seqs, [now] * len(texts), texts, hashes, len(events), digest)


def splice(record: Record, events: Sequence[Event], shared: int) -> Record:
    """A whole record of `events`, whose first `shared` keep their times and hashes."""
    new = seal(events, record._replace(last_seq=shared, last_hash=record.hashes[shared - 1]))
    return new._replace(
        seqs=range(1, len(events) + 1),
        times=[*record.times[:shared], *new.times],
        texts=[*record.texts[:shared], *new.texts],
        hashes=[*record.hashes[:shared], *new.hashes],
    )


def verify(record: Record) -> list[Event]:
    """The events of a whole game's record. Raises the first fault in it."""
    events: list[Event] = []
    previous, good_time, place = ORIGIN, 0, 0
    for seq, at, text, digest in zip(*record[:4], strict=True):
        place += 1
        if seq != place:
            found = f"event {seq}" if type(seq) is int else "a row without a number"
            raise _fault(place, f"expected event {place}, found {found}")
        if at != good_time:
            if type(at) is not int or not 0 <= at < END_OF_TIME:
                raise _fault(place, "expected a time, found something else")
            good_time = at
        event = decode(text)
        if event is None:
            raise _fault(place, "expected an event of this format, found something else")
        previous = link(previous, at, text)
        if digest != previous:
            raise _fault(place, f"expected the hash {_hex(previous)}, found {_hex(digest)}")
        events.append(event)
    _check_end(record, place, previous)
    return events


def _check_end(record: Record, count: int, last_hash: bytes) -> None:
    claimed = record.last_seq
    if count == 0:
        raise _fault(1, "expected the game's events, found none")
    if type(claimed) is not int or claimed < 1:
        raise _fault(count, "expected a count of the game's events beside them, found none")
    if claimed != count:
        raise _fault(min(claimed, count) + 1, f"expected {claimed} events, found {count}")
    if record.last_hash != last_hash:
        expected, found = _hex(record.last_hash), _hex(last_hash)
        raise _fault(count, f"expected the last hash to be {expected}, found {found}")


def _fault(seq: int, message: str) -> Fault:
    return Fault("record", seq, message)


def _hex(digest: object) -> str:
    return digest.hex() if type(digest) is bytes and len(digest) == len(ORIGIN) else "no hash"
