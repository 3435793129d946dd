"""The game, kept on a thread of its own, so that no bot and no busy store freezes the screen."""

import asyncio
import ctypes
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any, TypeVar

from eights import Busy, Game, Moment, MovedOn, SavedGame, View, Viewer
from eights.table.telling import ASIDES, kind

POLL = 0.08  # seconds between looks at the store

T = TypeVar("T")


class Link:
    """Only its thread touches the game. The screen gets copies of what has been committed."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.news: deque[Moment] = deque()  # committed, and not yet shown
        self.views: dict[int, View] = {}  # of the people at this keyboard, after all the news
        self._viewer: Viewer | None = None
        self._seats: tuple[int, ...] = ()
        self._changed = self._known = 0  # events that moved cards: read, and handed over
        self._jobs: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._thread = Thread(target=self._serve, name="game", daemon=True)

    def open(
        self, on_news: Callable[[], None], on_failure: Callable[[BaseException], None]
    ) -> None:
        self._loop = asyncio.get_running_loop()
        self._on_news, self._on_failure = on_news, on_failure
        self._thread.start()

    def close(self) -> None:
        """A move on its way is committed. Anything slower is interrupted, as by Ctrl-C."""
        self._jobs.put(None)
        if self._thread.is_alive():
            self._thread.join(0.5)
        if self._thread.is_alive():
            thread, error = ctypes.c_ulong(self._thread.ident or 0), KeyboardInterrupt
            ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(error))
            self._thread.join(0.5)

    def follow(self, game: Game, viewer: Viewer, seats: tuple[int, ...] = ()) -> None:
        """From here on, take the news from this viewer. Call it within a job, or before any."""
        self.game, self._viewer, self._seats = game, viewer, seats

    def do(self, job: Callable[[], T], *, answer: bool = False) -> "asyncio.Future[T]":
        """Run a job. An `answer` is meant for the position on the screen, and for no later one."""
        future: asyncio.Future[T] = self._loop.create_future()
        known = -1 if self.news else self._known

        def run() -> None:
            try:
                if answer and self._changed > known:
                    raise MovedOn
                result = job()
            except Exception as error:
                if isinstance(error, MovedOn):
                    self._poll()
                self._hand_over(_settle, future, None, error)
            else:
                self._report()
                self._hand_over(_settle, future, result, None)

        self._jobs.put(run)
        return future

    def _serve(self) -> None:
        try:
            while job := self._next_job():
                job()
        except BaseException as error:
            self._hand_over(self._on_failure, error)

    def _next_job(self) -> Callable[[], None] | None:
        try:
            return self._jobs.get(timeout=None if self.game.over else POLL)
        except Empty:
            return self._poll

    def _poll(self) -> None:
        with suppress(Busy):
            if self._viewer and isinstance(self.game, SavedGame) and self.game.refresh():
                self._report(wake=True)

    def _report(self, *, wake: bool = False) -> None:
        moments = list(self._viewer.moments()) if self._viewer else []
        # A look or a hint elsewhere moves no card, and must not cost the player a key.
        changes = sum(kind(moment) not in ASIDES for moment in moments)
        self._changed += changes
        changed, views = self._changed, {seat: self.game.view(seat) for seat in self._seats}

        def deliver() -> None:
            self.news.extend(moments if changes else ())
            self.views, self._known = views, changed
            if wake and changes:
                self._on_news()

        self._hand_over(deliver)

    def _hand_over(self, call: Callable[..., object], *arguments: Any) -> None:
        with suppress(RuntimeError):  # the screen is gone
            self._loop.call_soon_threadsafe(call, *arguments)


def _settle(future: "asyncio.Future[Any]", result: object, error: Exception | None) -> None:
    if future.cancelled():
        return
    if error is None:
        future.set_result(result)
    else:
        future.set_exception(error)
        future.exception()  # or asyncio would print it, if the player has left meanwhile
