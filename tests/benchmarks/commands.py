"""The commands beside the least that they could cost."""

import os
import sqlite3
import subprocess
import sys
import time
from itertools import count
from statistics import median

import eights
from tests.benchmarks import measure
from tests.benchmarks.measure import report, seconds, side_by_side

PAIR = ["North", "South"]
EVERYDAY = ["stats", "stats --people", "list", "list --mine", "replay", "audit 7", "play", "resume"]
EVERYDAY += ["again", "replay --as North"]
BARE_SCRIPT = """
import sqlalchemy, typer
def main(number: int = 1): pass
typer.run(main)
"""


class Player:
    """A real `eights play`, or another command that shows prompts, through pipes."""

    def __init__(self, *words, name="play"):
        command = [*measure.EIGHTS, name, *map(str, words)]
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        self.process = subprocess.Popen(command, env=measure.ENV, bufsize=0, **pipes)
        self.wait(self.process.stdout)

    def wait(self, stream):
        text = b""
        while not text.endswith((b"? ", b"? \n")):
            text += (more := os.read(stream.fileno(), 1 << 16))
            assert more, "the game stopped"

    def answer(self, text):
        self.process.stdin.write(f"{text}\n".encode())
        self.wait(self.process.stdout)

    def close(self):
        self.process.communicate()


def answer(folder):
    bare = sqlite3.connect(folder / "bare.db", isolation_level=None)
    bare.executescript("PRAGMA synchronous = EXTRA; CREATE TABLE rows (text)")

    def commit():
        bare.execute("BEGIN IMMEDIATE")
        bare.execute("INSERT INTO rows VALUES ('played S10')")
        bare.execute("COMMIT")

    seed = measure.fresh_seed()
    twin = eights.Game(seed=seed, options=eights.Options(to=20_000))
    player = Player("--seed", seed, "--to", 20_000, "--db", folder / "games.db")
    ours, theirs = [], []
    for _ in range(2_000):
        move = twin.view().moves[0]
        twin.move(move)
        ours.append(seconds(lambda move=move: player.answer(move)))
        theirs.append(seconds(commit))
    player.close()
    report("an answer to the next prompt", median(ours) * 1e6, median(theirs) * 1e6, "us")


def start_up(folder):
    script, numbers = folder / "bare.py", count()
    script.write_text(BARE_SCRIPT)

    def first_prompt(*words):
        began = time.perf_counter()
        player = Player(*words)
        taken = time.perf_counter() - began
        player.close()
        return taken * 1e3

    used = folder / "games.db"
    first_prompt("--db", used)
    ours, first_ever, theirs = side_by_side(
        lambda: first_prompt("--db", used, "--seed", measure.fresh_seed()),
        lambda: first_prompt("--db", folder / f"{next(numbers)}.db"),
        lambda: measure.process([sys.executable, script]) * 1e3,
        rounds=21,
    )
    report("start to first prompt", ours, theirs, "ms")
    report("  when it sets up a new store", first_ever, theirs, "ms")
    print(f"play peaks at {measure.with_memory('play', '--db', used)[1]:.0f} MB,", end=" ")
    print(f"or {measure.with_memory('play', '--db', folder / 'new.db')[1]:.0f} MB with set-up")


def scale(folder):
    for games in 10_000, 100_000:
        db = ["--db", folder / f"{games}.db"]
        for words in (
            ["simulate", "--save", "--jobs", 1, "--games", games],
            ["audit", "--all"],
            ["reindex"],
            ["backup", folder / f"copy of {games}.db"],
        ):
            taken, memory = measure.with_memory(*words, *db)
            print(f"{words[0]}, {games:,} games: {taken:.2f} s, {memory:.0f} MB")

    for games in 1_000, 10_000:
        db = folder / f"events of {games}.db"
        measure.eights("simulate", "--save", "--games", games, "--db", db)
        taken, memory = measure.with_memory("events", "--all", "--json", "--db", db)
        print(f"events --all --json, {games:,} games: {taken:.2f} s, {memory:.0f} MB")


def everyday(folder):
    # People's own games, which are harder on `stats` than simulated ones. Half are a pair's.
    small, large = folder / "small.db", folder / "large.db"
    for db, batches, games in (small, 1, 5), (large, 50, 1_000):
        for _ in range(batches):
            measure.save(db, [measure.played(humans=h) for h in (None, PAIR) * games])
    for words in map(str.split, EVERYDAY):
        times = side_by_side(
            *(lambda db=db, w=words: measure.eights(*w, "--db", db) * 1e3 for db in (large, small)),
            rounds=15,
        )
        report(f"{' '.join(words)}, 100,000 games or 10", *times, "ms")

    def tally(db):
        script = f"import eights; eights.tally(eights.Store({str(db)!r}), {PAIR})"
        return measure.process([sys.executable, "-c", script]) * 1e3

    times = side_by_side(lambda: tally(large), lambda: tally(small), rounds=15)
    report("tally, 100,000 games or 10", *times, "ms")
