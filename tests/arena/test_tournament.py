import json
import os
from collections import Counter, defaultdict
from itertools import permutations
from math import sqrt
from random import Random
from statistics import mean, variance

import pexpect
import pytest

from eights import Options, Refusal, Store, classic, tournament
from tests.running import PROGRAM, eights

PAIRS = Options(players=2, empty_stock="reshuffle")


def wasteful(view):
    """It draws until it holds eight cards, if it can."""
    return view.moves[-1] if len(view.hand) < 8 else view.moves[0]


def bots_of(count):
    bots = ["classic", "expert", wasteful, "first-fit", classic]
    return {"abcde"[n]: bots[n] for n in range(count)}


@pytest.mark.parametrize(
    ("count", "players", "orders"), [(2, 2, 2), (5, 2, 20), (4, 3, 24), (2, 3, 6), (3, 4, 36)]
)
def test_every_order_plays_the_same_deals_and_the_figures_follow_from_the_games(
    count, players, orders
):
    games, options = [], Options(players=players)
    ranking = tournament(bots_of(count), 5 * orders + 1, seed=1, options=options, each=games.append)
    assert (ranking.games, ranking.deals, len(games)) == (6 * orders, 6, 6 * orders)
    seeds = defaultdict(list)
    for game in games:
        seeds[game.bots].append(game.seed)
    assert set(seeds) == {other for order in seeds for other in permutations(order)}
    assert (len(seeds), len(set(map(tuple, seeds.values())))) == (orders, 1)
    assert len({game.seed for game in games}) == 6

    def record(bot, other):
        met = [game for game in games if other in game.bots]
        won = sum(game.winner is not None and game.bots[game.winner] == bot for game in met)
        return won, sum(game.bots.count(bot) for game in met)

    for each in ranking.standings:
        assert (each.wins, each.seats) == record(each.bot, each.bot)
        assert each.score == pytest.approx(each.wins / each.seats)
    assert len(ranking.matchups) == count * (count - 1) // 2
    for each in ranking.matchups:
        (wins, seats), (losses, theirs) = record(each.bot, each.other), record(each.other, each.bot)
        assert (each.wins, each.losses) == (wins, losses)
        assert 0 <= each.lead == pytest.approx(wins / seats - losses / theirs)
    assert ranking.no_winner == [game.winner for game in games].count(None)


def test_an_interval_comes_from_the_deals_and_not_from_the_games():
    games = []
    ranking = tournament(["expert", "classic"], 60, seed=2, each=games.append)
    won = Counter(g.seed for g in games if g.winner is not None and g.bots[g.winner] == "expert")
    wins = [won[seed] for seed in {game.seed for game in games}]
    margin = 2.262 * sqrt((variance(wins) + 1 / 9) / 10)  # Student's t for ten deals
    low, high = (mean(wins) - margin) / 12, (mean(wins) + margin) / 12
    [expert] = [each for each in ranking.standings if each.bot == "expert"]
    assert expert.interval == pytest.approx((max(0, low), high), abs=1e-4)


@pytest.mark.slow
def test_the_intervals_of_two_equal_bots_that_play_by_chance_cover_a_half():
    rng, options = Random(1), Options(players=2, hand_size=2, empty_stock="reshuffle")

    def any_card(view):
        return rng.choice(view.moves[:-1] or view.moves)

    runs = [tournament([any_card] * 2, 30, seed=seed, options=options) for seed in range(150)]
    covered = [low <= 0.5 <= high for low, high in (run.standings[0].interval for run in runs)]
    assert 0.9 <= mean(covered) < 1
    assert 0.9 <= mean(run.matchups[0].too_close for run in runs) < 1


@pytest.mark.parametrize("players", [2, 3, 4])
def test_one_bot_under_two_names_agrees_with_itself_and_beats_a_bad_one(players):
    options = Options.named("family", players=players)
    ranking = tournament([wasteful, "classic", classic], 360, seed=3, options=options)
    first, twin, last = ranking.standings
    assert [(each.bot, each.rank) for each in ranking.standings] == [
        ("classic", 1),
        ("classic (2)", 1),
        ("wasteful", 3),
    ]
    assert (first.score, first.interval) == (twin.score, twin.interval)
    assert (first.too_close, last.too_close) == (["classic (2)"], [])
    assert [each.too_close for each in ranking.matchups] == [True, False, False]


def test_neither_the_order_of_the_bots_nor_the_jobs_change_a_ranking():
    def ranked(*words):
        found = json.loads(eights("tournament", *words, "--seed", 5, "--games", 220, "--json").out)
        return found | {"seconds": 0}

    one = ranked("expert", "classic", "first-fit", "--jobs", 1)
    assert one == ranked("first-fit,classic", "expert", "--jobs", 2)
    assert [each["wins"] for each in one["standings"]] == sorted(
        (each["wins"] for each in one["standings"]), reverse=True
    )


def test_too_few_deals_claim_nothing():
    ranking = tournament(["classic", wasteful], 8, seed=1, options=PAIRS)
    assert [(each.rank, each.interval) for each in ranking.standings] == [(1, (0, 1))] * 2
    assert "too small to trust" in eights("tournament", "classic", "expert", "--games", 1).out


def test_saved_games_pass_the_audit_and_an_own_bot_is_saved_under_its_name():
    with Store() as store:
        tournament({"expert": wasteful, "old": "classic"}, 4, options=PAIRS, save=store)
        assert [game.seats for game in store][:2] == [
            ("own:expert", "classic"),
            ("classic", "own:expert"),
        ]
    saved = eights("tournament", "classic", "expert", "--games", 10, "--save")
    assert saved.err.startswith("Saved 12 games in ")
    assert "16 games" in eights("audit", "--all").out


@pytest.mark.parametrize(
    ("bots", "cause"),
    [
        ("classic", "at least two"),
        ([], "at least two"),
        (7, "`bots`"),
        (["classic", None], "`bots`"),
        ({"a": "classic", "\x1b[2J": "classic"}, "printable"),
        ({"a": "classic", "b": "clever"}, "no bot named"),
        (["classic"] * 23, "lower `players`"),
    ],
)
def test_bad_entrants_are_refused(bots, cause):
    with pytest.raises(Refusal, match=cause):
        tournament(bots)


@pytest.mark.parametrize(("columns", "encoding", "bar"), [(80, "utf-8", "█"), (40, "ascii", "")])
def test_the_ranking_suits_the_terminal(columns, encoding, bar, tmp_path):
    (tmp_path / "slow.py").write_text("def bot(view): return view.moves[-(len(view.hand) < 3)]")
    words = ["tournament", "classic", f"{tmp_path}/slow.py:bot", "classic", "--players=2"]
    words += ["--games=300", "--seed=1", "--rules=family"]
    env = os.environ | {"PYTHONIOENCODING": encoding}
    child = pexpect.spawn(PROGRAM[0], [PROGRAM[1], *words], dimensions=(50, columns), env=env)
    text = "300 games" + child.read().decode(encoding).partition("300 games")[2]
    assert max(map(len, text.splitlines())) < columns
    assert bar in text
    assert "\\" not in text
    assert "Too close to rank: classic and classic (2)." in " ".join(text.split())
    assert (text.count("classic vs"), text.count("beats")) == (1, 2)
