"""Standard output carries a command's result. Everything else goes to standard error."""

import errno
import io
import json
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import TextIO

import msgspec
import typer
from rich.cells import cell_len

from eights import Refusal
from eights.disk import cannot_write

WIDTH = 80  # of output that goes to no terminal

_GLUE = "\0"  # a space at which no line is broken. No name or path can hold this character.
_KEPT = "\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}" + _GLUE
_BEYOND_ASCII = re.compile("[^ -~]+")
_COLOUR = re.compile("\x1b\\[[0-9;]*m")
_BETWEEN_ENTRIES = re.compile(r"(?<!\([a-z]\))(?<!\([a-z]{2}\)) ")


class Closed(Exception):
    """Nobody reads the output any more, as after `| head`."""


class LineByLine(io.BufferedReader):
    """Knows whether more came with a line, which a stream of text would keep to itself."""

    has_more = False

    def read1(self, size: int = -1) -> bytes:
        line, end, rest = self.peek().partition(b"\n")
        self.has_more = bool(rest)
        return self.read(len(line + end))


def prepare() -> None:
    """Make the streams safe for any bytes in, and any text out."""
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(sys, name) is None:  # closed by the shell
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115
    if isinstance(raw := sys.stdout.buffer, io.RawIOBase):
        # With PYTHONUNBUFFERED, what a short write left over would be dropped.
        sys.stdout = io.TextIOWrapper(io.BufferedWriter(raw), sys.stdout.encoding)
    assert isinstance(sys.stdin, io.TextIOWrapper) and isinstance(sys.stdout, io.TextIOWrapper)  # noqa: PT018
    if not (sys.stdin.seekable() or sys.stdin.isatty()):
        sys.stdin = io.TextIOWrapper(LineByLine(io.FileIO(sys.stdin.fileno(), closefd=False)))
    sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace", newline=None)
    sys.stdout.reconfigure(errors="backslashreplace", newline="\n")


def write(stream: TextIO, text: str) -> None:
    try:
        stream.write(text)
        stream.flush()
    except OSError as error:
        # What is still buffered would fail again, and noisily, when the program ends.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        if error.errno in (errno.EPIPE, errno.EINVAL):  # the second is Windows's closed pipe
            raise Closed from None
        raise cannot_write("the output", error) from None


def out(text: str) -> None:
    write(sys.stdout, text)


def out_transcript(text: str) -> None:
    """A pipe gets the exact text. On a terminal, a long menu goes on below, between entries."""
    if sys.stdout.isatty():
        room = width()
        text = "\n".join(part for line in text.split("\n") for part in wrapped(line, 1, room))
    out(text)


def out_lines(lines: Iterable[str]) -> None:
    """Lines that may hold text from a file or a store."""
    rest = iter(lines)
    while some := list(islice(rest, 1000)):
        out("".join([unglued(printable(line)) + "\n" for line in some]))


def as_json(value: object) -> str:
    """In ASCII, so that no encoding of the output can spoil a name."""
    text = msgspec.json.encode(value).decode()
    if text.isascii() and text.isprintable():
        return text
    return _BEYOND_ASCII.sub(lambda found: json.dumps(found[0])[1:-1], text)


def out_json(value: object) -> None:
    out(msgspec.json.format(as_json(value)) + "\n")


def out_json_array(values: Iterator[object]) -> None:
    """One element to a line, as they come: there may be too many to hold."""
    separator = "[\n"
    while some := list(islice(values, 200)):
        out(separator + ",\n".join(map(as_json, some)))
        separator = ",\n"
    out("[]\n" if separator == "[\n" else "\n]\n")


def note(*lines: str, end: str = "\n") -> None:
    """Say something on standard error. A terminal gets it wrapped between words."""
    room = width(sys.stderr) if sys.stderr.isatty() else sys.maxsize
    parts = [part for line in lines for part in wrapped(printable(line), 2, room)]
    write(sys.stderr, "\n".join(parts) + end)


def last_word(*lines: str) -> None:
    """A note that is dropped if it cannot be written."""
    with suppress(Closed, Refusal):
        note(*lines)


def printable(text: str) -> str:
    """Text that cannot command a terminal: control characters are spelled out."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c in _KEPT else ascii(c)[1:-1] for c in text)


def glued(phrase: str) -> str:
    """A phrase that stays on one line, such as a command to paste."""
    return phrase.replace(" ", _GLUE)


def unglued(text: str) -> str:
    return text.replace(_GLUE, " ")


def wrapped(line: str, indent: int = 2, room: int | None = None) -> list[str]:
    """A line broken between words, with what does not fit indented below it."""
    room = room or width()
    if columns(line) < room:
        return [unglued(line)]
    first, *words = _BETWEEN_ENTRIES.split(line)
    lines = [first]
    for word in words:
        helps = lines[-1].strip() and 0 < columns(word) < room - indent
        if helps and columns(f"{lines[-1]} {word}") >= room:
            lines.append(" " * indent + word)
        else:
            lines[-1] += " " + word
    return list(map(unglued, lines))


def columns(text: str) -> int:
    """How wide a text is on the screen."""
    return cell_len(unglued(_COLOUR.sub("", text)))


def width(stream: TextIO | None = None) -> int:
    try:
        return os.get_terminal_size((stream or sys.stdout).fileno()).columns or WIDTH
    except OSError:
        return WIDTH


def ascii_only() -> bool:
    """Whether bars and charts have to do without block characters."""
    return is_dumb() or not sys.stdout.encoding.lower().startswith("utf")


def is_dumb() -> bool:
    return os.environ.get("TERM") == "dumb"


def is_interactive() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def can_draw() -> bool:
    return is_interactive() and sys.stderr.isatty() and not is_dumb()


def painter() -> Callable[[str, bool], str]:
    """How cards look on standard output."""
    wanted = sys.stdout.isatty() and not os.environ.get("NO_COLOR") and not is_dumb()
    if wanted and sys.platform == "win32":  # its classic console has to be told to obey colours
        from colorama.winterm import enable_vt_processing

        wanted = enable_vt_processing(1)
    return _coloured if wanted else lambda card, fits: card


def _coloured(card: str, fits: bool) -> str:
    # Black suits keep the terminal's own colour, to read on light and dark alike.
    red = card[0] in "DH"
    if not (red or fits):
        return card
    return typer.style(card, fg="red" if red else None, bold=fits or None, underline=fits or None)
