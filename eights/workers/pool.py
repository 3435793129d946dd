"""Tasks spread over processes, none of which outlives the caller.

Each worker has a pipe of its own. The ready-made pools share one among all workers, and wait
for ever when a worker is killed halfway through sending a result.
"""

import os
import pickle
import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from threading import Thread
from traceback import format_exc
from typing import Any, TypeVar

from eights.engine.arguments import whole_number
from eights.engine.errors import Refusal

MOST_JOBS = 256
_MOST_ON_WINDOWS = 61  # it cannot wait for more pipes at once
_AHEAD = 4  # results for each worker that may wait for an earlier one

Progress = Callable[[int, int], object]  # is told the work done, and its total
Task = TypeVar("Task")
Result = TypeVar("Result")


class InWorker(Exception):
    """The traceback of an error that was raised in a worker."""


def cores() -> int:
    """How many processors this process may use."""
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, MOST_JOBS)


def checked_jobs(jobs: int | None) -> int:
    """The number of processes that a caller asked for. None is one for each core."""
    return cores() if jobs is None else whole_number("jobs", jobs, 1, MOST_JOBS)


@contextmanager
def in_order(
    work: Callable[[Task], Result], tasks: Iterable[Task], jobs: int
) -> Iterator[Iterator[Result]]:
    """Like `map`, on `jobs` processes. An error is raised in the place of its task's result.

    With more than one job, the work, the tasks and the results must be things that can be pickled.
    """
    if jobs == 1:
        yield (work(task) for task in tasks)  # `map` would take a StopIteration for the end
        return
    import multiprocessing

    chosen = multiprocessing.get_start_method(allow_none=True)
    # A fork server would outlive the work, and pass the held Ctrl-C on to other people's workers.
    forks = (chosen or multiprocessing.get_all_start_methods()[0]) == "fork"
    context: Any = multiprocessing.get_context("fork" if forks else "spawn")
    if not forks and sys.platform != "win32":
        from multiprocessing.resource_tracker import ensure_running

        ensure_running()  # now, since its start would unblock Ctrl-C in `_ctrl_c_held`
    pickled, pipes, workers = _pickled(work), [], []
    try:
        for _ in range(min(jobs, _MOST_ON_WINDOWS) if sys.platform == "win32" else jobs):
            ours, theirs = context.Pipe()
            pipes.append(ours)
            with theirs, _ctrl_c_held():
                worker = context.Process(target=_serve, args=(pickled, theirs), daemon=True)
                worker.start()
                workers.append(worker)
                multiprocessing.set_start_method(chosen, force=True)  # spawning fixes the default
        yield _results(pipes, iter(tasks))
    finally:
        with _ctrl_c_held():
            for worker in workers:
                worker.kill()
            for worker in workers:
                worker.join()
            for pipe in pipes:
                pipe.close()


def _pickled(work: object) -> bytes:
    try:
        return pickle.dumps(work)
    except Exception:
        raise Refusal("With several `jobs`, define each function at the top of a module.") from None


def _results(pipes: list[Any], tasks: Iterator[Any]) -> Iterator[Any]:
    from multiprocessing.connection import wait

    numbered, idle = enumerate(tasks), pipes.copy()
    busy: dict[Any, int] = {}  # a pipe -> the number of its task
    done: dict[int, bytes] = {}
    for due in count():
        while True:
            while idle and len(done) < _AHEAD * len(pipes) and (job := next(numbered, None)):
                busy[pipe := idle.pop()] = job[0]
                with _while_alive():
                    pipe.send(job[1])
            if due in done:
                break
            if not busy:
                return
            ready: list[Any] = wait(pipes)
            for pipe in ready:
                with _while_alive():
                    answer = pipe.recv_bytes()
                done[busy.pop(pipe)] = answer
                idle.append(pipe)
        result, trace = pickle.loads(done.pop(due))
        if trace:
            raise result from InWorker(f"\n{trace}")
        yield result


@contextmanager
def _while_alive() -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError):
        raise Refusal("A worker process ended before its work was done.") from None


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """Put a Ctrl-C off until the block ends. A process that starts in it never gets one."""
    with ExitStack() as afterwards:
        if sys.platform != "win32":
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, [])
            afterwards.callback(signal.pthread_sigmask, signal.SIG_SETMASK, mask)
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        yield


def _serve(pickled: bytes, pipe: Any) -> None:
    """A worker's life. Ctrl-C is left to its parent."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_parent, daemon=True).start()
    work = None
    with suppress(EOFError, OSError):  # the parent is gone
        while True:
            task = pipe.recv()
            try:
                work = work or _unpickled(pickled)
                answer = pickle.dumps((work(task), ""))
            except BaseException as error:
                answer = pickle.dumps((error, format_exc()))
            with suppress(AttributeError, OSError, ValueError):
                sys.stdout.flush()  # a worker is killed in the end, with whatever it still holds
            pipe.send_bytes(answer)


def _unpickled(work: bytes) -> Any:
    try:
        return pickle.loads(work)
    except (AttributeError, ImportError) as error:
        raise Refusal(
            f"A worker process cannot load what it is to run ({error}): "
            "define it at the top of a module, or set `jobs` to 1."
        ) from None


def _end_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)
