"""Proximal policy optimisation for the scores, with the value as its baseline."""

from collections.abc import Iterable, Iterator
from itertools import chain
from random import Random

import numpy as np

from eights.bots.inputs import Inputs
from eights.bots.network import Network
from eights.training.games import Episode, episodes
from eights.training.model import Array, Model

BATCH = 400  # games
_PARTS, _PASSES = 4, 2  # of a batch, and over it
_RATE = 0.004
_PATIENCE = 0.998  # what is left of a win for each lap that it takes, so that games stay short
_HINDSIGHT = 0.65  # the weight of what came later, against the value at the next choice
_CLIP = 0.2
_CURIOSITY = 0.004  # the reward for keeping several moves in play


class Batch:
    """The choices of some games, as arrays."""

    def __init__(self, played: list[Episode]) -> None:
        self.played = played
        choices = [choice for episode in played for choice in episode.choices]
        self.sizes = np.array([len(choice.moves) for choice in choices])
        self.starts = np.cumsum(self.sizes) - self.sizes
        self.made = self.starts + [choice.made for choice in choices]
        positions = _array(choice.position for choice in choices)
        moves = _array(move for choice in choices for move in choice.moves)
        self.moves = np.hstack([positions.repeat(self.sizes, 0), moves])
        best = self.moves[self.starts + [choice.best for choice in choices]]
        self.positions = np.hstack([best, _array(choice.circumstances for choice in choices)])

    def returns(self, values: Array, patience: float) -> Array:
        """What each choice led to: a blend of the later values and the result."""
        guesses, returns = values.tolist(), []
        for episode in reversed(self.played):
            later, lap = float(episode.won), episode.laps
            for choice in reversed(episode.choices):
                returns.append(later * patience ** (lap - choice.lap))
                later = _HINDSIGHT * returns[-1] + (1 - _HINDSIGHT) * guesses.pop()
                lap = choice.lap
        return np.array(returns[::-1], np.float32)

    def parts(self) -> Iterator[slice]:
        size = -(-len(self.sizes) // _PARTS)
        for _ in range(_PASSES):
            yield from (slice(start, start + size) for start in range(0, len(self.sizes), size))


class Training:
    def __init__(self, seed: int) -> None:
        self._rng, rng = Random(seed), np.random.default_rng(seed)
        sample = Batch(episodes(Network([[0, 0]]), BATCH, self._rng, explores=False))
        self.policy, self.value = Model(sample.moves, 48, rng), Model(sample.positions, 96, rng)
        # It starts as `expert`, whose choice is a move's first input.
        self.policy.favour(len(sample.played[0].choices[0].position), 2.5)

    def improve_play(self, left: float) -> None:
        """Learn from one batch. `left` is the share of the training that is still to come."""
        batch = self._batch(explores=True)
        gains = self._fit_value(batch, _PATIENCE, _RATE * max(left, 0.3))
        before = _odds(self.policy.outputs(batch.moves), batch.sizes)[batch.made]
        for part in batch.parts():
            sizes, first = batch.sizes[part], batch.starts[part][0]
            made = batch.made[part] - first
            odds = _odds(self.policy.outputs(batch.moves[first : first + sizes.sum()]), sizes)
            ratio = odds[made] / before[part]
            pull = np.where((ratio - 1) * np.sign(gains[part]) < _CLIP, ratio * gains[part], 0)
            wishes = -odds * pull.repeat(sizes)
            wishes[made] += pull
            surprise = -odds * np.log(odds)
            wishes += _CURIOSITY * left * (surprise - odds * _totals(surprise, sizes))
            self.policy.learn(wishes, _RATE * left)

    def improve_value(self, left: float) -> None:
        """The same for the value alone, as the plain chance of the finished bot's winning."""
        self._fit_value(self._batch(explores=False), 1, _RATE * 0.5 * left)

    def _batch(self, *, explores: bool) -> Batch:
        network = Network(self.policy.whole_numbers())
        return Batch(episodes(network, BATCH, self._rng, explores=explores))

    def _fit_value(self, batch: Batch, patience: float, rate: float) -> Array:
        """Gives how much better than expected each choice turned out."""
        values = _chances(self.value.outputs(batch.positions))
        returns = batch.returns(values, patience)
        for part in batch.parts():
            guesses = _chances(self.value.outputs(batch.positions[part]))
            self.value.learn(returns[part] - guesses, rate)
        return returns - values


def _array(rows: Iterable[Inputs]) -> Array:
    listed = list(rows)
    flat = np.frombuffer(bytes(chain.from_iterable(listed)), np.uint8)
    return flat.reshape(len(listed), -1).astype(np.float32)


def _chances(log_odds: Array) -> Array:
    chances: Array = (1 + np.tanh(log_odds / 2)) / 2
    return chances


def _odds(scores: Array, sizes: Array) -> Array:
    """How likely each move is to be tried, among those of its choice."""
    highest = np.maximum.reduceat(scores, np.cumsum(sizes) - sizes).repeat(sizes)
    odds: Array = np.exp(np.maximum(scores - highest, -30))
    odds /= _totals(odds, sizes)
    return odds


def _totals(numbers: Array, sizes: Array) -> Array:
    """For each move, the sum over all the moves of its choice."""
    return np.add.reduceat(numbers, np.cumsum(sizes) - sizes).repeat(sizes)
