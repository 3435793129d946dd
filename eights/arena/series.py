"""A series of games among bots, through the same engine as any other game.

A simulation and a tournament differ only in who sits where, and in how they count.
"""

import pickle
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from functools import partial
from hashlib import sha256
from typing import TYPE_CHECKING, NamedTuple

from eights.arena.failure import FailedGame, view_in_lines
from eights.arena.move_clock import MoveClock, checked_move_time
from eights.bots import BOTS
from eights.engine.arguments import check_type, whole_number
from eights.engine.errors import BotError, Refusal
from eights.engine.events import Event, Resigned, Withdrew
from eights.engine.history import Walk
from eights.engine.options import Options
from eights.engine.play import play, start
from eights.engine.reducer import evolve
from eights.engine.rules import view_of
from eights.engine.seats import is_own_bot, label
from eights.engine.shuffle import SEED_BITS
from eights.engine.state import State
from eights.engine.view import Bot
from eights.game.seating import Player, bot_of, seat_of
from eights.store.chain import seal
from eights.store.index import GameToSave, to_save
from eights.workers.pool import InWorker, Progress, checked_jobs, in_order

if TYPE_CHECKING:
    from eights.game.store import Store

MOST_GAMES = 10**12
_LARGEST_BATCH = 200  # games to a worker's task, and to a transaction
_BATCH_SECONDS = 0.1  # slow bots and long matches come in smaller batches

Order = tuple[int, ...]  # for each seat, the place of its bot in the list of bots
Forfeit = bool | Callable[[FailedGame], object]  # a function is told of each failure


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
    move_time: float | None
    one_deal: bool = False  # which is then the seed's own

    def order(self, number: int) -> Order:
        return self.orders[number % len(self.orders)]

    def seated(self, number: int) -> tuple[str, ...]:
        return tuple(self.names[bot] for bot in self.order(number))

    def deal(self, number: int) -> int:
        """A game's seed. It is hashed, so that runs with neighbouring seeds share no game."""
        if self.one_deal:
            return self.seed
        digest = sha256(b"%d %d" % (self.seed, number // self.games_per_deal)).digest()
        return int.from_bytes(digest[: SEED_BITS // 8])


class Batch(NamedTuple):
    first: int  # the number of its first game, from 0
    winners: list[int | None]  # seats
    turns: list[int]
    decisions: int
    sealed: dict[int, GameToSave]  # by the game's number. A forfeited game is no sound record.
    seconds: float
    failures: dict[int, list[FailedGame]]  # by the game's number. Without forfeits, one ends it.

    def faults(self) -> list[FailedGame]:
        return [failure for of_game in self.failures.values() for failure in of_game]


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
    save: "Store | None",
    each: Callable[[Outcome], object] | None,
    progress: Progress | None,
    forfeit: Forfeit,
) -> Iterator[Iterator[Batch]]:
    """The games in batches, in order. Those before a bot's failure are saved and told too."""
    if save is not None:  # only then is SQLAlchemy loaded
        from eights.game.store import Store
        from eights.store import log

        check_type("save", save, Store, "an eights.Store")
    for name, function in ("each", each), ("progress", progress):
        check_type(name, function, (Callable, type(None)), "a function")
    check_type("forfeit", forfeit, (bool, Callable), "True, False or a function")
    checked_move_time(series.move_time)
    size = 1

    def spans() -> Iterator[range]:
        first = 0
        while first < series.games:
            yield (span := range(first, min(first + size, series.games)))
            first = span.stop

    def handled(batches: Iterator[Batch]) -> Iterator[Batch]:
        nonlocal size
        for batch in batches:
            sealed = list(batch.sealed.values())
            ids = log.add(save.file, sealed) if save is not None and sealed else ()
            if each:
                for outcome in _outcomes(series, batch, dict(zip(batch.sealed, ids, strict=True))):
                    each(outcome)
            for failure in batch.faults():
                if forfeit is False:
                    raise failure from failure.__cause__ or _remote_cause(failure)
                if callable(forfeit):
                    forfeit(failure)
            played = len(batch.winners)
            in_time = int(played * _BATCH_SECONDS / (batch.seconds or 1e-9))
            size = max(1, min(in_time, 8 * played, _LARGEST_BATCH))
            if progress:
                progress(batch.first + played, series.games)
            yield batch

    work = partial(_play, series, save is not None, forfeit is not False)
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


def _outcomes(series: Series, batch: Batch, ids: dict[int, int]) -> Iterator[Outcome]:
    for place, (winner, turns) in enumerate(zip(batch.winners, batch.turns, strict=True)):
        number = batch.first + place
        seed, bots = series.deal(number), series.seated(number)
        yield Outcome(number + 1, seed, bots, winner, turns, ids.get(number))


def _remote_cause(failure: BotError) -> InWorker | None:
    """An error loses its cause on the way from a worker."""
    return InWorker(f"\n{failure.trace}") if failure.trace else None


def _play(series: Series, keep: bool, forfeit: bool, numbers: range) -> Batch:
    began, clock = time.perf_counter(), MoveClock(series.move_time or 0)
    labels, functions = list(map(seat_of, series.bots)), list(map(bot_of, series.bots))
    timed = False
    for place, bot in enumerate(series.bots):
        if series.move_time and callable(bot) and is_own_bot(labels[place]):
            functions[place], timed = clock.timed(bot), True
    winners, turns, sealed, decisions, failures = [], [], {}, 0, {}
    order: Order = ()
    with clock.watching() if timed else nullcontext():
        for number in numbers:
            if not order or len(series.orders) > 1:
                order = series.order(number)
                seats, bots = tuple([labels[n] for n in order]), [functions[n] for n in order]
            state = start(series.deal(number), seats, series.options)
            made, failed = _play_game(series, number, state, bots, forfeit)
            if failed:
                failures[number] = failed
            if not state.table.over:
                break
            decisions += made
            winners.append(state.table.winner)
            turns.append(state.table.turn)
            if keep and not failed:
                sealed[number] = to_save(state, seal(state.events))
    seconds = time.perf_counter() - began
    return Batch(numbers.start, winners, turns, decisions, sealed, seconds, failures)


def _play_game(
    series: Series, number: int, state: State, bots: list[Bot], forfeit: bool
) -> tuple[int, list[FailedGame]]:
    """The number of its moves, and its failures. After a forfeit the others play on."""
    event: Resigned | Withdrew | None = None
    failures: list[FailedGame] = []
    while True:
        try:
            made = play(state, event, bots)
            return _moves_among(state.events) if failures else made, failures
        except BotError as error:
            failures.append(_failed(series, number, state, error))
        if not forfeit:
            return 0, failures
        event = Resigned(state.table.seat)
        if len(state.table.playing) > 2:  # the dealer would end a game that has only bots left
            evolve(state, event)
            event = Withdrew(event.seat)


def _moves_among(events: list[Event]) -> int:
    return sum(stop.move is not None for stop in Walk(events[0]).stops(events))


def _failed(series: Series, number: int, state: State, error: BotError) -> FailedGame:
    seated = ", ".join(series.seated(number))
    failure = FailedGame(f"{error} That game has seed {state.start.seed} and bots {seated}.")
    failure.add_note(view_in_lines(view_of(state, state.table.seat)))
    failure.order, failure.events = series.order(number), state.events
    failure.bot = failure.order[state.table.seat]
    failure.trace, failure.__cause__ = error.trace, error.__cause__
    return failure
