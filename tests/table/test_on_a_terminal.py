"""The commands with `--table`, as real processes on a pseudo-terminal."""

import os
import re
import signal
import sys
import time
from shlex import join

import pytest

from eights import Game, Options, Store, scene_of
from eights.table.look import WEAVE
from eights.table.start.answers import Answers, remember
from tests.running import PROGRAM, eights, tamper
from tests.table.driving import PATIENCE, dealt, saved, stored
from tests.table.terminal import Terminal
from tests.tables import random_game

RIGHT, SKIP = "\x1b[C", "z"
PLAY = ["play", "--table", "--seed", 1]


def poor(view):
    """Stands in at the deal for a bot of this name in a file."""


def keys_for(move, view):
    if move not in view.hand:
        return ("" if view.table.declaring else RIGHT) + move[0].lower()
    fitting = scene_of(view).offer.cards
    cursor = fitting.index(view.hand[-1]) if view.table.drawn and view.hand[-1] in fitting else -1
    return RIGHT * ((fitting.index(move) - cursor - 1) % len(fitting) + 1) + "\r"


def test_a_whole_game_from_the_start_screen_and_back_and_the_terminal_is_given_back():
    model, moves = random_game(3, Options(), "classic", asides=())
    twin = model.fork(1)
    saved(Game(seed=3))
    with Terminal() as terminal:
        terminal.wait_for("Continue game 1")
        terminal.type("\r", "Your turn", "♠")
        for move in moves:
            terminal.type(keys_for(move, twin.view()) + SKIP)
            twin.move(move)
            if not (twin.over or twin.view().table.declaring):
                terminal.wait_for(
                    f"Turn {twin.turn} ", "Your turn", f"{WEAVE}{twin.view().table.stock:^3}"
                )
        terminal.wait_for("Start screen")
        terminal.type("q", "Statistics")
        assert "Continue" not in terminal.text
        terminal.type("q")
        assert terminal.finish()[0] == 0
    assert b"Game 1 is over" in terminal.output
    with Store() as store:
        assert store.load(1).events == model.events


@pytest.mark.slow
def test_two_quick_enters_deal_a_family_game_and_leaving_it_says_how_to_resume():
    with Terminal() as terminal:
        terminal.wait_for("New game")
        terminal.type("\r\r", "Game 1 · family", "expert", "Your turn")
        terminal.type("\x11")
        status, last_words = terminal.finish()
    assert (status, "resume 1 --table" in last_words) == (0, True)


@pytest.mark.slow
def test_the_start_screen_tells_of_a_refusal_goes_on_and_ends_by_ctrl_c():
    dealt("S5 SK", "S2 C4", starter="S9", bots=poor)
    with Terminal(NO_COLOR="1", PYTHONIOENCODING="ascii") as terminal:
        terminal.wait_for("Continue")
        terminal.type("\r", "Game 1 has a bot of your own")
        terminal.type("\r", "Statistics")
        terminal.type("\x03")
        assert terminal.finish()[0] == 130
    assert b"?" not in re.sub(rb"\x1b\[\?", b"", terminal.output)


@pytest.mark.slow
def test_the_start_screen_hands_a_game_for_phones_to_the_server():
    remember(Answers(people=("North", "South"), phones=True))
    # On loopback alone, so that the test opens nothing to the network.
    code = (
        "import os; from eights.terminal import hosting; chosen = hosting.chosen_host;"
        "from eights.commands import main;"
        "os.environ['BROWSER'] = 'true';"
        "hosting.chosen_host = lambda web, lan, *more: chosen(lan, False, *more); main.main()"
    )
    with Terminal(program=[sys.executable, "-c", code]) as terminal:
        terminal.wait_for("New game")
        terminal.type("\r\r", "http://127.0.0.1:", "Free: North and South")
        terminal.type("quit\n", "resume 1 --web")


@pytest.mark.slow
def test_the_start_screen_leads_to_the_room():
    code = (
        "import os; from eights.commands import main, serve; command = serve.command;"
        "os.environ['BROWSER'] = 'true';"
        "serve.command = lambda lan: lan and command(); main.main()"  # on loopback alone
    )
    with Terminal(program=[sys.executable, "-c", code]) as terminal:
        terminal.wait_for("An evening on phones")
        terminal.type("\x1b[B" * 3 + "\r", "Everybody opens")
        terminal.type("quit\n", "The room is saved")


@pytest.mark.slow
def test_a_broken_index_ends_the_start_screen_with_the_usual_refusal():
    dealt("S5", "C2", starter="S9")
    tamper("DROP TABLE games")
    with Terminal() as terminal:
        status, last_words = terminal.finish()
    assert (status, "reindex" in last_words, "Traceback" in last_words) == (1, True, False)


@pytest.mark.parametrize(("how", "expected"), [("\x03", 130), (signal.SIGTERM, 143)])
@pytest.mark.slow
def test_ctrl_c_and_a_kill_give_the_terminal_back(how, expected):
    with Terminal(*PLAY, NO_COLOR="1", PYTHONIOENCODING="ascii") as terminal:
        terminal.wait_for("Your turn")
        terminal.type("d", "You drew")
        terminal.type(how) if how == "\x03" else terminal.child.kill(how)
        status, last_words = terminal.finish()
    assert status == expected
    assert "Traceback" not in last_words
    assert ("resume 1 --table" in last_words) == (how == "\x03")
    assert terminal.output.isascii()
    assert b"\\u" not in terminal.output
    assert not re.search(rb"\x1b\[([0-9]+;)*(3[0-8]|4[0-8]|9[0-7])[0-9;]*m", terminal.output)
    with Store() as store:
        assert len(store.load(1).view().hand) == 7


@pytest.mark.parametrize("fault", ["1 / 0", "while True: pass"])
@pytest.mark.slow
def test_a_bot_that_crashes_or_hangs_leaves_the_terminal_and_the_game_in_order(tmp_path, fault):
    (bot := tmp_path / "bot.py").write_text(f"def poor(view):\n    {fault}\n")
    game = dealt("S5 SK", "S2 C4", starter="S9", bots=poor)
    with Terminal("resume", game.id, "--table", "--bots", f"{bot}:poor") as terminal:
        terminal.wait_for("Your turn")
        terminal.type(RIGHT + "\r")
        if hangs := fault != "1 / 0":
            terminal.wait_for("Saving")
            terminal.type("\x03")
        status, last_words = terminal.finish()
    assert (status, "ZeroDivisionError" in last_words) == (130 if hangs else 1, not hangs)
    assert f"fingerprint {game.fingerprint}" in last_words
    assert "C4" not in last_words
    assert ("Traceback" in last_words) == (not hangs)
    assert stored(game).events == game.events


@pytest.mark.slow
def test_what_an_own_bot_prints_follows_the_table_and_does_not_spoil_it(tmp_path):
    lines = "import os", "def poor(view):", " print('hmm')", " os.write(2, b'ahem')", " return 'S2'"
    (bot := tmp_path / "bot.py").write_text("\n".join(lines))
    game = dealt("S5 SK", "S2 C4", starter="S9", bots=poor)
    with Terminal("resume", game.id, "--table", "--bots", f"{bot}:poor") as terminal:
        terminal.wait_for("Your turn", "Player 1  poor")
        terminal.type("5\r", "Player 1 played 2♠")
        terminal.type("q")
        last_words = terminal.finish()[1]
    assert "hmm\r\nahem" in last_words
    assert terminal.output.count(b"ahem") == 1


@pytest.mark.slow
def test_a_shared_keyboard_is_told_to_resume_at_the_table():
    with Terminal("play", "--humans", "North,South") as terminal:
        terminal.wait_for("North: press Enter")
        terminal.type("q")
        assert "resume 1 --table" in terminal.finish()[1]


@pytest.mark.slow
def test_a_replay_leads_to_a_seat_at_the_fork():
    saved(random_game(3, Options(), "classic", asides=())[0])
    with Terminal("replay", 1, "--table", "--from", 9) as terminal:
        terminal.wait_for("Turn 9 of")
        terminal.type("f", "Game 2", "The fork begins here", "Your turn")
        terminal.type("\x11")
        assert "resume 2 --table" in terminal.finish()[1]


@pytest.mark.slow
def test_a_real_click_and_a_real_resize():
    game = dealt("S5 SK", "S2 C4", starter="S9", humans=["North", "South"])
    with Terminal("resume", game.id) as terminal:
        terminal.wait_for("North: press Enter")
        terminal.screen.resize(24, 40)
        terminal.screen.reset()
        terminal.child.setwinsize(24, 40)
        terminal.wait_for("North: press Enter", "Turn 1")
        y = next(y for y, row in enumerate(terminal.screen.display, 1) if "press Enter" in row)
        terminal.type(f"\x1b[<0;20;{y}M\x1b[<0;20;{y}m", "Your turn")


@pytest.mark.slow
def test_the_table_is_drawn_again_after_ctrl_z():
    with Terminal(*PLAY) as terminal:
        terminal.wait_for("Your turn", "Quit")
        terminal.type("\x1a")
        os.waitid(os.P_PID, terminal.child.pid, os.WSTOPPED)
        terminal.screen.reset()
        terminal.child.kill(signal.SIGCONT)
        terminal.wait_for("Your turn", "Player 3", "Quit")


def test_bytes_that_are_no_utf_8_are_keys_that_do_nothing():
    with Terminal(*PLAY) as terminal:
        terminal.wait_for("Your turn")
        terminal.type(b"\xff\xe9d", "You drew")
        terminal.type(b"\xe9q\xe9")
        assert terminal.finish()[0] == 0
    assert b"Traceback" not in terminal.output


def test_the_table_ends_with_its_terminal_though_sighup_is_ignored():
    nohup = ["sh", "-c", 'trap "" HUP; exec "$@"', "sh", *PROGRAM]
    with Terminal(*PLAY, program=nohup) as terminal:
        terminal.wait_for("Your turn")
        terminal.type("d")
        terminal.child.ptyproc.fileobj.close()
        patience = time.monotonic() + PATIENCE
        while terminal.child.isalive() and time.monotonic() < patience:
            time.sleep(0.02)
        assert terminal.child.exitstatus == 128 + signal.SIGHUP


@pytest.mark.slow
def test_a_shell_can_start_it_in_the_background_stop_it_and_kill_it():
    with Terminal(program=["bash", "--norc", "-b", "+o", "history"], PS1="ready ") as terminal:
        terminal.type(join([*PROGRAM, *map(str, PLAY)]) + " &\n", "Stopped")
        terminal.type("fg\n", "Your turn", "Quit")
        for keys in "\x1a", "bg\n":
            terminal.screen.reset()
            terminal.type(keys, "Stopped")
        terminal.type("kill %1\n", "Exit 143")


_FAILS_TO_DRAW = """
import eights.table.app
from eights import Game, table

draw = eights.table.app.draw
eights.table.app.draw = lambda *given: 1 / 0 if given[2] == 70 else draw(*given)
try:
    table.play(Game())
except ZeroDivisionError:
    print("raised")
"""


def test_a_fault_in_the_table_itself_is_raised_and_prints_no_variables():
    with Terminal(program=[sys.executable, "-c", _FAILS_TO_DRAW]) as terminal:
        terminal.wait_for("Quit")
        terminal.child.setwinsize(24, 70)
        status, last_words = terminal.finish()
    assert (status, re.sub(r"\x1b\[\?\d+[hl]", "", last_words).strip()) == (0, "raised")


def test_off_a_terminal_it_is_refused_in_one_line():
    assert eights(*PLAY).refused("--table needs a terminal", status=2)
