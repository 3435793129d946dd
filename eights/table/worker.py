"""Every use of the game runs on a thread, so that no bot and no busy store freezes the screen."""

import asyncio
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from threading import Thread
from typing import Any, Generic, TypeVar

from eights import Busy, CameBack, Game, MovedOn, SavedGame, Step, StoodIn, Story
from eights.workers.pool import Progress

POLL = 0.08  # seconds between looks at the store
_GRACE = 0.5  # seconds that a move on its way is given when the player leaves

T = TypeVar("T")


def on_a_thread(job: Callable[[], T]) -> "Future[T]":
    """A daemon thread, since an executor's would keep the program alive while a bot hangs."""
    future: Future[T] = Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        try:
            future.set_result(job())
        except BaseException as error:
            future.set_exception(error)

    Thread(target=run, daemon=True).start()
    return future


class Stopped(Exception):
    """Nobody waits for the work any more."""


class SlowWork(Generic[T]):
    """Such as the coach's. The job is given a function to which it reports its progress."""

    def __init__(self, job: Callable[[Progress], T]) -> None:
        self.share, self._wanted = 0.0, True
        self.future = on_a_thread(lambda: job(self._advance))

    def close(self) -> None:
        """It stops at its next report."""
        self._wanted = False

    def _advance(self, done: int, total: int) -> None:
        if not self._wanted:
            raise Stopped
        self.share = done / max(1, total)


class GameWorker:
    def __init__(self, game: Game, on_news: Callable[[], None]) -> None:
        self.news: deque[Step] = deque()  # committed, and not yet shown
        self.follow(game, None)
        self._on_news = on_news
        self._one_at_a_time = asyncio.Lock()
        self._job: Future[Any] | None = None

    def follow(self, game: Game, story: Story | None) -> None:
        """From here on, take the news from this story."""
        self.game, self._story = game, story
        self.news.clear()

    @property
    def moved(self) -> bool:
        """Whether the news changes the table. After a look or a hint, an answer still counts."""
        return any(
            step.kind != "remark" or isinstance(step.moments[0].fact, StoodIn | CameBack)
            for step in self.news
        )

    async def do(self, job: Callable[[], T], *, answer: bool = False) -> T:
        """Run a job. An `answer` is meant for the position on the screen, and for no later one."""
        async with self._one_at_a_time:
            if answer and self.moved:
                raise MovedOn
            try:
                return await self._run(job)
            except MovedOn:
                await self._run(self._refresh)
                raise
            finally:
                if self._story and self._job and self._job.done():
                    self.news += self._story.steps()

    async def watch(self) -> None:
        """Take in what is played elsewhere."""
        while True:
            await asyncio.sleep(POLL)
            if self._story is not None and await self.do(self._refresh):
                self._on_news()

    def close(self) -> None:
        with suppress(TimeoutError):
            if self._job:
                self._job.exception(_GRACE)

    def _run(self, job: Callable[[], T]) -> "asyncio.Future[T]":
        future = self._job = on_a_thread(job)
        return asyncio.wrap_future(future)

    def _refresh(self) -> bool:
        with suppress(Busy):
            return isinstance(self.game, SavedGame) and not self.game.over and self.game.refresh()
        return False
