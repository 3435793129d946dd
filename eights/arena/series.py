"""A series of games among bots, through the same engine as any other game.

A simulation and a tournament differ only in who sits where, and in how they count.
"""

import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from hashlib import sha256
from operator import itemgetter
from typing import TYPE_CHECKING, NamedTuple

from msgspec import Struct

from eights.arena.failure import FailedGame, failed_game
from eights.arena.intervals import wilson
from eights.arena.move_clock import check_move_time, on_the_clock
from eights.bots import BOTS
from eights.engine.arguments import check_type, whole_number
from eights.engine.errors import BotError
from eights.engine.events import Resigned, Withdrew
from eights.engine.history import Walk
from eights.engine.options import Options
from eights.engine.play import play, start
from eights.engine.reducer import evolve
from eights.engine.seats import is_own_bot, label
from eights.engine.shuffle import SEED_BITS
from eights.engine.state import State
from eights.engine.view import Bot
from eights.game.seating import Player, seat_of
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


class Results(Struct):
    """`wins` and `faults` are in the order of `bots`."""

    games: int
    bots: list[str]
    wins: list[int]
    no_winner: int
    decisions: int
    seconds: float
    seed: str
    faults: list[int] = []
    forfeited: int = 0  # games with a fault

    def share(self, bot: int | None) -> float:
        """The fraction of games that the bot in this place of `bots` won. None is nobody."""
        return self._won(bot) / self.games

    def interval(self, bot: int | None) -> tuple[float, float]:
        """The 95% interval of that share."""
        return wilson(self._won(bot), self.games)

    def _won(self, bot: int | None) -> int:
        if bot is None:
            return self.no_winner
        count = len(self.wins)
        return self.wins[whole_number("bot", bot, -count, count - 1, f"from 0 to {count - 1}")]


class Series(NamedTuple):
    """The games take the `orders` in turn, and so many in a row share a deal."""

    bots: Sequence[Player]
    names: list[str]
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


class _Played(Struct):
    """A game, as it comes back from a worker."""

    number: int  # from 0
    winner: int | None  # a seat
    turns: int
    decisions: int
    failures: list[FailedGame]
    record: GameToSave | None  # if it is to be saved. A forfeited game is no sound record.


def checked_games(games: int) -> int:
    return whole_number("games", games, 1, MOST_GAMES)


def name_of(bot: Player) -> str:
    """What results call a bot. Someone's own never gets a built-in bot's name."""
    seat = seat_of(bot)
    return label(seat) if is_own_bot(seat) and label(seat) not in BOTS else seat


def run(
    series: Series,
    jobs: int | None,
    save: "Store | None",
    each: Callable[[Outcome], object] | None,
    progress: Progress | None,
    forfeit: Forfeit,
    count: Callable[[int, int | None], object] | None = None,
) -> Results:
    """Play the games, and save and tell them in order: also those before a failure that stops it.

    `count` gets each game's number and winner.
    """
    began = time.perf_counter()
    if save is not None:  # only then is SQLAlchemy loaded
        from eights.game.store import Store
        from eights.store import log

        check_type("save", save, Store, "an eights.Store")
    check_type("each", each, Callable | None, "a function")
    check_type("progress", progress, Callable | None, "a function")
    check_type("forfeit", forfeit, Callable | bool, "True, False or a function")
    check_move_time(series.move_time)
    wins, faults, size = [0] * len(series.bots), [0] * len(series.bots), 1
    results = Results(series.games, series.names, wins, 0, 0, 0, str(series.seed), faults)

    def spans() -> Iterator[range]:
        span = range(0)
        while span := range(span.stop, min(span.stop + size, series.games)):
            yield span

    work = partial(_play_batch, series, save is not None, forfeit is not False)
    with in_order(work, spans(), _useful_jobs(series, checked_jobs(jobs))) as batches:
        for games, seconds in batches:
            records = [game.record for game in games if game.record]
            ids = iter(log.add(save.file, records) if save is not None and records else ())
            for game in games:
                for failure in game.failures:
                    _report(failure, forfeit)
                    faults[failure.bot] += 1
                if game.winner is not None:
                    wins[series.order(game.number)[game.winner]] += 1
                results.forfeited += bool(game.failures)
                results.decisions += game.decisions
                if count:
                    count(game.number, game.winner)
                if each:
                    each(_outcome(series, game, next(ids) if game.record else None))
            in_time = int(len(games) * _BATCH_SECONDS / (seconds or 1e-9))
            size = max(1, min(in_time, 8 * len(games), _LARGEST_BATCH))
            if progress:
                progress(games[-1].number + 1, series.games)
    results.no_winner, results.seconds = series.games - sum(wins), time.perf_counter() - began
    return results


def _useful_jobs(series: Series, jobs: int) -> int:
    """Built-in bots finish a few rounds before a second process has started."""
    if not any(is_own_bot(seat_of(bot)) for bot in series.bots):
        rounds = series.games * (1 + (series.options.to or 0) // 20)
        jobs = min(jobs, 1 + rounds // _LARGEST_BATCH)
    return min(jobs, series.games)


def _report(failure: FailedGame, forfeit: Forfeit) -> None:
    if forfeit is False:
        # An error loses its cause on the way from a worker.
        remote_cause = InWorker(f"\n{failure.trace}") if failure.trace else None
        raise failure from failure.__cause__ or remote_cause
    if callable(forfeit):
        forfeit(failure)


def _outcome(series: Series, game: _Played, game_id: int | None) -> Outcome:
    seed, bots = series.deal(game.number), series.seated(game.number)
    return Outcome(game.number + 1, seed, bots, game.winner, game.turns, game_id)


def _play_batch(
    series: Series, keep: bool, forfeit: bool, numbers: range
) -> tuple[list[_Played], float]:
    """The games, and the seconds that they took."""
    began, games = time.perf_counter(), []
    labels = list(map(seat_of, series.bots))

    with on_the_clock(series.bots, series.move_time) as bots:
        for number in numbers:
            in_seats = itemgetter(*series.order(number))
            state = start(series.deal(number), in_seats(labels), series.options)
            made, failures = _play_game(series, number, state, in_seats(bots), forfeit)
            record = to_save(state, seal(state.events)) if keep and not failures else None
            table = state.table
            games.append(_Played(number, table.winner, table.turn, made, failures, record))
            if failures and not forfeit:
                break
    return games, time.perf_counter() - began


def _play_game(
    series: Series, number: int, state: State, bots: Sequence[Bot], forfeit: bool
) -> tuple[int, list[FailedGame]]:
    """The number of its moves, and its failures. After a forfeit the others play on."""
    event: Resigned | Withdrew | None = None
    failures: list[FailedGame] = []
    while True:
        try:
            made = play(state, event, bots)
            return _moves_in(state) if failures else made, failures
        except BotError as error:
            failures.append(failed_game(error, state, series.order(number), series.seated(number)))
        if not forfeit:
            return 0, failures
        event = Resigned(state.table.seat)
        if len(state.table.playing) > 2:  # the dealer would end a game that has only bots left
            evolve(state, event)
            event = Withdrew(event.seat)


def _moves_in(state: State) -> int:
    return sum(stop.move is not None for stop in Walk(state.start).stops(state.events))
