"""Stores for the tests, and what can happen to their files."""

import ctypes
import json
import os
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from eights import Store
from tests.running import FIXTURES, ROOT, Result, eights, sql
from tests.tables import standard_game

FORMAT_1, FORMAT_2 = FIXTURES / "format-1", FIXTURES / "format-2"
PAGE = 4096
MANY = 40


def released(db, copies=1):
    """Release 1.0's store, with its five games so many times over: an ID is no part of a hash."""
    db.write_bytes((FORMAT_1 / "store.sqlite").read_bytes())
    with closing(sqlite3.connect(db)) as connection, connection:
        for table, key in ("games", "id"), ("events", "game_id"):
            rows = connection.execute(f"SELECT * FROM {table} ORDER BY {key}").fetchall()
            more = [(row[0] + 5 * n, *row[1:]) for n in range(1, copies) for row in rows]
            connection.executemany(f"INSERT INTO {table} VALUES ({marks(rows[0])})", more)
    return db


def released_2(db):
    db.write_bytes((FORMAT_2 / "store.sqlite").read_bytes())
    return db


def marks(row):
    return ", ".join("?" * len(row))


def many_games(db):
    """People's games: every third is imported, and every seventh unfinished."""
    db.write_bytes(_many_games())
    return db


@cache
def _many_games():
    with TemporaryDirectory() as folder:
        with Store(Path(folder, "games.db")) as store:
            for number in range(1, MANY + 1):
                game = standard_game(number, answers=10**6 if number % 7 else 3)
                store.import_game(game.export(), mine=number % 3 > 0)
        return store.path.read_bytes()


def root_page(name):
    return sql("SELECT rootpage FROM sqlite_master WHERE name = ?", name)[0][0]


def overwrite(db, place, content):
    with db.open("r+b") as file:
        file.seek(place)
        file.write(content)


def zero(db, page):
    overwrite(db, (page - 1) * PAGE, bytes(PAGE))


def flip(db, place, bit=1):
    overwrite(db, place, bytes([db.read_bytes()[place] ^ bit]))


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def tables(db, *names):
    return [sql(f"SELECT * FROM {name} ORDER BY 1, 2", db=db) for name in names]


def faults(db=None):
    """What the audit of a whole store finds, by ID. None stands for the file."""
    with Store(db) as store:
        return {report.id: str(report.fault) for report in store.audit_all() if not report.ok}


def positions(db=None, after=0):
    """Which event has which position."""
    with Store(db) as store:
        return {each.position: (each.game, each.seq) for each in store.since(after)}


def crash_script(db):
    """A program that dies within a write, part of which has reached the file."""
    return f"""
import os, sqlite3
store = sqlite3.connect({str(db)!r})
store.execute("PRAGMA cache_size = 1")
store.execute("UPDATE witness SET imported = 1")
store.executemany("INSERT INTO events VALUES (1, ?, 0, '', zeroblob(900))", zip(range(500, 999)))
os._exit(0)"""


def crash(db):
    size = db.stat().st_size
    subprocess.run([sys.executable, "-c", crash_script(db)], check=True)
    assert db.stat().st_size > size
    return db


def printed(*words):
    result = eights(*words, "--json")
    assert result.status == 0, result
    return json.loads(result.out)


def wait_for(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.0002)


def unprivileged(*commands, typed=""):
    """The commands' results, from one process for which permissions hold even if it is root's."""
    script = f"""import json, tests.running as running
print(json.dumps([running.eights(*each.split(), typed={typed!r}) for each in {commands!r}]))"""
    run = [sys.executable, "-c", script]
    output = subprocess.check_output(run, cwd=ROOT, preexec_fn=_drop_privilege)
    return [Result(*each) for each in json.loads(output)]


def _drop_privilege():
    if os.geteuid() == 0:
        drop_capability, override_permissions, read_and_search = 24, 1, 2
        for capability in override_permissions, read_and_search:
            assert ctypes.CDLL(None).prctl(drop_capability, capability, 0, 0, 0) == 0
