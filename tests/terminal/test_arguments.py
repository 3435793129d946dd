"""Options, help and completion."""

import json
import os
import re
import subprocess
import sys

import pytest

from eights import RANKS, Options, __version__, load
from eights.commands.app import COMMANDS
from tests.running import PROGRAM, eights, save
from tests.tables import random_game, standard_game


@pytest.mark.parametrize(
    ("words", "cause", "status"),
    [
        ("replay 7", "no game 7", 1),
        ("audit 0", "no game 0", 1),
        (f"resume {2**70}", "no game", 1),
        ("replay one", "'one' is not a whole number", 2),
        ("resume", "no unfinished game", 1),
        ("export", "no games", 1),
        ("play --seed -1", "from 0 to 2^128 - 1", 1),
        (f"play --seed {2**128}", "from 0 to 2^128 - 1", 1),
        ("play --seed lucky", "not a whole number", 2),
        ("play --bots clever", "classic, first-fit, expert", 1),
        ("play --bots human", "no bot named 'human'", 1),
        ("play --bots classic,expert", "2 bots were named for 3 seats", 1),
        ("play --deck nowhere.txt", "No such file", 1),
        ("play --players 7 --hand-size 8", "no stockpile", 1),
        ("play --skip q --reverse Q", "must differ", 1),
        ("play --empty-stock never", "reshuffle", 2),
        ("play --colour", "No such option", 2),
        ("simulate --games 0 --save", "--games", 1),
        ("simulate --jobs 0", "--jobs", 1),
        ("audit 1 --all", "only one of", 2),
        ("audit --all --expect 0123456789abcdef", "one game", 2),
        ("audit --all", "No games to audit", 1),
        ("events --all", "no store at", 1),
        ("events 1 --all", "cannot go with", 2),
        ("reindex", "no store at", 1),
        ("again", "no games", 1),
        ("resign", "Missing argument", 2),
        ("play --table", "needs a terminal", 2),
        ("replay --table", "needs a terminal", 2),
        ("replay --follow --until 3", "--follow cannot go with --until", 2),
        ("replay 1 --file x", "--file cannot go with ID", 2),
        ("replay --round 2", "goes with --html", 2),
        ("play --rules poker", "--rules is assignment, family", 1),
        ("play --skip 8", "--skip cannot be 8: --wild has that rank", 1),
        ("play --wild none", "--wild takes a rank, such as 'Q' or '2', not 'none'", 1),
        ("play --rules family --wild Q", "must differ", 1),
        ("play --humans A,a", "Names must differ", 1),
        ("play --humans A\u0378", "does not know", 1),
        ("play --humans A,", "1 to 32 characters", 1),
        ("play --humans A,B,C --players 2", "change --players", 1),
        ("play --humans A,B --as C", "nobody named 'C'. Its people are A, B.", 1),
        ("list --limit 0", "at least 1", 1),
        ("audit --all --db nowhere.db", "no store at nowhere.db", 1),
        ("list --all", "See `eights list --help`", 2),
        ("fork 1 --turn 1", "no game 1", 1),
        ("import nowhere.json", "No such file", 1),
    ],
)
def test_wrong_arguments_get_one_line_and_create_no_store(words, cause, status, db):
    assert eights(*words.split()).refused(cause, status)
    assert not db.exists()


def test_the_option_beats_the_variable_which_beats_the_data_folder(tmp_path, monkeypatch, db):
    eights("play", "--db", tmp_path / "new" / "chosen.db")
    assert [path.name for path in tmp_path.rglob("*.db")] == ["chosen.db"]
    eights("play")
    assert db.exists()
    monkeypatch.delenv("EIGHTS_DB")
    assert eights("play").err.endswith("Resume with: eights resume 1\n")
    assert [path.name for path in (tmp_path / "home").rglob("*.db")] == ["eights.db"]


def test_options_change_a_named_set_and_list_and_stats_call_it_by_name():
    eights("play", "--rules", "FAMILY", typed="resign")
    spelled = "--empty-stock reshuffle --draw-limit 1 --skip queens --reverse a --draw-two 2"
    eights("play", *spelled.split(), "--starter", "bury")
    eights("play", "--rules", "family", "--players", 2, "--no-stacking", "--drawn-only")
    eights("play", "--rules", "family", "--wild", "J", "--skip", 8, "--draw-limit", "none")
    assert load(1).options == load(2).options == Options.named("family")
    assert load(4).options == Options.named("family", wild="J", skip="8", draw_limit=None)
    assert re.search(r"you resigned +family\n", eights("list").out)
    names = [game["rules_name"] for game in json.loads(eights("list", "--json").out)]
    assert names[1:] == ["family, players 2, no-stacking, drawn-only", "family", "family"]
    assert list(json.loads(eights("stats", "--json").out)["by_rules"]) == ["family"]


def test_every_field_of_the_options_has_a_flag():
    shown = eights("play", "--help").out
    assert all(f"--{name.replace('_', '-')} " in shown for name in Options.__struct_fields__)


def test_help_puts_the_four_first_and_shows_no_word_of_a_library():
    listed = re.findall(r"^  ([a-z]+)  ", eights("--help").out, re.MULTILINE)
    assert (listed[:4], listed) == (["play", "resume", "replay", "audit"], COMMANDS)
    for name in COMMANDS:
        shown = eights("help", name).out
        assert shown.startswith(f"Usage: eights {name} ")
        assert f"Examples:\n    eights {name}" in shown
        assert not re.search(r"<\w|[{}\b]|\b(str|int|Path|None)\b|\.\.\.\.", shown)


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("eights replay 1", ["12", "11", "10", "1"]),
        ("eights resume ", ["13", "3"]),
        ("eights re", ["resume", "replay", "resign", "review", "restore", "reindex"]),
        ("eights play --bots classic,e", ["classic,expert"]),
        ("eights play --skip ", [rank for rank in RANKS if rank != "8"]),
        ("eights play --rules family --wild J --skip ", [*RANKS[2:10], "Q", "K"]),
        ("eights simulate --starter ", ["keep", "bury"]),
        ("eights stats --as ", ["North", "South"]),
    ],
)
@pytest.mark.slow
def test_the_shell_is_offered_only_what_a_command_would_take(line, offered):
    save(*(standard_game(seed, answers=0 if seed == 3 else 999) for seed in range(1, 13)))
    if "--as" in line or "resume" in line:
        save(random_game(1, Options(), answers=0, humans=["North", "South"])[0])
    asking = {"_EIGHTS_COMPLETE": "complete_bash", "COMP_WORDS": line}
    asking["COMP_CWORD"] = str(line.count(" "))
    assert subprocess.check_output(PROGRAM, env=os.environ | asking, text=True).split() == offered


def test_only_the_table_loads_textual():
    script = (
        "import sys; from eights.commands.app import run\n"
        "for words in '--help', 'play', 'resume', 'replay', 'list', 'stats': run([words])\n"
        "sys.exit('textual' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", script], input=b"hint", capture_output=True)
    assert done.returncode == 0
    assert b"Pile has" in done.stdout


@pytest.mark.slow
def test_a_command_to_paste_is_quoted_for_the_systems_own_shell(monkeypatch, tmp_path):
    store = tmp_path / "my games.db"
    assert eights("play", "--db", store).err.endswith(f"resume 1 --db '{store}'\n")
    monkeypatch.setattr("eights.terminal.arguments.ON_WINDOWS", True)
    assert eights("resume", "--db", store).err.endswith(f'resume 1 --db "{store}"\n')


def test_the_version():
    assert eights("--version") == (0, f"eights {__version__}\n", "")
