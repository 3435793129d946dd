"""A backup of a damaged file saves each game that can still be read, and names the rest."""

import random
import sqlite3
from contextlib import closing, suppress
from itertools import groupby
from operator import itemgetter

import pytest

from eights import Backup, Refusal, Store, backup
from eights.store import reading
from eights.upkeep import salvage
from tests.running import eights, sql, tamper
from tests.store.files import (
    MANY,
    PAGE,
    contents,
    faults,
    flip,
    many_games,
    released,
    root_page,
    tables,
    zero,
)


def of_release_1(db):
    return released(db, copies=4)


def upgraded(db):
    Store(of_release_1(db)).close()
    return db


@pytest.fixture(autouse=True)
def _small_steps(monkeypatch):
    """So that a small store is read in several steps, as a large one is."""
    monkeypatch.setattr(reading, "PAGE_EVENTS", 500)
    monkeypatch.setattr(salvage, "_STEP", 7)


def games_in(db):
    return {n: list(rows) for n, rows in groupby(tables(db, "events")[0], itemgetter(0))}


def readable(db, games):
    """The games of which SQLite gives every row, if it is asked for one at a time."""
    one, found = "SELECT * FROM events WHERE game_id = ? AND seq = ?", set()
    with closing(sqlite3.connect(db)) as connection:
        connection.executescript("PRAGMA writable_schema = ON; BEGIN")
        for game_id, rows in games.items():
            with suppress(sqlite3.DatabaseError):
                if all(connection.execute(one, row[:2]).fetchone() == row for row in rows):
                    found.add(game_id)
    return found


def rescue(db, games):
    """Back up a damaged store that held these games, and check all that is promised."""
    damaged, copy = db.read_bytes(), db.with_name("copy")
    copy.unlink(missing_ok=True)
    try:
        done = backup(copy)
    except Refusal as refusal:
        said = "no game in it could be saved" in str(refusal)
        found = said, readable(db, games), contents(db.parent)
        done = None
    if done is None:
        assert found == (True, set(), {db: damaged})
        return Backup()
    saved, lost = games_in(copy), [game_id for ids in done.lost for game_id in ids]
    whole = {game_id for game_id in saved if saved[game_id] == games[game_id]}
    assert whole >= readable(db, games)
    assert sorted([*saved, *lost]) == list(games)
    assert saved.keys() - whole <= set(done.unconfirmed)
    assert (done.ok, db.read_bytes()) == (False, damaged)
    return done


@pytest.mark.parametrize("make", [many_games, of_release_1, upgraded])
@pytest.mark.slow
def test_zeroed_pages(make, db):
    games, sound, rng = games_in(make(db)), db.read_bytes(), random.Random(1)
    roots = sql("SELECT rootpage FROM sqlite_master WHERE type = 'table' ORDER BY name")
    others = range(roots[0][0] + 12, len(sound) // PAGE + 1)
    saved = set()
    for pages in *roots, others[-1:], *(rng.sample(others, n) for n in (2, 3, 9)):
        db.write_bytes(sound)
        for page in pages:
            zero(db, page)
        saved.add(rescue(db, games).games)
    assert {0, len(games)} < saved


@pytest.mark.parametrize("make", [many_games, of_release_1, upgraded])
@pytest.mark.slow
def test_a_cut_off_end(make, db):
    games, sound, rng = games_in(make(db)), db.read_bytes(), random.Random(1)
    lengths = [
        len(sound) - 1,
        len(sound) - PAGE,
        6 * PAGE,
        *rng.sample(range(6 * PAGE, len(sound)), 5),
    ]
    saved = set()
    for length in lengths:
        db.write_bytes(sound[:length])
        saved.add(rescue(db, games).games)
    assert len(saved) > 1


@pytest.mark.parametrize("length", [100, PAGE, 5 * PAGE])
def test_a_stump_is_no_sound_store(length, db):
    db.write_bytes(many_games(db).read_bytes()[:length])
    assert eights("backup", db.with_name("copy")).refused("no game in it could be saved")
    assert list(db.parent.iterdir()) == [db]


def test_a_store_that_lacks_only_a_zero_is_cut_off_too(db):
    games = games_in(many_games(db))
    sql("CREATE TABLE padding AS SELECT zeroblob(20000)")
    db.write_bytes(db.read_bytes()[:-1])
    assert rescue(db, games).games == MANY


def test_the_commands_lead_from_a_cut_off_store_to_a_clean_one(db):
    shown, copy = eights("replay", 1, "--db", many_games(db)).out, db.with_name("copy")
    db.write_bytes(db.read_bytes()[: -3 * PAGE])
    assert eights("replay", 1).refused("`eights backup FILE`")
    result = eights("backup", copy)
    assert (result.status, f" {MANY}" in result.out + result.err) == (1, True)
    assert eights(*result.out.split("in its place with: ")[1].split()[1:]).status == 0
    assert eights("audit", "--all").status == 0
    assert eights("replay", 1).out == shown


def test_a_lost_page_of_events_stops_only_its_own_games(db):
    games = games_in(many_games(db))
    zero(db, db.read_bytes().index(games[20][30][-1]) // PAGE + 1)
    hit = games.keys() - readable(db, games)
    assert faults().keys() == {None, *hit} <= {None, 19, 20, 21}
    assert "`eights backup FILE`" in faults()[20]
    for game_id in range(18, 23):
        assert eights("export", game_id).status == (game_id in hit)


def test_a_flipped_bit_in_a_key_costs_no_other_game(db):
    games = games_in(many_games(db))
    _, seq, at, *_ = games[3][30]
    flip(db, db.read_bytes().index(bytes([3, seq]) + at.to_bytes(6)), 32)
    assert rescue(db, games).games >= MANY - 2


@pytest.mark.parametrize(
    "lose", [lambda db: zero(db, root_page("witness")), lambda db: sql("DROP TABLE witness")]
)
def test_without_the_witness_each_game_is_saved_as_unconfirmed_with_its_mark(lose, db):
    games, before = games_in(many_games(db)), tables(db, "witness")
    lose(db)
    assert rescue(db, games).unconfirmed == list(games)
    assert tables(db.with_name("copy"), "witness") == before


@pytest.mark.parametrize("make", [many_games, of_release_1])
def test_without_its_revision_a_store_is_known_by_its_tables(make, db):
    games, before = games_in(make(db)), backup(db.with_name("before"))
    zero(db, root_page("alembic_version"))
    zero(db, root_page("sqlite_autoindex_alembic_version_1"))
    done = rescue(db, games)
    assert (done.games, done.unconfirmed) == (before.games, [])
    assert tables(db.with_name("copy"), "witness") == tables(db.with_name("before"), "witness")


@pytest.mark.slow
def test_a_backup_with_long_gaps_can_be_rescued_in_its_turn(db):
    many_games(db.with_name("first"))
    for table in "events", "witness":
        sql("DROP TRIGGER IF EXISTS events_no_update", db=db.with_name("first"))
        sql(f"UPDATE {table} SET game_id = 900 WHERE game_id = {MANY}", db=db.with_name("first"))
    backup(db, db.with_name("first"))
    games = games_in(db)
    zero(db, root_page("witness"))
    assert backup(db.with_name("copy")).games == len(games)


def test_the_command_names_a_game_whose_end_it_cannot_confirm(db):
    many_games(db)
    tamper(
        "DELETE FROM witness WHERE game_id = 14",
        "DELETE FROM events WHERE game_id = 14 AND seq > 7",
    )
    result = eights("backup", db.with_name("copy"))
    [line] = [line for line in (result.out + result.err).splitlines() if "confirm" in line]
    assert (result.status, " 14" in line, faults(db.with_name("copy"))) == (1, True, {})


def test_rows_of_no_game_are_left_behind(db):
    games = games_in(many_games(db))
    sql("INSERT INTO events VALUES (0, 1, 0, '', ''), ('x', 1, 0, '', '')")
    assert rescue(db, games).games == MANY
