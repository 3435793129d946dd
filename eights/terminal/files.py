"""The files that people name: decks and exports to read, and pages and backups to write."""

import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from glob import glob
from pathlib import Path

from eights import LARGEST_EXPORT, BotError, Refusal
from eights.disk import cannot_write, expanded, read_up_to, write_whole
from eights.terminal import screen
from eights.text.typed_deck import LARGEST_DECK, read_deck

_OUR_PAGE = b'<meta name="generator" content="eights '


def matching(pattern: str) -> list[str]:
    """The files of a pattern such as `*.json`, which Windows's shells leave to the program."""
    path = str(expanded(pattern))
    return [pattern] if os.path.lexists(path) else sorted(glob(path)) or [pattern]  # noqa: PTH207


def load_deck(path: str, pack: Sequence[str]) -> list[str]:
    try:
        return read_deck(read_up_to(LARGEST_DECK, expanded(path)), pack)
    except Refusal as refusal:
        raise Refusal(f"Cannot use the deck {path}. {refusal}") from None


@contextmanager
def export_in(path: str, failing: str) -> Iterator[bytes]:
    """The bytes of a file, or with `-` of standard input. A refusal of them names the file."""
    try:
        yield read_up_to(LARGEST_EXPORT, None if path == "-" else expanded(path))
    except BotError:
        raise
    except Refusal as refusal:
        raise type(refusal)(f"{failing} {name_of(path)}. {refusal}") from None


def name_of(path: str) -> str:
    return "standard input" if path == "-" else path


def tidy_up_when_ended() -> None:
    """Have `kill` and a hang-up unwind the stack, so that no draft is left behind."""
    for name in signal.Signals.__members__.keys() & {"SIGTERM", "SIGHUP"}:
        if signal.getsignal(number := signal.Signals[name]) == signal.SIG_DFL:
            signal.signal(number, lambda number, _: sys.exit(128 + number))


def write_page(path: str, render: Callable[[], str], room: int) -> None:
    """Write a page, whole or not at all. `render` is called once `room` bytes are sure to fit."""
    target = expanded(path)
    try:
        if path == "-" or _is_standard_output(target):
            sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
            screen.out(render())
            return
        if target.exists() and not target.is_file():  # a device or a pipe
            with target.open("wb") as stream:
                os.write(stream.fileno(), b"")  # a full device fails here, before the render
                stream.write(render().encode())
        else:
            _replace_page(Path(os.path.realpath(target)), render, room)
    except OSError as error:
        raise cannot_write(path, error) from None
    screen.note(f"Wrote {path}")


def _is_standard_output(target: Path) -> bool:
    with suppress(OSError):
        return os.path.samestat(target.stat(), os.fstat(sys.stdout.fileno()))
    return False


def _replace_page(target: Path, render: Callable[[], str], room: int) -> None:
    from tempfile import TemporaryFile

    mode = _mode_to_keep(target)
    with TemporaryFile(dir=target.parent) as reserve:
        reserve.write(bytes(room))
        reserve.flush()
        page = render()
    write_whole(target, page, replace=True, mode=mode)


def _mode_to_keep(target: Path) -> int | None:
    """The permissions of the page that is there. Any other file with content is refused."""
    try:
        with target.open("r+b") as old:  # this fails for a read-only page, which then stays
            start = old.read(4096)
    except FileNotFoundError:
        return None
    if start and not (start.startswith(b"<!doctype html>") and _OUR_PAGE in start):
        raise Refusal(f"{target} is no page that eights wrote, so it is not overwritten.")
    return target.stat().st_mode & 0o777
