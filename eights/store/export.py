"""A game as one JSON document, to leave the store and come back."""

from collections.abc import Iterator
from datetime import datetime
from functools import lru_cache
from typing import Annotated, Literal

import msgspec

from eights.engine.errors import Refusal, quoted
from eights.engine.events import FORMAT
from eights.store.chain import EPOCH, MILLISECOND, Record, moment, parse

LARGEST_EXPORT = 64 << 20


class _Label(msgspec.Struct):
    """What every version of the document will begin with."""

    format: Literal["eights"]
    version: int


class _Line(msgspec.Struct, forbid_unknown_fields=True, gc=False):
    seq: int
    at: Annotated[datetime, msgspec.Meta(tz=True)]
    event: msgspec.Raw  # read apart, so that a bad one is a fault with a place
    hash: str


class _Document(_Label, forbid_unknown_fields=True):
    count: int
    last_hash: str
    events: list[_Line]


def write_export(record: Record) -> Iterator[str]:
    """The document for a checked game, in pieces: one event to a line."""
    yield (
        f'{{"format":"eights","version":{FORMAT},"count":{record.last_seq},\n'
        f'"last_hash":"{record.hashes[-1].hex()}",\n"events":['
    )
    for seq, at, text, digest in zip(*record[:4], strict=True):
        line = (
            f'{{"seq":{seq},"at":"{_iso(at)}","event":{_readable(text)},"hash":"{digest.hex()}"}}'
        )
        yield f",\n{line}" if seq > 1 else f"\n{line}"
    yield "\n]}\n"


@lru_cache(maxsize=1024)
def _readable(text: bytes) -> str:
    """Sorted keys would put what happened last."""
    fields = msgspec.json.decode(text)
    first = {key: fields[key] for key in ("type", "seat") if key in fields}
    return msgspec.json.encode(first | fields).decode()


@lru_cache
def _iso(at: int) -> str:
    return moment(at).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def read_export(text: str) -> Record:
    """The unchecked record in a document. Refuses anything that is not such a document."""
    if not text.strip():
        raise Refusal("It is empty.")
    try:
        version = msgspec.json.decode(text, type=_Label).version
        document = msgspec.json.decode(text, type=_Document) if version == FORMAT else None
    except RecursionError:
        raise Refusal("It is nested too deeply: an export has 5 levels.") from None
    except msgspec.ValidationError as error:
        raise Refusal(f"It is not a game exported by eights: {quoted(str(error), 120)}.") from None
    except msgspec.DecodeError as error:
        cause = "cut off" if "truncated" in str(error) else "not JSON"
        raise Refusal(f"It is {cause}: {error}.") from None
    if document is None:
        raise Refusal(f"It has format version {version}, which needs a newer release of eights.")
    lines = document.events
    return Record(
        [line.seq for line in lines],
        [_milliseconds(line.at) for line in lines],
        [parse(bytes(line.event))[1] for line in lines],
        [_digest(line.hash) for line in lines],
        document.count,
        _digest(document.last_hash),
    )


# For a value that no sound record holds, these two give one that `verify` will name.
@lru_cache
def _milliseconds(at: datetime) -> int:
    whole, rest = divmod(at - EPOCH, MILLISECOND)
    return -1 if rest else whole


def _digest(text: str) -> bytes:
    try:
        return bytes.fromhex(text)
    except ValueError:
        return b""
