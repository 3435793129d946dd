"""The upgrade that gives events their positions, on a store of release 2.0."""

import sqlite3
from contextlib import closing

import pytest

from eights import Store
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


def test_every_column_is_kept_but_bots_and_nobody_sits_apart(db):
    witness, games, lost = tables(db, "witness", "games", "lost")
    Store().close()
    assert tables(db, "witness", "games", "lost", "hosts") == [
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


@pytest.mark.parametrize("make", [released, released_2])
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
def test_a_reader_that_could_not_upgrade_follows_on_when_another_has(make, db, monkeypatch):
    monkeypatch.setattr("eights.store.database.LOCK_SECONDS", 0.2)
    with closing(sqlite3.connect(make(db))) as rival:
        rival.execute("BEGIN IMMEDIATE")
        reader = Store()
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
def test_a_witness_that_holds_no_count_costs_the_other_games_nothing(count, db, monkeypatch):
    others = [row[:2] for row in tables(db, "events")[0] if row[0] != 3]
    tamper(f"UPDATE witness SET last_seq = {count} WHERE game_id = 3")
    with closing(sqlite3.connect(db)) as rival, monkeypatch.context() as patch:
        patch.setattr("eights.store.database.LOCK_SECONDS", 0.2)
        rival.execute("BEGIN IMMEDIATE")
        as_it_is = positions()
    assert positions() == as_it_is == dict(enumerate(others, 1))
    assert list(faults()) == [3]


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


def test_nor_with_the_game_that_was_played_last(db):
    with Store() as store:
        store.new()
    with pytest.raises(sqlite3.IntegrityError, match="newer release"):
        sql("UPDATE witness SET last_seq = last_seq + 1, last_hash = x'00' WHERE game_id = 7")
