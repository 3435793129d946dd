"""While a game is served, nothing that the host's terminal does may hold it up.

A write can wait for ever, after Ctrl-S or on a full pipe, so a thread of its own does the writing.
"""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout, suppress
from functools import partial
from queue import SimpleQueue
from threading import Thread
from typing import Any, TextIO

from eights import Refusal
from eights.terminal import screen

_MOST_WAITING = 100_000  # writes. Further ones are dropped.
_STOP_BRIEFLY = "trap '' HUP INT TSTP; sleep 0.1; kill -STOP $PPID; sleep 0.2; kill -CONT $PPID"
_tasks: SimpleQueue[Callable[[], Any] | None] = SimpleQueue()  # Ctrl-C can leave a Queue locked


class _Relayed:
    """Stands in for a stream. Writing to it never waits, and never fails."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        if _tasks.qsize() < _MOST_WAITING:
            _tasks.put(partial(screen.write, self._stream, text + ""))  # a bot's bytes fail here
        return len(text)

    def flush(self) -> None:
        pass


def _work() -> None:
    for task in iter(_tasks.get, None):
        with suppress(screen.Closed, Refusal):
            task()


def wait_until_written() -> None:
    if isinstance(sys.stderr, _Relayed):
        done: SimpleQueue[None] = SimpleQueue()
        _tasks.put(partial(done.put, None))
        done.get()


def _go_on_in_the_background(*_: object) -> None:
    """After Ctrl-Z, stop only until the shell has taken the terminal back."""
    _tasks.put(partial(os.system, _STOP_BRIEFLY))
    signal.raise_signal(signal.SIGCONT)  # so that the line editor lets go of the terminal first


@contextmanager
def relaying() -> Iterator[Callable[[], bool]]:
    """Gives a function that says whether the terminal has been closed."""
    was_terminal, hang_ups = sys.stdin.isatty(), []
    with ExitStack() as afterwards:
        if sys.platform != "win32":
            # The first two would stop a program that reads or writes in the background.
            handlers: Any = dict.fromkeys([signal.SIGTTIN, signal.SIGTTOU], signal.SIG_IGN)
            handlers[signal.SIGTSTP] = _go_on_in_the_background
            if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as it is under nohup
                handlers[signal.SIGHUP] = lambda number, _: hang_ups.append(number)
            for number, handler in handlers.items():
                afterwards.callback(signal.signal, number, signal.signal(number, handler))
        Thread(target=_work, daemon=True).start()
        afterwards.callback(_tasks.put, None)
        afterwards.enter_context(redirect_stdout(_Relayed(sys.stdout)))
        afterwards.enter_context(redirect_stderr(_Relayed(sys.stderr)))
        afterwards.callback(wait_until_written)
        yield lambda: bool(hang_ups) or sys.stdin.isatty() != was_terminal
