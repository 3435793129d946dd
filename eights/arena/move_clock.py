"""The time that someone's own bot has for a move, and how one that overruns is stopped.

A move only reads the clock. A thread watches it, and sends a signal to interrupt a bot that is
late. Python takes signals in its main thread alone: in any other, a late bot fails once it returns.
"""

import signal
import sys
from _thread import interrupt_main
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, nullcontext
from itertools import takewhile
from math import inf
from threading import Event, Thread, current_thread, get_ident, main_thread
from time import monotonic
from traceback import StackSummary, walk_stack
from types import FrameType
from typing import Any

from eights.bots.own import failure, guarded_move
from eights.engine.errors import BotError, Refusal
from eights.engine.seats import is_own_bot
from eights.engine.table import Move
from eights.engine.view import Bot, View
from eights.game.seating import Player, bot_of, seat_of

MOVE_TIME = 10  # seconds
_TICK = 0.05  # seconds between two looks at the clock


class _Stop(BaseException):
    """Raised inside a late bot. It passes through `except Exception`."""


def check_move_time(seconds: float | None) -> None:
    is_number = isinstance(seconds, int | float) and not isinstance(seconds, bool)
    if not (seconds is None or (is_number and 0 < seconds < 10**9)):
        raise Refusal("`move_time` is a number of seconds above 0, such as 0.5 or 60.")


@contextmanager
def on_the_clock(players: Sequence[Player], seconds: float | None) -> Iterator[list[Bot]]:
    """The bots, ready to be seated. Within the block, own ones have so long for each move."""
    if seconds is None or not any(is_own_bot(seat_of(bot)) for bot in players):
        yield list(map(bot_of, players))
        return
    clock = _Clock(seconds)
    with clock.watching() if current_thread() is main_thread() else nullcontext():
        yield [clock.timed(bot) for bot in players]


class _Clock:
    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._due = inf  # when the move in progress has to be made
        self._where = ""  # what the late bot was doing when it was first interrupted
        self._tracer, self._profiler = sys.gettrace(), sys.getprofile()

    def timed(self, bot: Player) -> Bot:
        """A built-in bot is not timed."""
        if isinstance(bot, str) or not is_own_bot(seat_of(bot)):
            return bot_of(bot)

        def move(view: View) -> Move:
            try:
                self._due = monotonic() + self._seconds
                chosen = guarded_move(bot, view)
                if monotonic() < self._due:
                    return chosen
            except (BotError, _Stop):
                if monotonic() < self._due:
                    raise
            finally:
                self._due = inf
            raise self._too_slow(bot, view)

        return move

    def _too_slow(self, bot: Bot, view: View) -> BotError:
        if sys.getprofile() is not self._profiler:  # undo `_stop_at_every_line`
            sys.setprofile(self._profiler)
            sys.settrace(self._tracer)
        late = failure(bot, view, f"It took more than the {self._seconds:g} s of `move_time`.")
        late.trace, self._where = self._where, ""
        return late

    @contextmanager
    def watching(self) -> Iterator[None]:
        handlers: dict[int, Any]
        if sys.platform == "win32":
            handlers = {signal.SIGBREAK: self._interrupt}
        else:  # A bot may use SIGALRM itself. And a SIGURG that outlives its handler is ignored.
            handlers = {signal.SIGURG: self._interrupt, signal.SIGCONT: self._excuse}
        with ExitStack() as afterwards:
            for number, handler in handlers.items():
                before = signal.signal(number, handler)
                afterwards.callback(signal.signal, number, before or signal.SIG_DFL)
            done = Event()
            watcher = Thread(target=self._watch, args=(get_ident(), done), daemon=True)
            watcher.start()
            afterwards.callback(watcher.join)
            afterwards.callback(done.set)
            yield

    def _watch(self, thread: int, done: Event) -> None:
        while not done.wait(_TICK):
            if monotonic() < self._due:
                continue
            if sys.platform == "win32":
                interrupt_main(signal.SIGBREAK)
            else:
                signal.pthread_kill(thread, signal.SIGURG)

    def _excuse(self, number: int, frame: FrameType | None) -> None:
        """The time for which Ctrl-Z held the program is not the bot's."""
        if self._due != inf:
            self._due = monotonic() + self._seconds

    def _interrupt(self, number: int, frame: FrameType | None) -> None:
        stack = list(walk_stack(frame))
        inside = list(takewhile(lambda at: at[0].f_code is not guarded_move.__code__, stack))
        if monotonic() < self._due or len(inside) == len(stack):
            return
        if self._where:  # it caught the first interruption
            _stop_at_every_line([each for each, _ in inside])
        lines = StackSummary.extract(reversed(inside)).format()
        self._where = self._where or "".join(["Stopped at (most recent call last):\n", *lines])
        raise _Stop


def _stop_at_every_line(frames: list[FrameType]) -> None:
    """This ends a loop that catches every error: an `except`'s lines are outside its `try`."""

    def stop(frame: FrameType, event: str, argument: object) -> Any:
        if event == "line":
            raise _Stop
        return stop

    def trace_again(*_: object) -> None:  # an error switches tracing off
        for frame in frames:
            frame.f_trace = stop
        sys.settrace(lambda *_: None)

    sys.setprofile(trace_again)
