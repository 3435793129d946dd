import re
from importlib import import_module

import pytest

from eights import Game, Hinted, Refusal, expert, hint, load
from tests.analysis.games import dealt
from tests.running import eights
from tests.tables import answer, random_game

HINT = import_module("eights.analysis.hint")  # `eights.hint` is the function


@pytest.fixture
def hasty(monkeypatch):
    monkeypatch.setattr(HINT, "WORK", HINT.WORK // 20)


def test_the_prompt_keeps_its_line_and_adds_the_chances():
    told = eights("play", "--seed", 1, typed="C8\nhint\nhint\n").err.splitlines()
    first = next(place for place, line in enumerate(told) if line.startswith("Hint: "))
    assert told[first].startswith("Hint: declare C. The suit will change before your turn")
    assert sorted(re.findall(r"(\w) \d+%", told[first + 1])) == ["C", "D", "H", "S"]
    assert told[first + 2].startswith("Too close to call: ")
    assert load(1).events.count(Hinted(0)) == 1


def test_it_cannot_depend_on_unseen_cards(hasty):
    assert hint(dealt("H4 HK H9 C5 H2")) == hint(dealt("H4 S8 H9 D2 H2", backwards=True))
    assert hint(dealt("H4 HK H9 C5 H2")).chances != hint(dealt("H4 HK H9 C5 H3")).chances


def test_it_leaves_the_experts_choice_for_a_clearly_better_move():
    game = dealt("H9 CK HQ C5 H2", skip="Q")
    found = hint(game)
    assert (expert(game.view()), found.move, found.chances["HQ"]) == ("H9", "HQ", 1)
    assert (found.lines()[0], found.too_close) == ("Hint: play HQ. You play again at once.", [])


def test_it_keeps_the_experts_choice_where_a_gap_may_be_noise(hasty):
    games = [Game(seed=seed) for seed in range(30)]
    found = [hint(game) for game in games]
    assert [each.move for each in found] == [expert(game.view()) for game in games]
    behind = [each for each in found if each.chances[each.move] < max(each.chances.values())]
    assert behind
    assert all(max(each.chances, key=each.chances.get) in each.too_close for each in behind)


def test_asking_twice_deals_nothing_more(hasty, monkeypatch):
    game = Game(seed=3)
    first = hint(game)
    with monkeypatch.context() as patch:
        patch.setattr(Game, "play_out", None)
        assert hint(answer(game, "?")) == first
    assert hint(answer(game, "draw")) != first


@pytest.mark.parametrize("seed", range(12))
def test_under_any_rules_each_legal_move_has_a_chance(hasty, seed):
    game, _ = random_game(seed, answers=seed % 5, humans=["North", "South"][: 1 + seed % 2])
    if game.over:
        with pytest.raises(Refusal, match="over"):
            hint(game)
        return
    found, view = hint(game), game.view()
    assert list(found.chances) == view.moves
    assert found.move in view.moves
    assert game.events[-1] == Hinted(view.seat)
    assert ("stands in" in found.lines()[-1]) == (seed % 2 == 1)


def test_it_takes_only_a_game_in_progress():
    for wrong in Game().view(), answer(Game(), "resign"):
        with pytest.raises(Refusal):
            hint(wrong)
