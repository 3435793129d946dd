"""A restore loses nothing: not the backup, not the old store, not a game that is open."""

import os
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from stat import S_IMODE
from threading import Thread

import pytest

from eights import Options, Refusal, Store, backup, load, restore
from eights.upkeep import moving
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


def test_the_old_journal_goes_with_the_old_store_and_still_mends_it(db, copy):
    before, last = tables(db, *GAMES), max(positions())
    pair = [path.read_bytes() for path in moving.family(crash(db))]
    restore(copy)
    assert [path.read_bytes() for path in moving.family(aside(db))] == pair
    assert (len(pair), moving.family(db)) == (2, [db])
    assert (tables(db, *GAMES), next_numbers()) == (tables(copy, *GAMES), (MANY + 3, last + 1))
    assert (tables(aside(db), *GAMES), faults(aside(db))) == (before, {})


def test_so_does_a_write_ahead_log(db, copy):
    sql("PRAGMA journal_mode = WAL")
    script = "import eights, os; store = eights.Store(); store.new(); os._exit(0)"
    subprocess.run([sys.executable, "-c", script], check=True)
    assert len(moving.family(db)) == 3
    restore(copy)
    assert (moving.family(db), len(moving.family(aside(db)))) == ([db], 3)
    assert (next_numbers()[0], load(MANY + 3, aside(db)).id) == (MANY + 4, MANY + 3)


def test_if_the_journal_cannot_be_moved_the_old_store_is_put_back(db, copy, monkeypatch):
    before, replace = contents(crash(db).parent), Path.replace

    def refuse_journal(path, to):
        if path.name.endswith("-journal"):
            raise PermissionError(1, "Operation not permitted")
        return replace(path, to)

    monkeypatch.setattr(Path, "replace", refuse_journal)
    with pytest.raises(Refusal, match="not permitted"):
        restore(copy)
    assert contents(db.parent) == before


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
    last = max(positions(db if more > 1 else copy))
    spoil(db)
    old = contents(db.parent).get(db)
    restore(copy)
    assert contents(db.parent).get(aside(db)) == old
    assert (next_numbers(), faults()) == ((MANY + more, last + 1), {})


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


def test_a_kill_between_any_two_changes_leaves_a_whole_store_or_none(db, copy, monkeypatch):
    old, new, last, moments = tables(db, *GAMES), tables(copy, *GAMES), max(positions()), []
    crash(db)

    def watched(change):
        def watch(*arguments, **more):
            result = change(*arguments, **more)
            if (now := {p: p.read_bytes() for p in db.parent.glob("games*")}) not in moments:
                moments.append(now)
            return result

        return watch

    with monkeypatch.context() as patch:
        for name in "open", "rename", "replace", "unlink":
            patch.setattr(os, name, watched(getattr(os, name)))
        restore(copy)

    def go_back_to(moment):
        for path in db.parent.glob("games*"):
            path.unlink()
        for path, content in moment.items():
            path.write_bytes(content)

    assert len(moments) >= 5
    for moment in moments:
        go_back_to(moment)
        assert tables(aside(db) if aside(db).exists() else db, *GAMES) == old
        assert not moment.get(db) or tables(db, *GAMES) in (old, new)
        go_back_to(moment)
        restore(copy)
        assert (tables(db, *GAMES), next_numbers()) == (new, (MANY + 3, last + 1))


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


def test_nor_do_a_reader_and_a_loaded_game_go_on_as_if_nothing_had_happened(db, copy):
    game = load(14)
    with Store() as store:
        restore(copy)
        for use in lambda: next(store.since()), store.new, game.resign, game.refresh:
            with pytest.raises(Refusal, match="moved or replaced"):
                use()


def test_nor_does_an_answer_that_waited_for_the_restore(db, copy, monkeypatch):
    """With a write-ahead log, SQLite itself would not notice."""
    sql("PRAGMA journal_mode = WAL")
    with Store() as store:
        game, driver = store.open(14), store.file._connection.db.driver
        driver.set_trace_callback(lambda said: "IMMEDIATE" in said and restore(copy))
        with pytest.raises(Refusal, match="moved or replaced"):
            game.resign()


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
            patch.setattr(moving, "LOCK_SECONDS", 0.05)
            assert eights("restore", copy).refused("locked")
            assert eights("restore", db, "--db", copy).refused("locked")
        assert names(db.parent) == [db.name, f"{db.name}-journal"]
        (waiting := Thread(target=restore, args=[copy])).start()
    waiting.join()
    assert (writer.returncode, sql("SELECT min(apart) FROM witness", db=aside(db))) == (0, [(1,)])


def test_a_restore_is_refused_while_a_tool_has_a_write_ahead_log_open(db, copy, monkeypatch):
    monkeypatch.setattr(moving, "LOCK_SECONDS", 0.05)
    sql("PRAGMA journal_mode = WAL")
    child = spawn("resume", 14)
    until_prompt(child)
    assert eights("restore", copy).refused("locked")
    child.communicate()


def test_a_backup_can_be_restored_where_there_is_no_folder_yet(db, shelf):
    backup(shelf / "copy.db", many_games(db))
    with closing(sqlite3.connect(restore(shelf / "copy.db", shelf / "a" / "b").store)) as new:
        assert new.execute("SELECT count(*) FROM games").fetchall() == [(MANY,)]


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
