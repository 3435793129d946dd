"""`rl.env()` beside OpenSpiel's `rl_environment`, in processor time."""

import random
import time

from open_spiel.python import rl_environment

from eights import rl
from tests.benchmarks.measure import report, side_by_side

STEPS = 20_000


def steps(folder):
    report("rl.env()", *side_by_side(_rate(_ours), _rate(_open_spiel), rounds=9), "steps/s")


def _rate(episodes):
    """`episodes` plays at random for ever, and yields the number of moves in each game."""
    games = episodes()

    def measure():
        made, began = 0, time.process_time()
        while made < STEPS:
            made += next(games)
        return made / (time.process_time() - began)

    return measure


def _ours():
    env = rl.env()
    while True:
        env.reset()
        made = 0
        for _ in env.agent_iter():
            seen, _, over, _, _ = env.last()
            env.step(None if over else random.choice(seen["action_mask"].nonzero()[0]))
            made += not over
        yield made


def _open_spiel():
    env = rl_environment.Environment("crazy_eights", players=4)
    while True:
        step, made = env.reset(), 0
        while not step.last():
            seen = step.observations
            step = env.step([random.choice(seen["legal_actions"][seen["current_player"]])])
            made += 1
        yield made
