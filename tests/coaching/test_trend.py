import json
import re
from statistics import fmean
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from eights import BOTS, Game, Options, Store, coach, load
from eights.coaching.trend import _costliest, trend
from tests.coaching.games import dealt, finish
from tests.running import eights, save
from tests.tables import answer

pytestmark = pytest.mark.usefixtures("hasty")
FAMILY = Options.named("family", players=2)


def threw_a_win_away():
    return finish(answer(dealt("H4 HK H9 C5 H2"), "H4", "draw"))


@pytest.mark.slow
def test_it_adds_up_what_the_coach_says_of_each_of_the_last_games():
    for seed, name in enumerate(["novice"] * 5 + ["master"] * 4):
        save(finish(Game(seed=seed, options=FAMILY), BOTS[name]))
    each = [coach(load(number)) for number in range(2, 10)]
    found = json.loads(eights("coach", "--last", 8, "--json", "--jobs", 1).out)
    assert found["games"] == 8
    assert found["choices"] == pytest.approx(fmean(one.choices for one in each), abs=1e-4)
    assert found["luck"] == pytest.approx(fmean(one.luck for one in each), abs=1e-4)
    assert found["newer"] == 0 > found["older"] == pytest.approx(2 * found["choices"], abs=2e-4)
    assert found["luck_margin"] > found["choices_margin"] > 0


def test_it_names_the_kind_of_choice_that_cost_most_and_a_turn_to_look_at():
    save(threw_a_win_away())
    save(answer(dealt("H4 HK H9 C5 H2"), "H4", "H9"))
    told = eights("coach", "--last", 20, "--jobs", 1).out
    assert told.startswith("Your last 2 finished games")
    assert "drawing or passing when a card would do better.\nLook at turn 3 of game 1." in told
    assert "too few games to tell" in told


def test_a_change_is_named_only_beyond_its_margin():
    save(threw_a_win_away())
    found = replace(trend(Store()), newer_margin=0.03, older_margin=0.04, older=-0.1)
    told = [replace(found, newer=newer).lines()[5] for newer in (-0.04, -0.06, -0.16)]
    assert told == [
        "You seem to play better.",
        "That is no clear change.",
        "You seem to play worse.",
    ]


def test_it_counts_the_games_that_statistics_count():
    save(threw_a_win_away())
    finish(load(1).fork(1))
    save(Game(seed=1))
    eights("simulate", "--games", 1, "--save")
    for _ in range(2):
        save(answer(dealt("H4 C5 H2", hand_size=1, humans=["North", "South"]), "H4"))
    assert [trend(Store(), name=name).games for name in (None, "south")] == [1, 2]
    assert trend(Store(), name="South").luck == coach(load(5), seat="South").luck < 0


def test_every_round_of_a_match_counts():
    save(finish(Game(seed=1, options=Options(players=3, hand_size=2, to=100)), BOTS["master"]))
    rounds = [coach(load(1), n) for n in range(1, load(1).view().table.round + 1)]
    assert {each.won for each in rounds} == {True, False}
    assert trend(Store()).luck == pytest.approx(fmean(each.luck for each in rounds), abs=0.1)


@pytest.mark.slow
@pytest.mark.parametrize("hasty", [None])  # a spawned worker would not be hasty
def test_it_is_the_same_on_two_cores_and_tells_its_progress():
    for _ in range(2):
        save(threw_a_win_away())
    told = []
    assert trend(Store(), jobs=2) == trend(Store(), progress=lambda *done: told.append(done))
    assert told == [(1, 2), (2, 2)]


def test_bad_input_is_refused():
    assert eights("coach", "--last", 3).refused("No finished game was played alone")
    save(threw_a_win_away())
    assert eights("coach", "--last", 3, "--as", "West").refused("West")
    assert re.search("--last is a whole number from 1", eights("coach", "--last", 0).err)
    assert eights("coach", 1, "--last", 3).status == 2


def test_it_points_to_no_turn_that_the_coach_would_not_show():
    def kind(*marks):
        costs = [SimpleNamespace(kind=k, gain=-cost, mark=mark, turn=7) for k, cost, mark in marks]
        round_ = SimpleNamespace(decisions=costs, forgotten={}, game=1, round=1, match=False)
        return _costliest([[round_]])[0]

    assert kind(("suit", 0.05, "")) is None
    assert kind(("suit", 0.05, ""), ("wild", 0.04, "?!")) == "wild"
