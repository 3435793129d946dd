"""docs/own-bots.md is true."""

import doctest
import inspect
import re
import sys

import pytest

from eights import Matchup, Outcome, Ranking, Standing, load, rl, simulate
from tests.running import ROOT, eights

PATH = ROOT / "docs" / "own-bots.md"
PAGE = PATH.read_text()


def blocks(kind):
    return re.findall(rf"```{kind}\n(.*?)```", PAGE, re.DOTALL)


@pytest.fixture
def _in_a_folder_with_the_bots(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text("\n".join(blocks("python")))
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    yield
    sys.modules.pop("mine", None)


@pytest.mark.usefixtures("_in_a_folder_with_the_bots")
def test_its_python_runs():
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    results = doctest.testfile(str(PATH), module_relative=False, optionflags=flags)
    assert (results.failed, results.attempted > 20) == (0, True)


@pytest.mark.usefixtures("_in_a_folder_with_the_bots")
def test_its_commands_run_and_print_what_it_shows():
    lines = "".join(blocks("sh")).splitlines()
    done = [eights(*line.split()[1:], typed="draw\n") for line in lines]
    assert [each.status for each in done] == [0] * 4
    assert f"`{load(1).seats[1]}`" in PAGE
    [shown] = blocks("text")
    assert re.sub(r"in \S+ s\.", "", done[-1].out) == re.sub(r"in \S+ s\.", "", shown)


def test_its_bots_are_short_and_use_public_names_only():
    first, searching = blocks("python")
    assert (len(first.splitlines()) <= 10, len(searching.splitlines()) < 30) == (True, True)
    assert re.findall(r"import .*|\._", first + searching) == ["import eights"]


def test_it_names_every_argument_and_field():
    fields = [name for kind in (Ranking, Standing, Matchup) for name in kind.__struct_fields__]
    for name in *inspect.signature(simulate).parameters, *Outcome._fields, *fields:
        assert f"`{name}`" in PAGE
    assert rl.env().observation_space("player_0")["observation"].shape == (3 * 52 + 9 + 6 * 4,)
