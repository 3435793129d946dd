"""The table `games` can be wrong or lost: no game is locked away, and `reindex` makes it anew."""

import pytest

from eights import Store
from eights.upkeep import checks
from tests.running import eights, sql, tamper
from tests.store.files import (
    MANY,
    PAGE,
    faults,
    flip,
    many_games,
    printed,
    root_page,
    tables,
    zero,
)

INDEXES = "by_first_event", "unfinished", "of_human", "counted_by_kind", "counted_by_start"


@pytest.fixture(autouse=True)
def _games(db):
    many_games(db)


def a_page_of_rows(db):
    """Found by two columns that stand side by side nowhere else."""
    [(digest, started)] = sql("SELECT last_hash, started FROM games WHERE id = 20")
    return db.read_bytes().index(digest + started.to_bytes(6)) // PAGE + 1


MISHAPS = {
    "a row deleted": lambda db: sql("DELETE FROM games WHERE id = 7"),
    "all rows deleted": lambda db: sql("DELETE FROM games"),
    "a row changed": lambda db: sql(
        "UPDATE games SET last_hash = x'00', finished = 1 WHERE id = 7"
    ),
    "marks removed": lambda db: sql("UPDATE games SET imported = 0"),
    "a row moved": lambda db: sql("UPDATE games SET id = 99 WHERE id = 7"),
    "dropped": lambda db: sql("DROP TABLE games"),
    "a column dropped": lambda db: sql("ALTER TABLE games DROP COLUMN fork_turn"),
    "its root page lost": lambda db: zero(db, root_page("games")),
    "a page of rows lost": lambda db: zero(db, a_page_of_rows(db)),
    "a page of an SQL index lost": lambda db: zero(db, root_page("games_counted_by_kind")),
}


@pytest.mark.parametrize("mishap", MISHAPS)
@pytest.mark.slow
def test_reindex_restores_what_was_there(mishap, db):
    before = tables(db, "games", "witness", "events"), printed("stats")
    MISHAPS[mishap](db)
    assert all("`eights reindex`" in fault for fault in faults().values())
    audit = eights("audit", "--all")
    assert (audit.status, "`eights reindex`" in audit.out) == (1, True)
    assert eights("reindex").status == 0
    assert (tables(db, "games", "witness", "events"), printed("stats")) == before
    assert faults() == {}


@pytest.mark.parametrize("mishap", MISHAPS)
@pytest.mark.slow
def test_no_game_is_locked_away_meanwhile(mishap, db):
    shown = eights("replay", 7), eights("export", 7)
    MISHAPS[mishap](db)
    assert (eights("replay", 7), eights("export", 7)) == shown
    assert eights("resume", 7, typed="resign\n").status == 0
    assert eights("fork", 7, "--turn", 1).status == eights("play").status == 0
    for command in "list", "stats":
        result = eights(command)
        assert result.status == 0 or "`eights reindex`" in result.err
    with Store() as store:
        assert [game.id for game in store] == list(range(1, MANY + 3))
        assert (store.open(7).over, store.reindex(), faults()) == (True, [], {})


@pytest.mark.parametrize("index", INDEXES)
@pytest.mark.parametrize("large", [False, True])
def test_a_flipped_bit_in_an_sql_index_fails_the_audit(index, large, db, monkeypatch):
    if large:
        monkeypatch.setattr(checks, "WHOLE_CHECK_BYTES", 0)
    flip(db, root_page(f"games_{index}") * PAGE - 1, 64)
    [(game_id, fault)] = faults().items()
    assert (game_id, "SQLite says" in fault, "`eights reindex`" in fault) == (None, True, True)
    assert eights("audit", "--all", "--json").status == 1
    assert (eights("reindex").status, faults()) == (0, {})


def test_a_large_store_passes_its_audit_without_being_rewritten(db, monkeypatch):
    monkeypatch.setattr(checks, "WHOLE_CHECK_BYTES", 0)
    zero(db, root_page("games"))
    assert (eights("reindex").status, faults()) == (0, {})
    assert "never used" in sql("PRAGMA integrity_check")[0][0]


@pytest.mark.parametrize(("table", "most"), [("lost", 0), ("sqlite_sequence", 2**30)])
def test_damage_that_touches_no_game_fails_the_audit_too(table, most, db, monkeypatch):
    monkeypatch.setattr(checks, "WHOLE_CHECK_BYTES", most)
    zero(db, root_page(table))
    assert "`eights backup FILE`" in faults()[None]


@pytest.mark.parametrize(
    "change",
    [
        "DELETE FROM witness WHERE game_id = 7",
        "UPDATE witness SET last_hash = zeroblob(32) WHERE game_id = 7",
        "DELETE FROM events WHERE game_id = 7 AND seq > 7",  # what is left could be a whole game
        "DELETE FROM events WHERE game_id = 7",
    ],
)
def test_reindex_never_rebuilds_the_witness(change, db):
    tamper(change)
    before = tables(db, "witness", "events"), faults()
    result = eights("reindex")
    assert (result.status, " 7" in result.out + result.err) == (1, True)
    assert (tables(db, "witness", "events"), faults()) == before
    assert list(faults()) == [7]


def test_reindex_leaves_the_index_alone_if_the_witness_cannot_be_read(db):
    before = tables(db, "games")
    zero(db, root_page("witness"))
    assert eights("reindex").refused("`eights backup FILE`")
    assert tables(db, "games") == before


def test_what_is_played_during_a_reindex_is_in_the_new_index(db, monkeypatch):
    def play_first(file, table):
        with Store() as other:
            other.open(7).resign()
            other.new()

    # Between working out the rows and putting them in place.
    with Store() as store, monkeypatch.context() as patch:
        patch.setattr(checks, "sqlite_says", play_first)
        assert (store.reindex(), len(list(store.entries()))) == ([], MANY + 1)
    assert faults() == {}


def test_a_store_can_be_reindexed_after_it_was_closed_and_if_it_was_made_later(tmp_path):
    with Store(tmp_path / "later") as early, Store(tmp_path / "later") as other:
        other.new()
        assert early.reindex() == []
    assert early.reindex() == []
