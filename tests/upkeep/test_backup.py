"""A backup of a sound store, whatever else goes on."""

import resource
import signal
import subprocess
import time

import pytest

from eights import Refusal, Store, backup
from eights.store import log
from tests.running import eights, process, spawn, sql, tamper
from tests.store.files import (
    MANY,
    contents,
    faults,
    many_games,
    printed,
    released,
    tables,
    wait_for,
)

EVERYTHING = "events", "witness", "games", "commits", "lost", "sqlite_sequence"


@pytest.fixture
def copy(tmp_path):
    (tmp_path / "shelf").mkdir()
    return tmp_path / "shelf" / "copy.db"


def test_a_backup_holds_every_game_with_its_id_and_its_mark(db, copy):
    before = many_games(db).read_bytes()
    assert eights("backup", copy).status == 0
    assert tables(copy, *EVERYTHING) == tables(db, *EVERYTHING)
    assert printed("stats", "--db", copy) == printed("stats")
    assert (db.read_bytes(), list(copy.parent.iterdir())) == (before, [copy])


def test_a_released_store_is_copied_and_not_upgraded(db, copy):
    before, told = released(db, copies=70).read_bytes(), []
    done = backup(copy, progress=lambda done, total: told.append(done / total))
    assert (done.ok, done.games, done.events, db.read_bytes()) == (True, 350, 70 * 339, before)
    assert (told == sorted(told), told[0] < 0.5, told[-1]) == (True, True, 1)
    Store().close()
    assert tables(copy, *EVERYTHING) == tables(db, *EVERYTHING)


def test_a_backup_needs_no_projection(db, copy):
    before = tables(many_games(db), *EVERYTHING)
    sql("DROP TABLE games")
    assert backup(copy).ok
    assert tables(copy, *EVERYTHING) == before


@pytest.mark.parametrize(
    "make",
    [
        lambda copy: copy.write_text("notes"),
        lambda copy: copy.touch(),
        lambda copy: copy.mkdir(),
        lambda copy: copy.symlink_to("nowhere"),
        lambda copy: copy.with_name("copy.db-journal").write_text("of a store that was here"),
    ],
)
def test_a_backup_never_overwrites(make, db, copy):
    many_games(db)
    make(copy)
    before = contents(db.parent)
    assert eights("backup", copy).refused("exists already")
    assert eights("backup", db).refused("exists already")
    assert contents(db.parent) == before


def test_nor_a_file_that_appears_meanwhile(db, copy):
    with pytest.raises(Refusal, match="exists"):
        backup(copy, many_games(db), lambda done, total: copy.write_text("notes"))
    assert contents(copy.parent) == {copy: b"notes"}


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
@pytest.mark.slow
def test_an_interrupted_backup_leaves_no_file(stop, db, copy):
    released(db, copies=200)
    child = spawn("backup", copy)
    wait_for(lambda: any(copy.parent.glob("*-journal")))
    child.send_signal(stop)
    assert b"Traceback" not in child.communicate()[1]
    assert child.returncode != 0
    # Nothing can tidy up after SIGKILL, but the draft does not have the backup's name.
    assert not list(copy.parent.glob("copy*" if stop == signal.SIGKILL else "*"))


def test_a_backup_onto_a_full_disk_leaves_no_file(db, copy):
    room = (many_games(db).stat().st_size // 2,) * 2
    full = process(
        "backup", copy, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, room)
    )
    assert full.refused(f"{copy}: the disk")
    assert not list(copy.parent.iterdir())


def test_a_copy_that_fails_its_audit_is_not_kept(db, copy, monkeypatch):
    many_games(db)
    monkeypatch.setattr(log, "set_rows", lambda db, rows: None)
    assert eights("backup", copy).refused("The copy was not kept")
    assert not list(copy.parent.iterdir())


@pytest.mark.slow
def test_answers_and_a_bulk_save_go_on_beside_a_backup_an_audit_and_a_reindex(db, copy):
    released(db, copies=20)
    quiet = {"stdout": subprocess.DEVNULL}
    others = [spawn("simulate", "--games", 600, "--save", "--jobs", 1, **quiet)]
    others += [
        spawn(*words, **quiet) for words in (["backup", copy], ["audit", "--all"], ["reindex"])
    ]
    with Store() as store:
        game = store.new()
        while any(other.poll() is None for other in others):
            game = store.new() if game.over else game
            game.move(game.view().moves[0])
            time.sleep(0.02)
    errors = [other.communicate()[1] for other in others]
    assert [other.returncode for other in others] == [0] * 4, errors
    assert faults() == faults(copy) == {}
    [saved], [now] = tables(copy, "events"), tables(db, "events")
    assert len(saved) >= 20 * 339
    assert set(saved) <= set(now)


def test_an_altered_or_removed_game_is_named_and_its_id_is_not_given_out_again(db, copy):
    many_games(db)
    tamper(
        "UPDATE events SET at = 0 WHERE game_id IN (2, 3) AND seq = 5",
        "DELETE FROM events WHERE game_id = 7 AND seq > 7",
        *(f"DELETE FROM {table} WHERE game_id IN (4, {MANY})" for table in ("events", "witness")),
    )
    result = eights("backup", copy)
    assert (result.status, f"2 to 4, 7, {MANY}." in result.out) == (1, True)
    again = backup(copy.with_name("again"), copy)
    assert (again.ok, again.games) == (True, MANY - 5)
    for each in copy, copy.with_name("again"):
        assert faults(each) == {}
        assert eights("audit", 3, "--db", each).refused("no game 3")
        assert eights("play", "--db", each).err.startswith(f"Game {MANY + 1},")
    for table, key in ("events", "game_id"), ("witness", "game_id"), ("games", "id"):
        sql("DROP TRIGGER IF EXISTS events_no_delete", db=copy)
        sql(f"DELETE FROM {table} WHERE {key} IN (1, 5)", db=copy)
    assert list(faults(copy)) == [1, 5]  # on both sides of games that were lost


def test_the_copy_of_a_store_with_no_ids_left_has_some(db, copy):
    many_games(db)
    sql("UPDATE sqlite_sequence SET seq = ?", 2**63 - 1)
    assert not backup(copy).ok
    assert eights("play", "--db", copy).err.startswith(f"Game {MANY + 1},")


@pytest.mark.parametrize("arguments", [(7,), (None,), ("",), ("a\0",), ("a", 7), ("a", None, 7)])
def test_bad_arguments_are_refused(arguments, db, monkeypatch):
    monkeypatch.chdir(many_games(db).parent)
    with pytest.raises(Refusal):
        backup(*arguments)
    assert list(db.parent.iterdir()) == [db]
