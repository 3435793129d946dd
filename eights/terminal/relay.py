"""While a game is served, nothing that the host's terminal does may hold it up.

A write can wait for ever, after Ctrl-S or on a full pipe, so a thread of its own does the writing.
"""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout, suppress
from queue import Full, Queue
from threading import Thread
from typing import Any, TextIO

from eights import Refusal
from eights.terminal import screen

_unwritten: Queue[tuple[TextIO, str] | None] = Queue(100_000)
wait_until_written = _unwritten.join


class _Relayed:
    """Stands in for a stream. Writing to it never waits, and never fails."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        with suppress(Full):
            _unwritten.put_nowait((self._stream, text + ""))  # a bot's bytes fail here
        return len(text)

    def flush(self) -> None:
        pass


def _write_all() -> None:
    for stream, text in iter(_unwritten.get, None):
        with suppress(screen.Closed, Refusal):
            screen.write(stream, text)
        _unwritten.task_done()
    _unwritten.task_done()


@contextmanager
def relaying() -> Iterator[Callable[[], bool]]:
    """Gives a function that says whether the terminal has been closed."""
    was_terminal, hang_ups = sys.stdin.isatty(), []
    with ExitStack() as afterwards:
        if sys.platform != "win32":
            # The first two would stop a program that reads or writes in the background.
            handlers: Any = dict.fromkeys([signal.SIGTTIN, signal.SIGTTOU], signal.SIG_IGN)
            if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as it is under nohup
                handlers[signal.SIGHUP] = lambda number, _: hang_ups.append(number)
            for number, handler in handlers.items():
                afterwards.callback(signal.signal, number, signal.signal(number, handler))
        Thread(target=_write_all, daemon=True).start()
        afterwards.callback(wait_until_written)
        afterwards.callback(_unwritten.put, None)
        afterwards.enter_context(redirect_stdout(_Relayed(sys.stdout)))
        afterwards.enter_context(redirect_stderr(_Relayed(sys.stderr)))
        yield lambda: bool(hang_ups) or sys.stdin.isatty() != was_terminal
