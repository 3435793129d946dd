"""The network of `bots/network.py` in fractions, so that it can learn."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from eights.bots.network import ONE

Array = NDArray[Any]

_UNIT = 0.25  # what a unit counts for in the output


class Model:
    def __init__(self, sample: Array, units: int, rng: np.random.Generator) -> None:
        """The sample of inputs tells their usual sizes, which are evened out for learning."""
        self._mean, self._spread = sample.mean(0), np.maximum(sample.std(0), 0.3)
        self._signs = np.repeat(np.array([_UNIT, -_UNIT], np.float32), units // 2)
        self.weights = rng.normal(0, 0.08, (1 + sample.shape[1], units)).astype(np.float32)
        self._drift, self._noise = np.zeros_like(self.weights), np.zeros_like(self.weights)
        self._steps = 0

    def favour(self, column: int, lead: float) -> None:
        """Let the first unit add this much to the output wherever an input is 1."""
        self.weights[:, 0] = 0
        self.weights[0, 0] = lead / _UNIT * self._mean[column]
        self.weights[1 + column, 0] = lead / _UNIT * self._spread[column]

    def begin_from(self, weights: list[list[int]]) -> None:
        """Take a `Network`'s weights."""
        biases, rows = np.array(weights[0]), np.array(weights[1:])
        self.weights[0] = (biases + self._mean @ rows) / _UNIT / ONE
        self.weights[1:] = rows * self._spread[:, None] / _UNIT / ONE

    def outputs(self, inputs: Array) -> Array:
        self._inputs = (inputs - self._mean) / self._spread
        self._units = np.maximum(self._inputs @ self.weights[1:] + self.weights[0], 0)
        outputs: Array = self._units @ self._signs
        return outputs

    def learn(self, wishes: Array, rate: float) -> None:
        """One step of Adam, given how much higher each of the last outputs should have been."""
        by_unit = (self._units > 0) * wishes.astype(np.float32)[:, None]
        slope = np.vstack([by_unit.sum(0), self._inputs.T @ by_unit]) * self._signs
        self._steps += 1
        self._drift += 0.1 * (slope - self._drift)
        self._noise += max(0.002, 1 / self._steps) * (slope**2 - self._noise)
        self.weights += rate * self._drift / (np.sqrt(self._noise) + 1e-8)

    def whole_numbers(self) -> list[list[int]]:
        """The weights of a `Network` whose output is ONE times this one's."""
        rows = np.rint(self.weights[1:] / self._spread[:, None] * _UNIT * ONE)
        biases = np.rint(self.weights[0] * _UNIT * ONE - self._mean @ rows)
        weights: list[list[int]] = np.vstack([biases, rows]).astype(int).tolist()
        return weights
