"""Many games among bots, through the same engine as any other game."""

import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from hashlib import sha256
from math import sqrt
from typing import TYPE_CHECKING, NamedTuple

from msgspec import Struct

from eights.analysis.workers import in_order
from eights.bots import name_of, one_each, player
from eights.engine.game import play_bots, start
from eights.engine.options import Options, check_range
from eights.engine.shuffle import SEED_BITS, check_seed
from eights.engine.view import Bot
from eights.store.chain import Record, seal
from eights.store.summary import Summary, summarize

if TYPE_CHECKING:
    from eights.store.games import Store

MOST_GAMES = 10**12
MOST_JOBS = 256
_BATCH = 200  # single games to a worker's task, and to a transaction


class Results(Struct):
    """`wins` are in the order of `bots`."""

    games: int
    bots: list[str]
    wins: list[int]
    no_winner: int
    decisions: int
    seconds: float
    seed: str

    def share(self, bot: int) -> float:
        """The fraction of games that the bot in this place of `bots` won."""
        return self.wins[bot] / self.games

    def interval(self, bot: int) -> tuple[float, float]:
        """The 95% interval of that share."""
        return wilson(self.wins[bot], self.games)


def wilson(count: int, total: int) -> tuple[float, float]:
    """Wilson's 95% interval for a share, which holds for few games too."""
    z = 1.96
    middle = count + z * z / 2
    margin = z * sqrt(count * (total - count) / total + z * z / 4)
    return max(0, (middle - margin) / (total + z * z)), min(1, (middle + margin) / (total + z * z))


class Plan(NamedTuple):
    bots: Sequence[str | Bot]
    games: int
    options: Options
    seed: int
    jobs: int = 1
    rotate: bool = False

    def checked(self) -> "Plan":
        """The plan with a bot for every seat. Refuses one that cannot be carried out."""
        check_seed(self.seed)
        check_range("--games", self.games, 1, MOST_GAMES)
        check_range("--jobs", self.jobs, 1, MOST_JOBS)
        for bot in self.bots:
            player(bot)
        return self._replace(bots=one_each(self.bots, self.options.players))


class _Batch(NamedTuple):
    wins: list[int]  # for each bot, and last for nobody
    decisions: int
    sealed: list[tuple[Summary, Record]]


def simulate(
    plan: Plan, store: "Store | None" = None, progress: Callable[[int], None] = lambda games: None
) -> Results:
    """Play a checked plan's games, and save them if there is a store."""
    began = time.perf_counter()
    # A match is many rounds, so fewer of them make a batch of about the same length.
    size = max(1, _BATCH * 20 // (20 + (plan.options.to or 0)))
    jobs = min(plan.jobs, -(-plan.games // size))
    wins, decisions = [0] * (len(plan.bots) + 1), 0
    task = partial(_play, plan, store is not None)
    with in_order(task, _spans(plan.games, size), jobs) as batches:
        for batch in batches:
            if store:
                store.add(batch.sealed)
            wins = [had + won for had, won in zip(wins, batch.wins, strict=True)]
            decisions += batch.decisions
            progress(sum(batch.wins))
    names, seconds = list(map(name_of, plan.bots)), time.perf_counter() - began
    return Results(plan.games, names, wins[:-1], wins[-1], decisions, seconds, str(plan.seed))


def _spans(games: int, size: int) -> Iterator[range]:
    return (range(first, min(first + size, games)) for first in range(0, games, size))


def _play(plan: Plan, keep: bool, numbers: range) -> _Batch:
    count = len(plan.bots)
    seatings = [
        [plan.bots[(seat - shift) % count] for seat in range(count)] for shift in range(count)
    ]
    tables = [(tuple(map(name_of, bots)), list(map(player, bots))) for bots in seatings]
    wins, decisions, sealed = [0] * (count + 1), 0, []
    for number in numbers:
        shift = number % count if plan.rotate else 0
        names, bots = tables[shift]
        state = start(_game_seed(plan.seed, number), names, plan.options)
        decisions += play_bots(state, bots)
        winner = state.table.winner
        wins[count if winner is None else (winner - shift) % count] += 1
        if keep:
            record = seal(state.events)
            sealed.append((summarize(state, record), record))
    return _Batch(wins, decisions, sealed)


def _game_seed(seed: int, number: int) -> int:
    """Hashed, so that runs with neighbouring seeds share no game."""
    return int.from_bytes(sha256(b"%d %d" % (seed, number)).digest()[: SEED_BITS // 8])
