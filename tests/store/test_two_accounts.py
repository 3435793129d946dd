"""Two accounts share a store in a folder like the temporary one, and one of them crashes."""

import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from tests.running import ROOT, Result
from tests.store.files import contents, crash, many_games

pytestmark = pytest.mark.skipif(os.geteuid() != 0, reason="only root can act as two accounts")

ONE, OTHER = 60001, 60002
# It first runs each command as root, since the account may be unable to import what they need.
AS_ACCOUNT = """
import json, os, sys, tempfile
from tests.running import eights
with tempfile.TemporaryDirectory() as folder:
    for words in "play", "list", "audit --all", f"backup {folder}/b", f"restore {folder}/b":
        eights(*words.split(), "--db", f"{folder}/a")
os.setgroups([]), os.setgid(int(sys.argv[1])), os.setuid(int(sys.argv[1]))
print(json.dumps([eights(*words.split()) for words in sys.argv[2:]]))"""


def run_as(account, *commands):
    command = [sys.executable, "-c", AS_ACCOUNT, str(account), *commands]
    return [Result(*each) for each in json.loads(subprocess.check_output(command, cwd=ROOT))]


@pytest.fixture
def shared(monkeypatch):
    with TemporaryDirectory(dir="/tmp") as folder:
        Path(folder).chmod(0o1777)
        monkeypatch.setenv("EIGHTS_DB", str(db := many_games(Path(folder, "games.db"))))
        db.chmod(0o666)
        yield db


@pytest.mark.slow
@pytest.mark.parametrize("mode", [0o666, 0o660], ids=["sticky", "of another group"])
def test_the_other_account_is_told_the_cause_and_the_cure_works(mode, shared):
    copy = many_games(shared.with_name("copy"))
    os.chown(crash(shared), OTHER, OTHER)
    os.chown(journal := Path(f"{shared}-journal"), ONE, ONE)
    journal.chmod(mode)
    commands = "list", "play", "audit --all", f"backup {copy}2", f"restore {copy}"
    for result in run_as(OTHER, *commands):
        assert result.refused(
            f"another account was cut off, and only that account may undo {journal}"
        )
    assert contents(shared.parent).keys() == {shared, journal, copy}
    assert [each.status for each in run_as(ONE, "list") + run_as(OTHER, "audit --all")] == [0, 0]
