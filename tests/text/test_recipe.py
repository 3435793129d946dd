"""The manual's recipe for a house rule, followed in a copy of the source."""

import shutil
import subprocess
import sys

import pytest

from eights import DECK, Store
from eights.engine.formats import FORMAT
from eights.engine.moves import Reason
from eights.engine.options import KINDS
from eights.text.rules import LABELS, REFUSALS
from tests.running import ROOT, eights

# For each file: the lines before which something is added, and what.
NO_QUEENS_ON_KINGS = {
    "engine/options.py": {
        "    wild_points:": "    no_queen_on_king: "
        f"Annotated[bool, Switch(since={FORMAT + 1})] = False\n"
    },
    "engine/moves.py": {
        '    "no_fit",': '    "queen_on_king",\n',
        "    if options.drawn_only": "    if options.no_queen_on_king and "
        '(card[1:], table.top[1:]) == ("Q", "K"):\n'
        '        return "queen_on_king"\n',
    },
    "text/rules.py": {
        '    "no_stacking":': '    "no_queen_on_king": phrase("No queen on a king"),\n',
        '    "no_fit":': '    "queen_on_king": phrase("{card} cannot go on a king."),\n',
        "    if options.several:": "    if options.no_queen_on_king:\n"
        '        yield say("A queen cannot go on a king.")\n',
    },
}


def test_each_option_and_each_reason_has_its_words():
    assert (LABELS.keys(), tuple(REFUSALS)) == (KINDS.keys(), Reason.__args__)


@pytest.mark.slow
def test_a_house_rule_takes_three_files_and_no_migration(tmp_path, file):
    for folder in "eights", "migrations":
        shutil.copytree(ROOT / folder, tmp_path / "later" / folder)
    shutil.copy(ROOT / "cli.py", tmp_path / "later")
    for name, additions in NO_QUEENS_ON_KINGS.items():
        path = tmp_path / "later" / "eights" / name
        text = path.read_text()
        for line, added in additions.items():
            assert text.count(f"\n{line}") == 1
            text = text.replace(f"\n{line}", f"\n{added}{line}")
        path.write_text(text)

    def later(*words, typed=""):
        command = [sys.executable, tmp_path / "later" / "cli.py", *map(str, words)]
        return subprocess.run(command, input=typed, capture_output=True, text=True, check=True)

    first = ["SQ", "H2", "SK"]
    deck = file(" ".join([*first, *(card for card in DECK if card not in first)]))
    rules = "--no-queen-on-king", "--players", 2, "--hand-size", 1
    played = later("play", *rules, "--deck", deck, typed="SQ\nhint\ndraw\n")
    refusal = "SQ cannot go on a king. Play a spade, a king or an eight (but not a queen)"
    assert refusal in played.stderr
    assert "A queen cannot go on a king." in later("rules", *rules).stdout
    later("audit")

    # This release finds that game newer, and goes on working beside it.
    assert eights("replay", 1).refused("newer release")
    assert eights("play").status == eights("audit", 2).status == 0
    with Store() as store:
        assert [entry.status for entry in store.entries()] == ["unfinished", "newer"]
