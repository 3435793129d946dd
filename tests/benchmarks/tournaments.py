"""A tournament's time and memory, how often its intervals hold the truth, and family games."""

from statistics import mean

import eights
from tests.benchmarks import measure

RUNS = 400  # so a coverage is itself good to about 2 points
TRUTH_GAMES = 300_000
BOTS = ["expert", "classic", "first-fit"]


def small_and_large(folder):
    for more in [], ["--save", "--db", folder / "games.db"]:
        for games in 10_000, 100_000:
            words = ["tournament", *BOTS, "--games", games, "--jobs", 1, *more]
            seconds, megabytes = measure.with_memory(*words)
            what = f"tournament, {games:,} games{' saved' * bool(more)}"
            print(f"{what:<34}{seconds:>7.2f} s{megabytes:>7.0f} MB", flush=True)


def coverage(folder):
    """The truth is what one long tournament finds. Each short one has a fresh seed."""
    for players, orders in (2, 6), (3, 6):
        options = eights.Options(players=players)
        long = eights.tournament(BOTS, TRUTH_GAMES, options=options)
        scores = {each.bot: each.score for each in long.standings}
        leads = {(each.bot, each.other): each.lead for each in long.matchups}
        leads |= {(other, bot): -lead for (bot, other), lead in leads.items()}
        for deals in 5, 20, 100:
            runs = [eights.tournament(BOTS, deals * orders, options=options) for _ in range(RUNS)]
            held = [_holds(e, scores[e.bot]) for run in runs for e in run.standings]
            led = [_holds(e, leads[e.bot, e.other]) for run in runs for e in run.matchups]
            what = f"{players} players, {deals} deals"
            print(f"{what:<34}scores {mean(held):.1%}, leads {mean(led):.1%}", flush=True)


def _holds(figure, truth):
    low, high = figure.interval
    return low <= truth <= high


def family_games(folder):
    for players in 2, 4, 7:
        results = eights.simulate(
            games=50_000, options=eights.Options.named("family", players=players)
        )
        what = f"family rules, {players} players"
        print(f"{what:<34}{results.no_winner} of {results.games:,} without a winner", flush=True)
