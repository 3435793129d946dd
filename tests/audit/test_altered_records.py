"""Rows that were changed behind the program's back."""

import json
import random
import shutil
import sqlite3

import pytest

from eights.store.chain import ORIGIN, link
from eights.store.schema import games
from tests.running import ANSWERS, SAMPLE, eights, play_sample, save, spawn, sql, tamper
from tests.tables import standard_game

_made = []


@pytest.fixture(autouse=True)
def three_games(db):
    """Game 2 has 18 events and is unfinished."""
    if not _made:
        save(standard_game(1))
        eights(*SAMPLE, typed="d\na\n")
        save(standard_game(3))
        _made.append(db.read_bytes())
    db.write_bytes(_made[0])


def failures():
    result = eights("audit", "--all", "--json")
    found = {each["id"]: each["fault"] for each in json.loads(result.out) if not each["ok"]}
    assert result.status == bool(found)
    return found


ROW = "game_id = 2 AND seq = {seq}"
CHANGES = {
    "game": f"UPDATE events SET game_id = 4 WHERE {ROW}",
    "seq": f"UPDATE events SET seq = 100 WHERE {ROW}",
    "seq as text": f"UPDATE events SET seq = 'one' WHERE {ROW}",
    "time": f"UPDATE events SET at = at + 1 WHERE {ROW}",
    "time as a fraction": f"UPDATE events SET at = at + 0.5 WHERE {ROW}",
    "time as bad text": f"UPDATE events SET at = CAST(x'ff' AS TEXT) WHERE {ROW}",
    "event": f"""UPDATE events SET event = '{{{{"seat":0,"type":"peeked"}}}}' WHERE {ROW}""",
    "event's spacing": f"UPDATE events SET event = event || ' ' WHERE {ROW}",
    "event as bytes": f"UPDATE events SET event = x'ff1b' WHERE {ROW}",
    "hash": f"UPDATE events SET hash = zeroblob(32) WHERE {ROW}",
    "hash as a number": f"UPDATE events SET hash = 7 WHERE {ROW}",
    "removed": f"DELETE FROM events WHERE {ROW}",
}


def is_caught_at(seq):
    audit = eights("audit", 2)
    assert audit.status == 1
    assert f"record   FAILED at event {seq}\n" in audit.out
    assert audit.out.count("not checked") == 3
    for words in ["replay"], ["resume"], ["export"], ["fork", "--turn", 1]:
        assert eights(*words, 2).refused("`eights audit 2`")
    new = eights("play").err.split()[1].rstrip(",")
    assert [eights("replay", other).status for other in (1, 3, new)] == [0, 0, 0]
    assert failures().keys() - {4} == {2}
    return True


@pytest.mark.parametrize("seq", [1, 10, 18])
@pytest.mark.parametrize("change", CHANGES)
def test_a_changed_or_removed_row_is_named(change, seq):
    tamper(CHANGES[change].format(seq=seq))
    assert is_caught_at(seq)


@pytest.mark.parametrize("seq", [1, 10, 17])
def test_swapped_rows_are_named(seq):
    tamper(
        f"UPDATE events SET seq = -seq WHERE game_id = 2 AND seq IN ({seq}, {seq + 1})",
        f"UPDATE events SET seq = {2 * seq + 1} + seq WHERE seq < 0",
    )
    assert is_caught_at(seq)


@pytest.mark.parametrize("seq", [1, 10, 18])
def test_a_repeated_row_is_named(seq):
    tamper(
        f"UPDATE events SET seq = -seq - 1 WHERE game_id = 2 AND seq > {seq}",
        "UPDATE events SET seq = -seq WHERE seq < 0",
        "INSERT INTO events SELECT 2, seq + 1, at, event, hash FROM events "
        f"WHERE {ROW.format(seq=seq)}",
    )
    assert is_caught_at(seq + 1)


def test_a_whole_answer_cut_off_the_end_is_named():
    tamper("DELETE FROM events WHERE game_id = 2 AND seq > 12")
    assert is_caught_at(13)


@pytest.mark.parametrize(
    ("at", "text"),
    [
        (0, b'{"seat":0,"type":"peeked"} '),
        (0, b'{"seat":0,"type":"peeked","run":"os.system"}'),
        (-1, b'{"seat":0,"type":"peeked"}'),
        (2**62, b'{"seat":0,"type":"peeked"}'),
    ],
)
def test_a_well_hashed_row_must_still_be_an_event_with_a_time(at, text):
    digest = link(sql("SELECT last_hash FROM witness WHERE game_id = 2")[0][0], b"%d" % at, text)
    sql("INSERT INTO events VALUES (2, 19, ?, ?, ?)", at, text.decode(), digest)
    sql("INSERT INTO commits VALUES (NULL, 2, 19, 19)")
    sql("UPDATE witness SET last_seq = 19, last_hash = ? WHERE game_id = 2", digest)
    sql("UPDATE games SET last_seq = 19, last_hash = ? WHERE id = 2", digest)
    assert is_caught_at(19)


def test_a_well_hashed_start_must_be_in_its_canonical_text_too():
    [(text,)] = sql(f"SELECT event FROM events WHERE {ROW.format(seq=1)}")
    spaced = text.replace(":", ": ")
    digest = link(bytes(32), b"0", spaced.encode()).hex()
    change = f"at = 0, event = '{spaced}', hash = x'{digest}'"
    tamper(f"UPDATE events SET {change} WHERE {ROW.format(seq=1)}")
    assert is_caught_at(1)


@pytest.mark.parametrize("game_id", [1, 2, 3])
@pytest.mark.parametrize("tables", ["events", "witness", "events witness", "events witness games"])
def test_a_removed_game_shows_and_its_id_is_not_used_again(game_id, tables):
    keys = {"events": "game_id", "witness": "game_id", "games": "id"}
    tamper(*(f"DELETE FROM {table} WHERE {keys[table]} = {game_id}" for table in tables.split()))
    assert failures().keys() == {game_id}
    missing = "event 1\n           expected the game's events" if "events" in tables else "a count"
    assert missing in eights("audit", game_id).out
    assert eights("play").err.startswith("Game 4,")
    assert f"Game {game_id}: the record check failed" in eights("audit", "--all").out


@pytest.mark.parametrize("game_id", ["0", "-5", "'two'", "2.5", str(2**63 - 1)])
def test_a_row_that_belongs_to_no_game_shows(game_id):
    sql(f"INSERT INTO events VALUES ({game_id}, 1, 0, '', ?)", ORIGIN)
    assert len(failures()) == 1
    assert play_sample().status == eights("replay", 3).status == 0


def test_a_vast_gap_is_one_report():
    sql("UPDATE sqlite_sequence SET seq = ?", 2**63 - 1)
    assert failures()[4]["message"].startswith("expected games 4 to 9223372036854775807")
    assert eights("play").refused("no IDs left")


@pytest.mark.parametrize("column", games.c.keys()[1:])
def test_an_index_row_that_disagrees_shows(column):
    tamper(f"UPDATE games SET {column} = coalesce({column}, 0) + 1 WHERE id = 2")
    assert failures().keys() == {2}
    assert failures()[2]["message"].startswith(f"expected {column} ")
    assert "`eights reindex`" in failures()[2]["message"]
    assert eights("export", 2).status == 0


@pytest.mark.parametrize("change", ["last_seq = 17", "last_seq = 19", "last_hash = zeroblob(32)"])
def test_a_witness_that_disagrees_shows(change):
    sql(f"UPDATE witness SET {change} WHERE game_id = 2")
    assert is_caught_at(19 if "19" in change else 18)


@pytest.mark.slow
def test_any_value_in_any_column_ends_in_a_message(db):
    rng = random.Random(3)
    eights("fork", 2, "--turn", 5, typed=ANSWERS.read_text())
    sound = shutil.copy(db, db.with_name("sound"))
    values = ["NULL", "-1", "1e300", str(2**63 - 1), "''", "x'00ff'", "char(27) || '[2J'", "'[]'"]
    for _ in range(70):
        shutil.copy(sound, db)
        game_id = rng.randint(1, 4)
        table, columns, where = rng.choice(
            [("events", ["seq", "at", "event", "hash"], f"game_id = {game_id} AND seq = 9")]
            + [("witness", ["last_seq", "last_hash"], f"game_id = {game_id}")]
            + [("games", games.c.keys()[1:], f"id = {game_id}")] * 3
        )
        change = f"UPDATE {table} SET {rng.choice(columns)} = {rng.choice(values)} WHERE {where}"
        before = sql(f"SELECT * FROM {table} WHERE {where}")
        try:
            tamper(change)
        except sqlite3.IntegrityError:
            continue
        if sql(f"SELECT * FROM {table} WHERE {where}") != before:
            assert failures().keys() == {game_id}, change
        for words in "list", "list --json", "stats", "stats --json", "resume", f"audit {game_id}":
            result = eights(*words.split())
            assert result.status in (0, 1)
            assert (result.out + result.err).replace("\n", "").isprintable(), change


@pytest.mark.slow
def test_the_exit_status_covers_games_that_nobody_stayed_to_read():
    eights("simulate", "--games", 900, "--save", "--jobs", 1)
    tamper("DELETE FROM events WHERE game_id = 900 AND seq = 9")
    child = spawn("audit", "--all", "--json")
    child.stdout.close()
    assert (child.wait(), child.stderr.read()) == (1, b"")


def test_a_wrong_hash_is_named_with_the_one_expected():
    [(digest,)] = sql("SELECT hash FROM events WHERE game_id = 2 AND seq = 5")
    tamper("UPDATE events SET hash = x'00ff' WHERE game_id = 2 AND seq = 5")
    assert failures()[2]["message"] == f"expected the hash {digest.hex()}, found no hash"


def test_a_count_below_one_is_no_count():
    sql("UPDATE witness SET last_seq = -3 WHERE game_id = 2")
    assert failures()[2]["seq"] == 18


@pytest.mark.parametrize("flag", ["apart", "imported"])
def test_a_flag_of_the_witness_is_0_or_1_and_a_backup_mends_it(flag, db):
    sql(f"UPDATE witness SET {flag} = 2 WHERE game_id = 2")
    assert f"expected {flag} 0 or 1 in the witness, found 2" in eights("audit", 2).out.replace(
        "\n", ""
    )
    assert eights("audit", "--all").status == 1
    assert eights("backup", copy := db.with_name("copy")).status == 0
    assert eights("audit", 2, "--db", copy).status == 0
