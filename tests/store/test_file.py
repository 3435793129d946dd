"""The store's file as people have it: someone else's, read-only, dumped, open in a browser."""

import os
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path, PureWindowsPath
from stat import S_IMODE
from unittest.mock import Mock

import pytest

from eights import Refusal, Store, backup
from eights.store.database import Database
from eights.store.errors import explained
from eights.store.paths import sqlite_uri
from tests.running import SAMPLE, TRANSCRIPT, eights, play_sample, sql
from tests.store.files import contents, many_games, overwrite, printed, released, unprivileged


@pytest.mark.parametrize("what", ["file", "folder"])
def test_a_read_only_store_can_be_read_but_not_played(what, tmp_path, monkeypatch):
    db = tmp_path / "shelf" / "games.db"
    monkeypatch.setenv("EIGHTS_DB", str(db))
    shown = eights(*SAMPLE).out
    (db if what == "file" else db.parent).chmod(0o555)
    *reads, played, resumed = unprivileged("list", "replay", "audit", "play", "resume", typed="d\n")
    assert [each.status for each in reads] == [0, 0, 0]
    cause = f"{db}: it is read-only"
    assert played.refused(cause)
    assert (resumed.status, resumed.out) == (1, shown)
    assert cause in resumed.err


def cut_off(size):
    def make(db):
        play_sample()
        db.write_bytes(db.read_bytes()[:size])

    return make


def with_revision(revision):
    def make(db):
        play_sample()
        sql("UPDATE alembic_version SET version_num = ?", revision)

    return make


def with_unsaved_log(db):
    """Merely opening and closing this one would fold its log into it."""
    with closing(sqlite3.connect(db.with_name("theirs"))) as theirs:
        theirs.executescript("PRAGMA journal_mode = WAL; CREATE TABLE notes (text)")
        for suffix in "", "-wal":
            shutil.copy(db.with_name("theirs" + suffix), f"{db}{suffix}")


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (Path.mkdir, "a folder"),
        (os.mkfifo, "not a file"),
        (lambda db: db.write_text("shopping list\n" * 50), "not an SQLite database"),
        (lambda db: db.write_text("\n"), "not an SQLite database"),
        (lambda db: sql("CREATE TABLE events (name)"), "another program's"),
        (with_unsaved_log, "another program's"),
        (cut_off(-1), "cut off"),
        (cut_off(-4096), "cut off"),
        (cut_off(200), "cut off"),
        (cut_off(50), "cut off"),
        (with_revision("0099"), "newer release"),
        (with_revision("9f3ac1"), "newer release"),
        (with_revision("\x1b002"), "damaged"),
    ],
)
def test_what_is_not_a_usable_store_is_refused_and_left_alone(make, cause, db):
    make(db)
    before = contents(db.parent)
    assert eights("play").refused(cause)
    for words in "list", "resume", "audit --all", "simulate --games 1 --save", "reindex":
        assert eights(*words.split()).refused(str(db))
    assert contents(db.parent) == before


def test_an_empty_file_is_an_empty_store(db):
    db.touch()
    assert eights("list", "--json").out == "[]\n"
    assert db.read_bytes() == b""
    assert play_sample().status == 0


def test_a_store_that_does_not_exist_holds_nothing_and_is_not_made(db):
    with Store() as store:
        assert (list(store), list(store.entries()), list(store.audit_all())) == ([], [], [])
    assert eights("audit", "--all").status == 1
    assert eights("reindex").refused("no store")
    assert eights("backup", db.with_name("copy")).refused("no store")
    assert contents(db.parent) == {}


def test_a_store_in_a_folder_that_cannot_be_searched_is_not_taken_for_empty(tmp_path, monkeypatch):
    (folder := tmp_path / "locked").mkdir()
    monkeypatch.setenv("EIGHTS_DB", str(db := many_games(folder / "games.db")))
    folder.chmod(0o600)
    results = unprivileged("list", "stats", "audit --all", "play", f"backup {tmp_path / 'copy'}")
    folder.chmod(0o700)
    for result in results:
        assert result.refused(f"{db}: permission denied")


@pytest.mark.parametrize("existing", [None, 0o664])
def test_a_new_store_and_a_backup_are_private_and_an_existing_mode_is_left(existing, db):
    if existing:
        released(db).chmod(existing)
    before = os.umask(0)
    try:
        Store().new()
        backup(db.with_name("copy"))
        eights("reindex")
    finally:
        os.umask(before)
    assert S_IMODE(db.stat().st_mode) == (existing or 0o600)
    assert S_IMODE(db.with_name("copy").stat().st_mode) == 0o600


def test_a_link_to_a_store_that_is_yet_to_be_made_is_followed(db):
    db.symlink_to(real := db.with_name("real"))
    assert play_sample().status == 0
    assert (db.is_symlink(), S_IMODE(real.stat().st_mode)) == (True, 0o600)


def test_a_store_that_a_browser_holds_open_in_wal_mode_is_healthy(db):
    play_sample()
    with closing(sqlite3.connect(db)) as browser:
        browser.executescript("PRAGMA journal_mode = WAL; SELECT * FROM games")
        assert eights("simulate", "--games", 9, "--save", "--jobs", 1).status == 0
        [(pages,)] = browser.execute("PRAGMA page_count")
        assert db.stat().st_size < pages * 4096
        assert len(printed("audit", "--all")) == 10
        assert eights("backup", db.with_name("copy")).status == eights("reindex").status == 0
        assert browser.execute("SELECT count(*) FROM games").fetchall() == [(10,)]
    assert len(printed("audit", "--all", "--db", db.with_name("copy"))) == 10


@pytest.mark.parametrize("make", [released, many_games])
def test_a_store_restored_from_a_dump_says_what_it_lacks_and_the_mend_works(make, db):
    original = make(db.with_name("original"))
    with closing(sqlite3.connect(original)) as source, closing(sqlite3.connect(db)) as restored:
        restored.executescript("\n".join(source.iterdump()))
    result = eights("list")
    assert result.refused("lacks its application_id")
    sql(result.err.split('"')[1])
    assert printed("audit", "--all") == printed("audit", "--all", "--db", original)
    assert play_sample().status == 0


@pytest.mark.parametrize(
    "word", [b"CREATE TABLE events", b"WITHOUT", b"fork_turn", b"tablewitness"]
)
def test_a_byte_that_is_no_text_in_the_schema_ends_in_a_message(word, db):
    place = many_games(db).read_bytes().index(word) + len(word) - 1
    overwrite(db, place, b"\xff")
    audit = eights("audit", "--all")
    assert audit.status == 1
    assert re.search("`eights (backup FILE|reindex)`", audit.out + audit.err)
    for words in "list", "stats", "replay 1", "play", f"backup {db}.copy", "reindex":
        result = eights(*words.split())
        assert result.status == 0 or result.out + result.err


@pytest.mark.parametrize(
    ("code", "cause"), [(99, "SQLite says 'odd'"), (99 << 8 | 10, "the disk failed")]
)
def test_an_error_code_that_python_does_not_know_ends_in_a_message(code, cause, db):
    error = sqlite3.OperationalError("odd")
    error.sqlite_errorcode, error.sqlite_errorname = code, "unknown"
    with pytest.raises(Refusal, match=cause), explained(db):
        raise error


def test_a_lock_that_the_caller_holds_survives_the_use_of_a_store(db):
    rival = f"import sqlite3; sqlite3.connect({str(db)!r}, timeout=0).execute('BEGIN IMMEDIATE')"
    with closing(sqlite3.connect(many_games(db))) as caller:
        caller.execute("BEGIN IMMEDIATE")
        with Store() as store:
            assert all(report.ok for report in store.audit_all())
        assert backup(db.with_name("copy")).ok
        tried = subprocess.run([sys.executable, "-c", rival], capture_output=True)
    assert b"database is locked" in tried.stderr


@pytest.mark.parametrize("name", ["what?mode=ro", "100%41 #1", ":memory:", "file:x", "żółw"])
def test_any_name_is_just_a_name(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with Store(name) as store:
        game = store.new()
        monkeypatch.chdir("/")
        game.move("draw")
        assert [report.ok for report in store.audit_all()] == [True]
    assert list(tmp_path.iterdir()) == [tmp_path / name]


@pytest.mark.filterwarnings("ignore:.*as_uri:DeprecationWarning")
def test_a_path_on_a_windows_share_names_no_host_to_sqlite(db):
    path = Mock(absolute=lambda: PureWindowsPath(r"\\server\share\my games.db"))
    assert sqlite_uri(path, "mode=rw") == "file:////server/share/my%20games.db?mode=rw"
    play_sample()
    assert eights("replay", "--db", f"/{db}").out == TRANSCRIPT.read_text()  # two slashes


def test_commits_are_durable_and_the_file_alone_is_the_store():
    with Store() as store:
        store.new()
        names = "synchronous", "fullfsync", "journal_mode"
        assert [store.file.read(Database.sql, f"PRAGMA {name}")[0][0] for name in names] == [
            3,
            1,
            "delete",
        ]
