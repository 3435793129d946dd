"""Bots that crash or never answer, in a simulation or a tournament."""

import json
import os
import re
import shlex
import signal
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from eights import FailedGame, Options, Refusal, Store, classic, simulate, tournament
from tests.running import eights, process, spawn

BOTS = """
import os, signal, time

def fussy(view):
    if view.table.turn > 8 and view.table.top[0] == "H":
        raise KeyError("hearts")
    return view.moves[0]

def wrong(view):
    return "pass" if view.table.turn > 12 else view.moves[0]

def endless(view):
    while True:
        pass

def asleep(view):
    time.sleep(1000)

def nap():
    while True:
        try:
            time.sleep(1000)
        except BaseException:
            pass

def stubborn(view):
    while True:
        try:
            nap()
        except:
            continue

def suspended(view):
    if not view.history:
        os.kill(os.getpid(), signal.SIGSTOP)
    return view.moves[0]
"""


@pytest.fixture(autouse=True)
def _beside_the_bots(tmp_path, monkeypatch):
    (tmp_path / "class.py").write_text(BOTS)
    monkeypatch.chdir(tmp_path)


def commands(result):
    printed = re.findall(r"^Play it again with: .*? (simulate .*)", result.err, re.MULTILINE)
    return [shlex.split(command) for command in printed]


def fussy(view):
    return "pass" if view.table.top == "H5" else classic(view)


@pytest.mark.parametrize(
    "words",
    [
        "simulate --bots class.py:fussy --rules pesten --players 3 --jobs 1",
        "simulate --bots expert,class.py:wrong --players 2 --rotate --to 50 --jobs 2",
        "tournament classic expert class.py:fussy --rules last-card --jobs 2",
    ],
)
def test_the_printed_command_plays_that_very_game_up_to_the_failure(words):
    failed = eights(*words.split(), "--seed", 3)
    [command] = commands(failed)
    again = eights(*command)
    assert (failed.status, failed.out, again.status, again.err) == (1, "", 1, failed.err)
    [turn] = re.findall(
        r"On turn (\d+) the bot was given:\n  view.seat = \d\n  view.hand", again.err
    )
    piles = re.findall(r"^Pile has (\S+)", again.out, re.MULTILINE)
    assert len(piles) == int(turn)
    assert f"view.table.top = '{piles[-1]}'" in again.err


@pytest.mark.parametrize(("bot", "jobs"), [("endless", 1), ("asleep", 2), ("stubborn", 1)])
def test_a_bot_that_never_answers_is_stopped_and_named(bot, jobs):
    words = "tournament", "classic", f"class.py:{bot}", "--move-time", 0.05, "--jobs", jobs
    stopped = process(*words)
    assert (stopped.status, stopped.out) == (1, "")
    assert re.search(rf"The bot class.py:{bot} failed .* the 0.05 s of --move-time", stopped.err)
    assert f", in {bot}\n" in stopped.err
    assert commands(stopped)[0][-2:] == ["--move-time", "0.05"]


def test_forfeits_are_counted_and_each_bots_first_can_be_played_again():
    words = "tournament class.py:fussy class.py:wrong classic --players 3 --games 60 --seed 1"
    words = *words.split(), "--forfeit"
    table, two = eights(*words, "--jobs", 1), eights(*words, "--jobs", 2, "--json")
    faults = {each["bot"]: each["faults"] for each in json.loads(two.out)["standings"]}
    assert (table.status, table.err, faults["classic"]) == (0, two.err, 0)
    for bot, count in faults.items():
        assert re.search(rf"^\d  {bot} .*% +{count}\b", table.out, re.MULTILINE)
    first, second = commands(table)
    for command in first, second:
        assert command in commands(eights(*command))


def test_a_run_goes_on_after_bots_that_had_to_be_stopped():
    words = "simulate --bots class.py:stubborn,classic --players 2 --games 3 --move-time 0.02"
    results = json.loads(process(*words.split(), "--forfeit", "--json", "--jobs", 1).out)
    assert (results["wins"], results["faults"], results["forfeited"]) == ([0, 3], [3, 0], 3)


@pytest.mark.parametrize("options", [Options(players=2), Options.named("family", to=60)])
def test_who_fails_loses_the_others_play_on_and_only_sound_games_are_saved(options):
    outcomes, failures = [], []
    with Store() as store:
        more = {"save": store, "each": outcomes.append, "forfeit": failures.append}
        ranking = tournament([fussy, "classic"], 60, seed=1, options=options, **more)
        for outcome in outcomes:
            if outcome.id:
                game = store.load(outcome.id)
                assert (game.events[0].seed, game.winner) == (str(outcome.seed), outcome.winner)
        saved = len(list(store.entries()))
    lost = {(each.seed, each.order): each.view.seat for each in failures}
    unsaved = [each for each in outcomes if each.id is None]
    assert 0 < len(unsaved) == len(lost) == ranking.forfeited == ranking.games - saved
    for outcome in unsaved:
        order = tuple(int(bot == "classic") for bot in outcome.bots)
        assert outcome.winner not in (None, lost[outcome.seed, order])
    assert {each.bot: each.faults for each in ranking.standings} == {
        "fussy": len(failures),
        "classic": 0,
    }
    assert eights("audit", "--all").status == 0


def test_the_failure_holds_the_view_that_the_bot_was_given():
    def bot(view):
        given.append(view)
        return fussy(view)

    given = []
    with pytest.raises(FailedGame) as failed:
        simulate(["classic", "classic", bot, "classic"], seed=1)
    assert (failed.value.view, failed.value.bot) == (given[-1], 2)
    assert f"view.hand = {given[-1].hand}" in failed.value.__notes__[0]


def test_the_moves_of_a_forfeited_game_are_counted():
    def bot(view):
        made.append(move := fussy(view))
        return move

    made = []
    results = simulate(bot, 20, seed=1, forfeit=True)
    assert 0 < sum(results.faults) == len(made) - results.decisions


def test_in_another_thread_a_late_bot_fails_once_it_returns():
    def slow(view):
        time.sleep(0.02)
        return view.moves[0]

    with ThreadPoolExecutor() as pool, pytest.raises(FailedGame, match="took more than"):
        pool.submit(simulate, slow, 1, move_time=0.01).result()


def test_the_clock_leaves_nothing_behind():
    def found():
        handlers = map(signal.getsignal, [signal.SIGURG, signal.SIGCONT])
        return [*handlers, sys.gettrace(), sys.getprofile()]

    before, threads, bots = found(), set(threading.enumerate()), {}
    exec(Path("class.py").read_text(), bots)
    with pytest.raises(FailedGame, match="stubborn"):
        simulate(bots["stubborn"], move_time=0.01)
    assert found() == before
    assert set(threading.enumerate()) <= threads


@pytest.mark.slow
def test_the_time_for_which_the_program_is_suspended_is_not_the_bots():
    words = "simulate --bots class.py:suspended --games 1 --jobs 1 --move-time 1"
    with spawn(*words.split()) as child:
        os.waitpid(child.pid, os.WUNTRACED)
        time.sleep(1.2)
        child.send_signal(signal.SIGCONT)
        assert child.wait(30) == 0


@pytest.mark.parametrize(
    ("words", "cause", "status"),
    [
        ("--move-time 0", "--move-time is a number of seconds above 0", 1),
        ("--move-time nan", "--move-time is a number of seconds above 0", 1),
        ("--move-time soon", "'soon' is not a number of seconds", 2),
        ("--deal 1 --seed 1", "--deal cannot go with --seed", 1),
        ("--deal -1", "--deal is a whole number from 0", 1),
    ],
)
def test_wrong_arguments_are_refused(words, cause, status):
    assert eights("simulate", *words.split()).refused(cause, status)


def test_the_limit_can_be_lifted_and_python_checks_its_arguments():
    failed = eights("simulate", "--bots", "class.py:wrong", "--move-time", "none")
    assert commands(failed)[0][-2:] == ["--move-time", "none"]
    for wrong in {"move_time": "1"}, {"forfeit": 1}:
        with pytest.raises(Refusal, match=next(iter(wrong))):
            simulate(**wrong)
