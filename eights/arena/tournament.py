"""A ranking of bots. Every table plays the same deals from every order of seats."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import combinations, permutations
from math import perm
from typing import TYPE_CHECKING

from msgspec import Struct

from eights.arena.intervals import PerDeal
from eights.arena.move_clock import MOVE_TIME
from eights.arena.series import Forfeit, Order, Outcome, Series, checked_games, name_of, run
from eights.engine.arguments import check_type
from eights.engine.errors import Refusal, quoted
from eights.engine.options import STANDARD, Options
from eights.engine.seats import is_own_bot
from eights.game import seating
from eights.game.dealing import seed_or_random
from eights.game.seating import Bots, Player
from eights.workers.pool import Progress

if TYPE_CHECKING:  # SQLAlchemy loads slowly
    from eights.game.store import Store

MOST_ORDERS = 200_000  # games on one deal
_USUAL_GAMES, _USUAL_DEALS = 10_000, 20  # the least that a run has by default


class Standing(Struct):
    """A bot's score is its wins for each seat that it took."""

    bot: str
    rank: int  # one more than the number of bots that are clearly ahead
    seats: int
    wins: int
    score: float
    interval: tuple[float, float]
    too_close: list[str]  # the bots whose scores differ from this one by too little to trust
    faults: int


class Matchup(Struct):
    """Two bots, in the games in which they met. `lead` is the difference of their scores there."""

    bot: str
    other: str
    wins: int
    losses: int
    lead: float  # never negative
    interval: tuple[float, float]
    too_close: bool


class Ranking(Struct):
    """`standings` are best first."""

    games: int
    deals: int
    standings: list[Standing]
    matchups: list[Matchup]
    no_winner: int
    decisions: int
    seconds: float
    seed: str
    forfeited: int  # games with a fault


def tournament(
    bots: Bots | Mapping[str, Player],
    games: int | None = None,
    *,
    seed: int | None = None,
    options: Options = STANDARD,
    jobs: int | None = 1,
    save: "Store | None" = None,
    each: Callable[[Outcome], object] | None = None,
    progress: Progress | None = None,
    move_time: float | None = MOVE_TIME,
    forfeit: Forfeit = False,
) -> Ranking:
    """Rank two or more bots: a list of them, or a dictionary that gives each a name.

    `games` is rounded up to whole deals. The other arguments are those of `simulate`.
    """
    check_type("options", options, Options, "an eights.Options")
    players, names = _entrants(bots)
    orders = _orders(len(players), options.players)
    wanted = max(_USUAL_GAMES, _USUAL_DEALS * len(orders)) if games is None else games
    deals, seed = -(-checked_games(wanted) // len(orders)), seed_or_random(seed)
    games = deals * len(orders)
    series = Series(players, names, orders, len(orders), games, options, seed, move_time)
    wins = _Wins(series)
    results = run(series, jobs, save, each, progress, forfeit, wins.add)
    return Ranking(
        games=games,
        deals=deals,
        standings=list(wins.standings(results.faults)),
        matchups=list(wins.matchups()),
        no_winner=results.no_winner,
        decisions=results.decisions,
        seconds=results.seconds,
        seed=str(seed),
        forfeited=results.forfeited,
    )


def _entrants(bots: Bots | Mapping[str, Player]) -> tuple[list[Player], list[str]]:
    """The bots, and a name for each that no other has."""
    if isinstance(bots, Mapping):
        players, names = [_called(name, bot) for name, bot in bots.items()], list(bots)
    else:
        players = seating.as_list(bots)
        names = _numbered(list(map(name_of, players)))
    if len(players) < 2:
        raise Refusal("A tournament needs at least two bots.")
    return players, names


def _numbered(names: list[str]) -> list[str]:
    """The second bot named "classic" becomes "classic (2)"."""
    unique: dict[str, None] = {}
    times: Counter[str] = Counter()
    for name in names:
        numbered = name
        while numbered in unique:
            times[name] += 1
            numbered = f"{name} ({times[name] + 1})"
        unique[numbered] = None
    return list(unique)


def _called(name: str, bot: Player) -> Player:
    """The bot, to be saved under this name if it is someone's own."""
    if not (isinstance(name, str) and name.strip() and name.isprintable()):
        raise Refusal(f"A name in `bots` is printable text, and {quoted(name)} is not.")
    if not (is_own_bot(seating.seat_of(bot)) and callable(bot)):
        return bot
    named = partial(bot)
    vars(named)["__name__"] = name
    return named


def _orders(bots: int, seats: int) -> list[Order]:
    """Every way to fill the seats. With seats to spare, the bots share them as evenly as can be."""
    if perm(bots, seats) > MOST_ORDERS:
        raise Refusal(
            f"{bots} bots can take {seats} seats in over {MOST_ORDERS:,} ways, which is too many "
            "to play: name fewer, or lower `players`."
        )
    rounds, spare = divmod(seats, bots)
    tables = ([*range(bots)] * rounds + [*more] for more in combinations(range(bots), spare))
    return sorted({order for table in tables for order in permutations(table)})


class _Wins:
    """Wins, added up deal by deal."""

    def __init__(self, series: Series) -> None:
        self._series, self._names = series, series.names
        count, players = len(series.bots), series.options.players
        self._seats = len(series.orders) * players // count  # a bot's, on one deal
        # Those of them that are at a table with any one other bot.
        self._seats_with = self._seats * min(players - 1, count - 1) // (count - 1)
        self._scores = [PerDeal() for _ in series.bots]
        pairs = list(permutations(range(count), 2))
        self._gaps = {pair: PerDeal() for pair in pairs}  # two bots' difference in wins
        self._leads = {pair: PerDeal() for pair in pairs}  # the same, where they met
        self._beaten: Counter[tuple[int, int]] = Counter()
        self._this_deal: Counter[tuple[int, int]] = Counter()  # (winner, a bot at the table)

    def add(self, number: int, seat: int | None) -> None:
        if seat is not None:
            order = self._series.order(number)
            for bot in set(order):
                self._this_deal[order[seat], bot] += 1
        if (number + 1) % self._series.games_per_deal == 0:
            won = self._this_deal
            for bot, score in enumerate(self._scores):
                score.add(won[bot, bot])
            for bot, other in self._gaps:
                self._gaps[bot, other].add(won[bot, bot] - won[other, other])
                self._leads[bot, other].add(won[bot, other] - won[other, bot])
            self._beaten.update(won)
            won.clear()

    def standings(self, faults: list[int]) -> Iterator[Standing]:
        ranked = self._ranked()
        for bot in ranked:
            gaps = {self._names[n]: self._gaps[bot, n] for n in ranked if n != bot}
            ahead = sum(gap.is_clear and gap.mean < 0 for gap in gaps.values())
            close = [name for name, gap in gaps.items() if not gap.is_clear]
            won = self._scores[bot]
            score, interval = _shares(won, self._seats, least=0)
            name, seats = self._names[bot], self._seats * won.deals
            yield Standing(name, 1 + ahead, seats, won.total, score, interval, close, faults[bot])

    def matchups(self) -> Iterator[Matchup]:
        for pair in combinations(self._ranked(), 2):
            bot, other = pair if self._leads[pair].total >= 0 else pair[::-1]
            names, lead = (self._names[bot], self._names[other]), self._leads[bot, other]
            record = self._beaten[bot, other], self._beaten[other, bot]
            shares = _shares(lead, self._seats_with, least=-1)
            yield Matchup(*names, *record, *shares, not lead.is_clear)

    def _ranked(self) -> Sequence[int]:
        bots = range(len(self._names))
        return sorted(bots, key=lambda bot: (-self._scores[bot].total, self._names[bot]))


def _shares(count: PerDeal, seats: int, least: float) -> tuple[float, tuple[float, float]]:
    share, margin = count.mean / seats, count.margin / seats
    return share, (max(share - margin, float(least)), min(share + margin, 1.0))
