import json
import os
import re
from math import sqrt
from statistics import fmean, stdev

import pexpect
import pytest

from eights import BOTS, Game, Options, Refusal, coach
from eights.coaching import chances
from eights.text.chart import Column, chart
from eights.words import with_symbol
from tests.coaching.games import dealt, finish
from tests.running import PROGRAM, eights, process, save
from tests.tables import answer, random_game


def test_games_that_differ_only_in_unseen_cards_get_the_same_figures(hasty):
    one = answer(dealt("H4 HK H9 C5 H2", seed=1), "H4")
    other = answer(dealt("H4 HK H9 SJ H2", backwards=True, seed=2), "H4")
    assert one.view() == other.view()
    first, second = (coach(finish(answer(game, "draw")), jobs=1) for game in (one, other))
    assert first.decisions[:2] == second.decisions[:2]
    assert first.deal == second.deal
    assert first.decisions[2:] != second.decisions[2:]


@pytest.mark.slow
def test_the_figures_are_the_same_in_any_process_and_on_any_number_of_cores():
    save(answer(dealt("H4 HK H9 C5 H2"), "H4", "H9"))
    runs = [
        process("coach", "--json", "--jobs", jobs, env=os.environ | {"PYTHONHASHSEED": str(jobs)})
        for jobs in (1, 2)
    ]
    assert runs[0] == runs[1]
    found = json.loads(runs[0].out)
    assert (found["won"], runs[0].err) == (True, "")
    last = found["decisions"][1]
    assert (last["turn"], last["played"], last["best"], last["mistake"]) == (3, "H9", "H9", False)
    assert 0 < last["chances"]["draw"] < last["chances"]["H9"] == 1


@pytest.mark.parametrize(
    ("top", "moves", "reason"),
    [
        ("H4 HK H9 C5 H2", "H4 draw", "It is your last card, and wins at once."),
        ("H4 HK C8 C5 H2", "H4 draw", "It is your last card, and wins at once."),
        ("HQ CK H9 C5 H2", "H9", "You play again at once, and can go out."),
    ],
)
def test_throwing_away_a_certain_win_is_a_mistake(hasty, top, moves, reason):
    game = answer(dealt(top, skip="Q"), *moves.split())
    thrown = coach(finish(game), jobs=1).decisions[len(moves.split()) - 1]
    assert (thrown.mistake, thrown.chances[thrown.best], thrown.reason) == (True, 1, reason)


def test_a_certain_win_counts_even_where_the_other_move_nearly_always_wins():
    # Three eights cannot be stopped, and one more card seldom does any harm.
    game = dealt("C8 C2 D8 C3 S8 C4 H2", hand_size=3, empty_stock="reshuffle")
    [found] = coach(answer(game, "draw", "resign"), jobs=1).decisions
    assert (found.mistake, found.chances[found.best]) == (True, 1)
    assert 0 < found.cost < 0.04  # as a gap, it would be too small


def test_a_blunder_is_named_and_the_sum_adds_up():
    game = answer(Game(seed=2), "C8", "H", "resign")
    found = coach(game, jobs=1)
    blunder = found.decisions[0]
    assert (blunder.turn, blunder.played, blunder.best, blunder.mistake) == (1, "C8", "H5", True)
    assert game.events[blunder.seq - 1].card == "C8"
    assert blunder.cost > 3 * blunder.error > 0
    assert found.deal == blunder.chances[blunder.usual]
    gains = sum(each.gain for each in found.decisions)
    assert found.choices == pytest.approx(gains - found.resignation)
    assert found.deal + found.choices + found.luck == pytest.approx(0)
    text = "\n".join(found.lines(200))
    assert text.startswith("You resigned the game.")
    assert f"Resigning gave up a chance of {found.resignation:.0%}." in text
    assert re.search(r"Turn 1: you chose to play C8 \(\d+%\)\. Best: play H5 \(\d+%\)\.", text)
    assert "\n  It fits, and your eight can wait.\n" in text
    assert "Best: play 5♥ (" in "".join(found.lines(200, spell=with_symbol))
    *parts, result = (int(line.split()[-1].rstrip("%")) for line in found.lines()[-4:])
    assert sum(parts) == result == 0


def test_the_costliest_choices_are_shown_and_those_short_of_a_mistake_are_doubtful(hasty):
    options = Options.named("family", players=2)
    found = [coach(finish(Game(seed=seed, options=options), BOTS["novice"])) for seed in range(12)]
    assert max(len(each.shown) for each in found) == 3
    doubted = [(each, one) for each in found for one in each.decisions if one.doubtful]
    assert doubted
    for each, one in doubted:
        assert (one.mistake, one.mark, one.cost > 0, bool(one.reason)) == (False, "?!", True, True)
        assert each.lesson(one)[0] in each.lines(200)
        assert "That was doubtful. Best: " in each.lesson(one)[0]


def test_a_gap_that_only_one_batch_of_deals_shows_is_no_lesson(hasty, monkeypatch):
    game = answer(dealt("H4 HK H9 C5 H2"), "H4", "resign")

    def shown(*favoured):
        """The move that wins more often, in the second look and in the first."""

        def deals(view, batch):
            results[:] = [favoured[batch]]
            return real(view, batch)

        monkeypatch.setattr(chances, "deals", deals)
        return [each.best for each in coach(game).shown]

    results, real = [], chances.deals
    monkeypatch.setattr(chances.Trials, "error", lambda *_: 0.02)
    monkeypatch.setattr(chances.Trials, "chance", lambda _, move: 0.5 + 0.03 * (move in results))
    assert [shown("H9", "H9"), shown("H4", "H9"), shown("H9", "draw")] == [["H9"], [], []]


def test_the_command_says_how_to_try_the_costliest_choice_again(hasty):
    save(answer(dealt("H4 HK H9 C5 H2"), "H4", "draw", "resign"))
    assert re.search(r"\nTry again: .*fork 1 --turn 3", eights("coach", "--jobs", 1).out)


def test_findings_from_another_process_are_worded_when_they_are_read(monkeypatch):
    found = coach(answer(Game(seed=2), "C8", "H", "resign"), jobs=2)
    for module in "coach", "reasons":
        monkeypatch.setattr(f"eights.text.{module}.say", lambda *_, **__: "Anders.")
    assert found.lesson(found.shown[0]) == ["Anders. Anders.", "Anders."]
    assert found.outcome == found.shown[0].reason == "Anders."


def test_the_json_has_the_reason_as_a_sentence(hasty):
    save(answer(dealt("H4 HK H9 C5 H2"), "H4", "draw", "resign"))
    thrown = json.loads(eights("coach", "--json", "--jobs", 1).out)["decisions"][1]
    assert thrown["reason"] == "It is your last card, and wins at once."
    assert "grounds" not in thrown


def test_a_move_that_does_better_than_the_usual_one_is_a_gain(hasty, monkeypatch):
    monkeypatch.setitem(coach.__globals__, "master", lambda view: view.moves[0])
    found = coach(answer(dealt("H9 CK HQ C5 H2", skip="Q"), "HQ", "H9"))
    assert found.choices == pytest.approx(1 - found.deal)
    assert (found.luck, found.choices > 0) == (0, True)
    assert re.fullmatch(r"Your choices +\+\d+", found.lines()[-3])


def test_a_forgotten_call_is_a_choice_and_no_bad_luck(hasty):
    def played(*answers):
        return coach(finish(answer(dealt("H9 CK HQ C5 H2", skip="Q", call=4), *answers)))

    forgot, called = played("HQ"), played("call", "HQ")
    assert (called.forgotten, called.choices, called.luck) == ({}, 0, 0)
    assert forgot.forgotten[1] > 0.2
    assert f'Turn 1: not calling "last card" cost {forgot.forgotten[1] * 100:.0f} points.' in (
        forgot.lines()
    )
    gains = sum(each.gain for each in forgot.decisions)
    assert forgot.choices == pytest.approx(gains - sum(forgot.forgotten.values()))


@pytest.mark.slow
@pytest.mark.parametrize("name", ["novice", "expert", "master"])
def test_luck_averages_zero_whoever_plays(hasty, name):
    """A small run of what tests/benchmarks/coaching.py measures."""
    options = Options.named("family", players=2)
    games = (Game("expert", seed=seed, options=options) for seed in range(250))
    found = [coach(finish(game, BOTS[name])) for game in games]
    lucks, choices = [each.luck for each in found], fmean(each.choices for each in found)
    assert abs(fmean(lucks)) < 2.5 * stdev(lucks) / sqrt(len(lucks))
    assert choices == 0 if name == "master" else choices < -0.08
    decisions = [decision for each in found for decision in each.decisions]
    assert name != "master" or fmean(each.mistake for each in decisions) < 0.03


def test_it_judges_a_bots_seat_by_its_number(hasty):
    save(finish(Game([clever, "master", "classic"], seed=3)))
    lines = eights("coach", "--as", 1, "--jobs", 1).out.splitlines()
    assert re.match(r"Player 1 \(clever\) (won|did not win) game 1\. Its chance", lines[0])
    assert lines[-3].startswith("Its choices ")
    assert json.loads(eights("coach", "--as", 2, "--json", "--jobs", 1).out)["choices"] == 0
    assert eights("coach", "--as", 4).refused("from 0 to 3")
    eights("simulate", "--games", 1, "--save")
    assert eights("coach", 2).refused("among bots: name a seat's number with --as")
    assert eights("coach", 2, "--as", 0, "--jobs", 1).out.startswith("Player 0 (classic) ")


def test_who_resigned_from_a_match_that_went_on_is_coached_on_their_last_round(hasty):
    game = Game(seed=1, options=Options(players=3, hand_size=2, to=200), humans=["A", "B", "C"])
    game.resign("B")
    finish(game, rounds=2)
    found = coach(game, seat="B")
    assert (found.round, found.resigned, found.resignation) == (1, True, found.deal)
    assert (coach(game, seat="C").round, coach(game, seat="C").stand_ins) == (2, ["A"])
    with pytest.raises(Refusal, match="B resigned in round 1, before round 2"):
        coach(game, 2, seat="B")


@pytest.mark.parametrize("seed", range(8))
def test_under_any_rules_it_judges_the_choices_that_stand(hasty, seed):
    game, _ = random_game(seed, answers=12, asides=("?", "undo", "hint"))
    found = coach(game if game.over else answer(game, "resign"), 1, jobs=1)
    for each in found.decisions:
        before = game.state(each.seq - 1)
        assert (before.table.turn, before.table.seat) == (each.turn, 0)
        assert len(each.chances) > 1
        assert each.chances[each.played] <= each.chances[each.best] == max(each.chances.values())
    assert found.deal + found.choices + found.luck == pytest.approx(int(found.won))
    for width in 30, 79:
        assert all(len(line) <= width and line.isascii() for line in found.lines(width, True))


def test_a_move_that_was_taken_back_is_not_judged(hasty):
    found = coach(answer(dealt("H4 HK H9 C5 H2"), "draw", "undo", "H4", "H9"), jobs=1)
    assert [each.played for each in found.decisions] == ["H4", "H9"]


def test_the_moves_of_a_stand_in_are_not_judged(hasty):
    game = Game(seed=3, humans=["North", "South"])
    game.stand_in("North")
    finish(game)
    assert (coach(game, seat="North").decisions, coach(game, seat="North").choices) == ([], 0)
    assert coach(game, seat="South").decisions


def test_a_round_without_a_choice_still_has_its_deal(hasty):
    game = answer(dealt("H4 C5 H2", hand_size=1, humans=["A", "B"]), "H4")
    found = coach(game, seat="B", jobs=1)
    assert (found.decisions, found.choices, found.luck) == ([], 0, -found.deal)
    assert 0 < found.deal < 0.6
    assert "There was no choice to judge." in found.lines()


def test_a_match_in_progress_gives_its_finished_rounds_and_no_other(hasty):
    game = Game(seed=1, options=Options(hand_size=3, to=300))
    assert eights("coach", save(game)).refused("Cannot coach game 1. Its round 1 is unfinished")
    save(finish(game, rounds=2))
    early = eights("coach", "--jobs", 1)
    assert " round 2 of game 1. " in early.out
    assert eights("coach", "--round", 3).refused("round 3 is unfinished")
    save(finish(game))
    assert eights("coach", "--round", 2, "--jobs", 1) == early


def clever(view):
    return view.moves[0]


def test_it_says_who_stands_in(hasty):
    save(finish(Game([clever, "classic"], seed=3, humans=["North", "South"])))
    assert eights("coach").refused("name one with --as (North, South)")
    lines = eights("coach", "--as", "South", "--jobs", 1).out.splitlines()
    assert "the bot master plays on for you, North and Player 2 (clever)." in " ".join(
        map(str.strip, lines)
    )


@pytest.mark.slow
def test_a_terminal_gets_a_progress_bar_and_a_chart_that_suits_it():
    save(answer(dealt("H4 HK H9 C5 H2"), "H4", "H9"))
    child = pexpect.spawn(PROGRAM[0], [PROGRAM[1], "coach"], dimensions=(24, 40), encoding="utf-8")
    shown = child.read()
    child.close()
    assert "Coaching" in shown
    assert "100% │" in shown
    assert all(len(line) < 40 for line in shown[shown.index("You won") :].splitlines())
    plain = process("coach", env=os.environ | {"PYTHONIOENCODING": "ascii"}).out
    assert re.search(r"100% \|.* ### ###", plain)


def test_the_chart():
    columns = [Column(1, 0.5), Column(5, 0.25, "?"), Column(5, 0), Column(None, 1)]
    assert chart(columns, 80, ascii_only=False) == [
        "100% │            ███",
        "     │            ███",
        " 50% │▄▄▄         ███",
        "     │███ ▂▂▂     ███",
        "  0% │███ ███ ▁▁▁ ███",
        "turn  1   5       end",
        "          ?",
    ]


def test_a_crowded_chart_keeps_to_its_width_and_keeps_its_marks():
    lines = chart(
        [*(Column(n, 0.5, "?" * (n == 150)) for n in range(300)), Column(None, 0)], 30, True
    )
    assert max(map(len, lines)) <= 30
    assert lines[-1].strip() == "?"


@pytest.mark.parametrize(
    "wrong", [{"game": 1}, {"round": 1.5}, {"seat": 9}, {"progress": 3}, {"jobs": 0}], ids=str
)
def test_a_bad_argument_is_refused(wrong):
    with pytest.raises(Refusal, match=f"`{next(iter(wrong))}`"):
        coach(**{"game": answer(Game(), "resign")} | wrong)
