"""A game as one JSON document, to leave the store and come back."""

import json
import re
from collections import Counter
from datetime import datetime
from functools import lru_cache
from typing import Any, Literal, NoReturn

import msgspec

from eights.engine.arguments import check_type
from eights.engine.errors import Refusal, quoted
from eights.engine.formats import FORMAT, format_of_record
from eights.store.chain import EPOCH, MILLISECOND, Chain, Record, as_datetime, iso_time
from eights.store.codec import decode, encode

LARGEST_EXPORT = 64 << 20

# Counting punctuation bounds the parser's memory. No export within the limit has more of it.
_MOST_MARKS = {"{": 1_000_000, "[": 1_000_000, ":": 3_900_000, ",": 4_000_000}
_MOST_KEYS = 1_000  # in one object
_LONGEST_EVENT = 1 << 16  # bytes

_HASH = re.compile("[0-9a-fA-F]{64}")
_TIME = re.compile(
    r"\d{4}-\d\d-\d\d[T ](?!24)\d\d:\d\d:\d\d(\.\d{1,3}0*)?(Z|[+-]\d\d:[0-5]\d)",
    re.ASCII | re.IGNORECASE,
)


class _Label(msgspec.Struct):
    """What every version of the document will begin with."""

    format: Literal["eights"]
    version: int


class _Line(msgspec.Struct, forbid_unknown_fields=True):
    seq: int
    at: str
    event: Any  # read apart, so that a bad one is a fault with a place
    hash: str


class _Document(_Label, forbid_unknown_fields=True):
    count: int
    last_hash: str
    events: list[_Line]


def write_export(chain: Chain, version: int) -> str:
    """One event to a line, in ASCII, which no shell's redirection can spoil."""
    lines = ",\n".join(
        f'{{"seq":{seq},"at":"{iso_time(as_datetime(at))}","event":{_readable(text)},"hash":"{digest.hex()}"}}'
        for seq, (at, text, digest) in enumerate(zip(*chain, strict=True), 1)
    )
    return (
        f'{{"format":"eights","version":{version},"count":{len(chain.hashes)},\n'
        f'"last_hash":"{chain.hashes[-1].hex()}",\n"events":[\n{lines}\n]}}\n'
    )


@lru_cache(maxsize=1024)  # plays and draws recur in every game
def _readable(text: bytes) -> str:
    """With `type` and `seat` first, where a reader looks for them."""
    fields = json.loads(text)
    first = {key: fields[key] for key in ("type", "seat") if key in fields}
    return json.dumps(first | fields, separators=(",", ":"))


def read_export(content: str | bytes) -> Record:
    """The unchecked record in a document. Refuses anything that is not such a document."""
    check_type("export", content, str | bytes, "the text or the bytes of an export")
    if len(content) > LARGEST_EXPORT:
        raise Refusal(f"It is larger than the limit of {LARGEST_EXPORT:,} bytes.")
    if not content.strip():
        raise Refusal("It is empty.")
    for mark, most in _MOST_MARKS.items():
        if (content.count(mark) if isinstance(content, str) else content.count(ord(mark))) > most:
            raise Refusal("It is not a game exported by eights: it holds too many values.")
    document = _document(content.removeprefix("\ufeff") if isinstance(content, str) else content)
    lines = document.events
    texts = [_text(line.event) for line in lines]
    events = [event for event in map(decode, texts) if event is not None]
    if events and document.version < format_of_record(events) <= FORMAT:
        raise Refusal(f"It says version {document.version}, but holds events of a later format.")
    chain = Chain([_time(line.at) for line in lines], texts, [_hash(line.hash) for line in lines])
    return Record([line.seq for line in lines], chain, document.count, _hash(document.last_hash))


def _document(content: str | bytes) -> _Document:
    try:
        # No field holds a fraction. As a float, 1e999 would be encoded as null, and pass for it.
        found = json.loads(
            content,
            object_pairs_hook=_each_key_once,
            parse_float=lambda _: 0.5,
            parse_constant=_no_constant,
        )
        version = msgspec.convert(found, _Label).version
        if version > FORMAT:
            raise Refusal(f"It comes from a newer release of eights, in format {version}.")
        return msgspec.convert(found, _Document)
    except Refusal:
        raise
    except RecursionError:
        raise Refusal("It is nested too deeply: an export has 5 levels.") from None
    except msgspec.ValidationError as error:
        raise Refusal(f"It is not a game exported by eights: {quoted(str(error), 120)}.") from None
    except json.JSONDecodeError as error:
        begun = error.doc.lstrip().startswith("{") and error.msg != "Extra data"
        cut = begun and "}" not in error.doc[error.pos :]
        raise Refusal(f"It is {'cut off' if cut else 'not JSON'}: {error}.") from None
    except ValueError as error:  # bytes that are no text, or a number of thousands of digits
        raise Refusal(f"It is not JSON: {quoted(str(error), 80)}.") from None


def _each_key_once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Programs disagree on which of two values counts, and so could a reader and the audit."""
    if len(pairs) > _MOST_KEYS:
        raise Refusal("It is not a game exported by eights: an object in it has too many keys.")
    found = dict(pairs)
    if len(found) < len(pairs):
        doubled = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise Refusal(f"It has the key {quoted(doubled)} twice in one object.")
    return found


def _no_constant(name: str) -> NoReturn:
    raise Refusal(f"It is not JSON: {name} is not a number.")


# For a value that no sound record holds, these three give one that `verify` will name.
def _text(event: Any) -> bytes:
    try:
        text = encode(event)
    except (ValueError, RecursionError):
        return b""
    return text if len(text) <= _LONGEST_EVENT else b""


@lru_cache
def _time(text: str) -> int:
    try:
        at = datetime.fromisoformat(text.upper())
    except ValueError:
        return -1
    return (at - EPOCH) // MILLISECOND if _TIME.fullmatch(text) else -1


def _hash(text: str) -> bytes:
    return bytes.fromhex(text) if _HASH.fullmatch(text) else b""
