"""Ours beside `eventsourcing` and OpenSpiel."""

import json
import random
import subprocess
import time
from itertools import count

import pyspiel
from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

import eights
from eights.engine.state import rebuild
from eights.store import open_store
from eights.store.chain import verify
from tests.benchmarks import measure
from tests.benchmarks.measure import report, seconds, side_by_side

GAMES = 2_000


class Hands(Aggregate):
    """The least that an aggregate could do with a card game's events."""

    def __init__(self):
        self.cards = []

    @event("Played")
    def play(self, seat: int, card: str):
        self.cards.append((seat, card))


def store(folder):
    states = [measure.played() for _ in range(GAMES)]
    events = sum(len(state.events) for state in states)
    numbers, latest = count(), {}

    def our_writes():
        path = latest["ours"] = folder / f"{next(numbers)}.db"
        measure.save(path, [])
        return events / seconds(lambda: measure.save(path, states))

    def their_writes():
        path = latest["theirs"] = folder / f"{next(numbers)}.db"
        settings = {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(path)}
        application = latest["application"] = Application(env=settings)
        taken, latest["ids"] = 0, []
        for first in range(0, GAMES, 200):
            batch = [_aggregate(len(state.events)) for state in states[first : first + 200]]
            latest["ids"] += [each.id for each in batch]
            taken += seconds(lambda batch=batch: application.save(*batch))
        return events / taken

    def our_loads():
        with open_store(latest["ours"]) as opened:
            for stored in opened.scan():
                rebuild(verify(stored.record))

    def their_loads():
        for each in latest["ids"]:
            latest["application"].repository.get(each)

    def their_rate():
        return events / seconds(their_loads)

    report("store in bulk", *side_by_side(our_writes, their_writes, rounds=3), "events/s")
    rates = side_by_side(lambda: events / seconds(our_loads), their_rate, rounds=3)
    report("load, verify and rebuild", *rates, "events/s")

    big = folder / "big.db"
    measure.eights("simulate", "--games", 20_000, "--jobs", 1, "--save", "--db", big)
    with open_store(big) as opened:
        audited = sum(summary.last_seq for _, summary in opened.index.summaries(20_000))
    rates = side_by_side(
        lambda: audited / measure.eights("audit", "--all", "--db", big), their_rate, rounds=3
    )
    report("audit --all, 20,000 games", *rates, "events/s")

    latest["application"].close()  # which empties its write-ahead log into the file
    sizes = (latest[whose].stat().st_size / events for whose in ("ours", "theirs"))
    report("size on disk", *sizes, "bytes/event")


def _aggregate(length):
    hands = Hands()
    for number in range(length - 1):
        hands.play(number % 4, "S10")
    return hands


def simulation(folder):
    def command():
        words = ["simulate", "--games", "20000", "--jobs", "1", "--json"]
        results = json.loads(subprocess.check_output([*measure.EIGHTS, *words], env=measure.ENV))
        return results["decisions"] / results["seconds"]

    def library(bots):
        results = eights.simulate(bots, 10_000)
        return results.decisions / results.seconds

    ours, built_in, own, theirs = side_by_side(
        command, lambda: library("classic"), lambda: library(_random_bot), _open_spiel
    )
    report("simulate --jobs 1", ours, theirs, "decisions/s")
    report("eights.simulate", built_in, theirs, "decisions/s")
    report("  with four functions of your own", own, theirs, "decisions/s")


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
