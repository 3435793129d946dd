"""Working on a store's games with several processes. Only the caller touches the file."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain
from typing import TypeVar

from eights.store.file import File
from eights.upkeep.salvage import Found, size_of
from eights.workers.pool import in_order

SMALL_BYTES = 4 << 20  # such a store is done before a second process has started
BATCH_EVENTS = 20_000  # to a worker's task

T = TypeVar("T")


@contextmanager
def map_games(
    work: Callable[[Found], T], games: Iterable[Found], file: File, jobs: int
) -> Iterator[Iterator[T]]:
    """Like `map`. With more than one job, the work and its results must pickle."""
    jobs = jobs if size_of(file.absolute) > SMALL_BYTES else 1
    with in_order(partial(_for_each, work), _batches(games), jobs) as results:
        yield chain.from_iterable(results)


def _for_each(work: Callable[[Found], T], batch: list[Found]) -> list[T]:
    return [work(each) for each in batch]


def _batches(games: Iterable[Found]) -> Iterator[list[Found]]:
    batch, events = [], 0
    for each in games:
        batch.append(each)
        events += len(each) if isinstance(each, range) else 1 + len(each.record.seqs)
        if events >= BATCH_EVENTS:
            yield batch
            batch, events = [], 0
    yield batch
