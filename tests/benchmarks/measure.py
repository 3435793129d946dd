"""Clocks, processes and fresh games for the benchmarks."""

import os
import random
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from eights import Game, Options, Store, classic
from eights.store import log
from eights.store.chain import seal
from eights.store.index import to_save

STANDARD = Options()
EIGHTS = [str(Path(sys.executable).with_name("eights"))]
# As users run it: with bytecode kept, and output buffered.
ENV = {
    k: v for k, v in os.environ.items() if k not in ("PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED")
}


def fresh_seed():
    return random.getrandbits(128)


def seconds(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def side_by_side(*works, rounds=5):
    """Each one's median, taking turns so that the machine's moods hit all alike."""
    results = [[work() for work in works] for _ in range(rounds)]
    return [median(column) for column in zip(*results, strict=True)]


def process(command):
    """Run a command with no input, and return its seconds."""
    quiet = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.DEVNULL)
    return seconds(lambda: subprocess.run(list(map(str, command)), env=ENV, check=True, **quiet))


def eights(*words):
    return process([*EIGHTS, *words])


def with_memory(*words):
    """A command's seconds and peak MB. A child's peak includes its parent's: use a small one."""
    parent = (
        "import resource as r, subprocess as s, sys, time; began = time.perf_counter();"
        "s.run(sys.argv[1:], stdin=s.DEVNULL, stdout=s.DEVNULL, stderr=s.DEVNULL, check=True);"
        "print(time.perf_counter() - began, r.getrusage(r.RUSAGE_CHILDREN).ru_maxrss * 1024 / 1e6)"
    )
    command = [sys.executable, "-c", parent, *EIGHTS, *map(str, words)]
    return tuple(map(float, subprocess.check_output(command, env=ENV).split()))


def played(options=STANDARD, human=classic, bots="classic", humans=None):
    """A finished game in which a bot stands in for the human."""
    game = Game(bots, seed=fresh_seed(), options=options, humans=humans)
    while not game.over:
        game.move(human(game.view()))
    return game


def save(path, games):
    """Set a store up quickly. This is the only private path here, and it is never timed."""
    with Store(path) as store:
        log.add(store.file, [to_save(game.state(), seal(game.events)) for game in games])


def cpu_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def report(what, ours, theirs, unit, digits=0):
    figures = f"{ours:>12,.{digits}f} against {theirs:>10,.{digits}f} {unit}"
    print(f"{what:<34}{figures:<50}{ours / theirs:.2f}x", flush=True)
