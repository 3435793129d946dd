"""The upgrade that gives events their positions, on a store of release 2.0."""

import sqlite3
from contextlib import closing
from unittest.mock import patch

import pytest

from eights import Store, backup
from tests.running import eights, sql, tamper
from tests.store.files import (
    faults,
    positions,
    printed,
    released,
    released_2,
    root_page,
    tables,
    unprivileged,
    zero,
)

UNFINISHED = 3


@pytest.fixture(autouse=True)
def _store(db):
    released_2(db)


def not_upgraded(db):
    """A store that is read as it is, since it was held when it was opened."""
    with closing(sqlite3.connect(db)) as rival, patch("eights.store.database.LOCK_SECONDS", 0.2):
        rival.execute("BEGIN IMMEDIATE")
        return Store(db)


def test_every_column_is_kept_but_bots_and_nobody_sits_apart(db):
    witness, games, lost = tables(db, "witness", "games", "lost")
    Store().close()
    assert tables(db, "witness", "games", "lost", "rooms") == [
        [(*row, 0) for row in witness],
        [(*row[:5], *row[6:-1], "", row[-1]) for row in games],
        lost,
        [],
    ]


def test_new_events_come_after_the_old_ones_even_if_the_newest_commit_is_removed():
    last = max(positions())
    sql("DELETE FROM commits WHERE position = ?", last)
    with Store() as store:
        store.open(UNFINISHED).resign()
    assert next(iter(positions(after=last))) == last + 1


@pytest.mark.parametrize("make", [pytest.param(released, marks=pytest.mark.slow), released_2])
@pytest.mark.slow
def test_a_read_only_store_is_listed_and_followed_as_if_it_were_upgraded(make, db):
    before = make(db).read_bytes()
    db.chmod(0o444)
    reads = ["list --json", "stats --json", "audit --all --json", "events --all --json"]
    *results, played = unprivileged(*reads, "play")
    assert (played.refused("read-only"), db.read_bytes()) == (True, before)
    db.chmod(0o644)
    assert results == [eights(*words.split()) for words in reads]
    assert [result.status for result in results] == [0] * len(reads)


@pytest.mark.parametrize("make", [released, released_2])
def test_a_reader_that_could_not_upgrade_follows_on_when_another_has(make, db):
    reader = not_upgraded(make(db))
    log, later, listed = list(reader.since()), list(reader.since(100)), list(reader.entries())
    with reader, Store() as writer:
        assert (list(writer.since()), later, list(writer.entries())) == (log, log[100:], listed)
        game = writer.open(next(writer.entries(unfinished=True)).id)
        game.resign()
        news = [each.event for each in reader.since(log[-1].position)]
        assert news == list(game.events[-len(news) :])
        assert list(reader.entries()) == list(writer.entries())


MISHAPS = {
    "dropped": lambda db: sql("DROP TABLE games"),
    "a column dropped": lambda db: sql("ALTER TABLE games DROP COLUMN fork_turn"),
    "its root page lost": lambda db: zero(db, root_page("games")),
    "a page of an SQL index lost": lambda db: zero(db, root_page("games_counted_by_kind")),
}


@pytest.mark.parametrize("mishap", MISHAPS)
def test_a_broken_index_stops_neither_the_upgrade_nor_a_game(mishap, db):
    sound = "--db", released_2(db.with_name("sound"))
    MISHAPS[mishap](db)
    assert positions() == positions(sound[1])
    assert "`eights reindex`" in faults()[None]
    for where in (), sound:
        assert eights("resign", UNFINISHED, *where).status == 0
    assert (eights("reindex").status, faults()) == (0, {})
    assert printed("stats") == printed("stats", *sound)


@pytest.mark.parametrize("count", ["'many'", "0", "-3", "2.5", str(2**63 - 1)])
def test_a_witness_that_holds_no_count_costs_the_other_games_nothing(count, db):
    others = [row[:2] for row in tables(db, "events")[0] if row[0] != 3]
    tamper(f"UPDATE witness SET last_seq = {count} WHERE game_id = 3")
    with not_upgraded(db) as store:
        as_it_is = {each.position: (each.game, each.seq) for each in store.since()}
    assert positions() == as_it_is == dict(enumerate(others, 1))
    assert (list(faults()), sql("SELECT game_id FROM commits")) == ([3], [(1,), (2,), (4,), (6,)])


def test_a_game_of_any_length_gets_its_positions(db):
    tamper("UPDATE witness SET last_seq = 5000000 WHERE game_id = 6")
    with not_upgraded(db) as store:
        as_it_is = list(store.commits())
    with Store() as store:
        assert (list(store.commits()), as_it_is[-1].last_seq) == (as_it_is, 5_000_000)


@pytest.mark.parametrize("make", [released, released_2])
def test_nobody_sits_apart_in_a_backup_of_a_store_that_is_not_upgraded(make, db):
    backup(db.with_name("copy"), make(db))
    assert sql("SELECT DISTINCT apart FROM witness", db=db.with_name("copy")) == [(0,)]


def test_a_store_whose_witness_is_lost_cannot_be_upgraded_but_can_be_rescued(db):
    zero(db, root_page("witness"))
    assert eights("play").refused("`eights backup FILE`")
    assert backup(db.with_name("copy")).unconfirmed == [1, 2, 3, 4, 6]


def test_the_upgrade_is_durable_and_takes_the_lock_before_it_looks(monkeypatch):
    said, connect = [], sqlite3.connect

    def watched(*arguments, **more):
        said.clear()  # only the last connection counts, which is the upgrade's
        connection = connect(*arguments, **more)
        connection.set_trace_callback(said.append)
        return connection

    monkeypatch.setattr(sqlite3, "connect", watched)
    Store().close()
    before_the_lock = said[: said.index("BEGIN IMMEDIATE")]
    assert "PRAGMA synchronous = EXTRA" in before_the_lock
    assert not any("alembic" in statement for statement in before_the_lock)


def test_release_2_cannot_go_on_with_a_game_that_it_had_open(db):
    [(seq, digest)] = sql("SELECT last_seq, last_hash FROM witness WHERE game_id = ?", UNFINISHED)
    its_next_answer = (
        "UPDATE witness SET last_seq = ?, last_hash = ? WHERE game_id = ? AND last_hash = ?"
    )
    with closing(sqlite3.connect(db, isolation_level=None)) as release_2:
        release_2.execute("SELECT * FROM witness").fetchall()
        Store().close()
        before = tables(db, "events", "witness", "games", "commits")
        # As many events as the newest commit ends with must not pass for that commit.
        for new_seq in seq + 1, max(seq + 2, before[-1][-1][-1]):
            with pytest.raises(sqlite3.IntegrityError, match="newer release"):
                release_2.execute(its_next_answer, (new_seq, bytes(32), UNFINISHED, digest))
        with pytest.raises(sqlite3.OperationalError, match="columns"):  # nor begin another
            release_2.execute("INSERT INTO witness VALUES (7, 7, x'00', 0)")
    assert (tables(db, "events", "witness", "games", "commits"), faults()) == (before, {})


def test_other_changes_of_the_witness_are_left_to_the_audit():
    Store().close()
    sql("UPDATE witness SET last_seq = last_seq + 1 WHERE game_id = 1")
    sql("UPDATE witness SET last_seq = last_seq - 1, last_hash = x'00' WHERE game_id = 2")
    assert list(faults()) == [1, 2]


@pytest.mark.parametrize("kept", [True, False], ids=["the last commit", "no commits"])
def test_nor_can_release_2_go_on_with_a_later_game(kept):
    with Store() as store:
        store.new()
    sql("DELETE FROM commits WHERE NOT ?", kept)
    with pytest.raises(sqlite3.IntegrityError, match="newer release"):
        sql("UPDATE witness SET last_seq = last_seq + 1, last_hash = x'00' WHERE game_id = 7")
