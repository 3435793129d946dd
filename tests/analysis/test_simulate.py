import json
import os
import signal
import time
from pathlib import Path

import pytest

from eights.analysis.simulate import wilson
from tests.running import TRANSCRIPT, eights, play_sample, process, spawn, sql


def simulated(*words, run=eights):
    results = json.loads(run("simulate", "--json", *words).out)
    assert results.pop("seconds") > 0
    return results


def test_four_classic_bots_win_as_often_as_in_an_independent_model(db):
    results = simulated("--games", 20_000, "--seed", 1, "--jobs", 1)
    shares = [count / 20_000 for count in (*results["wins"], results["no_winner"])]
    assert shares == pytest.approx([0.183, 0.163, 0.142, 0.128, 0.383], abs=0.009)
    assert not db.exists()


def test_a_seed_gives_the_same_result_for_any_number_of_jobs():
    words = "--games", 1001, "--rotate", "--bots", "expert,classic,first-fit", "--players", 3
    alone = simulated(*words, "--seed", 9, "--jobs", 1)
    assert simulated(*words, "--seed", 9, "--jobs", 3, run=process) == alone
    assert simulated(*words, "--seed", 10, "--jobs", 1)["decisions"] != alone["decisions"]


def test_saved_games_are_the_ones_counted_and_rotation_counts_by_bot():
    names = ["expert", "classic", "first-fit"]
    words = "--games", 450, "--rotate", "--bots", ",".join(names), "--players", 3, "--draw-limit", 2
    results = simulated(*words, "--save", "--jobs", 2, run=process)
    games = json.loads(eights("list", "--json", "--limit", 999).out)
    winners = [game["winner"] is not None and game["bots"][game["winner"]] for game in games]
    assert [winners.count(name) for name in (*names, False)] == [
        *results["wins"],
        results["no_winner"],
    ]
    assert [[game["bots"][0] for game in games].count(name) for name in names] == [150] * 3
    moves = "SELECT count(*) FROM events WHERE json_extract(event, '$.type') IN (?, ?, ?, ?)"
    assert sql(moves, "played", "drew", "passed", "declared") == [(results["decisions"],)]
    assert eights("audit", "--all").status == 0
    assert " Player 0 " in eights("replay", 1).out
    assert "your turn" not in eights("replay", 1).out
    assert eights("replay").refused("no games")


def test_the_interval_is_wilsons():
    assert wilson(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert wilson(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)


def running_in_group(leader):
    found = []
    for path in Path("/proc").glob("[0-9]*/stat"):
        try:
            state, _, group = path.read_text().rpartition(")")[2].split()[:3]
        except OSError:
            continue
        found += [path] * (int(group) == leader and state != "Z")
    return len(found)


@pytest.mark.parametrize(
    ("send", "sign", "status"), [(os.killpg, signal.SIGINT, 130), (os.kill, signal.SIGKILL, -9)]
)
def test_a_person_plays_beside_it_and_no_worker_outlives_it(send, sign, status):
    eights("play")
    child = spawn("simulate", "--games", 10**6, "--jobs", 2, "--save", start_new_session=True)
    try:
        while sql("SELECT count(*) FROM games") == [(1,)]:
            assert child.poll() is None
            time.sleep(0.01)
        assert running_in_group(child.pid) >= 3
        assert play_sample().out == TRANSCRIPT.read_text()
    finally:
        send(child.pid, sign)
    assert child.communicate(timeout=20) == (b"", b"")  # the workers hold these pipes too
    assert child.returncode == status
    assert eights("replay").out == TRANSCRIPT.read_text()
    assert eights("audit", "--all").status == 0
    assert running_in_group(child.pid) == 0
