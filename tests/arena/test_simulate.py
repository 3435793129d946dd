import json
import re
import traceback
from collections import Counter
from itertools import permutations
from random import Random

import numpy
import pytest
from hypothesis import given, settings, strategies as st

from eights import BotError, Game, Options, Refusal, Results, Store, classic, simulate
from tests.running import eights, sql
from tests.tables import random_options


def simulated(*words):
    results = json.loads(eights("simulate", "--json", *words).out)
    assert results.pop("seconds") > 0
    return results


@pytest.mark.slow
def test_four_classic_bots_win_as_often_as_in_an_independent_model(db):
    results = simulated("--games", 10_000, "--seed", 1, "--jobs", 1)
    shares = [count / 10_000 for count in (*results["wins"], results["no_winner"])]
    assert shares == pytest.approx([0.183, 0.163, 0.142, 0.128, 0.383], abs=0.012)
    assert not db.exists()
    assert (results.pop("faults"), results.pop("forfeited")) == ([0] * 4, 0)
    assert results == {  # as release 1.0 gives it
        "games": 10_000,
        "bots": ["classic"] * 4,
        "wins": [1842, 1599, 1424, 1229],
        "no_winner": 3906,
        "decisions": 487_386,
        "seed": "1",
    }


def test_a_seed_gives_the_same_result_for_any_number_of_jobs():
    words = "--games", 601, "--rotate", "--bots", "expert,classic,first-fit", "--players", 3
    alone = simulated(*words, "--seed", 9, "--jobs", 1)
    assert simulated(*words, "--seed", 9, "--jobs", 3) == alone
    assert simulated(*words, "--seed", 10, "--jobs", 1)["decisions"] != alone["decisions"]


@pytest.mark.slow
def test_saved_games_are_the_ones_counted_and_rotation_counts_by_bot():
    names = ["expert", "classic", "first-fit"]
    words = "--games", 300, "--rotate", "--bots", ",".join(names), "--players", 3, "--draw-limit", 2
    results = simulated(*words, "--save", "--jobs", 2)
    games = json.loads(eights("list", "--json", "--limit", 999).out)
    winners = [game["winner"] is not None and game["bots"][game["winner"]] for game in games]
    assert list(map(winners.count, [*names, False])) == [*results["wins"], results["no_winner"]]
    assert Counter(tuple(game["bots"]) for game in games) == dict.fromkeys(permutations(names), 50)
    moves = "SELECT count(*) FROM events WHERE json_extract(event, '$.type') IN (?, ?, ?, ?)"
    assert sql(moves, "played", "drew", "passed", "declared") == [(results["decisions"],)]
    assert eights("audit", "--all").status == 0
    assert " Player 0 " in eights("replay", 1).out
    assert "your turn" not in eights("replay", 1).out
    assert eights("replay").refused("no games")


def test_the_order_of_the_bots_changes_no_count():
    def wins(*bots):
        options = Options(players=3, empty_stock="reshuffle")
        results = simulate(bots, 100, seed=4, options=options, rotate=True)
        return dict(zip(results.bots, results.wins, strict=True))

    assert wins("expert", "classic", "first-fit") == wins("first-fit", "classic", "expert")


@pytest.mark.slow
def test_equal_bots_score_alike_beside_a_stronger_one():
    words = "--rotate --players 3 --empty-stock reshuffle --bots expert,classic,classic --seed 1"
    _, one, other = simulated(*words.split(), "--games", 12_000)["wins"]
    assert abs(one - other) < 250  # three standard errors; always following expert is worth 400


def test_a_short_run_gives_each_bot_every_seat_and_no_fixed_neighbour():
    def named(name):
        def bot(view):
            return classic(view)

        bot.__name__ = name
        return bot

    games, options = [], Options(players=7, hand_size=1)
    simulate(map(named, "abcdefg"), 420, seed=1, options=options, rotate=True, each=games.append)
    assert set(Counter(place for g in games for place in enumerate(g.bots)).values()) == {60}
    after_a = Counter(game.bots[(game.bots.index("a") + 1) % 7] for game in games)
    assert len(after_a) == 6
    assert max(after_a.values()) < 140


@settings(max_examples=15)
@given(st.integers(0, 2**128 - 1))
def test_each_outcome_is_the_game_that_its_seed_deals_under_any_rules(seed):
    rng, games = Random(seed), []
    options = random_options(rng, points=(None, None, 40))
    bots = rng.choices(["classic", "first-fit", "expert"], k=options.players)
    results = simulate(bots, 3, seed=seed, options=options, rotate=True, each=games.append)
    assert [game.number for game in games] == [1, 2, 3]
    for told in games:
        game = Game(told.bots, seed=told.seed, options=options, humans=[])
        assert (game.over, game.winner, game.turn) == (True, told.winner, told.turns)
    assert results.no_winner == [game.winner for game in games].count(None) == 3 - sum(results.wins)


def test_an_outcome_names_its_saved_game_and_progress_reaches_the_end():
    games, steps = [], []
    with Store() as store:
        store.new()
        simulate(games=30, save=store, each=games.append, progress=lambda *step: steps.append(step))
        assert [int(store.load(game.id).events[0].seed) for game in games] == [
            game.seed for game in games
        ]
    assert steps == sorted(set(steps))
    assert steps[-1] == (30, 30)


def test_nearly_every_family_game_has_a_winner():
    results = simulated("--rules", "family", "--games", 2000, "--seed", 1, "--jobs", 1)
    assert results["no_winner"] < 2


class Unpicklable(Exception):
    def __init__(self, first, second):
        super().__init__(first)


class Fails:
    """It plays well until it holds three aces, which takes some games."""

    def __init__(self, how):
        self.how = how

    def __call__(self, view):
        if sum(card[1] == "A" for card in view.hand) < 3:
            return classic(view)
        if self.how is Unpicklable:
            raise Unpicklable(1, 2)
        if isinstance(self.how, type):
            raise self.how
        return self.how


@pytest.mark.parametrize(
    "how", [StopIteration, SystemExit, EOFError, Unpicklable, Refusal, None, 0, "S1", ["draw"]]
)
def test_a_failing_bot_stops_the_run_with_one_error_for_any_jobs(how):
    bots, said = ["classic", "classic", Fails(how), "classic"], set()
    for jobs in 1, 2:
        before = []
        with pytest.raises(BotError, match="The bot Fails failed in seat 2") as caught:
            simulate(bots, 5000, seed=3, jobs=jobs, each=before.append)
        said.add((str(caught.value), len(before)))
        shown = "".join(traceback.format_exception(caught.value))
        assert ("in __call__" in shown) == isinstance(how, type)
    [(message, played)] = said
    assert played > 1
    with pytest.raises(BotError) as again:
        Game(bots, seed=int(re.search(r"seed (\d+)", message)[1]), humans=[])
    assert message.startswith(str(again.value))


def test_someones_function_is_never_reported_as_a_built_in_bot():
    def expert(view):
        return view.moves[0]

    results = simulate([expert, classic, "expert", Fails(0)], 1, seed=3)
    assert results.bots == ["own:expert", "classic", "expert", "Fails"]


def test_the_interval_is_wilsons():
    results = Results(100, ["classic"] * 2, [50, 0], 50, 0, 0.0, "1")
    assert (
        results.interval(0) == results.interval(None) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    )
    assert results.interval(1) == pytest.approx((0, 0.037), abs=1e-4)
    with pytest.raises(Refusal, match="`bot`"):
        results.share(2)


def test_any_integer_type_is_an_integer():
    five, one = numpy.int64(5), numpy.uint8(1)
    assert simulate(games=five, seed=five, jobs=one).wins == simulate(games=5, seed=5).wins


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"bots": 1000}, "`bots`"),
        ({"bots": [None] * 4}, "`bots`"),
        ({"bots": ["classic"] * 3}, "3 bots were named for 4 seats"),
        ({"bots": "clever"}, "no bot named 'clever'"),
        ({"bots": lambda view: "draw", "jobs": 2}, "top of a module"),
        *[({"games": games}, "`games`") for games in (0, "5", 2.0, True, None, 10**13)],
        *[({"jobs": jobs}, "`jobs`") for jobs in (0, 257, "2")],
        *[({name: "x"}, f"`{name}`") for name in ("seed", "options", "rotate", "save", "each")],
        ({"progress": True}, "`progress`"),
    ],
)
def test_bad_arguments_are_refused_in_pythons_names(arguments, cause):
    with pytest.raises(Refusal, match=cause):
        simulate(**arguments)


def test_the_command_refuses_in_flags_and_makes_no_store(db):
    assert eights("simulate", "--games", 0, "--save").refused("--games is a whole number")
    assert eights("simulate", "--jobs", 0, "--save").refused("--jobs is a whole number")
    assert eights("simulate", "--bots", "expert,classic", "--save").refused("--players")
    assert not db.exists()


def test_the_table_shows_each_seat_and_the_games_that_nobody_won():
    lines = eights("simulate", "--games", 200, "--seed", 1, "--skip", "q").out.splitlines()
    results = simulate(games=200, seed=1, options=Options(skip="Q"))
    assert lines[0] == "200 games. Rules: skip Q"
    for line, place in zip(lines[3:8], [0, 1, 2, 3, None], strict=True):
        figures = results.share(place), *results.interval(place)
        assert re.findall(r"[\d.]+%", line) == [f"{figure:.1%}" for figure in figures]
    assert lines[7].split()[:3] == ["No", "winner", str(results.no_winner)]
    assert lines[-1].endswith("Seed 1")
