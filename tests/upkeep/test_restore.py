"""A restore loses nothing: not the backup, not the old store, not a game that is open."""

import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from stat import S_IMODE
from threading import Thread

import pytest

from eights import Options, Refusal, Store, backup, load, restore
from eights.upkeep import numbers
from eights.upkeep.store_files import family
from tests.running import eights, spawn, sql, tamper, until_prompt
from tests.store.files import (
    MANY,
    PAGE,
    contents,
    crash,
    faults,
    many_games,
    positions,
    released,
    released_2,
    root_page,
    tables,
    unprivileged,
    zero,
)
from tests.tables import random_game

GAMES = "events", "witness", "commits"


@pytest.fixture
def shelf(tmp_path):
    (tmp_path / "shelf").mkdir()
    return tmp_path / "shelf"


@pytest.fixture
def copy(db, shelf):
    """A backup, after which game 7 went on and two more were begun."""
    many_games(shelf / "copy.db")
    with Store(many_games(db)) as store:
        store.open(7).resign()
        store.new(), store.new()
    return shelf / "copy.db"


def aside(db, number=1):
    return db.with_name(f"{db.name}.before-restore-{number}")


def names(folder):
    return sorted(path.name for path in folder.iterdir() if path.name != "shelf")


def next_numbers():
    """The ID and the first position that a new game gets."""
    with Store() as store:
        game = store.new()
        return game.id, next(each.position for each in store.since() if each.game == game.id)


def test_the_backup_takes_the_stores_place_and_the_store_is_set_aside(db, copy):
    old, saved, last = db.read_bytes(), copy.read_bytes(), max(positions())
    result = eights("restore", copy)
    assert (result.status, f"Restored {MANY} games" in result.out) == (0, True)
    assert f"The old store is now {aside(db)}." in result.out
    assert (aside(db).read_bytes(), contents(copy.parent)) == (old, {copy: saved})
    assert names(db.parent) == [db.name, aside(db).name]
    assert (tables(db, *GAMES), faults()) == (tables(copy, *GAMES), {})
    assert (next_numbers(), faults()) == ((MANY + 3, last + 1), {})


def test_a_restore_can_be_taken_back_and_overwrites_no_earlier_store(db, copy):
    before, old = tables(db, *GAMES), db.read_bytes()
    restore(copy)
    begun = next_numbers()
    assert restore(aside(db)).set_aside == aside(db, 2)
    assert (tables(db, *GAMES), aside(db).read_bytes(), faults()) == (before, old, {})
    game_id, position = next_numbers()
    assert (game_id, position) == (begun[0] + 1, max(positions(aside(db, 2))) + 1)


def test_a_crashed_write_is_undone_before_the_old_store_is_set_aside(db, copy):
    before, last = tables(db, *GAMES), max(positions())
    assert len(family(crash(db))) == 2
    restore(copy)
    assert (family(db), family(aside(db))) == ([db], [aside(db)])
    assert (tables(db, *GAMES), next_numbers()) == (tables(copy, *GAMES), (MANY + 3, last + 1))
    assert (tables(aside(db), *GAMES), faults(aside(db))) == (before, {})


def test_what_only_a_write_ahead_log_holds_is_set_aside_too(db, copy):
    sql("PRAGMA journal_mode = WAL")
    script = "import eights, os; store = eights.Store(); store.new(); os._exit(0)"
    subprocess.run([sys.executable, "-c", script], check=True)
    assert len(family(db)) == 3
    restore(copy)
    assert (family(db), family(aside(db))) == ([db], [aside(db)])
    assert (next_numbers()[0], load(MANY + 3, aside(db)).id) == (MANY + 4, MANY + 3)


def test_a_journal_that_has_lost_its_store_is_set_aside_too(db, copy):
    crash(db).unlink()
    assert restore(copy).set_aside is None
    assert names(db.parent) == [db.name, f"{aside(db).name}-journal"]
    assert tables(db, *GAMES) == tables(copy, *GAMES)


@pytest.mark.parametrize("make", [released, released_2, lambda path: crash(many_games(path))])
def test_the_backup_is_only_read(make, db, shelf):
    copy = make(shelf / "copy.db")
    before = contents(shelf)
    assert restore(copy).games in (5, MANY)
    assert (contents(shelf), faults()) == (before, {})
    assert tables(db, "events") == tables(copy, "events")


def test_a_read_only_backup_gives_a_store_that_can_be_played(db, shelf):
    released_2(shelf / "copy.db").chmod(0o444)
    shelf.chmod(0o555)
    results = unprivileged(f"restore {shelf / 'copy.db'}", "play")
    assert ([each.status for each in results], S_IMODE(db.stat().st_mode)) == ([0, 0], 0o600)


def test_a_backup_without_positions_gets_those_that_the_store_gave_its_events(db, shelf):
    copy = released(shelf / "copy.db", copies=2)
    with Store(released(db)) as store:
        store.open(5).resign()
        store.import_game(random_game(1, Options(to=100))[0].export())  # another, longer game 6
    old = positions()
    restore(copy)
    new = positions()
    assert {
        position: event for position, event in new.items() if event[0] <= 5
    }.items() < old.items()
    assert min(position for position, (game, _) in new.items() if game > 5) > max(old)
    assert (len(new), faults()) == (len(tables(db, "events")[0]), {})


MISHAPS = {
    "cut off": (lambda db: db.write_bytes(db.read_bytes()[: -3 * PAGE]), 3),
    "no witness": (lambda db: zero(db, root_page("witness")), 3),
    "no counters": (lambda db: zero(db, root_page("sqlite_sequence")), 3),
    "no header": (lambda db: zero(db, 1), 1),
    "empty": (lambda db: db.write_bytes(b""), 1),
    "missing": (lambda db: db.unlink(), 1),
}


@pytest.mark.parametrize("mishap", MISHAPS)
def test_any_store_can_be_replaced_and_its_numbers_are_kept_if_they_can_be_read(mishap, db, copy):
    spoil, more = MISHAPS[mishap]
    last, inode = max(positions()), db.stat().st_ino
    spoil(db)
    old = contents(db.parent).get(db) or None
    restore(copy)
    assert contents(db.parent).get(aside(db)) == old
    assert mishap == "missing" or db.stat().st_ino == inode
    game_id, position = next_numbers()
    assert (game_id, faults()) == (MANY + more, {})
    assert position == last + 1 if more > 1 else 10**15 < position < 2**53


@pytest.mark.parametrize("played_meanwhile", [False, True])
def test_a_follower_of_a_lost_store_gets_every_new_game(played_meanwhile, db, copy):
    for _ in range(2):  # the second time, its checkpoint lies beyond the first gap
        checkpoint = max(positions())
        db.unlink()
        if played_meanwhile:
            eights("play", typed="")
        restore(copy)
        assert positions(after=checkpoint) == {}
        with Store() as store:
            game = store.new()
        assert [*positions(after=checkpoint).values()] == [(game.id, n) for n in range(1, 8)]


def altered(copy, db):
    sql("DROP TRIGGER events_no_update", db=copy)
    sql("UPDATE events SET at = 0 WHERE game_id = 30 AND seq = 9", db=copy)


def emptied(copy, db):
    tamper(*(f"DELETE FROM {table}" for table in (*GAMES, "games", "sqlite_sequence")))
    shutil.copy(db, copy)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (altered, "the audit of game 30"),
        (emptied, "holds no games"),
        (lambda copy, db: copy.write_bytes(copy.read_bytes()[:-PAGE]), "cut off"),
        (lambda copy, db: copy.write_text("notes" * 50), "not an SQLite database"),
        (lambda copy, db: copy.write_text(""), "no backup at"),
        (lambda copy, db: copy.unlink(), "no backup at"),
        (lambda copy, db: sql("UPDATE alembic_version SET version_num = '9'", db=copy), "newer"),
        (lambda copy, db: (copy.unlink(), copy.symlink_to(crash(db))), "the store itself"),
        (lambda copy, db: (db.unlink(), db.mkdir()), "not a file"),
    ],
)
def test_a_restore_that_is_refused_changes_nothing(spoil, cause, db, copy):
    spoil(copy, db)
    before = contents(db.parent), names(db.parent)
    assert eights("restore", copy).refused(cause)
    assert (contents(db.parent), names(db.parent)) == before


@pytest.mark.parametrize("arguments", [(7,), (None,), ("",), ("a\0",), ("a", 7), ("a", None, 7)])
def test_bad_arguments_are_refused(arguments):
    with pytest.raises(Refusal):
        restore(*arguments)


def test_a_shared_store_stays_shared_and_a_link_stays_a_link(db, copy):
    db.rename(real := db.with_name("real")).chmod(0o664)
    db.symlink_to(real)
    owners = (1234, 5678) if os.geteuid() == 0 else (os.geteuid(), os.getegid())
    os.chown(real, *owners)
    assert (restore(copy).set_aside, db.is_symlink()) == (aside(real), True)
    found = real.stat()
    assert (S_IMODE(found.st_mode), found.st_uid, found.st_gid) == (0o664, *owners)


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
