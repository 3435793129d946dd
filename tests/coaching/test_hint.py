import re
from statistics import fmean

import pytest

from eights import Game, Hinted, Options, Refusal, coach, hint, load, master
from eights.coaching.chances import Trials
from eights.words import with_symbol
from tests.coaching.games import dealt
from tests.running import eights
from tests.tables import answer, random_game


def test_the_prompt_keeps_its_line_and_adds_the_chances(hasty):
    told = eights("play", "--seed", 1, typed="C8\nhint\nhint\n").err.splitlines()
    first = next(place for place, line in enumerate(told) if line.startswith("Hint: "))
    assert re.match(r"Hint: (.* about equal, so you may as well )?declare [CDHS]\.", told[first])
    assert sorted(re.findall(r"(\w) \d+%", told[first + 1])) == ["C", "D", "H", "S"]
    assert "Chances assume that the bot master plays on for you." in told
    assert load(1).events.count(Hinted(0)) == 1


def test_a_screen_spells_the_cards_its_own_way(hasty):
    assert hint(dealt("H10 CK HQ C5 H2", skip="Q")).lines(with_symbol)[0] == (
        "Hint: play Q♥. You play again at once, and can go out."
    )
    assert not re.search(r"[CDHS][0-9AJQK]", "".join(hint(Game(seed=3)).lines(with_symbol)))


def test_it_cannot_depend_on_unseen_cards(hasty):
    assert hint(dealt("H4 HK H9 C5 H2")) == hint(dealt("H4 S8 H9 D2 H2", backwards=True))
    assert hint(dealt("H4 HK H9 C5 H2")).chances != hint(dealt("H4 HK H9 C5 H3")).chances


def test_it_leaves_the_usual_move_for_a_clearly_better_one(monkeypatch):
    monkeypatch.setitem(hint.__globals__, "master", lambda view: "H9")
    found = hint(dealt("H9 CK HQ C5 H2", skip="Q"))
    assert (found.move, found.chances["HQ"], found.too_close) == ("HQ", 1, [])


def test_it_advises_the_highest_figure_or_says_first_that_the_moves_are_about_equal(hasty):
    games = [Game("master", seed=n, options=Options.named("family", players=2)) for n in range(30)]
    behind = 0
    for game in games:
        found = hint(game)
        top = max(found.chances, key=found.chances.get)
        assert not re.search(r"%|Nothing does better", found.advice())
        if found.chances[found.move] < found.chances[top]:
            behind += 1
            assert found.move == master(game.view())  # a gap that may be noise changes nothing
            assert re.fullmatch(rf"Hint: [^.]*{top}[^.]* are about equal, [^.]*\.", found.advice())
    assert behind


def test_a_point_between_moves_is_no_reason_to_prefer_one():
    found = hint(Game("master", seed=100, options=Options.named("family", players=2)))
    assert found.advice() == "Hint: S6, draw and SA are about equal, so you may as well play S6."


@pytest.mark.slow
@pytest.mark.parametrize("seed", [4, 5, 6])
def test_no_move_that_it_advised_or_called_close_is_marked(hasty, monkeypatch, seed):
    # With so little work and so low a bar, noise alone would set the two against each other.
    monkeypatch.setitem(coach.__globals__, "SMALLEST_MISTAKE", 0)
    monkeypatch.setattr("eights.coaching.chances.SMALLEST_GAP", 0)
    game = Game(seed=seed, options=Options.named("family", players=2))
    while not game.over:
        found = hint(game)
        game.move([found.move, *found.too_close][-1 if seed == 6 else 0])
    assert {each.mark for each in coach(game).decisions} == {""}


def test_a_second_pack_does_not_lower_the_chance_of_the_stronger_player(hasty):
    def chance(two_packs):
        options = Options(players=2, two_packs=two_packs)
        hints = [hint(Game(seed=seed, options=options)) for seed in range(12)]
        return fmean(each.chances[each.move] for each in hints)

    assert chance(two_packs=True) > chance(two_packs=False)  # fewer rounds end with no winner


def test_it_says_when_to_call(hasty):
    game = dealt("H9 CK HQ C5 H2", skip="Q", call=2)
    assert hint(game).lines()[0].startswith('Hint: call "last card", then play HQ. ')
    assert not hint(answer(game, "call")).call
    assert hint(answer(dealt("C8 CK D4 C5 H2", call=2), "C8")).call
    assert not hint(dealt("H9 CK HQ C5 H3 C6 H2", hand_size=3, call=2)).call
    row = answer(dealt("H9 CK C9 C5 H2", several=True, call=2), "H9").view()
    assert [move for move in row.moves if row.leaves_one(move)] == ["pass"]


def test_asking_twice_deals_nothing_more(hasty, monkeypatch):
    game = Game(seed=3)
    first = hint(game)
    with monkeypatch.context() as patch:
        patch.setattr(Trials, "run", None)
        assert hint(answer(game, "?")) == first
    assert hint(answer(game, "draw")) != first


@pytest.mark.parametrize("seed", [*range(12), pytest.param(range(12, 400), marks=pytest.mark.slow)])
def test_under_any_rules_each_legal_move_has_a_chance(hasty, seed):
    for each in [seed] if isinstance(seed, int) else seed:
        game, _ = random_game(each, answers=each % 23, humans=["North", "South"][: 1 + each % 2])
        if game.over:
            with pytest.raises(Refusal, match="over"):
                hint(game)
            continue
        found, view = hint(game), game.view()
        assert list(found.chances) == view.moves
        assert found.move in view.moves
        assert game.events[-1] == Hinted(view.seat)
        assert ("for you and " in found.lines()[-1]) == (each % 2 == 1)


def test_nobody_stands_in_for_a_person_who_has_resigned(hasty):
    game = Game(seed=1, humans=["North", "East", "South"])
    game.resign("East")
    assert hint(game).stand_ins == ["South"]


def test_it_takes_only_a_game_in_progress():
    for wrong in Game().view(), answer(Game(), "resign"):
        with pytest.raises(Refusal):
            hint(wrong)
