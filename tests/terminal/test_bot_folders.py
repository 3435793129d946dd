"""Bots in different folders, whose helpers have the same name."""

import json
import os
import subprocess
import sys

import pytest

from eights import Options, tournament
from tests.running import ROOT
from tests.test_workers import LAUNCH

AT_ONCE = "import {0}\ndef play(view): return {0}.choose(view)"
LATE = "def play(view):\n    import {0}\n    return {0}.choose(view)"
BY_NAME = "import importlib\ndef play(view): return importlib.import_module('{0}').choose(view)"
OWN_PATH = "import os, sys\nsys.path.append(os.path.dirname(__file__) + '/lib')\n" + AT_ONCE
FILES, MODULES = "new/new.py:play old/old.py:play", "new:play old:play"


def first(view):
    return view.moves[0]


def last(view):
    return view.moves[-1]


def run(folder, bot, helper, bots, path="", method="fork", jobs=1):
    """A tournament of two bots that differ only in their helper."""
    for name, place in ("new", 0), ("old", -1):
        (file := folder / name / helper).parent.mkdir(parents=True, exist_ok=True)
        file.write_text(f"def choose(view): return view.moves[{place}]")
        module = helper.removeprefix("lib/").removesuffix(".py").removesuffix("/__init__")
        (folder / name / f"{name}.py").write_text(bot.format(module.replace("/", ".")))
    words = f"tournament {bots} --players 2 --games 20 --seed 1 --json --jobs {jobs}".split()
    return subprocess.run(
        [sys.executable, "-P", "-c", LAUNCH, method, *words],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": os.pathsep.join([str(ROOT), *path.split()])},
        capture_output=True,
        text=True,
    )


@pytest.mark.parametrize(
    "case",
    [
        (AT_ONCE, "strategy.py", FILES),
        (AT_ONCE, "strategy/__init__.py", FILES, "old"),
        (LATE, "strategy.py", FILES, "", "fork", 2),
        (LATE, "brain/strategy.py", MODULES, "new old"),
        (BY_NAME, "strategy.py", "new:play old/old.py:play", "new", "forkserver", 2),
        (OWN_PATH, "lib/strategy.py", FILES, "", "spawn", 2),
        (OWN_PATH, "lib/strategy.py", "new.new:play old.old:play"),
    ],
    ids=range(7),
)
@pytest.mark.slow
def test_each_bot_runs_its_own_helper(case, tmp_path):
    done = run(tmp_path, *case)
    assert done.stderr == ""
    expected = tournament([first, last], 20, seed=1, options=Options(players=2)).standings
    found = [(each["bot"][:3], each["wins"]) for each in json.loads(done.stdout)["standings"]]
    assert found == [("new", expected[0].wins), ("old", expected[1].wins)]


@pytest.mark.parametrize(("bot", "helper"), [(AT_ONCE, "random.py"), (LATE, "wave.py")], ids="ab")
def test_helpers_that_are_named_as_a_library_are_refused_by_their_paths(bot, helper, tmp_path):
    done = run(tmp_path, bot, helper, FILES)
    assert (done.returncode, done.stdout) == (1, "")
    assert f"{tmp_path}/new/{helper} and {tmp_path}/old/{helper}" in done.stderr


@pytest.mark.parametrize(("bot", "name"), [(AT_ONCE, "random"), (LATE, "wave")], ids="ab")
def test_one_helper_that_is_named_as_a_library_is_not_passed_over_in_silence(bot, name, tmp_path):
    done = run(tmp_path, bot, f"{name}.py", "new/new.py classic")
    said = f"{tmp_path}/new/{name}.py cannot be imported: a library is named {name}."
    assert done.stderr.count(said) == 1
