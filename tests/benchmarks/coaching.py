"""How fast the coach, hints and the review are, and whether the coach's figures come true."""

import os
import random
import time
from collections import Counter, defaultdict
from functools import partial
from itertools import islice, product
from math import hypot, sqrt
from statistics import fmean, median, stdev
from unittest.mock import patch

import eights
from eights import NAMED_RULES, Options
from eights.coaching import chances

STANDARD, FAMILY = Options(), Options.named("family")
CROWDED = Options(players=7, hand_size=7, empty_stock="reshuffle")
BIG_HANDS = Options(players=2, hand_size=25, empty_stock="reshuffle")
TABLES = [Options.named(name, players=n) for name in ("standard", "family") for n in (2, 4)]
BANDS = (0.15, 0.3, 0.5, 0.7, 1.01)


def at_random(view):
    return random.choice(view.moves)


def games(options=STANDARD, player=eights.classic, bots="classic"):
    """Finished games on fresh seeds."""
    while True:
        game = eights.Game(bots, options=options)
        while not game.over:
            view = game.view()
            if options.call and len(view.hand) == 2:
                game.call()
            game.move(player(view))
        yield game


def moves_made(game):
    return sum(seat == 0 for seat, _ in game.view().history)


def timed(what, work, inputs):
    seconds, busy, results = [], [], []
    for each in inputs:
        began, used = time.perf_counter(), sum(os.times()[:4])
        results.append(work(each))
        seconds.append(time.perf_counter() - began)
        busy.append(sum(os.times()[:4]) - used)
    figures = f"median {median(seconds):.3f} s, worst {max(seconds):.2f} s of {len(seconds)}"
    print(f"{what:<48}{figures}; CPU {median(busy):.2f} s and {max(busy):.2f} s", flush=True)
    return results


def speed(folder):
    coach = partial(eights.coach, jobs=2)
    for name in NAMED_RULES:
        tables = [
            (Options.named(name, players=players), bots)
            for players, bots in product((2, 4), ("classic", "master"))
        ] * 2
        played = (next(games(options, eights.novice, bots)) for options, bots in tables)
        timed(f"coach, {name}", coach, played)
        timed(f"hint, {name}", eights.hint, (eights.Game(b, options=o) for o, b in tables))
    long = (game for game in games(CROWDED, at_random) if moves_made(game) >= 120)
    timed("coach, ten times the moves", coach, islice(long, 3))
    for name, options in ("7 players", CROWDED), ("25 cards", BIG_HANDS):
        fresh = [eights.Game("master", options=options) for _ in range(10)]
        timed(f"hint, {name}", eights.hint, fresh)


def reviews(folder):
    """Games that the person did not win."""
    for what, played, size in (
        ("standard", games(), 500),
        ("standard, played at random", games(player=at_random), 500),
        ("standard, against expert", games(bots="expert"), 500),
        ("family", games(FAMILY), 500),
        ("family, against master", games(FAMILY, bots="master"), 100),
        ("last-card", games(Options.named("last-card")), 100),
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


def luck(folder, size=150):
    """Mean luck, which should be 0. Less work leaves the mean as it is, and allows more games."""
    for name in "novice", "expert", "master":
        found = []
        for options, bots in product(TABLES, ("classic", "master")):
            with patch.object(chances, "WORK", 0):
                found += map(eights.coach, islice(games(options, eights.BOTS[name], bots), size))
        means = [
            f"{part} {fmean(each):+.1%} +-{1.96 * stdev(each) / sqrt(len(each)):.1%}"
            for part in ("deal", "choices", "luck")
            for each in [[getattr(coaching, part) for coaching in found]]
        ]
        print(f"{name}, {len(found):,} games: {', '.join(means)}", flush=True)


def calibration(folder):
    for options in TABLES:
        calibrate(options)


def calibrate(options, decisions=2_000):
    """Games that `master` played: in each band of predicted chance, how many were won?"""
    bands, judged, mistakes = defaultdict(list), 0, 0
    for number, game in enumerate(games(options, eights.master, "expert")):
        coaching = eights.coach(game)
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
        _, predicted, wins = zip(*rows, strict=True)
        margin = 1.96 * hypot(*surprises.values()) / len(rows)
        print(
            f"  under {min(top, 1):>4.0%}: {len(rows):>5} decisions, "
            f"predicted {fmean(predicted):.1%}, won {fmean(wins):.1%} +-{margin:.1%}"
        )
