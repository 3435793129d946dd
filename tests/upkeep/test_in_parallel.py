"""The commands use every core and find what one would. Python names start no process unasked."""

import multiprocessing.process
import os
from operator import attrgetter

import pytest

from eights import Refusal, Store, backup, restore
from eights.upkeep import in_parallel
from tests.running import eights, tamper
from tests.store.files import many_games, tables


@pytest.fixture(autouse=True)
def started(db, monkeypatch):
    """The processes that are started, on a store that counts as large."""
    many_games(db)
    tamper(
        "UPDATE events SET at = 0 WHERE game_id = 30 AND seq = 9",
        *(f"DELETE FROM {table} WHERE game_id = 12" for table in ("events", "witness")),
    )
    monkeypatch.setattr(in_parallel, "SMALL_BYTES", 0)
    monkeypatch.setattr(in_parallel, "BATCH_EVENTS", 200)
    monkeypatch.setattr("eights.workers.pool.cores", lambda: 2)
    started, start = [], multiprocessing.process.BaseProcess.start
    monkeypatch.setattr(
        multiprocessing.process.BaseProcess, "start", lambda self: started.append(start(self))
    )
    return started


def test_an_audit_on_two_cores_says_what_one_does(started, monkeypatch):
    commands = ["audit", "--all"], ["audit", "--all", "--json"]
    on_two = [eights(*words) for words in commands]
    monkeypatch.setattr("eights.workers.pool.cores", lambda: 1)
    assert on_two == [eights(*words) for words in commands]
    assert (len(started), "2 FAILED" in on_two[0].out) == (4, True)


def test_a_backup_on_two_cores_holds_what_one_does(db, started):
    one, two = db.with_name("one"), db.with_name("two")
    backup(one)
    assert ("games: 12, 30." in eights("backup", two).out, len(started)) == (True, 4)
    everything = "events", "witness", "commits", "games", "lost"
    assert tables(one, *everything) == tables(two, *everything)


def test_python_names_start_a_process_only_if_they_are_given_jobs(db, started):
    backup(db.with_name("copy"))
    restore(db.with_name("copy"))
    with Store() as store:
        reports = [(report.id, report.fingerprint) for report in store.audit_all()]
        assert not started
        summary = attrgetter("id", "fingerprint")
        assert (list(store.summarise_audits(summary, jobs=2)), len(started)) == (reports, 2)
        with pytest.raises(Refusal, match="jobs"):
            store.summarise_audits(summary, jobs=0)


def test_own_bots_and_small_stores_stay_in_one_process(started, monkeypatch):
    with Store() as store:
        here = store.summarise_audits(lambda _: os.getpid(), lambda view: view.moves[0], jobs=2)
        assert set(here) == {os.getpid()}
    monkeypatch.setattr(in_parallel, "SMALL_BYTES", 4 << 20)
    assert (eights("audit", "--all").status, started) == (1, [])
