"""A person's last games, coached and added up."""

from collections import defaultdict
from functools import partial
from itertools import islice
from math import sqrt
from statistics import fmean, stdev
from typing import Any

from eights.coaching.coach import answered, judge_round
from eights.coaching.rounds import Round, rounds_of
from eights.engine.arguments import whole_number
from eights.engine.errors import Refusal, quoted
from eights.engine.seats import HUMAN
from eights.game.listing import Entry
from eights.game.store import Store
from eights.text.coach import Coaching
from eights.text.trend import Trend
from eights.workers.pool import Progress, checked_jobs

_FEWEST_GAMES = 4  # with fewer, their spread says nothing


def trend(
    store: Store,
    last: int = 20,
    name: str | None = None,
    jobs: int | None = 1,
    progress: Progress | None = None,
) -> Trend:
    """By default, of games played alone and unnamed. A match counts as the mean of its rounds."""
    last = whole_number("last", last, 1, 10**6)
    entries = store.entries(mine=True, person=name)
    ids = [each.id for each in islice(filter(partial(_counts, name), entries), last)]
    if not ids:
        whose = f"under the name {quoted(name, 40)}" if name else "alone and without a name"
        raise Refusal(f"No finished game was played {whose}. `eights stats` shows who has played.")
    loaded = map(store.load, ids)
    questions = (partial(_judge_game, list(rounds_of(game, game.seat(name)))) for game in loaded)
    games: list[list[Coaching]] = answered(questions, len(ids), checked_jobs(jobs), progress)
    choices = [fmean(each.choices for each in rounds) for rounds in games]
    luck = [fmean(each.luck for each in rounds) for rounds in games]
    half = len(games) // 2
    newer, older = (_mean(choices[:half]), _mean(choices[-half:])) if half else 2 * [(None, None)]
    figures: list[Any] = [*_mean(choices), *_mean(luck), *newer, *older, *_costliest(games)]
    return Trend(len(games), *figures)


def _counts(name: str | None, entry: Entry) -> bool:
    alone = len(entry.people) == 1 and HUMAN in entry.seats
    return entry.status == "finished" and not entry.fork and (name is not None or alone)


def _judge_game(rounds: list[Round]) -> list[Coaching]:
    return [judge_round(each, effort=1 / len(rounds)) for each in rounds]


def _mean(figures: list[float]) -> tuple[float, float | None]:
    """With its margin."""
    count, mean = len(figures), round(fmean(figures), 4)
    if count < _FEWEST_GAMES:
        return mean, None
    student = 2 + 3 / (count - 1)  # close to Student's t for 95%
    return mean, round(student * stdev(figures) / sqrt(count), 4)


def _costliest(games: list[list[Coaching]]) -> tuple[Any, ...]:
    """The kind of choice that cost most, and the game, round and turn of its worst case."""
    totals: dict[str, float] = defaultdict(float)
    marked = defaultdict(list)  # a cost that the coach never marked may be no more than noise
    for rounds in games:
        for each in rounds:
            costs = [(one.kind, -one.gain, one.turn, bool(one.mark)) for one in each.decisions]
            costs += [("call", cost, turn, True) for turn, cost in each.forgotten.items()]
            for kind, cost, turn, is_marked in costs:
                totals[kind] += cost / len(rounds)
                if is_marked:
                    marked[kind].append((cost, each.game, each.round if each.match else None, turn))
    worst = max(marked, key=totals.__getitem__, default=None)
    if worst is None or totals[worst] <= 0:
        return None, None, None, None
    _, *place = max(marked[worst], key=lambda case: case[0])
    return worst, *place
