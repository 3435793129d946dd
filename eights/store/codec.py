"""An event's canonical text: its JSON with sorted keys and no spaces."""

from functools import lru_cache
from typing import get_args

import msgspec
from msgspec.structs import asdict, replace

from eights.engine.events import Event, Started
from eights.engine.formats import FORMAT
from eights.engine.options import Options

_encoder = msgspec.json.Encoder(order="sorted")
_decoder = msgspec.json.Decoder(Event)
_TYPES = {kind.__struct_config__.tag for kind in get_args(Event)}


def encode(event: object) -> bytes:
    """The text of an event, or of the plain values that stand for one."""
    return _encoder.encode(event.to_dict() if type(event) is Started else event)


@lru_cache(maxsize=4096)  # plays and draws recur in every game: this doubles the speed of reading
def decode(text: bytes) -> Event | None:
    """The event whose canonical text this is, if there is one."""
    try:
        event: Event = _decoder.decode(text)
    except (ValueError, TypeError, RecursionError):
        return None
    if type(event) is not Started:
        return event if encode(event) == text else None
    # An older game lacks the later options. Each one that it has must be in its plain form.
    values = msgspec.json.decode(text)
    if encode(values) != text or not values["options"].items() <= asdict(event.options).items():
        return None
    return replace(event, options=_shared(event.options))


@lru_cache
def _shared(options: Options) -> Options:
    """One object for all games with these rules, so that it works out its cards once."""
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
