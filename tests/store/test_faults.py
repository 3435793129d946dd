"""Whatever happens to the process or the file, with real processes and real files."""

import json
import os
import random
import resource
import signal
import sqlite3
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from threading import Timer

import pytest

from eights import Options, Store
from eights.store import log
from tests.running import (
    ANSWERS,
    SAMPLE,
    TRANSCRIPT,
    eights,
    play_sample,
    process,
    save,
    spawn,
    until_prompt,
)
from tests.store.files import crash, wait_for
from tests.tables import flags, random_game


@pytest.mark.slow
def test_kills_at_random_moments_lose_nothing(request, tmp_path):
    rng = random.Random(1)
    game, answers = random_game(1, Options(empty_stock="reshuffle", draw_two="2", to=150))
    (tmp_path / "answers").write_text("\n".join(answers))
    whole, interrupted = game.transcript, 0
    for number in range(request.config.getoption("kills")):
        db, out = tmp_path / f"{number}.db", tmp_path / "out"
        with (tmp_path / "answers").open() as stdin, out.open("w") as stdout:
            child = spawn("play", *flags(game), "--db", db, stdin=stdin, stdout=stdout)
        # One in three strikes while the store is being set up, the others during play.
        if number % 3 == 0:
            wait_for(Path(f"{db}-journal").exists)
            time.sleep(rng.uniform(0, 0.01))
        else:
            shown = rng.randrange(len(whole) // 2)
            wait_for(lambda out=out, shown=shown: out.stat().st_size > shown)
            time.sleep(rng.uniform(0, 0.003))
        child.send_signal(signal.SIGHUP if number % 5 == 4 else signal.SIGKILL)
        child.communicate()
        saved = eights("replay", "--db", db).out
        assert saved.startswith(out.read_text())
        interrupted += saved != whole
        done = saved.count("Which ") - 1 if saved else 0
        if saved != whole:
            again = ["resume"] if saved else ["play", *flags(game)]
            assert eights(*again, "--db", db, typed="\n".join(answers[done:])).out == whole
        assert eights("audit", "--all", "--db", db).status == 0
    assert interrupted > number / 2


def test_a_write_cut_short_is_undone_by_the_next_reader(db):
    play_sample()
    crash(db)
    assert process("replay").out == TRANSCRIPT.read_text()


def test_ctrl_c_within_a_statement_changes_nothing_and_the_store_goes_on(monkeypatch):
    def interrupted(*_):
        yield (1, 99, 0, "", b"")
        raise KeyboardInterrupt

    with Store() as store:
        game = store.new(seed=1)
        before = game.events
        with monkeypatch.context() as patch:
            patch.setattr(log, "_rows", interrupted)
            with pytest.raises(KeyboardInterrupt):
                game.resign()
        assert store.load(1).events == game.events == before
        game.move("draw")
        assert store.load(1).events == game.events != before


@pytest.mark.slow
def test_the_first_of_two_terminals_wins():
    first = spawn(*SAMPLE)
    until_prompt(first)
    second = spawn("resume")
    until_prompt(second)
    first.stdin.write(b"d\n")
    until_prompt(first)
    out, err = second.communicate(b"draw\n")
    assert (second.returncode, out) == (1, b"\n")
    assert b"Game 1 has moved on" in err
    first.communicate(ANSWERS.read_bytes()[2:])
    assert eights("replay").out == TRANSCRIPT.read_text()


@pytest.mark.slow
def test_eight_first_runs_at_once():
    children = [spawn("play", stdin=subprocess.DEVNULL) for _ in range(8)]
    errors = [child.communicate()[1] for child in children]
    assert [child.returncode for child in children] == [0] * 8, errors
    reports = json.loads(eights("audit", "--all", "--json").out)
    assert [(report["id"], report["ok"]) for report in reports] == [(n, True) for n in range(1, 9)]


def test_threads_set_up_stores_of_their_own_at_once(tmp_path):
    def first_game(number):
        with Store(tmp_path / f"{number}.db") as store:
            return store.new().audit().ok

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(first_game, range(4))) == [True] * 4


@pytest.mark.slow
def test_play_goes_on_beside_stalled_readers():
    save(random_game(1, Options(to=2500), "classic")[0])
    eights("simulate", "--games", 1500, "--save", "--jobs", 1)
    readers = [spawn("replay", 1), spawn("audit", "--all", "--json"), spawn("export", 1)]
    for reader in readers:
        reader.stdout.read(1)
    assert play_sample().out == TRANSCRIPT.read_text()
    for reader in readers:
        assert reader.poll() is None  # stalled on a full pipe all along
        reader.communicate()
        assert reader.returncode == 0


def test_a_lock_that_is_not_released_shows_no_unsaved_move(db, monkeypatch):
    monkeypatch.setattr("eights.store.database.LOCK_SECONDS", 0.4)
    shown = eights(*SAMPLE).out
    with closing(sqlite3.connect(db)) as rival:
        rival.execute("BEGIN")
        rival.execute("SELECT * FROM events")  # the answer is written, and cannot be committed
        result = eights("resume", typed="d\n")
    assert result.status == 1
    assert result.err.splitlines()[1:] == [
        f"Cannot use the store {db}: another program has kept it locked for 5 seconds."
    ]
    assert result.out == shown == eights("replay").out


def test_an_answer_waits_for_a_lock_that_is_released(db):
    with Store() as store, closing(sqlite3.connect(db, check_same_thread=False)) as rival:
        game = store.new(seed=1)
        rival.execute("BEGIN EXCLUSIVE")
        (release := Timer(0.3, rival.rollback)).start()  # longer than SQLite waits in one go
        game.move("draw")
        release.join()
        assert store.load(1).events == game.events


def test_a_disk_that_takes_no_more_shows_no_unsaved_move(db):
    game, answers = random_game(1, Options(to=600))
    eights("play", *flags(game))
    room = (db.stat().st_size + 8192,) * 2
    result = process(
        "resume",
        typed="\n".join(answers),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, room),
    )
    assert result.status == 1
    [error] = result.err.splitlines()[1:]
    assert str(db) in error
    assert "full" in error
    assert result.out == eights("replay").out != game.transcript
    assert eights("audit").status == 0


@pytest.mark.slow
def test_output_closed_early_is_a_quiet_stop():
    child = spawn(*SAMPLE)
    until_prompt(child)
    child.stdout.close()
    child.stdin.write(ANSWERS.read_bytes())
    assert (child.wait(), child.stderr.read().count(b"\n")) == (0, 1)  # only the game's ID
    assert eights("resume", typed=ANSWERS.read_text()[2:]).out == TRANSCRIPT.read_text()
    for words in "replay", "list", "export", "audit --all --json", "audit --expect " + "0" * 16:
        reader, writer = os.pipe()
        os.close(reader)
        child = spawn(*words.split(), stdout=writer)
        os.close(writer)
        assert (child.communicate()[1], child.returncode) == (b"", "expect" in words)


def test_output_to_a_full_disk_is_an_error():
    play_sample()
    with Path("/dev/full").open("w") as full:
        child = spawn("export", stdout=full)
    assert child.communicate()[1] == b"Cannot write the output: no space left on device.\n"
    assert child.returncode == 1
