"""How fast the coach, hints and the review are, and whether the coach's figures come true."""

import os
import random
import subprocess
import time
from collections import Counter, defaultdict
from functools import partial
from itertools import chain, islice, product
from math import hypot, sqrt
from statistics import fmean, median, stdev
from unittest.mock import patch

import eights
from eights import NAMED_RULES, Options
from eights.coaching import chances
from tests.benchmarks.measure import EIGHTS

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


def luck(folder, size=900):
    """Mean luck, which should be 0. Less work leaves the mean as it is, and allows more games."""
    for name, two_packs in product(NAMED_RULES, (False, True)):
        options, found = Options.named(name, players=2, two_packs=two_packs), []
        for player, bots in ("novice", "classic"), ("expert", "master"), ("master", "expert"):
            with patch.multiple(chances, WORK=0, _FEWEST_DEALS=1):
                played = islice(games(options, eights.BOTS[player], bots), size // 3)
                found += [eights.coach(game).luck for game in played]
        margin = 1.96 * stdev(found) / sqrt(len(found))
        print(f"{name}, {1 + two_packs} packs: {fmean(found):+.1%} +-{margin:.1%}", flush=True)


def lessons(folder, size=80):
    """How often `expert` is shown a choice, and how many of those are worse on many other deals."""
    for players in 2, 4:
        shown, gaps = 0, []
        options = Options.named("family", players=players)
        tables = (games(options, eights.expert, bots) for bots in ("classic", "expert", "master"))
        played = list(islice(chain.from_iterable(zip(*tables, strict=True)), size))
        found = timed(f"coach, {players} players", eights.coach, played)
        for coaching in found:
            shown += bool(coaching.shown)
            for each in coaching.shown:
                trials = chances.Trials(each.grounds.view, [each.played, each.best], batch=2)
                gaps.append((each.cost, trials.run(3).gap(each.best, each.played)))
        said, true = zip(*gaps, strict=True)
        print(
            f"  a choice is shown in {shown} of {size} games; {sum(gap > 0 for gap in true)} of "
            f"{len(true)} are worse, by {fmean(true):.1%} where {fmean(said):.1%} was said",
            flush=True,
        )


def last_games(folder, size=60):
    """Whether `coach --last` ranks three bots in the person's seat, and how long it takes."""
    for name in "novice", "expert", "master":
        store = eights.Store(folder / f"{name}.db")
        for game in islice(games(TABLES[2], eights.BOTS[name], "expert"), size):
            store.import_game(game.export(), mine=True)
        for last in (20, size) if name == "novice" else (size,):
            command = [*EIGHTS, "coach", "--last", str(last), "--db", store.path]
            timed(f"{name}, --last {last}", partial(subprocess.run, check=True), [command])


def keep_wild_cards(view):
    return [card for card in view.playable if card not in view.table.options.wild_cards]


def draw_once_rather_than_go_wild(view):
    may_wait = "draw" in view.moves and len(view.hand) > 1 and not view.table.owed
    return keep_wild_cards(view) or (["draw"] if may_wait else [])


def name_the_longest_suit(view):
    held = Counter(card[0] for card in view.hand if card not in view.table.options.wild_cards)
    return [max(view.moves, key=held.__getitem__)] if view.table.declaring else []


def play_the_suit_they_drew_on(view):
    top = view.table.drew_on[view.table.after[view.seat]]
    moves = view.moves if view.table.declaring else keep_wild_cards(view)
    return [move for move in moves if top and move[0] == top[0]]


def time_the_penalty(view):
    table = view.table
    nearly_out = table.counts[table.after[view.seat]] <= 2
    return [c for c in keep_wild_cards(view) if (c in table.options.penalty_cards) == nearly_out]


def with_habits(*habits):
    """`novice`, choosing among the moves of the first habit that has any."""

    def bot(view):
        view.moves = next(filter(None, (habit(view) for habit in habits)), view.moves)
        return eights.novice(view)

    return bot


def tips(folder, size=50_000):
    """Wins against `expert` without a habit and with it. Those after the first add to the first."""
    options = Options.named("family", players=2)
    habits = (
        name_the_longest_suit,
        play_the_suit_they_drew_on,
        time_the_penalty,
        draw_once_rather_than_go_wild,
    )
    for kept in (), (keep_wild_cards,), *((habit, keep_wild_cards) for habit in habits):
        found = eights.simulate([with_habits(*kept), "expert"], size, options=options, rotate=True)
        print(f"{kept[0].__name__ if kept else 'no habit':<32}{found.share(0):.1%}", flush=True)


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
