"""Apple's SQLite is "defensive". Python can switch that off from 3.12."""

import _sqlite3
import ctypes
import sys

import pytest

from eights import Store, restore
from tests.running import eights, sql
from tests.store.files import MANY, PAGE, crash, faults, many_games, overwrite, root_page, zero

CAN_SWITCH = sys.version_info >= (3, 12)
DEFENSIVE = 1010


@pytest.fixture(autouse=True)
def _defensive(db):
    """Every connection starts out defensive, as it does on a Mac."""
    sqlite = ctypes.CDLL(getattr(_sqlite3, "__file__", None))
    if not hasattr(sqlite, "sqlite3_auto_extension") or sys.platform != "linux":
        pytest.skip("this SQLite cannot be made to act as Apple's")

    @ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_void_p)
    def on_connecting(connection, *_):
        return sqlite.sqlite3_db_config(ctypes.c_void_p(connection), DEFENSIVE, 1, None)

    many_games(db)
    sqlite.sqlite3_auto_extension(on_connecting)
    assert sql("PRAGMA journal_mode = OFF") == [("delete",)]
    yield
    sqlite.sqlite3_cancel_auto_extension(on_connecting)


def test_a_cut_off_store_is_rescued_or_it_says_why_not(db):
    db.write_bytes(db.read_bytes()[:-PAGE])
    assert eights("list").refused("cut off. `eights backup FILE`")
    result = eights("backup", copy := db.with_name("copy"))
    if CAN_SWITCH:
        assert sql("SELECT count(*) FROM games", db=copy)[0][0] >= MANY - 2
    else:
        assert result.refused("Python 3.12")
        assert list(db.parent.iterdir()) == [db]


def test_an_index_with_a_lost_page_is_made_anew_or_it_says_why_not(db):
    zero(db, root_page("games"))
    before, result = db.read_bytes(), eights("reindex")
    if CAN_SWITCH:
        assert (result.status, faults()) == (0, {})
    else:
        assert result.refused("Python 3.12")
        assert db.read_bytes() == before


def test_a_crash_that_left_the_file_shorter_than_its_header_says_is_undone(db):
    overwrite(crash(db), 28, (10_000).to_bytes(4))  # a commit writes the first page first
    assert faults() == {}


def test_all_else_works_under_any_python(db):
    sql("DROP TABLE games")
    assert eights("reindex").status == 0
    zero(db, root_page("games"))
    assert f"Copied {MANY} games" in eights("backup", db.with_name("copy")).out
    db.write_bytes(db.read_bytes()[:-PAGE])
    restore(db.with_name("copy"))
    with Store() as store:
        assert (store.new().id, faults()) == (MANY + 1, {})
