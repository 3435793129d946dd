"""The plain prompt on a real pseudo-terminal."""

import re
import signal
import sqlite3
from contextlib import closing

import pytest

from eights import Options, load
from tests.running import ANSWERS, SAMPLE, TRANSCRIPT, eights, play_sample, save
from tests.tables import random_game, standard_game
from tests.terminal.pseudo import STYLE, finish, reply, terminal


def sample_on_screen():
    child = reply(terminal(*SAMPLE), *ANSWERS.read_text().split())
    shown = finish(child)[1].partition("\n")[2].partition("Play again:")[0]
    return re.sub(r".* one card left.\n", "", shown)


def test_colour_adds_no_characters():
    shown = sample_on_screen()
    assert STYLE.sub("", shown) == TRANSCRIPT.read_text()
    red, fits, plain = "\x1b[31m", "\x1b[1m\x1b[4m", "\x1b[0m"
    assert f"(a) C3 (b) {red}H3{plain} (c) {fits}C8{plain} (d) {fits}S3{plain}" in shown
    assert f"{red}{fits}D6{plain} (b) draw" in shown


def test_no_color_is_honoured(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    assert sample_on_screen() == TRANSCRIPT.read_text()


@pytest.mark.parametrize(
    ("keys", "status", "echo"), [("\x03", 130, ""), ("\x04", 0, ""), ("exit\n", 0, "exit")]
)
@pytest.mark.slow
def test_stopping_at_the_suit_prompt_resumes_there(keys, status, echo):
    child = terminal(*SAMPLE)
    for answer in "oops", "c8":
        child.expect_exact("play? ")
        child.sendline(answer)
    child.expect_exact("want? ")
    child.send(keys)
    ended, shown = finish(child)
    assert ended == status
    assert f"play? c8\nWhich suit you want? {echo}\nGame 1 is saved" in shown.replace("^C", "")
    assert "cli.py resume 1 --db" in shown
    assert eights("resume").out.endswith("play? c\nWhich suit you want? \n")


def test_a_hang_up_keeps_what_was_shown():
    child = terminal(*SAMPLE)
    child.expect_exact("play? ")
    child.sendline("d")
    child.expect_exact("play? ")
    child.close()
    assert eights("resume", typed=ANSWERS.read_text()[2:]).out == TRANSCRIPT.read_text()


def test_stepping_goes_forward_back_and_jumps():
    play_sample()
    child = terminal("replay", "--step", "--numbers", "--from", 2, "--until", 20)
    for keys in "", "", "b", "19", "21", "1", "what", "q":
        child.expect_exact("quit -- ")
        child.sendline(keys)
    status, shown = finish(child)
    assert (status, re.findall(r"\[ Turn (\d+) \]", shown)) == (0, ["2", "3", "4", "3", "19"])
    assert shown.count("The turns run from 2 to 20.") == 2
    assert "'what' is not" in shown


def test_a_line_can_be_edited_and_recalled():
    left, up = "\x1b[D", "\x1b[A"
    _, shown = finish(reply(terminal(*SAMPLE), f"3{left}S", "draw", up, "quit"))
    assert "^[" not in shown
    assert [move for seat, move in load(1).view().history if seat == 0] == ["S3", "draw", "draw"]


def test_the_prompt_is_shown_again_after_ctrl_z_and_fg():
    child = terminal(*SAMPLE)
    child.expect_exact("play? ")
    child.kill(signal.SIGCONT)
    child.expect_exact("play? ")
    child.sendline("d")
    child.expect_exact("Player 1 chose")
    shown = finish(reply(child, "quit"))[1]
    assert "play? \nWhich one to play? " in shown
    assert load(1).view().history[0] == (0, "S3")


def test_enter_draws_only_when_nothing_fits():
    _, shown = finish(reply(terminal(*SAMPLE), "", "quit"))
    assert "Nothing typed" in shown
    save(next(g for g in (standard_game(n, 0) for n in range(99)) if g.view().moves == ["draw"]))
    eights("resume", typed="\n")
    assert not load(2).view().history
    finish(reply(terminal("resume"), "", "quit"))
    assert load(2).view().history == [(0, "draw")]


def test_menus_and_messages_wrap_between_entries_and_words():
    child = terminal("play", "--players", 2, "--hand-size", 25, "--seed", 1, columns=40)
    shown = STYLE.sub("", finish(reply(child, "help", "quit"))[1]).partition("Resume with:")[0]
    assert max(map(len, shown.splitlines())) < 40
    menu = [line for line in shown.splitlines() if line.startswith(" (")]
    assert all(re.fullmatch(r"( \([a-z]+\) \w+)+", line) for line in menu)
    assert "".join(menu) == eights("replay").out.splitlines()[1]
    assert "If the stockpile's last card is drawn, nobody wins." in " ".join(shown.split())


@pytest.mark.parametrize(
    ("options", "wanted", "warning"),
    [
        (Options(draw_two="2"), lambda table: table.owed == 2, "You owe 2 cards."),
        (Options(), lambda table: table.counts[2] == 1, "Player 2 has one card left."),
        (Options(), lambda table: table.stock == 5, "Only 5 cards in the stockpile."),
    ],
)
@pytest.mark.slow
def test_resuming_says_where_the_game_stands_and_what_to_beware_of(options, wanted, warning):
    games = (random_game(seed, options, "classic", seed % 12)[0] for seed in range(9999))
    game = next(g for g in games if wanted(g.view().table) and g.view().moves[-1:] == ["draw"])
    save(game)
    child = terminal("resume", columns=200)
    child.expect_exact(warning)
    shown = finish(reply(child, "quit"))[1]
    standing, warned, asked = shown.partition("Game 1 is saved")[0].splitlines()[-3:]
    assert standing.startswith(f"Turn {game.turn}. You have {len(game.view().hand)} card")
    assert warning in warned
    assert asked.endswith("play? quit")
    assert warning not in eights("resume").err


@pytest.mark.slow
def test_long_work_shows_a_bar_only_on_a_terminal_that_can_draw_one(monkeypatch):
    eights("simulate", "--games", 20, "--save", "--jobs", 1)
    shown = finish(terminal("audit", "--all"))[1]
    assert re.search(r"Auditing .*━.*\d%", shown)
    assert shown.endswith("all passed.\n")
    assert eights("audit", "--all").err == ""
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    assert re.search(r"Auditing .*-.*\d%", finish(terminal("audit", "--all"))[1])
    monkeypatch.setenv("TERM", "dumb")
    assert finish(terminal("audit", "--all"))[1] == eights("audit", "--all").out


def test_figures_stay_whole_on_a_narrow_terminal():
    save(*(random_game(seed)[0] for seed in range(3)))
    shown = finish(terminal("stats", columns=44))[1]
    assert max(map(len, shown.splitlines())) < 44
    assert re.findall(r"[\d.]+%", shown) == re.findall(r"[\d.]+%", eights("stats").out)


@pytest.mark.slow
def test_an_answer_waits_for_a_store_that_somebody_holds(db):
    child = terminal(*SAMPLE)
    child.expect_exact("play? ")
    with closing(sqlite3.connect(db, isolation_level=None)) as holder:
        holder.execute("BEGIN IMMEDIATE")
        child.sendline("d")
        child.expect_exact("Your answer is kept")
    assert finish(reply(child, "quit"))[0] == 0
    assert load(1).view().history[0] == (0, "S3")
