"""A restore loses nothing: not the backup, and not the old store."""

import os
import shutil
import subprocess
import sys
from stat import S_IMODE

import pytest

from eights import Options, Refusal, Store, load, restore
from eights.upkeep.store_files import family
from tests.running import eights, sql, tamper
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
from tests.upkeep.restoring import GAMES, aside, names, next_numbers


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
