"""A person's last games, coached and added up."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import islice
from math import sqrt
from statistics import fmean, stdev
from typing import Any

from eights.coaching.coach import answered, judge_round
from eights.coaching.rounds import Round, finished_round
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
    questions = (partial(_judge_game, each, _rounds(store, each, name)) for each in ids)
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


def _rounds(store: Store, game_id: int, name: str | None) -> list[Round]:
    game = store.load(game_id)
    played = finished_round(game, None, name, "the coach").number
    return [finished_round(game, n, name, "the coach") for n in range(1, played + 1)]


def _judge_game(game_id: int, rounds: list[Round]) -> list[Coaching]:
    return [judge_round(each, game_id, effort=1 / len(rounds)) for each in rounds]


def _mean(figures: list[float]) -> tuple[float, float | None]:
    """With its margin."""
    count, mean = len(figures), round(fmean(figures), 4)
    if count < _FEWEST_GAMES:
        return mean, None
    student = 2 + 3 / (count - 1)  # close to Student's t for 95%
    return mean, round(student * stdev(figures) / sqrt(count), 4)


def _costliest(
    games: list[list[Coaching]],
) -> tuple[str | None, int | None, int | None, int | None]:
    """The kind of choice that cost most, and the game, round and turn of its worst case."""
    totals: dict[str, float] = defaultdict(float)
    cases = defaultdict(list)
    for rounds in games:
        for each in rounds:
            for kind, cost, marked, turn in _costs(each):
                totals[kind] += cost / len(rounds)
                cases[kind].append(
                    (marked, cost, each.game, each.round if each.match else None, turn)
                )
    # A cost that the coach never marked may be no more than noise.
    real = [kind for kind in totals if any(case[0] for case in cases[kind])]
    worst = max(real, key=totals.__getitem__, default=None)
    if worst is None or totals[worst] <= 0:
        return None, None, None, None
    return worst, *max(cases[worst], key=lambda case: case[:2])[2:]


def _costs(found: Coaching) -> Iterator[tuple[str, float, bool, int]]:
    """The kind and cost of each choice, whether the coach points it out, and its turn."""
    yield from ((each.kind, -each.gain, bool(each.mark), each.turn) for each in found.decisions)
    yield from (("call", cost, True, turn) for turn, cost in found.forgotten.items())
