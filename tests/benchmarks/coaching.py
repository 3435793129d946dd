"""How fast the coach, hints, the review and `expert` are, and whether the chances come true."""

import random
import time
from collections import Counter, defaultdict
from itertools import count, islice
from math import hypot
from statistics import fmean, median

import eights
from eights import Options

STANDARD, FAMILY = Options(), Options.named("family")
CROWDED = Options(players=7, hand_size=7, empty_stock="reshuffle")
BIG_HANDS = Options(players=2, hand_size=25, empty_stock="reshuffle")
BANDS = (0.05, 0.15, 0.3, 0.5, 0.8, 1.01)


def at_random(view):
    return random.choice(view.moves)


def games(options=STANDARD, player=eights.classic, bots="classic"):
    """Finished games on fresh seeds."""
    while True:
        game = eights.Game(bots, options=options)
        while not game.over:
            game.move(player(game.view()))
        yield game


def moves_made(game):
    return sum(seat == 0 for seat, _ in game.view().history)


def timed(what, work, inputs):
    seconds, results = [], []
    for each in inputs:
        began = time.perf_counter()
        results.append(work(each))
        seconds.append(time.perf_counter() - began)
    figures = f"median {median(seconds):.3f} s, worst {max(seconds):.2f} s of {len(seconds)}"
    print(f"{what:<48}{figures}", flush=True)
    return results


def speed(folder):
    timed("coach, standard", eights.coach, islice(games(), 20))
    timed("coach, standard, played at random", eights.coach, islice(games(player=at_random), 20))
    long = (game for game in games(CROWDED, at_random) if moves_made(game) >= 120)
    timed("coach, ten times the moves", eights.coach, islice(long, 3))
    for name, options in ("standard", STANDARD), ("7 players", CROWDED), ("25 cards", BIG_HANDS):
        fresh = [eights.Game("expert", options=options) for _ in range(20)]
        timed(f"hint, {name}, against expert", eights.hint, fresh)
    timed("hint, asked again", eights.hint, fresh)
    for size in 2_000, 20_000:
        began = time.perf_counter()
        decisions = eights.simulate("expert", size, jobs=1).decisions
        rate = decisions / (time.perf_counter() - began)
        print(f"{f'expert, {size:,} games':<48}{rate:,.0f} decisions a second")


def reviews(folder):
    """Games that the person did not win."""
    for what, played, size in (
        ("standard", games(), 500),
        ("standard, played at random", games(player=at_random), 500),
        ("standard, against expert", games(bots="expert"), 500),
        ("family", games(FAMILY), 500),
        (
            "family, 7 players, against expert",
            games(Options.named("family", players=7), bots="expert"),
            500,
        ),
        ("ten times the moves", (g for g in games(CROWDED, at_random) if moves_made(g) >= 120), 20),
    ):
        lost = islice((game for game in played if game.winner != 0), size)
        verdicts = Counter(each.verdict for each in timed(f"review, {what}", eights.review, lost))
        print(f"{'':<48}{dict(verdicts)}")


def calibration(folder, decisions=6_000, options=STANDARD):
    """Games that `expert` played: in each band of predicted chance, how many were won?"""
    bands, judged, mistakes = defaultdict(list), 0, 0
    for number, game in zip(count(), games(options, eights.expert)):
        coaching = eights.coach(game, jobs=1)
        for each in coaching.decisions:
            chance = each.chances[each.played]
            bands[next(top for top in BANDS if chance < top)].append((number, chance, coaching.won))
            judged, mistakes = judged + 1, mistakes + each.mistake
        if judged >= decisions:
            break
    print(
        f"{options}: {judged:,} decisions of {number + 1} games, {mistakes / judged:.2%} mistakes"
    )
    for top, rows in sorted(bands.items()):
        # The decisions of one game share its result, so the error is taken over games.
        surprises = defaultdict(float)
        for number, chance, won in rows:
            surprises[number] += won - chance
        _, chances, wins = zip(*rows, strict=True)
        margin = 1.96 * hypot(*surprises.values()) / len(rows)
        print(
            f"  under {min(top, 1):>4.0%}: {len(rows):>5} decisions, "
            f"predicted {fmean(chances):.1%}, won {fmean(wins):.1%} +-{margin:.1%}"
        )
