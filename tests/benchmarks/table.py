"""On a real pseudo-terminal: the table's first frame, a key's effect, and the start screen."""

import os
import random
import sys
import time
from contextlib import closing, contextmanager, suppress
from itertools import pairwise
from statistics import median

import pexpect

from eights import Game, Options, Store, classic
from tests.benchmarks.measure import EIGHTS, cpu_seconds, played, report, save

# It leaves as soon as it has drawn its first frame.
EMPTY_APP = """
import sqlalchemy
from textual.app import App

class Empty(App):
    def on_ready(self):
        self.exit()

Empty().run()
"""
USUAL, LONG = 100, 1000  # points that a match goes to
ROUNDS, KEYS = 9, 40


def table(folder):
    with Store(folder / "table.db") as store:
        _first_frames(store)
        for points, size in (USUAL, (24, 80)), (LONG, (24, 80)), (LONG, (50, 200)):
            _keys(store, points, size)
        _following(store)


def start_screen(folder):
    """Each of its pages, on people's own games. Half of them are a pair's."""
    games = [played(humans=humans) for humans in (None, ["North", "South"]) * 1000]
    small, large = folder / "small.db", folder / "large.db"
    save(small, games[:10])
    for _ in range(50):
        save(large, games)
    # The keys that open each page, and a word that is on it.
    pages = {
        "start screen": ("", "Statistics"),
        "games": ("\x1b[B\r", "Started"),
        "back": ("q", "Statistics"),
        "statistics": ("\x1b[B\r", "at best"),
    }

    def visit(db):
        os.environ["EIGHTS_DB"], times = str(db), [time.perf_counter()]
        with closing(_spawn(*EIGHTS)) as child:
            for keys, word in pages.values():
                child.send(keys)
                child.expect_exact(word)
                times.append(time.perf_counter())
        return [1000 * (later - earlier) for earlier, later in pairwise(times)]

    runs = [[*visit(large), *visit(small)] for _ in range(ROUNDS)]
    medians = [median(column) for column in zip(*runs, strict=True)]
    on_large, on_small = medians[: len(pages)], medians[len(pages) :]
    report("start screen, 100,000 games or 10", on_large[0], on_small[0], "ms")
    for page, large, small in list(zip(pages, on_large, on_small, strict=True))[1:]:
        report(f"{page}, from the launch", on_large[0] + large, on_small[0] + small, "ms")
        report("  from its key", large, small, "ms")


def _first_frames(store):
    usual, long = (_late_in_a_match(store, points) for points in (USUAL, LONG))
    commands = {
        "play": ["play"],
        f"resume, {len(usual.events):,} events": ["resume", usual.id],
        f"resume, {len(long.events):,} events": ["resume", long.id],
        f"replay, {len(long.events):,} events": ["replay", long.id],
    }

    def empty_app():
        began = time.perf_counter()
        with closing(_spawn(sys.executable, "-c", EMPTY_APP)) as child:
            child.expect(pexpect.EOF)
            return time.perf_counter() - began

    def first_frame(words):
        began = time.perf_counter()
        with _seated(store, *words):
            return time.perf_counter() - began

    runs = [[empty_app(), *map(first_frame, commands.values())] for _ in range(ROUNDS)]
    empty, *frames = (median(column) for column in zip(*runs, strict=True))
    for what, took in zip(commands, frames, strict=True):
        figures = f"{took * 1000:,.0f} against {empty * 1000:,.0f} ms"
        print(f"{f'first frame: {what}':<40}{figures:<26}{took / empty:.2f}x", flush=True)


def _keys(store, points, size):
    game = _late_in_a_match(store, points)
    took = {"an arrow": [], "a draw": [], "an undo": []}
    with _seated(store, "resume", game.id, size=size) as child:
        for _ in range(KEYS):
            for what, key in zip(took, ["\x1b[C", "d", "u"], strict=True):
                took[what].append(_time_to_answer(child, lambda key=key: child.send(key)))
    for what, times in took.items():
        _report(f"{what}, to {points}, {size[1]}x{size[0]}", times)


def _following(store):
    game = store.new(humans=["North", "South"], options=Options(players=2))
    with _seated(store, "resume", game.id, "--as", "South") as child:
        times = [_time_to_answer(child, lambda: game.move("draw")) for _ in range(30)]
        _report("another's move, with --as", times)
        before = cpu_seconds(child.pid)
        time.sleep(10)
        print(f"{'waiting, with --as':<40}{(cpu_seconds(child.pid) - before) / 10:.1%} of a core")


def _late_in_a_match(store, points):
    """Your turn near a match's end, with a choice of cards, and no penalty owed."""
    while True:
        game = Game(seed=random.getrandbits(64), options=Options.named("family", to=points))
        while not game.over:
            view = game.view()
            ready = len(view.moves) > 2 and not (view.table.declaring or view.table.owed)
            if ready and not view.table.drawn and max(view.table.scores) >= 0.8 * points:
                return store.open(store.import_game(game.export(), mine=True).id)
            game.move(classic(view))


@contextmanager
def _seated(store, *words, size=(24, 80)):
    with closing(_spawn(*EIGHTS, *words, "--table", "--db", store.path, size=size)) as child:
        child.expect_exact("Quit")  # the last word of a frame
        yield child
        child.send("\x11")  # Ctrl-Q, since q may choose a queen
        child.expect(pexpect.EOF)


def _spawn(*words, size=(24, 80)):
    env = os.environ | {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
    env.pop("PYTHONDONTWRITEBYTECODE", None)
    child = pexpect.spawn(words[0], list(map(str, words[1:])), env=env, dimensions=size)
    child.delaybeforesend = child.delayafterread = None
    return child


def _time_to_answer(child, act):
    """From an act to the last byte of the frame that it causes."""
    time.sleep(random.uniform(0, 0.08))
    began = time.perf_counter()
    act()
    patience = 5
    with suppress(pexpect.TIMEOUT):
        while child.read_nonblocking(1 << 16, patience):
            ended, patience = time.perf_counter(), 0.06
    return ended - began


def _report(what, times):
    print(f"{what:<40}median {median(times) * 1000:.0f} ms, slowest {max(times) * 1000:.0f} ms")
