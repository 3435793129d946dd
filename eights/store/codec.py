"""An event's canonical text: its JSON with sorted keys and no spaces."""

from functools import lru_cache, reduce
from operator import or_
from typing import cast, get_args

import msgspec
from msgspec.structs import asdict

from eights.engine.events import Event, Fact, Seed, Started
from eights.engine.formats import FORMAT
from eights.engine.options import Options


class _Start(Fact, frozen=True, tag="started"):
    """A `Started` whose options are still text."""

    format: int
    seed: Seed
    seats: tuple[str, ...]
    options: msgspec.Raw


_KINDS = [_Start if kind is Started else kind for kind in get_args(Event)]
_TYPES = {kind.__struct_config__.tag for kind in _KINDS}
_encoder = msgspec.json.Encoder(order="sorted")
_decoder = msgspec.json.Decoder(reduce(or_, _KINDS))


def encode(event: object) -> bytes:
    """The text of an event, or of the plain values that stand for one."""
    return _encoder.encode(event.to_dict() if type(event) is Started else event)


@lru_cache(maxsize=4096)  # plays and draws recur in every game: this doubles the speed of reading
def decode(text: bytes) -> Event | None:
    """The event whose canonical text this is, if there is one."""
    try:
        event = _decoder.decode(text)
        if _encoder.encode(event) != text:
            return None
        if type(event) is _Start:
            return Started(event.format, event.seed, event.seats, _options(bytes(event.options)))
    except (ValueError, TypeError, RecursionError):
        return None
    return cast(Event, event)


@lru_cache  # games with the same rules share one object, which is checked once
def _options(text: bytes) -> Options:
    """An older game lacks the later options. Each one that it has must be in its plain form."""
    options, values = msgspec.json.decode(text, type=Options), msgspec.json.decode(text)
    if encode(values) != text or not values.items() <= asdict(options).items():
        raise ValueError("not canonical")
    return options


class _AnyEvent(msgspec.Struct):
    """As much as this release can know of any later one's events."""

    type: str = "started"
    format: int = 0


def is_newer(first: bytes) -> bool:
    """Whether a game's first event names a format that this release does not know."""
    start = _any_event(first)
    return start.type == "started" and start.format > FORMAT


def is_of_unknown_type(text: bytes) -> bool:
    return _any_event(text).type not in _TYPES


def _any_event(text: bytes) -> _AnyEvent:
    try:
        return msgspec.json.decode(text, type=_AnyEvent)
    except (ValueError, TypeError, RecursionError):
        return _AnyEvent()
