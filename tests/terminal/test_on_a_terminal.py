"""On a real pseudo-terminal."""

import io
import os
import re
import subprocess

import pexpect
import pytest

from eights import __version__
from eights.analysis.review import review
from tests.running import ANSWERS, PROGRAM, SAMPLE, TRANSCRIPT, eights, play_sample, save
from tests.tables import standard_game

STYLE = re.compile(r"\x1b\[[0-9;]*m")


def terminal(*words):
    child = pexpect.spawn(PROGRAM[0], [*PROGRAM[1:], *map(str, words)], encoding="utf-8")
    child.delaybeforesend, child.logfile_read = None, io.StringIO()
    return child


def finish(child):
    child.expect(pexpect.EOF)
    child.wait()
    return child.exitstatus, child.logfile_read.getvalue().replace("\r\n", "\n")


def sample_on_screen():
    child = terminal(*SAMPLE)
    for answer in ANSWERS.read_text().split():
        child.expect(r"(play|want)\? ")
        child.sendline(answer)
    return finish(child)[1].partition("\n")[2].partition("Game 1 is over")[0]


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
    ("keys", "status", "echo"), [("\x03", 130, "^C"), ("\x04", 0, ""), ("quit\n", 0, "quit")]
)
def test_stopping_at_the_suit_prompt_resumes_there(keys, status, echo):
    child = terminal(*SAMPLE)
    for answer in "oops", "c8":
        child.expect_exact("play? ")
        child.sendline(answer)
    child.expect_exact("want? ")
    child.send(keys)
    ended, shown = finish(child)
    assert ended == status
    assert f"play? c8\nWhich suit you want? {echo}\nGame 1 is saved" in shown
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


def test_long_work_shows_a_bar_only_on_a_terminal():
    _, shown = finish(terminal("simulate", "--games", 600, "--save"))
    assert re.search(r"Playing +\[#+-+\]", shown)
    _, shown = finish(terminal("audit", "--all"))
    assert re.search(r"Auditing +\[#+-+\]", shown)
    assert shown.endswith("all passed.\n")
    assert eights("audit", "--all").err == ""
    save(next(game for game in map(standard_game, range(99)) if review(game).searched > 5000))
    assert re.search(r"Searching +\[#*-+\]", finish(terminal("review"))[1])
    assert eights("review").err == ""


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("eights replay 1", ["12", "11", "10", "1"]),
        ("eights re", ["resume", "replay", "review"]),
        ("eights play --bots classic,e", ["classic,expert"]),
    ],
)
def test_the_shell_completes_commands_bots_and_ids(line, offered):
    save(*[standard_game(1)] * 12)
    asking = {"_EIGHTS_COMPLETE": "complete_bash", "COMP_WORDS": line}
    asking["COMP_CWORD"] = str(line.count(" "))
    assert subprocess.check_output(PROGRAM, env=os.environ | asking, text=True).split() == offered


def test_the_version():
    assert eights("--version") == (0, f"eights {__version__}\n", "")
