"""Tasks spread over processes, none of which outlives the caller."""

import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from threading import Thread
from typing import TYPE_CHECKING, TypeVar

from eights.engine.errors import Refusal

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Task = TypeVar("Task")
Result = TypeVar("Result")


@contextmanager
def in_order(
    work: Callable[[Task], Result], tasks: Iterable[Task], jobs: int
) -> Iterator[Iterator[Result]]:
    """Like `map`, on `jobs` processes."""
    if jobs == 1:
        yield map(work, tasks)
        return
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    pool = ProcessPoolExecutor(jobs, initializer=_follow_parent)
    try:
        yield _few_at_a_time(pool, work, tasks, 2 * jobs)
    except BrokenExecutor:
        raise Refusal("A worker process was ended from outside.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _few_at_a_time(
    pool: "Executor", work: Callable[[Task], Result], tasks: Iterable[Task], most: int
) -> Iterator[Result]:
    """`Executor.map` would queue every task at once, and memory would grow with them."""
    running: deque[Future[Result]] = deque()
    for task in tasks:
        running.append(pool.submit(work, task))
        if len(running) == most:
            yield running.popleft().result()
    while running:
        yield running.popleft().result()


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and end when it does, however it ends."""
    from multiprocessing import parent_process

    def watch() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=watch, daemon=True).start()
