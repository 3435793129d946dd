"""Rooms in the store: those of release 3.0, the lock, and backups."""

import json
import shutil

import pytest

from eights import Refusal, Store, backup
from eights.room import stored
from eights.room.record import mark_of
from tests.running import ROOT, sql
from tests.web.hosts import dealt, opened

ONE, OTHER = "1" * 32, "2" * 32
DEEP = pytest.param('{"x":' + "[" * 99_999, id="deep")


def hosting(secret, number, **browsers):
    marks = {name: mark_of(browser) for name, browser in browsers.items()}
    return json.dumps(
        {"secret": secret, "port": 8000 + number, "browsers": marks, "number": number}
    )


@pytest.fixture
def release_3(db):
    db.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(ROOT / "tests" / "fixtures" / "format-3" / "store.sqlite", db)
    sql("DELETE FROM hosts")


@pytest.mark.usefixtures("release_3")
@pytest.mark.parametrize("spoilt", ["{", "[]", b"\xff", DEEP, '{"secret": 1}', hosting(ONE, 2**70)])
def test_links_and_seats_of_release_3_go_on_even_beside_a_spoilt_row(spoilt):
    sql("UPDATE games SET finished = id = 1")
    rows = [
        hosting(ONE, 1, North="freed"),
        hosting(ONE, 4, North="n"),
        hosting(ONE, 2, North="freed"),
        hosting(OTHER, 3),
        spoilt,
    ]
    for game_id, row in enumerate(rows, 1):
        sql("INSERT INTO hosts VALUES (?, ?)", game_id, row)
    with Store() as store:
        record = stored.read(store, stored.last_room(store))
        assert [stored.room_of(store, n) for n in range(1, 6)] == [1, 1, 1, 2, None]
        assert opened(store).record.name_of(mark_of("n")) == "North"

    assert (record.secret, record.port, record.game, record.aside) == (ONE, 8004, 2, [3])
    assert record.name_of(mark_of("freed")) is None
    assert sql("SELECT name FROM sqlite_master WHERE name = 'hosts'") == []


@pytest.mark.usefixtures("release_3")
@pytest.mark.parametrize(("table", "room"), [("hosts", None), ("games", 1)])
def test_a_missing_table_does_not_stop_the_upgrade(table, room):
    sql("INSERT INTO hosts VALUES (1, ?)", hosting(ONE, 1))
    sql(f"DROP TABLE {table}")
    with Store() as store:
        assert (stored.last_room(store), store.new().id > 1) == (room, True)


@pytest.mark.usefixtures("release_3")
@pytest.mark.parametrize("value", [None, 7])
def test_a_link_that_damage_has_turned_into_no_text_does_not_stop_the_upgrade(value):
    sql("DROP TABLE hosts")
    sql("CREATE TABLE hosts (game_id, hosting)")  # the real one admits no such value
    sql("INSERT INTO hosts VALUES (1, ?), (2, ?)", value, hosting(ONE, 1))
    with Store() as store:
        assert [stored.room_of(store, n) for n in (1, 2)] == [None, 1]


@pytest.mark.usefixtures("release_3")
def test_without_an_index_no_earlier_game_of_a_link_is_taken_for_finished():
    for game_id in 1, 2:
        sql("INSERT INTO hosts VALUES (?, ?)", game_id, hosting(ONE, game_id))
    sql("DROP TABLE games")
    with Store() as store:
        assert stored.read(store, 1).aside == [1]


@pytest.mark.usefixtures("release_3")
@pytest.mark.parametrize(("table", "room"), [("hosts", None), ("games_unfinished", 1)])
def test_a_damaged_page_does_not_stop_the_upgrade(db, table, room):
    sql("INSERT INTO hosts VALUES (1, ?)", hosting(ONE, 1))
    [(page,)] = sql("SELECT rootpage FROM sqlite_master WHERE name = ?", table)
    [(size,)] = sql("PRAGMA page_size")
    with db.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)
    with Store() as store:
        assert (stored.last_room(store), store.new().id > 1) == (room, True)


def test_the_last_rooms_game_is_that_of_the_room_served_last(store):
    assert stored.last_game(store) is None
    first, _ = opened(store, **dealt()), opened(store, **dealt())
    assert stored.last_game(store) == 2
    first.open(0)
    assert stored.last_game(store) == 1


def test_a_room_has_one_host_at_a_time_by_any_path(room, store, db, tmp_path):
    (link := tmp_path / "link.db").symlink_to(db)
    both = stored.sole_host(store, 1), stored.sole_host(store, 2)
    with Store(link) as other, both[0], both[1], pytest.raises(Refusal, match="one host at a time"):
        stored.sole_host(other, 1).__enter__()
    with stored.sole_host(store, 1):
        pass


def test_no_backup_holds_a_link_or_a_browser(room, db, tmp_path):
    backup(copy := tmp_path / "copy.db")

    assert [room.record.secret.encode() in file.read_bytes() for file in (db, copy)] == [
        True,
        False,
    ]
    assert b'"browser"' not in copy.read_bytes()
