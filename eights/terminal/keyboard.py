"""Reading what a person types, or what a pipe answers for them."""

import select
import sys
import time
from contextlib import suppress

from eights import Refusal

LONGEST_ANSWER = 10_000  # characters


class TooLong(Refusal):
    pass


def ask(prompt: str) -> str | None:
    """A line typed at a terminal, with editing and history. None at the end of input."""
    with suppress(ImportError):  # Windows has none, and edits lines itself
        import readline  # noqa: F401
    try:
        return _checked(input(prompt))
    except (EOFError, OSError):
        return None


def read_line() -> str | None:
    """The next line, with no prompt. None at the end of input."""
    try:
        line = sys.stdin.readline(LONGEST_ANSWER + 1)
    except OSError:  # the terminal is gone
        return None
    return _checked(line.removesuffix("\n")) if line else None


def has_line(seconds: float) -> bool:
    """Wait this long at most for a line, or for the end of input."""
    try:
        return sys.stdin.seekable() or bool(select.select([sys.stdin], [], [], seconds)[0])
    except OSError:  # Windows can select only sockets
        time.sleep(seconds)
        return False


def _checked(line: str) -> str:
    if len(line) > LONGEST_ANSWER:
        raise TooLong(f"an answer was longer than {LONGEST_ANSWER:,} characters")
    return line.strip()
