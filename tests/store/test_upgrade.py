"""A store of release 1.0 or 2.0 opens whole, whatever happens while its tables are upgraded."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from eights import Refusal, Store
from eights.store import upgrade
from tests.running import eights, process, spawn, sql, tamper
from tests.store.files import (
    FORMAT_1,
    contents,
    faults,
    positions,
    printed,
    released,
    released_2,
    root_page,
    tables,
    unprivileged,
    wait_for,
    zero,
)

either_release = pytest.mark.parametrize("make", [released, released_2])


def revision(db=None):
    return sql("SELECT * FROM alembic_version", db=db)[0][0]


def varied(db):
    """The released store, with game 5 as it was before its peek, and games 1 and 2 swapped."""
    released(db)
    tamper(
        "DELETE FROM events WHERE game_id = 5 AND seq > 7",
        """UPDATE games SET last_seq = 7, peeks = 0,
            last_hash = (SELECT hash FROM events WHERE game_id = 5 AND seq = 7) WHERE id = 5""",
        *(
            f"UPDATE {table} SET {key} = {new} WHERE {key} = {old}"
            for table, key in (("events", "game_id"), ("games", "id"))
            for old, new in ((1, 0), (2, 1), (0, 2))
        ),
    )
    return db


def is_whole(db, events):
    assert (faults(db), revision(db)) == ({}, upgrade.HEAD)
    assert positions(db) == {n: row[:2] for n, row in enumerate(events[0], 1)}
    return tables(db, "events") == events


def test_the_upgrade_keeps_every_event_and_column_and_gives_what_reindex_would(db):
    events, old = tables(varied(db), "events", "games")
    assert is_whole(db, [events])
    [new] = tables(db, "games")
    assert [row[: len(old[0]) - 1] for row in new] == [row[:5] + row[6:] for row in old]  # no bots
    assert tables(db, "witness", "lost") == [[(*row[:3], 0, 0) for row in old], []]
    assert sql("SELECT * FROM sqlite_sequence") == [("witness", 5), ("commits", len(events))]
    assert (eights("reindex").status, tables(db, "games")) == (0, [new])


def test_games_count_as_they_did(db):
    released(db)
    stats = printed("stats")
    assert (stats["games"], stats["unfinished"], stats["with_help"]["games"]) == (2, 1, 2)


@either_release
@pytest.mark.slow
def test_a_crash_before_any_statement_of_the_upgrade_leaves_the_store_whole(make, db, monkeypatch):
    events, crashes, connect = tables(make(db), "events"), [], sqlite3.connect

    def watched(*arguments, **more):
        connection = connect(*arguments, **more)
        connection.execute("PRAGMA cache_spill = 1")  # so that changes reach the file at once
        connection.execute("PRAGMA cache_size = 1")
        connection.set_trace_callback(lambda _: crashes.append(contents(db.parent)))
        return connection

    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", watched)
        Store().close()
    different = {files[db]: files for files in crashes}.values()
    assert len(different) > 5
    for files in different:
        for path, content in files.items():
            path.write_bytes(content)
        assert is_whole(db, events)


@either_release
@pytest.mark.slow
def test_a_process_that_is_killed_while_it_upgrades_leaves_the_store_whole(make, db):
    events, old = tables(make(db), "events"), revision()
    with closing(sqlite3.connect(db)) as reader:
        reader.executescript("BEGIN; SELECT * FROM games")  # keeps the upgrade from its commit
        child = spawn("list")
        wait_for(Path(f"{db}-journal").exists)
        child.kill()
        child.communicate()
    assert revision() == old
    assert is_whole(db, events)


def test_a_rival_that_upgrades_first_is_not_repeated(db, monkeypatch):
    def after_a_rival(*arguments, migrate=upgrade.migrate):
        assert process("play").status == 0
        migrate(*arguments)

    released(db)
    monkeypatch.setattr(upgrade, "migrate", after_a_rival)
    with Store() as store:
        monkeypatch.undo()
        assert (store.new().id, faults(db)) == (7, {})


def test_a_store_that_is_held_is_read_as_it_is_and_upgraded_for_the_first_answer(db, monkeypatch):
    monkeypatch.setattr("eights.store.database.LOCK_SECONDS", 0.2)
    with closing(sqlite3.connect(released(db))) as rival:
        rival.execute("BEGIN IMMEDIATE")
        store = Store()
        game = store.load(5)
        with pytest.raises(Refusal, match="locked"):
            game.move("draw")
        assert store.load(5).events == game.events
    assert revision() == "0001"
    with store:
        game.move("draw")
        assert (store.load(5).events, faults()) == (game.events, {})


@pytest.mark.slow
def test_a_read_only_store_is_read_as_if_it_were_upgraded(db):
    before = varied(db).read_bytes()
    db.chmod(0o444)
    reads = ["list --json", "stats --json", "audit --all --json", "replay 2", "export 3", "audit 3"]
    *results, copied, played, indexed = unprivileged(*reads, f"backup {db}.copy", "play", "reindex")
    assert (db.read_bytes(), copied.status) == (before, 0)
    assert played.refused("read-only")
    assert indexed.refused("read-only")
    db.chmod(0o644)
    assert results == [eights(*words.split()) for words in reads]
    assert [result.status for result in results] == [0] * len(reads)
    assert results[4].out == (FORMAT_1 / "fork.json").read_text()


TAMPERING = {
    "UPDATE events SET at = at + 1 WHERE game_id = 3 AND seq = 1": (3, "expected the hash"),
    "DELETE FROM events WHERE game_id = 3 AND seq = 1": (3, "expected event 1"),
    "DELETE FROM events WHERE game_id = 5 AND seq > 7": (5, "expected 9 events, found 7"),
    "DELETE FROM events WHERE game_id = 2": (2, "found none"),
    "DELETE FROM games WHERE id = 2": (2, "expected a count"),
    "DELETE FROM games WHERE id = 5; DELETE FROM events WHERE game_id = 5": (5, "found none"),
    "UPDATE games SET last_hash = zeroblob(32) WHERE id = 2": (2, "the last hash"),
    "UPDATE games SET last_seq = 'many' WHERE id = 2": (2, "expected a count"),
    "UPDATE games SET winner = 3 WHERE id = 1": (1, "expected winner"),
    "UPDATE games SET started = 0 WHERE id = 1": (1, "expected started"),
    "UPDATE games SET human = 0 WHERE id = 1": (1, "expected human"),
    "INSERT INTO events VALUES (6, 1, 0, '', '')": (6, "expected an event"),
}


@pytest.mark.parametrize("change", TAMPERING)
def test_what_was_altered_before_the_upgrade_still_shows_after_it(change, db):
    released(db)
    tamper(change)
    game_id, cause = TAMPERING[change]
    ends = sql("SELECT id, last_seq, last_hash, 0, 0 FROM games")
    assert (list(faults()), revision()) == ([game_id], upgrade.HEAD)
    assert cause in faults()[game_id]
    assert tables(db, "witness") == [ends]
    with Store() as store:
        assert store.new().id == max(5, game_id) + 1


@pytest.mark.parametrize("name", ["events", "games", "games_by_start", "sqlite_sequence"])
def test_a_lost_page_still_shows_and_the_way_out_is_a_backup(name, db):
    released(db)
    zero(db, root_page(name))
    before, audit = db.read_bytes(), eights("audit", "--all")
    assert (audit.status, "`eights backup FILE`" in audit.out + audit.err) == (1, True)
    assert db.read_bytes() == before


def test_once_it_is_upgraded_the_way_out_of_a_lost_index_is_reindex(db):
    with Store(released(db)) as store:
        sql("DROP TABLE games")
        assert "`eights reindex`" in str(next(store.audit_all()).fault)


@either_release
def test_peoples_own_views_and_tables_outlive_the_upgrade_and_a_reindex(make, db):
    make(db)
    sql("CREATE VIEW wins AS SELECT id FROM games WHERE winner IS NOT NULL")
    sql("CREATE VIEW opponents AS SELECT bots FROM games")  # a column that goes
    sql("CREATE TABLE notes AS SELECT 'lucky'")
    before = sql("SELECT * FROM wins, notes")
    assert (faults(), revision(), sql("SELECT * FROM wins, notes")) == ({}, upgrade.HEAD, before)
    assert eights("reindex").status == 0
    assert sql("SELECT * FROM wins, notes") == before != []


@pytest.mark.parametrize("command", ["list", "reindex"])
def test_release_1_cannot_go_on_with_a_game_that_it_had_open(command, db):
    assert eights(command, "--db", released(db)).status == 0
    its_next_answer = (
        "UPDATE games SET last_seq = 10, last_hash = '', turns = 1, peeks = 1 WHERE id = 5"
    )
    with pytest.raises(sqlite3.IntegrityError, match="newer release"):
        sql(its_next_answer)
