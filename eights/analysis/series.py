"""A series of games among bots, through the same engine as any other game.

A simulation and a tournament differ only in who sits where, and in how they count.
"""

import pickle
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from hashlib import sha256
from typing import NamedTuple

from eights.analysis.workers import InWorker, checked_jobs, in_order
from eights.bots import BOTS
from eights.engine.errors import BotError, Refusal, check_type, whole_number
from eights.engine.options import Options
from eights.engine.play import play, start
from eights.engine.seats import is_own_bot, label
from eights.engine.shuffle import SEED_BITS
from eights.game.seating import Player, bot_of, seat_of
from eights.game.store import Store
from eights.store import log
from eights.store.chain import seal
from eights.store.index import index_row

MOST_GAMES = 10**12
_LARGEST_BATCH = 200  # games to a worker's task, and to a transaction
_BATCH_SECONDS = 0.1  # slow bots and long matches come in smaller batches

Order = tuple[int, ...]  # for each seat, the place of its bot in the list of bots
Progress = Callable[[int, int], object]


class Outcome(NamedTuple):
    """One game of a simulation or a tournament."""

    number: int  # from 1
    seed: int  # with which Game deals it
    bots: tuple[str, ...]  # in the order of seats
    winner: int | None  # a seat
    turns: int
    id: int | None  # if it was saved


class Series(NamedTuple):
    """The games take the `orders` in turn, and so many in a row share a deal."""

    bots: Sequence[Player]
    names: Sequence[str]
    orders: Sequence[Order]
    games_per_deal: int
    games: int
    options: Options
    seed: int

    def order(self, number: int) -> Order:
        return self.orders[number % len(self.orders)]

    def seated(self, number: int) -> tuple[str, ...]:
        return tuple(self.names[bot] for bot in self.order(number))

    def deal(self, number: int) -> int:
        """A game's seed. It is hashed, so that runs with neighbouring seeds share no game."""
        digest = sha256(b"%d %d" % (self.seed, number // self.games_per_deal)).digest()
        return int.from_bytes(digest[: SEED_BITS // 8])


class Batch(NamedTuple):
    first: int  # the number of its first game, from 0
    winners: list[int | None]  # seats
    turns: list[int]
    decisions: int
    sealed: list[log.Whole]
    seconds: float
    failure: BotError | None  # in the game after its last


def checked_games(games: int) -> int:
    return whole_number("games", games, 1, MOST_GAMES)


def name_of(bot: Player) -> str:
    """What results call a bot. Someone's own never gets a built-in bot's name."""
    seat = seat_of(bot)
    return label(seat) if is_own_bot(seat) and label(seat) not in BOTS else seat


@contextmanager
def playing(
    series: Series,
    jobs: int | None,
    save: Store | None,
    each: Callable[[Outcome], object] | None,
    progress: Progress | None,
) -> Iterator[Iterator[Batch]]:
    """The games in batches, in order. Those before a bot's failure are saved and told too."""
    check_type("save", save, Store | None, "an eights.Store")
    for name, function in ("each", each), ("progress", progress):
        check_type(name, function, (Callable, type(None)), "a function")
    size = 1

    def spans() -> Iterator[range]:
        first = 0
        while first < series.games:
            yield (span := range(first, min(first + size, series.games)))
            first = span.stop

    def handled(batches: Iterator[Batch]) -> Iterator[Batch]:
        nonlocal size
        for batch in batches:
            ids = log.add(save.file, batch.sealed) if save is not None and batch.sealed else None
            if each:
                for outcome in _outcomes(series, batch, ids):
                    each(outcome)
            if failure := batch.failure:
                raise failure from failure.__cause__ or _remote_cause(failure)
            played = len(batch.winners)
            in_time = int(played * _BATCH_SECONDS / (batch.seconds or 1e-9))
            size = max(1, min(in_time, 8 * played, _LARGEST_BATCH))
            if progress:
                progress(batch.first + played, series.games)
            yield batch

    work = partial(_play, series, save is not None)
    with in_order(work, spans(), _useful_jobs(series, checked_jobs(jobs))) as batches:
        yield handled(batches)


def _useful_jobs(series: Series, jobs: int) -> int:
    if not any(is_own_bot(seat_of(bot)) for bot in series.bots):
        rounds = series.games * (1 + (series.options.to or 0) // 20)
        return min(jobs, series.games, 1 + rounds // _LARGEST_BATCH)
    if jobs > 1:
        try:
            pickle.dumps(series.bots)
        except Exception:
            raise Refusal("With several `jobs`, define your bot at the top of a module.") from None
    return min(jobs, series.games)


def _outcomes(series: Series, batch: Batch, ids: range | None) -> Iterator[Outcome]:
    for place, (winner, turns) in enumerate(zip(batch.winners, batch.turns, strict=True)):
        number, game_id = batch.first + place, ids[place] if ids else None
        yield Outcome(
            number + 1, series.deal(number), series.seated(number), winner, turns, game_id
        )


def _remote_cause(failure: BotError) -> InWorker | None:
    """An error loses its cause on the way from a worker."""
    return InWorker(f"\n{failure.trace}") if failure.trace else None


def _play(series: Series, keep: bool, numbers: range) -> Batch:
    began = time.perf_counter()
    labels, functions = list(map(seat_of, series.bots)), list(map(bot_of, series.bots))
    winners, turns, sealed, decisions, failure = [], [], [], 0, None
    order: Order = ()
    for number in numbers:
        if not order or len(series.orders) > 1:
            order = series.order(number)
            seats, bots = tuple([labels[n] for n in order]), [functions[n] for n in order]
        state = start(series.deal(number), seats, series.options)
        try:
            decisions += play(state, None, bots)
        except BotError as error:
            seated = ", ".join(series.seated(number))
            error.args = (f"{error} That game has seed {state.start.seed} and bots {seated}.",)
            failure = error
            break
        winners.append(state.table.winner)
        turns.append(state.table.turns)
        if keep:
            chain = seal(state.events)
            sealed.append(log.Whole(chain, index_row(state, chain)))
    seconds = time.perf_counter() - began
    return Batch(numbers.start, winners, turns, decisions, sealed, seconds, failure)
