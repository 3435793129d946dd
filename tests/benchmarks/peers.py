"""Ours beside `eventsourcing` and OpenSpiel."""

import json
import random
import subprocess
import time
from inspect import getsource
from itertools import count

import pyspiel
from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

import eights
from tests.benchmarks import measure
from tests.benchmarks.measure import report, seconds, side_by_side

GAMES = 10_000


class Hands(Aggregate):
    """The least that an aggregate could do with a card game's events."""

    def __init__(self):
        self.cards = []

    @event("Played")
    def play(self, seat: int, card: str):
        self.cards.append((seat, card))


def _application(path):
    return Application(
        env={"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(path)}
    )


class _Stores:
    """Ours, and one of `eventsourcing` with as many events in each aggregate."""

    def __init__(self, folder, games=GAMES):
        self.ours = folder / "ours.db"
        measure.eights("simulate", "--games", games, "--save", "--db", self.ours)
        with eights.Store(self.ours) as opened:
            self.lengths = [len(game.events) for game in opened]
        self.events, self.theirs = sum(self.lengths), _application(folder / "theirs.db")
        self.ids = []
        for batch in _batches(self.lengths):
            self.ids += [each.id for each in batch]
            self.theirs.save(*batch)

    def rate(self, work, *arguments):
        return lambda: self.events / seconds(lambda: work(*arguments))

    def rebuild(self):
        assert all(self.theirs.repository.get(each).cards for each in self.ids)

    def read_notifications(self):
        read, decode = 0, self.theirs.mapper.to_domain_event
        while page := self.theirs.recorder.select_notifications(read + 1, 1_000):
            read += len(list(map(decode, page)))
        assert read == self.events


def store(folder):
    both = _Stores(folder)

    def iterate():
        with eights.Store(both.ours) as opened:
            assert sum(game.over for game in opened) == GAMES

    def one_at_a_time(method):
        with eights.Store(both.ours) as opened:
            assert all(method(opened, number).over for number in range(1, GAMES + 1))

    def since():
        with eights.Store(both.ours) as opened:
            assert sum(1 for _ in opened.since(0)) == both.events

    works = {
        "iterate a Store": both.rate(iterate),
        "Store.open": both.rate(one_at_a_time, eights.Store.open),
        "Store.load": both.rate(one_at_a_time, eights.Store.load),
    }
    *rates, peer = side_by_side(*works.values(), both.rate(both.rebuild), rounds=3)
    for name, each in zip(works, rates, strict=True):
        report(name, each, peer, "events/s")
    following = side_by_side(both.rate(since), both.rate(both.read_notifications), rounds=3)
    report("Store.since", *following, "events/s")

    def listing():
        return both.events / measure.eights("events", "--all", "--json", "--db", both.ours)

    listings = side_by_side(listing, both.rate(both.read_notifications), rounds=3)
    report("events --all --json", *listings, "events/s")
    both.theirs.close()  # which empties its write-ahead log into the file
    sizes = (path.stat().st_size / both.events for path in (both.ours, folder / "theirs.db"))
    report("size on disk", *sizes, "bytes/event")


def audit(folder):
    both = _Stores(folder, 2 * GAMES)

    def ours():
        return both.events / measure.eights("audit", "--all", "--db", both.ours)

    report("audit --all", *side_by_side(ours, both.rate(both.rebuild), rounds=3), "events/s")


def backup(folder):
    both, numbers = _Stores(folder), count()

    def ours():
        copy = folder / f"{next(numbers)}.db"
        return both.events / measure.eights("backup", copy, "--db", both.ours)

    def read_and_save():
        copy = _application(folder / f"{next(numbers)}.db")
        saving = sum(seconds(lambda b=batch: copy.save(*b)) for batch in _batches(both.lengths))
        return both.events / (seconds(both.rebuild) + saving)

    report("backup", *side_by_side(ours, read_and_save, rounds=3), "events/s")


def _batches(lengths):
    for first in range(0, len(lengths), 200):
        yield list(map(_aggregate, lengths[first : first + 200]))


def _aggregate(length):
    hands = Hands()
    for number in range(length - 1):
        hands.play(number % 4, "S10")
    return hands


def simulation(folder):
    mine = folder / "mine.py"
    mine.write_text(f"import random\n{getsource(_random_bot)}{getsource(_looking_bot)}")

    def command(bots):
        words = ["simulate", "--games", "10000", "--jobs", "1", "--json", "--bots", bots]
        results = json.loads(subprocess.check_output([*measure.EIGHTS, *words], env=measure.ENV))
        return results["decisions"] / results["seconds"]

    def library(bots):
        results = eights.simulate(bots, 10_000)
        return results.decisions / results.seconds

    works = {
        "simulate --jobs 1": lambda: command("classic"),
        "  with four bots of your own": lambda: command(f"{mine}:_random_bot"),
        "  that also read view.table": lambda: command(f"{mine}:_looking_bot"),
        "eights.simulate": lambda: library("classic"),
        "  with four functions of your own": lambda: library(_random_bot),
        "  that read view.table too": lambda: library(_looking_bot),
    }
    *rates, theirs = side_by_side(*works.values(), _open_spiel, rounds=11)
    for name, rate in zip(works, rates, strict=True):
        report(name, rate, theirs, "decisions/s")


def _looking_bot(view):
    return view.table.top and random.choice(view.moves)


def _random_bot(view):
    return random.choice(view.moves)


def _open_spiel():
    game = pyspiel.load_game("crazy_eights", {"players": 4})
    choice, decisions, began = random.choice, 0, time.perf_counter()
    for _ in range(5_000):
        state = game.new_initial_state()
        while not state.is_terminal():
            decisions += not state.is_chance_node()
            state.apply_action(choice(state.legal_actions()))
    return decisions / (time.perf_counter() - began)
