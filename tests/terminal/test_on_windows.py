"""The prompt on a Windows console, which is faked on top of a pseudo-terminal."""

import sys

import pytest

from eights import Options, Store
from tests.running import ROOT
from tests.table.terminal import Terminal

WINDOWS = f"""
import os, select, sys, types
sys.path.insert(0, {str(ROOT)!r})
from eights.commands import main
from eights.terminal import keyboard, screen

class System:
    platform = "win32"
    def __getattr__(self, name):
        return getattr(sys, name)

def only_sockets(*_):
    raise OSError(10038, "not a socket")

def enable(descriptor):
    print("asked", descriptor, flush=True)
    return os.environ.get("CONSOLE") != "old"

import subprocess  # it takes a module named msvcrt for Windows
Fake = types.SimpleNamespace
keyboard.sys = screen.sys = System()
keyboard.select = Fake(select=only_sockets)
sys.modules["colorama.winterm"] = Fake(enable_vt_processing=enable)
sys.modules["msvcrt"] = Fake(
    kbhit=lambda: bool(select.select([0], [], [], 0)[0]),
    getch=lambda: os.read(0, 1).replace(b"\\n", b"\\r"),
    putch=len,
)
main.main()
"""
ON_WINDOWS = [sys.executable, "-c", WINDOWS]


@pytest.mark.parametrize("console", ["old", "new"])
@pytest.mark.slow
def test_colours_are_sent_only_to_a_console_that_has_agreed_to_obey_them(console):
    with Terminal("play", "--seed", 1, program=ON_WINDOWS, CONSOLE=console) as terminal:
        terminal.wait_for("?")
    before, _, after = terminal.output.partition(b"asked 1")
    assert (b"\x1b[31m" in before, b"\x1b[31m" in after) == (False, console == "new")


def test_what_is_typed_while_a_friend_is_on_turn_is_no_move():
    with Store() as store:
        game = store.new(seed=1, humans=["North", "South"], options=Options(players=2))
        with Terminal("resume", game.id, "--as", "South", program=ON_WINDOWS) as terminal:
            terminal.wait_for("Waiting for North")
            terminal.type(b"\xe0Hdraw\n", "It is North's turn")
            terminal.type(b"quix\bt\n")
            assert terminal.child.wait() == 0
        assert not game.refresh()
