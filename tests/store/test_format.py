"""The stored formats. If one of these fails, saved games are at stake: leave the fixtures alone."""

import json
import shutil
import sqlite3
from typing import get_args
from unittest.mock import patch

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, NullPool, create_engine

from eights import BOTS, Event, Game, Options, Refusal, Store, audit_export, from_export
from eights.store.chain import ORIGIN, link
from eights.store.codec import encode
from eights.store.schema import metadata
from eights.store.upgrade import HEAD
from tests.running import FIXTURES, ROOT, eights, play_sample, sql, tamper
from tests.store.files import FORMAT_1, FORMAT_2, faults, printed, released, tables

GAMES = {
    "format-1": {1: "sample", 2: "match", 3: "fork", 4: "simulated", 5: "unfinished"},
    "format-2": {1: "house-rules", 2: "friends", 3: "fork", 4: "imported", 6: "played-on"},
    "format-3": {1: "house-rules", 2: "friends", 3: "fork", 4: "two-seats"},
    "format-4": {1: "house-rules", 2: "stand-in", 3: "fork"},
}
SAVED = [(folder, *game) for folder, games in GAMES.items() for game in games.items()]
EXPORTED = [game for game in SAVED if (FIXTURES / game[0] / f"{game[2]}.json").exists()]
LAYOUT = "SELECT name, sql FROM sqlite_master ORDER BY name"


def spaced_alike(layout):
    """SQLite writes a column that was added later in a way of its own."""
    return {(name, "".join(text.split())) for name, text in layout if text}


def restore(folder, db):
    return shutil.copyfile(FIXTURES / folder / "store.sqlite", db)


def saved(folder, name):
    return (FIXTURES / folder / name).read_text("utf-8")


@pytest.mark.parametrize(("folder", "game_id", "name"), SAVED)
def test_a_saved_store_opens_whole(folder, game_id, name, db):
    restore(folder, db)
    assert eights("audit", game_id).status == 0
    assert eights("replay", game_id).out == saved(folder, f"{name}.txt")


@pytest.mark.parametrize("folder", GAMES)
@patch.dict(BOTS, clear=True)
def test_a_saved_game_opens_with_no_bot_and_no_shuffle(folder, db, monkeypatch):
    monkeypatch.setattr("eights.engine.shuffle.shake_256", None)
    with Store(restore(folder, db)) as store:
        for game_id, name in GAMES[folder].items():
            assert store.open(game_id).transcript == saved(folder, f"{name}.txt")


@pytest.mark.parametrize(("folder", "game_id", "name"), EXPORTED)
@pytest.mark.slow
def test_a_saved_export_imports_and_is_still_what_export_prints(folder, game_id, name, db):
    other = "--db", db.with_name("other")
    restore(folder, db)
    assert eights("export", game_id).out == saved(folder, f"{name}.json")
    assert eights("import", FIXTURES / folder / f"{name}.json", *other).status == 0
    assert eights("replay", 1, *other).out == saved(folder, f"{name}.txt")
    assert eights("export", 1, *other).out == saved(folder, f"{name}.json")


def test_a_saved_game_resumes_and_stays_in_format_1(db):
    released(db)
    assert eights("resume", typed="draw\n" * 27).out.count("Nobody won") == 1
    assert eights("audit", "--all").status == 0
    assert json.loads(eights("export", 5).out)["version"] == 1


@pytest.mark.parametrize("typed", ["draw\nundo\n", "hint\n", "resign\n"])
def test_a_game_of_format_1_goes_on_with_the_new_answers_and_keeps_its_hashes(typed, db):
    [before] = tables(released(db), "events")
    assert eights("resume", typed=typed).out.startswith(saved("format-1", "unfinished.txt")[:-1])
    assert tables(db, "events")[0][: len(before)] == before
    assert faults() == {}
    export = eights("export", 5).out
    assert (json.loads(export)["version"], from_export(export).events[0].format) == (2, 1)
    with pytest.raises(Refusal, match="says version 1, but holds events of a later format"):
        audit_export(export.replace('"version":2', '"version":1'))


def test_a_plain_game_says_that_it_is_of_format_2():
    """That is what makes release 1.0 call it newer, and not damaged."""
    assert json.loads(Game().export())["version"] == 2


def test_the_saved_store_of_format_2_keeps_its_marks(db):
    with Store(restore("format-2", db)) as store:
        assert [entry.id for entry in store.entries() if entry.imported] == [4]
        assert (faults(), store.new().id) == ({}, 7)
    assert eights("audit", 5).refused("no game 5")


@pytest.mark.parametrize("format", [1, 2, 3, 4])
def test_the_fixtures_hold_every_kind_of_event_as_it_is_still_written(format, db):
    with Store(restore(f"format-{format}", db)) as store:
        events = [event for game in store for event in game.events]
    assert set(map(type, events)) == {kind for kind in get_args(Event) if kind.since <= format}
    for event, (text,) in zip(events, sql("SELECT event FROM events"), strict=True):
        assert encode(event).decode() == text or '"format":1' in text  # that had fewer options


def test_the_fixtures_hold_every_option_named_people_and_an_own_bot():
    games = [from_export(path.read_bytes()) for path in FIXTURES.glob("format-*/*.json")]
    options = {name for game in games for name in game.options.house_rules()}
    assert options == set(Options.__struct_fields__)
    assert {"human:Zoë", "own:last_fit", *BOTS} < {seat for game in games for seat in game.seats}


def test_the_migrations_equal_the_tables_in_the_code_and_in_the_saved_store(db):
    def engine(path):
        return create_engine(URL.create("sqlite", database=str(path)), poolclass=NullPool)

    play_sample()
    with engine(db).connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
    metadata.create_all(engine(from_code := db.with_name("code")))
    # Alembic's comparison overlooks WITHOUT ROWID, AUTOINCREMENT and an index's condition.
    layout = sql(LAYOUT)
    assert spaced_alike(sql(LAYOUT, db=from_code)) <= spaced_alike(layout)
    for folder in FORMAT_1, FORMAT_2:
        Store(restore(folder, db)).close()
        assert sql(LAYOUT) == layout
    assert eights("reindex").status == 0
    assert sql(LAYOUT) == layout
    assert ScriptDirectory(ROOT / "migrations").get_current_head() == HEAD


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


NOVELTIES = {
    "event": ('"type":"turned_up"', '"type":"knocked"'),
    "option": ('"to":null', '"to":null,"twos":true'),
    "bot": ('"classic"', '"wizard"'),
}


@pytest.mark.parametrize("novelty", NOVELTIES)
@pytest.mark.parametrize("label", ["version", "format"])
def test_an_export_of_a_later_format_is_newer_and_not_damaged(novelty, label, tmp_path):
    later = Game().export().replace(*NOVELTIES[novelty]).replace(f'"{label}":2', f'"{label}":99')
    (file := tmp_path / "later.json").write_text(later)
    assert eights("import", file).refused("from a newer release")
    assert eights("replay", "--file", file).refused("from a newer release")
    audit = eights("audit", "--file", file)
    assert (audit.status, "from a newer release" in audit.out + audit.err) == (1, True)


def make_newer(game_id, novelty):
    """As a later release would have stored it. A new event may come into an older game."""
    rows, digest = sql("SELECT * FROM events WHERE game_id = ?", game_id), ORIGIN
    tamper(f"DELETE FROM events WHERE game_id = {game_id}")
    for _, seq, at, text, _ in rows:
        text = text.replace(*NOVELTIES[novelty])
        text = text if novelty == "event" else text.replace('"format":2', '"format":99')
        digest = link(digest, b"%d" % at, text.encode())
        sql("INSERT INTO events VALUES (?, ?, ?, ?, ?)", game_id, seq, at, text, digest)
    sql("UPDATE witness SET last_hash = ? WHERE game_id = ?", digest, game_id)
    options = '{"twos":true}' if novelty == "option" else "{}"
    sql("UPDATE games SET last_hash = ?, options = ? WHERE id = ?", digest, options, game_id)


@pytest.mark.parametrize("novelty", NOVELTIES)
def test_a_stored_game_of_a_later_format_is_newer_and_not_damaged(novelty):
    with Store() as store:
        store.new(), store.new()
    make_newer(1, novelty)
    for command in "replay", "resume", "export":
        assert eights(command, 1).refused("from a newer release")
    assert "from a newer release" in faults()[1]
    assert printed("audit", 2)["ok"]


@pytest.mark.parametrize("novelty", NOVELTIES)
def test_a_newer_game_is_kept_whole_and_the_stores_other_games_go_on_working(novelty, db):
    with Store() as store:
        store.new().resign(), store.new().resign()
    make_newer(1, novelty)
    before = tables(db, "events", "games")
    assert eights("play", typed="resign\n").status == 0
    listed = [each["status"] for each in printed("list")]
    assert listed == ["finished", "finished", "newer" if novelty == "option" else "finished"]
    assert printed("stats")["games"] == 3
    assert list(faults()) == [1]
    copy = db.with_name("copy")
    assert [
        eights(*words).status for words in (["reindex"], ["backup", copy], ["restore", copy])
    ] == [0] * 3
    assert [
        rows[: len(old)] for rows, old in zip(tables(db, "events", "games"), before, strict=True)
    ] == before


def test_an_unknown_event_that_its_hash_does_not_cover_is_damage():
    play_sample()
    tamper("UPDATE events SET event = replace(event, 'turned_up', 'knocked')")
    assert eights("replay", 1).refused("is damaged")


def test_a_store_of_a_later_revision_is_not_backed_up_as_if_it_were_damaged(db):
    play_sample()
    sql("UPDATE alembic_version SET version_num = '0099'")
    assert eights("backup", db.with_name("copy")).refused("from a newer release")
    assert list(db.parent.iterdir()) == [db]
