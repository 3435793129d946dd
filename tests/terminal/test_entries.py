"""A class hands in its bots: a folder each, with a `bot.py` in it."""

import json
import shlex
import sys
from pathlib import Path

import pytest

from eights import load
from tests.running import eights, process

SHORT = "--players", 2, "--games", 6, "--seed", 1, "--jobs", 1


@pytest.fixture(autouse=True)
def entries(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    hand_in("ann", "def play(view): return view.moves[0]")
    hand_in("bob", "def play(view): return view.moves[-1]")


def hand_in(folder, source):
    Path(folder).mkdir(parents=True, exist_ok=True)
    Path(folder, "bot.py").write_text(source)


def ranked(result):
    return sorted(each["bot"] for each in json.loads(result.out)["standings"])


@pytest.mark.parametrize(
    "words",
    ["ann/bot.py:play bob/bot.py:play", "ann/bot.py,bob/bot.py", "*/bot.py", "*/bot.py:play"],
)
def test_entries_are_told_apart_by_their_folders(words):
    result = eights("tournament", *words.split(), *SHORT, "--json")
    assert ranked(result) == ["ann/bot.py:play", "bob/bot.py:play"]


def test_a_name_shows_no_more_folders_than_it_takes(tmp_path):
    hand_in("ann/old", "def play(view): return view.moves[0]")
    Path("bob/bot.py").rename("bob/mine.py")
    words = tmp_path / "ann/bot.py", "ann/old/bot.py", "bob/mine.py", "./bob/mine.py"
    assert ranked(eights("tournament", *words, *SHORT, "--json")) == [
        "ann/bot.py:play",
        "mine.py:play",
        "mine.py:play (2)",
        "old/bot.py:play",
    ]


def test_a_folder_may_have_a_comma_in_its_name():
    Path("bob").rename("Doe, Bob")
    result = eights("tournament", "ann/bot.py", "Doe, Bob/bot.py", *SHORT, "--json")
    assert ranked(result) == ["Doe? Bob/bot.py:play", "ann/bot.py:play"]


def test_a_simulation_and_its_saved_games_tell_them_apart_too():
    eights("simulate", "--bots", "ann/bot.py,bob/bot.py", *SHORT[:-1], 2, "--save")
    assert load(6).seats == ("own:ann/bot.py:play", "own:bob/bot.py:play")


def test_a_file_alone_means_its_function_play_in_any_command():
    eights("play", "--players", 2, "--bots", "ann/bot.py")
    assert load(1).seats[1] == "own:bot.py:play"
    assert eights("resume", "--bots", "ann/bot.py:play").status == 0


@pytest.mark.parametrize("source", ["def play(:", "import gone", "raise SystemExit", "x = 1"])
@pytest.mark.slow
def test_with_forfeit_an_entry_that_cannot_load_is_named_and_the_rest_are_ranked(source):
    hand_in("cy", source)
    assert eights("tournament", "*/bot.py", *SHORT).refused("cy/bot.py")
    result = eights("tournament", "*/bot.py", *SHORT, "--json", "--forfeit")
    assert (result.status, ranked(result)) == (0, ["ann/bot.py:play", "bob/bot.py:play"])
    assert result.err.startswith("Left out cy/bot.py. ")


def test_a_clash_with_a_librarys_name_costs_only_one_entry():
    hand_in("cy", "def play(view): return view.moves[0]")
    for name in "ann", "bob":
        Path(name, "random.py").touch()
    result = process("tournament", "*/bot.py", *SHORT, "--json", "--forfeit")
    assert ranked(result) == ["ann/bot.py:play", "cy/bot.py:play"]


def test_a_failure_is_the_right_entrys_after_another_was_left_out():
    hand_in("al", "def play(:")
    hand_in("cy", "def play(view): return 1 / 0")
    said = eights("tournament", "*/bot.py", *SHORT, "--forfeit").err
    assert "The bot cy/bot.py:play failed" in said
    again = eights(*shlex.split(said.partition("Play it again with: ")[2])[1:])
    assert (again.status, "The bot cy/bot.py:play failed" in again.err) == (1, True)
