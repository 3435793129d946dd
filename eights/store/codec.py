"""An event's canonical text: its JSON with sorted keys and no spaces."""

from functools import lru_cache

import msgspec
from msgspec.structs import asdict

from eights.engine.events import FORMAT, Event, Started

_encoder = msgspec.json.Encoder(order="sorted")
_decoder = msgspec.json.Decoder(Event)


def encode(event: object) -> bytes:
    """The text of an event, or of the plain values that stand for one."""
    return _encoder.encode(event.to_dict() if type(event) is Started else event)


@lru_cache(maxsize=4096)  # plays and draws recur in every game: this doubles the speed of reading
def decode(text: bytes) -> Event | None:
    """The event whose canonical text this is, if there is one."""
    try:
        event: Event = _decoder.decode(text)
        values = msgspec.json.decode(text)
    except (ValueError, TypeError, RecursionError):
        return None
    if type(event) is Started and not values["options"].items() <= asdict(event.options).items():
        return None  # Options has tidied a value, such as " Q"
    # Not `encode(event)`: an old text lacks the options that came later.
    return event if encode(values) == text else None


class _AnyStart(msgspec.Struct, tag="started"):
    format: int


def is_newer(first: bytes) -> bool:
    """Whether a game's first event names a format that this release does not know."""
    try:
        return msgspec.json.decode(first, type=_AnyStart).format > FORMAT
    except (ValueError, TypeError, RecursionError):
        return False
