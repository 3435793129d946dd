"""The stored format. If one of these fails, saved games are at stake: leave the fixtures alone."""

import json
import shutil
import sqlite3
from typing import get_args

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, create_engine

from eights.engine.events import Event
from eights.store import open_store
from eights.store.chain import encode, verify
from eights.store.schema import REVISION, metadata
from tests.running import FIXTURES, ROOT, eights, play_sample, sql

SAVED = FIXTURES / "format-1"
GAMES = {1: "sample", 2: "match", 3: "fork", 4: "simulated", 5: "unfinished"}


@pytest.fixture
def old_store(db):
    shutil.copy(SAVED / "store.sqlite", db)


@pytest.mark.parametrize(("game_id", "name"), GAMES.items())
def test_a_saved_store_opens_whole(game_id, name, old_store):
    assert eights("audit", game_id).status == 0
    assert eights("replay", game_id).out == (SAVED / f"{name}.txt").read_text()


@pytest.mark.parametrize(("game_id", "name"), [(2, "match"), (3, "fork")])
def test_a_saved_export_imports_and_is_still_what_export_prints(game_id, name, old_store, tmp_path):
    export, other = SAVED / f"{name}.json", ("--db", tmp_path / "other.db")
    assert eights("export", game_id).out == export.read_text()
    assert eights("import", export, *other).status == 0
    assert eights("replay", *other).out == (SAVED / f"{name}.txt").read_text()


def test_a_saved_game_resumes(old_store):
    assert eights("resume", typed="draw\n" * 27).out.count("Nobody won") == 1
    assert eights("audit", "--all").status == 0


def test_the_fixtures_hold_every_kind_of_event_as_it_is_still_written(old_store):
    with open_store() as store:
        records = [stored.record for stored in store.scan()]
    events = [event for record in records for event in verify(record)]
    assert set(map(type, events)) == set(get_args(Event))
    assert list(map(encode, events)) == [text for record in records for text in record.texts]


def test_the_migrations_equal_the_tables_in_the_code_and_in_the_saved_store(db, tmp_path):
    play_sample()
    with create_engine(URL.create("sqlite", database=str(db))).connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
    from_code = tmp_path / "code.db"
    metadata.create_all(create_engine(URL.create("sqlite", database=str(from_code))))
    # Alembic's comparison overlooks WITHOUT ROWID, AUTOINCREMENT and an index's condition.
    layout = "SELECT name, sql FROM sqlite_master ORDER BY name"
    assert set(sql(layout, db=from_code)) <= set(sql(layout))
    assert sql(layout) == sql(layout, db=shutil.copy(SAVED / "store.sqlite", tmp_path))
    assert ScriptDirectory(ROOT / "migrations").get_current_head() == REVISION


@pytest.mark.parametrize("change", ["UPDATE events SET at = 0", "DELETE FROM events"])
def test_events_are_append_only(change):
    play_sample()
    with pytest.raises(sqlite3.IntegrityError, match="append-only"):
        sql(change)


def test_each_fact_is_an_event_of_its_own():
    play_sample()
    kinds = [json.loads(text)["type"] for (text,) in sql("SELECT event FROM events ORDER BY seq")]
    assert kinds[:7] == ["started", "shuffled", *["dealt"] * 4, "turned_up"]
    counts = [kinds.count(kind) for kind in ("played", "drew", "declared", "peeked", "ended")]
    assert counts == [29, 14, 4, 1, 1]


def test_commits_are_durable_and_the_file_alone_is_the_store():
    with open_store(create=True) as store, store._database.transaction() as connection:
        settings = [f"PRAGMA {name}" for name in ("synchronous", "journal_mode")]
        assert [connection.exec_driver_sql(each).scalar() for each in settings] == [3, "delete"]
