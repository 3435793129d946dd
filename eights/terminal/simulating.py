"""The simulate command, and its table."""

import os
from collections.abc import Iterator
from contextlib import nullcontext
from typing import Annotated

from eights.analysis.simulate import Plan, Results, wilson
from eights.analysis.simulate import simulate as play_all
from eights.api import or_unguessable
from eights.engine.options import Options
from eights.store import open_store
from eights.terminal import screen
from eights.terminal.arguments import Bots, Db, Json, Seed, bot_names, option, with_house_rules
from eights.transcript import counted_as


@with_house_rules
def simulate(
    options: Options,
    games: Annotated[int, option("--games", "N", "How many. Default: 10000.")] = 10_000,
    bots: Bots = None,
    seed: Seed = None,
    jobs: Annotated[int | None, option("--jobs", "N", "Processes. Default: one a core.")] = None,
    rotate: Annotated[bool, option("--rotate", None, "Move the bots through the seats.")] = False,
    save: Annotated[bool, option("--save", None, "Keep the games in the store.")] = False,
    as_json: Json = False,
    db: Db = None,
) -> None:
    """Play many games among bots, and show who wins.

    \b
    Examples:
      eights simulate --games 100000
      eights simulate --bots expert,classic,classic,classic --rotate
      eights simulate --games 50 --players 2 --to 100 --save
    """
    jobs = min(os.cpu_count() or 1, 32) if jobs is None else jobs
    plan = Plan(bot_names(bots), games, options, or_unguessable(seed), jobs, rotate).checked()
    with (
        open_store(db, create=True) if save else nullcontext() as store,
        screen.progress("Playing", games) as advance,
    ):
        results = play_all(plan, store, advance)
    if as_json:
        screen.out_json(results)
    else:
        screen.out_lines(_as_table(results, plan))
    if store:
        screen.note(f"Saved {counted_as(games, 'game')} in {store.path}")


def _as_table(results: Results, plan: Plan) -> Iterator[str]:
    title = f"{counted_as(results.games, 'game')}{' with rotating seats' * plan.rotate}. Rules: "
    yield from screen.packed(title, str(plan.options).split(", "))
    yield ""
    yield f"{'':<20}{'Wins':>11}{'Share':>8}   95% interval"
    who = "Bot" if plan.rotate else "Seat"
    names = [f"{who} {n + plan.rotate}  {bot}" for n, bot in enumerate(results.bots)]
    for name, count in zip([*names, "No winner"], [*results.wins, results.no_winner], strict=True):
        share, (low, high) = count / results.games, wilson(count, results.games)
        figures = f"{count:>11,}{share:>8.1%}  {low:>6.1%} to {high:<6.1%}"
        yield f"{name:<20}{figures}  {screen.bar(share, 20)}"
    yield ""
    yield f"{results.decisions:,} decisions in {results.seconds:.1f} s. Seed {results.seed}"
