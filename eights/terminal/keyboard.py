"""Reading what a person types, or what a pipe answers for them."""

import os
import select
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from importlib import import_module

from eights import Refusal
from eights.terminal import relay, screen

LONGEST_ANSWER = 10_000  # characters
POLL_SECONDS = 0.08  # between looks at the log, while others may move

_meanwhile = bytearray()  # what `has_line` has taken from a Windows console


class RunawayInput(Refusal):
    """Input that is no person's, such as that of `yes` or a binary file, and may never end."""


class AskAgain(Exception):
    """The question that was waiting for its answer is out of date, or out of sight."""


@contextmanager
def watching(has_news: Callable[[], bool] | None) -> Iterator[None]:
    """Break off the wait for a line if there is news, or after Ctrl-Z and `fg`.

    The timer also wakes the line editor, which misses a signal that comes just before it waits.
    """
    looking = False

    def look(number: int, frame: object) -> None:
        nonlocal looking
        if not looking:  # the timer can fire again while a busy store is being read
            looking = True
            if number == signal.SIGCONT or (has_news and has_news()):
                raise AskAgain
            looking = False

    with ExitStack() as afterwards:
        if sys.platform != "win32" and (has_news or screen.is_interactive()):
            for number in signal.SIGALRM, signal.SIGCONT:
                afterwards.callback(signal.signal, number, signal.signal(number, look))
            afterwards.callback(signal.setitimer, signal.ITIMER_REAL, 0)
            signal.setitimer(signal.ITIMER_REAL, POLL_SECONDS, POLL_SECONDS)
        yield


def ask(prompt: str) -> str | None:
    """A line typed at a terminal, with editing and history. None at the end of input."""
    _meanwhile.clear()
    with suppress(ImportError):  # Windows has none, and edits lines itself
        import readline  # noqa: F401
    return _in_the_foreground(lambda: input(prompt))


def read_line() -> str | None:
    """The next line, with no prompt. None at the end of input."""
    early = _meanwhile.decode()
    _meanwhile.clear()
    if early.endswith("\r"):
        return _checked(early)
    return _in_the_foreground(_next_line)


def _next_line() -> str:
    if line := sys.stdin.readline(LONGEST_ANSWER + 1):
        return line.removesuffix("\n")
    raise EOFError


def _in_the_foreground(read: Callable[[], str]) -> str | None:
    """While the program is in the background, what is typed is the shell's."""
    relay.wait_until_written()  # a question comes after all that was said before it
    while True:
        while in_background():
            time.sleep(POLL_SECONDS)
        try:
            return _checked(read())
        except (EOFError, OSError):  # the input has ended, or the terminal is gone
            if not in_background():
                return None


def in_background() -> bool:
    """As after `&` or `bg`."""
    with suppress(OSError):
        return sys.platform != "win32" and os.tcgetpgrp(sys.stdin.fileno()) != os.getpgrp()
    return False


def has_line(seconds: float) -> bool:
    """Wait this long at most for a line, or for the end of input."""
    if sys.platform == "win32" and sys.stdin.isatty():
        time.sleep(seconds)
        return _take_keys()
    if sys.stdin.seekable() and not sys.stdin.isatty():  # macOS calls a terminal seekable too
        return True
    if isinstance(sys.stdin.buffer, screen.LineByLine) and sys.stdin.buffer.has_more:
        return True
    with suppress(OSError):  # Windows can select only sockets
        if not in_background():
            return bool(select.select([sys.stdin], [], [], seconds)[0])
    time.sleep(seconds)
    return False


def _take_keys() -> bool:
    """Whether a line is ended. Keys that stayed in the console would answer the next prompt."""
    msvcrt = import_module("msvcrt")
    while msvcrt.kbhit():
        key = msvcrt.getch()
        if key == b"\r":
            _meanwhile.extend(key)
            screen.note()
            return True
        if key in b"\0\xe0" and msvcrt.kbhit():  # an arrow or the like, which comes in two parts
            msvcrt.getch()
        elif key == b"\b" and _meanwhile:
            _meanwhile.pop()
            for each in b"\b", b" ", b"\b":
                msvcrt.putch(each)
        elif b" " <= key <= b"~":
            _meanwhile.extend(key)
            msvcrt.putch(key)
    return False


def _checked(line: str) -> str:
    if len(line) > LONGEST_ANSWER:
        raise RunawayInput(f"Stopped: an answer was longer than {LONGEST_ANSWER:,} characters.")
    return line.strip()
