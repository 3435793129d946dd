"""Reading the files that people hand in: decks and exports."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

from eights import LARGEST_EXPORT, BotError, Refusal
from eights.notation import LARGEST_DECK, read_deck


def load_deck(path: str) -> list[str]:
    try:
        return read_deck(_read(Path(path), LARGEST_DECK))
    except Refusal as refusal:
        raise Refusal(f"Cannot use the deck {path}. {refusal}") from None


@contextmanager
def export_in(path: str, failing: str) -> Iterator[bytes]:
    """The bytes of a file, or with `-` of standard input. A refusal of them names the file."""
    try:
        yield _read(None if path == "-" else Path(path), LARGEST_EXPORT)
    except BotError:
        raise
    except Refusal as refusal:
        raise type(refusal)(f"{failing} {name_of(path)}. {refusal}") from None


def name_of(path: str) -> str:
    return "standard input" if path == "-" else path


def _read(path: Path | None, limit: int) -> bytes:
    """No more than it takes to see that a file is past the limit."""
    try:
        with path.open("rb") if path else nullcontext(sys.stdin.buffer) as file:
            return file.read(limit + 1)
    except OSError as error:
        raise Refusal(f"{error.strerror}.") from None
