"""A network with one hidden layer, in whole numbers, which are the same on every machine.

Each unit is a weighted sum of the inputs, or 0 if that is negative. The output is the first half
of the units less the second half. All units lie side by side in one long number, so that one
multiplication serves them all.
"""

from collections.abc import Iterable, Sequence
from operator import mul
from pathlib import Path

ONE = 4096  # the output that stands for 1 in training
_BITS = 24  # for each unit: its top bit is set unless the unit is negative
_FULL = (1 << _BITS) - 1


class Network:
    def __init__(self, weights: Sequence[Sequence[int]]) -> None:
        """A row of biases, and then a row for each input, with a column for each unit."""
        units = len(weights[0])
        biases, *self._rows = map(_side_by_side, weights)
        self._top_bits = _side_by_side([1 << _BITS - 1] * units)
        self._biases = biases + self._top_bits
        self._half = _BITS * units // 2
        self._first_half = (1 << self._half) - 1

    def outputs(self, shared: Sequence[int], each: Iterable[Sequence[int]]) -> list[int]:
        """The output for several lists of inputs, all of which begin with the shared ones."""
        start = sum(map(mul, shared, self._rows), self._biases)
        rows, outputs = self._rows[len(shared) :], []
        for inputs in each:
            units = sum(map(mul, inputs, rows), start)
            positive = units & self._top_bits
            units &= positive - (positive >> _BITS - 1)
            # As with casting out nines, the remainder is the sum of the places.
            outputs.append((units & self._first_half) % _FULL - (units >> self._half) % _FULL)
        return outputs


def read_weights(file: Path) -> list[list[int]]:
    return [list(map(int, line.split())) for line in file.read_text("ascii").splitlines()]


def _side_by_side(numbers: Sequence[int]) -> int:
    return sum(number << _BITS * place for place, number in enumerate(numbers))
