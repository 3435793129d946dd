"""A restore that is killed, or that other programs run beside."""

import os
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from threading import Thread

import pytest

from eights import Refusal, Store, backup, load, restore
from eights.upkeep import numbers
from tests.running import eights, spawn, sql, until_prompt
from tests.store.files import (
    MANY,
    faults,
    many_games,
    tables,
    zero,
)
from tests.upkeep.restoring import GAMES, aside, names, next_numbers


@pytest.mark.slow
def test_a_kill_at_any_moment_leaves_the_old_store_or_the_new_and_no_id_to_give_twice(db, copy):
    old, new, content = tables(db, *GAMES), tables(copy, *GAMES), db.read_bytes()
    for kill_at in "rename", "settle", "backup", "commit":
        for path in db.parent.glob("games*"):
            path.unlink()
        db.write_bytes(content)
        killed = subprocess.run([sys.executable, "-c", KILLED, copy, kill_at])
        assert killed.returncode == 9
        assert tables(db, *GAMES) == (new if kill_at == "commit" else old)
        assert (next_numbers()[0], faults()) == (MANY + 3, {})


@pytest.mark.parametrize("nth_sync", range(4))
def test_an_interrupted_restore_never_turns_a_ruined_store_into_an_empty_one(
    nth_sync, db, copy, monkeypatch
):
    zero(db, 1)
    syncs = iter(range(9))

    def interrupted(descriptor):
        if next(syncs) == nth_sync:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", interrupted)
        with pytest.raises(KeyboardInterrupt):
            restore(copy)
    assert eights("play").refused("not an SQLite database")
    restore(copy)
    assert (next_numbers()[0], faults()) == (MANY + 1, {})


KILLED = """
import os, pathlib, sys, eights
from eights.store.database import _Driver
from eights.upkeep import numbers
die = lambda *_: os._exit(9)
whole = _Driver.backup
def half(self, to):
    to.execute("PRAGMA cache_size = 1")
    whole(self, to, pages=30, progress=die)
where = {
    "rename": (pathlib.Path, "rename", die),
    "settle": (numbers, "settle", die),
    "backup": (_Driver, "backup", half),
    "commit": (_Driver, "backup", lambda *both: die(whole(*both))),
}
setattr(*where[sys.argv[2]])
eights.restore(sys.argv[1])"""


def test_each_restore_is_noticed_and_nobody_can_write_while_it_lasts(db, copy, monkeypatch):
    settle = numbers.settle
    write = "import sqlite3, sys; sqlite3.connect(sys.argv[1], 0).execute('BEGIN IMMEDIATE')"

    def meanwhile(*arguments):
        assert (
            b"locked"
            in subprocess.run([sys.executable, "-c", write, db], capture_output=True).stderr
        )
        settle(*arguments)

    monkeypatch.setattr(numbers, "settle", meanwhile)
    for _ in range(2):
        with Store() as store:
            restore(copy)
            with pytest.raises(Refusal, match="it was restored"):
                store.open(1)


def test_a_reader_that_waited_through_a_restore_harms_neither_store(db, copy):
    reader = "import eights; s = eights.Store(); print(flush=True); input(); s.open(1)"
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", reader], bufsize=0, **pipes) as child:
        child.stdout.readline()
        with closing(sqlite3.connect(db, isolation_level=None)) as lock:
            lock.execute("BEGIN EXCLUSIVE")
            child.stdin.write(b"\n")
            time.sleep(0.3)
            child.send_signal(signal.SIGSTOP)
        restore(copy)
        with closing(sqlite3.connect(db, isolation_level=None)) as writer:
            writer.executescript(
                "PRAGMA cache_size = 1; BEGIN; DELETE FROM games; DELETE FROM commits"
            )
            child.send_signal(signal.SIGCONT)
            time.sleep(0.3)
        assert b"it was restored" in child.stderr.read()
    assert (faults(), faults(aside(db))) == ({}, {})


BESIDE = """
import eights, itertools, pathlib, sys, time
stop, position, seen = pathlib.Path(sys.argv[2]), 0, 0
while not stop.exists():
    try:
        with eights.Store() as store:
            for _ in range(5):
                time.sleep(0.02)
                if sys.argv[1] == "write":
                    game = store.new()
                    print(game.id, flush=True)
                    game.move("draw")
                for each in store.since(position) if sys.argv[1] == "follow" else ():
                    position = each.position
    except eights.Refusal as refusal:
        if "it was restored" not in str(refusal) and not isinstance(refusal, eights.Busy):
            raise"""


@pytest.mark.slow
def test_200_restores_beside_two_writers_and_two_followers_leave_every_store_sound(db, shelf):
    with Store() as store:
        store.new(), store.new()
    backup(copy := shelf / "copy.db")
    stop, roles = shelf / "stop", ["write", "follow"] * 2
    command = [sys.executable, "-c", BESIDE]
    others = [subprocess.Popen([*command, role, stop], stdout=subprocess.PIPE) for role in roles]
    try:
        for _ in range(200):
            restore(copy)
            time.sleep(0.03)
    finally:
        stop.touch()
        ids = [line for child in others for line in child.communicate()[0].split()]
    assert [child.returncode for child in others] == [0] * 4
    assert len(ids) == len(set(ids)) > 50
    assert [faults(each) for each in db.parent.glob("games.db*")] == [{}] * 201


def test_a_game_that_is_open_elsewhere_is_told_and_keeps_what_it_showed(db, copy):
    child = spawn("resume", 14)
    until_prompt(child)
    child.stdin.write(b"draw\n")
    until_prompt(child)
    before = tables(db, *GAMES)
    restore(copy)
    out, err = child.communicate(b"draw\n")
    assert (child.returncode, out.strip(), b"`eights restore`" in err) == (1, b"", True)
    assert (tables(aside(db), *GAMES), tables(db, *GAMES)) == (before, tables(copy, *GAMES))


def test_who_leaves_after_a_restore_is_told_so_and_not_how_to_resume(db, copy):
    child = spawn("play")
    until_prompt(child)
    restore(copy)
    err = child.communicate()[1]
    assert (child.returncode, b"it was restored" in err, b"Resume with" in err) == (1, True, False)


def test_nor_do_a_reader_and_a_loaded_game_go_on_as_if_nothing_had_happened(db, copy):
    game = load(14)
    with Store() as store:
        restore(copy)
        for use in lambda: next(store.since()), store.new, game.resign, game.refresh:
            with pytest.raises(Refusal, match="restored, moved or replaced"):
                use()


WRITER = """
import sqlite3, sys
store = sqlite3.connect(sys.argv[1])
store.execute("UPDATE witness SET apart = 1")
print(flush=True)
sys.stdin.read()
store.commit()"""


def test_a_restore_waits_for_a_write_that_is_under_way(db, copy, monkeypatch):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", WRITER, db], **pipes) as writer:
        writer.stdout.readline()
        with monkeypatch.context() as patch:
            patch.setattr("eights.store.database.LOCK_SECONDS", 0.2)
            assert eights("restore", copy).refused("locked")
        assert names(db.parent) == [db.name, f"{db.name}-journal"]
        (waiting := Thread(target=restore, args=[copy])).start()
    waiting.join()
    assert (writer.returncode, sql("SELECT min(apart) FROM witness", db=aside(db))) == (0, [(1,)])


@pytest.mark.slow
def test_a_restore_is_refused_while_a_tool_has_a_write_ahead_log_open(db, copy, monkeypatch):
    monkeypatch.setattr("eights.store.database.LOCK_SECONDS", 0.2)
    sql("PRAGMA journal_mode = WAL")
    child = spawn("resume", 14)
    until_prompt(child)
    assert eights("restore", copy).refused("locked")
    child.communicate()


def test_a_backup_can_be_restored_where_there_is_no_folder_yet(db, shelf):
    backup(shelf / "copy.db", many_games(db))
    with closing(sqlite3.connect(restore(shelf / "copy.db", shelf / "a" / "b").store)) as new:
        assert new.execute("SELECT count(*) FROM games").fetchall() == [(MANY,)]


@pytest.mark.slow
def test_two_restores_at_once_each_set_their_own_store_aside(db, shelf):
    with Store(shelf / "copy") as copy, Store() as store:
        copy.new(), store.new(), store.new()
    with closing(sqlite3.connect(db, isolation_level=None)) as holder:
        holder.execute("BEGIN EXCLUSIVE")  # so that both get as far as the store's lock
        both = [spawn("restore", shelf / "copy") for _ in range(2)]
        while len(list(db.parent.glob("*.partial/draft"))) < 2:
            time.sleep(0.01)
        time.sleep(0.3)
    assert [child.wait() for child in both] == [0, 0]
    set_aside = sorted(db.parent.glob("*.before-restore-?"))
    assert [sql("SELECT count(*) FROM witness", db=each) for each in set_aside] == [[(2,)], [(1,)]]
