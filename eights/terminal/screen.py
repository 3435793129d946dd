"""Standard output carries a command's result. Everything else goes to standard error."""

import io
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from textwrap import wrap
from typing import TextIO

import msgspec
import typer

from eights.engine.errors import Refusal
from eights.transcript import Paint, plain

WIDTH = 80


class Closed(Exception):
    """Nobody reads the output any more, as after `| head`."""


def prepare() -> None:
    """Make the streams safe for any bytes in, and any text out."""
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(sys, name) is None:  # closed by the shell
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115
    assert isinstance(sys.stdin, io.TextIOWrapper) and isinstance(sys.stdout, io.TextIOWrapper)  # noqa: PT018
    sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace", newline=None)
    sys.stdout.reconfigure(errors="replace", newline="\n")


def _write(stream: TextIO, text: str) -> None:
    try:
        stream.write(text)
        stream.flush()
    except OSError as error:
        # What is still buffered would fail again, and noisily, when the program ends.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        if isinstance(error, BrokenPipeError):
            raise Closed from None
        raise Refusal(f"Cannot write the output: {str(error.strerror).lower()}.") from None


def out(text: str) -> None:
    _write(sys.stdout, text)


def out_lines(lines: Iterable[str]) -> None:
    """Lines that may hold text from a file or a store."""
    out("".join(printable(line) + "\n" for line in lines))


def out_json(value: object) -> None:
    out(msgspec.json.format(msgspec.json.encode(value)).decode() + "\n")


def out_json_array(values: Iterator[object]) -> None:
    """One element to a line, as they come: there may be too many to hold."""
    separator = "[\n"
    while some := list(islice(values, 200)):
        out(separator + b",\n".join(map(msgspec.json.encode, some)).decode())
        separator = ",\n"
    out("[]\n" if separator == "[\n" else "\n]\n")


def note(*lines: str, end: str = "\n") -> None:
    _write(sys.stderr, "\n".join(map(printable, lines)) + end)


def last_word(message: str) -> None:
    with suppress(Closed, Refusal):
        note(message)


def read_line(most: int) -> str:
    """A line of at most so many characters: empty at the end of input."""
    try:
        return sys.stdin.readline(most)
    except OSError:  # the terminal is gone
        return ""


def printable(text: str) -> str:
    """Text that cannot command a terminal: control characters are spelled out."""
    if text.isprintable():
        return text
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)


def wrapped(line: str, indent: int) -> list[str]:
    """A line within 80 columns, with what does not fit indented below it."""
    if len(line) < WIDTH:
        return [line]
    return wrap(line, WIDTH - 1, subsequent_indent=" " * indent, break_on_hyphens=False)


def packed(margin: str, phrases: Iterable[str]) -> list[str]:
    """Phrases with commas after a margin, wrapped only between phrases."""
    glued = ", ".join(phrase.replace(" ", "\N{NO-BREAK SPACE}") for phrase in phrases)
    return [
        line.replace("\N{NO-BREAK SPACE}", " ") for line in wrapped(margin + glued, len(margin))
    ]


def is_interactive() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def painter() -> Paint:
    """How cards look on standard output."""
    if not sys.stdout.isatty() or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return plain
    return _coloured


def _coloured(card: str, fits: bool) -> str:
    # Black suits keep the terminal's own colour, to read on light and dark alike.
    red = card[0] in "DH"
    if not (red or fits):
        return card
    return typer.style(card, fg="red" if red else None, bold=fits or None, underline=fits or None)


def bar(share: float, width: int) -> str:
    full, eighths = divmod(round(share * width * 8), 8)
    return ("█" * full + " ▏▎▍▌▋▊▉"[eighths].strip()).ljust(width, "·")


@contextmanager
def progress(label: str, length: int, wanted: bool = True) -> Iterator[Callable[[int], None]]:
    """A function to call with work done. A terminal gets a bar, which is wiped afterwards."""
    if not (wanted and sys.stderr.isatty()):
        yield lambda done: None
        return
    steps = max(1, min(length // 200, 1000))
    meter = typer.progressbar(length=length, label=label, file=sys.stderr, update_min_steps=steps)
    try:
        yield meter.update
    finally:
        _write(sys.stderr, f"\r{' ' * (WIDTH - 1)}\r\x1b[?25h")  # the bar hides the cursor
