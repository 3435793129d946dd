import json
import multiprocessing
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from itertools import count, islice
from pathlib import Path

import pytest

from eights import Refusal
from eights.workers import pool
from eights.workers.pool import cores, in_order
from tests.running import ROOT, TRANSCRIPT, eights, play_sample, sql

LAUNCH = """
import multiprocessing, sys
multiprocessing.set_start_method(sys.argv.pop(1))
from eights.commands.main import main
main()
"""
BOT = """
import os, sys, time
print("loading")

def talks(view):
    print("thinking")
    return view.moves[0]

def sleeps(view):
    os.write(2, b"!")
    time.sleep(600)

made = (lambda place: lambda view: view.moves[place])(0)
"""


@contextmanager
def running(method, *words, folder=None):
    """The program in a process group of its own, which must be empty when it has ended."""
    child = subprocess.Popen(
        [sys.executable, "-c", LAUNCH, method, *map(str, words)],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        bufsize=0,
        start_new_session=True,
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(ROOT)},
    )
    try:
        yield child
        wait_until(lambda: not in_group(child))
    finally:
        with suppress(ProcessLookupError):
            os.killpg(child.pid, signal.SIGKILL)
        child.wait()


def in_group(leader):
    found = []
    for path in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            state, _, group = path.read_text().rpartition(")")[2].split()[:3]
            found += [int(path.parent.name)] * (int(group) == leader.pid and state != "Z")
    return found


def wait_until(condition):
    patience = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < patience
        time.sleep(0.005)


def ending(child):
    """The workers hold these pipes too, so this waits for them as well."""
    out, err = child.communicate(timeout=30)
    return child.returncode, out.decode(), err.decode()


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    (tmp_path / "mine.py").write_text(BOT)
    return tmp_path


@pytest.mark.parametrize("method", ["fork", "spawn", "forkserver"])
@pytest.mark.slow
def test_own_bots_play_in_workers_however_those_start_and_spoil_no_json(method, folder):
    words = ["simulate", "--games=20", "--seed=1", "--players=2", "--json", "--rotate"]
    with running(method, *words, "--jobs=2", "--bots=mine.py:made,mine:talks", folder=folder) as c:
        status, out, err = ending(c)
    bots = f"--bots={folder}/mine.py:made,{folder}/mine.py:talks"
    alone = eights(*words, "--jobs=1", bots)
    assert (status, json.loads(out)["bots"]) == (0, ["mine.py:made", "mine:talks"])
    for key in "wins", "decisions":
        assert json.loads(out)[key] == json.loads(alone.out)[key]
    assert err.count("thinking") == alone.err.count("thinking") > 0


@pytest.mark.parametrize(("method", "jobs"), [("fork", 1), ("fork", 2), ("spawn", 2)])
def test_any_number_of_ctrl_cs_ends_bots_that_think_for_ever(method, jobs, folder):
    with running(method, "simulate", "--bots=mine:sleeps", "--jobs", jobs, folder=folder) as child:
        while child.stderr.read(1) not in (b"!", b""):
            pass
        while child.poll() is None:
            os.killpg(child.pid, signal.SIGINT)
            time.sleep(0.001)
        status, out, err = ending(child)
    assert (status, out, err.replace("loading", "").strip("!\n")) == (130, "", "")


def test_the_workers_leave_ctrl_c_to_their_parent_even_as_they_start():
    with running("spawn", "simulate", "--games", 400, "--jobs", 2, "--json") as child:
        while child.poll() is None:
            for worker in set(in_group(child)) - {child.pid}:
                with suppress(ProcessLookupError):
                    os.kill(worker, signal.SIGINT)
            time.sleep(0.01)
        status, out, err = ending(child)
    assert (status, err, json.loads(out)["games"]) == (0, "", 400)


@pytest.mark.parametrize(
    ("whom", "sign", "status", "said"),
    [
        ("all", signal.SIGINT, 130, ""),
        ("parent", signal.SIGKILL, -9, ""),
        ("worker", signal.SIGKILL, 1, "A worker process ended before its work was done.\n"),
    ],
)
def test_a_person_plays_beside_a_save_and_however_it_ends_the_store_is_sound(
    whom, sign, status, said
):
    eights("play")
    with running("fork", "simulate", "--games", 10**9, "--jobs", 2, "--save") as child:
        wait_until(lambda: sql("SELECT count(*) FROM games")[0][0] > 1)
        if whom == "all":
            assert play_sample().out == TRANSCRIPT.read_text()
        [worker, _] = set(in_group(child)) - {child.pid}
        os.kill({"all": -child.pid, "parent": child.pid, "worker": worker}[whom], sign)
        assert ending(child) == (status, "", said)
    assert eights("audit", "--all").status == 0


UNGUARDED = """
import multiprocessing, os, eights
from eights.page import render

multiprocessing.set_start_method("spawn")
os.sched_getaffinity = lambda _: {0, 1}
game = eights.Store().new(seed=7, options=eights.Options(players=2, hand_size=2))
while not game.over:
    game.move(game.view().moves[0])
assert len(eights.coach(game).decisions) > 1
render(game)
eights.simulate("classic", 2)
eights.tournament(["classic", "first-fit"], 4)
"""
CHOOSES_LATER = """
import multiprocessing, eights

def first(view):
    return view.moves[0]

if __name__ == "__main__":
    PLATFORM
    eights.simulate(first, 2, jobs=2)
    print(multiprocessing.get_start_method(allow_none=True))
"""


def script_says(text, folder):
    (folder / "script.py").write_text(text)
    env = os.environ | {"PYTHONPATH": str(ROOT)}
    done = subprocess.run([sys.executable, folder / "script.py"], capture_output=True, env=env)
    assert (done.returncode, done.stderr) == (0, b"")
    return done.stdout.decode()


@pytest.mark.slow
def test_no_python_name_starts_a_process_unasked(tmp_path):
    script_says(UNGUARDED, tmp_path)
    assert sql("SELECT count(*) FROM games") == [(1,)]


@pytest.mark.parametrize("default", ["fork", "spawn"])
def test_workers_leave_the_start_method_open(default, tmp_path):
    platform = f"multiprocessing.get_all_start_methods = lambda: [{default!r}]"
    assert script_says(CHOOSES_LATER.replace("PLATFORM", platform), tmp_path) == "None\n"


def die_while_sending(size):
    signal.signal(signal.SIGALRM, signal.SIG_DFL)
    signal.setitimer(signal.ITIMER_REAL, 0.05)
    return bytes(size)


@pytest.fixture
def forking():
    """Only a forked worker can find the functions of this file."""
    before = multiprocessing.get_start_method(allow_none=True)
    multiprocessing.set_start_method("fork", force=True)
    yield
    multiprocessing.set_start_method(before, force=True)


@pytest.mark.usefixtures("forking")
def test_a_worker_that_dies_halfway_through_a_result_is_noticed():
    def tasks():
        yield 4_000_000  # more than a pipe holds, and nobody reads until the worker is dead
        wait_until(lambda: len(multiprocessing.active_children()) == 1)

    with in_order(die_while_sending, tasks(), 2) as results, pytest.raises(Refusal, match="ended"):
        list(results)
    assert not multiprocessing.active_children()


def slow_at_first(number):
    time.sleep(0.1 * (number == 0))
    return number


@pytest.mark.usefixtures("forking")
def test_results_come_in_order_and_few_tasks_are_taken_ahead():
    tasks = count()
    with in_order(slow_at_first, tasks, 2) as results:
        assert list(islice(results, 5)) == [0, 1, 2, 3, 4]
    assert next(tasks) < 20


@pytest.mark.usefixtures("forking")
@pytest.mark.slow
def test_windows_gets_no_more_workers_than_it_can_wait_for(monkeypatch):
    monkeypatch.setattr(pool, "sys", type("Windows", (), {"platform": "win32"}))
    with in_order(abs, [-1, -2], 62) as results:
        assert (len(multiprocessing.active_children()), list(results)) == (61, [1, 2])


def test_cores_are_those_that_this_process_may_use():
    allowed = os.sched_getaffinity(0)
    try:
        os.sched_setaffinity(0, [min(allowed)])
        assert cores() == 1
    finally:
        os.sched_setaffinity(0, allowed)
    assert cores() == len(allowed)
