"""Releases 2.0 and 3.0 read what they can, and call all the rest newer: never damaged."""

import json
import subprocess
import sys

import pytest

from eights import BOTS, Game, Options, Store
from tests.running import FIXTURES, ROOT
from tests.tables import answer

RELEASED = json.loads((FIXTURES / "format-2" / "friends.json").read_text())["events"][0]["event"]
NEW_VALUES = [
    {"skip": "Q,K"},
    {"reverse": "SA"},
    {"draw": "2:2"},
    {"again": "K"},
    {"several": True},
    {"call": 1},
    {"plain_finish": True},
    {"must_play": True},
    {"pack": 54},
]
OF_FORMAT_4 = [
    {"two_packs": True},
    {"no_wild_on_wild": True},
    {"free_joker": True},
    {"play_after_penalty": True},
    {"reverse_again": True},
    {"wild_points": 20},
]


def readable():
    return [
        answer(Game(seed=1), "draw", "undo", "hint", "resign"),
        Game("expert", options=Options.named("family", wild="J")),
        answer(Game(humans=["North", "South"], options=Options(players=2)), "resign"),
    ]


def newer():
    with Store() as store:
        looked_at = store.new(humans=["North", "South"], options=Options(players=2), apart=True)
        looked_at.export()
    new_bots = BOTS.keys() - {"classic", "first-fit", "expert"}
    games = [Game(options=Options(**values)) for values in NEW_VALUES] + list(map(Game, new_bots))
    return [*games, Game(humans=["North", "South"]), looked_at.copy()]


def newest():
    stood_in, looked_at = (Game(humans=["North", "South"]) for _ in range(2))
    stood_in.stand_in("South")
    looked_at.note_look("seat")
    return [*(Game(options=Options(**values)) for values in OF_FORMAT_4), stood_in, looked_at]


def test_each_new_option_is_tried_here():
    tried = {name for values in NEW_VALUES + OF_FORMAT_4 for name in values}
    assert tried | RELEASED["options"].keys() == set(Options.__struct_fields__)


def test_a_game_that_needs_nothing_new_is_written_with_no_new_key():
    for export in (json.loads(game.export()) for game in readable()):
        assert export["version"] == 2
        assert export["events"][0]["event"]["options"].keys() == RELEASED["options"].keys()


def test_any_other_names_the_lowest_format_that_holds_it():
    assert {json.loads(game.export())["version"] for game in newer()} == {3}
    assert {json.loads(game.export())["version"] for game in newest()} == {4}


@pytest.mark.slow
@pytest.mark.parametrize(("commit", "format"), [("d42d5de", 2), ("3f96e2d", 3)])
def test_the_release_itself_agrees(commit, format, tmp_path, db):
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip("This copy lacks the project's history.")
    subprocess.run(["tar", "-x", "-C", tmp_path], input=archive.stdout, check=True)

    def release(*words, typed=""):
        command = [sys.executable, tmp_path / "cli.py", *words]
        return subprocess.run(command, input=typed, capture_output=True, text=True)

    of_format_3 = newer()
    for game in readable() + of_format_3 * (format == 3):
        assert release("replay", "--file", "-", typed=game.export()).stdout == game.transcript
    for game in newest() + of_format_3 * (format == 2):
        assert "newer release" in release("audit", "--file", "-", typed=game.export()).stderr
    assert "newer release" in release("list").stderr
