"""A learned guess at the chance that `master` wins the round, from a choice that it faces."""

from math import tanh
from pathlib import Path

from eights.bots.inputs import Inputs, inputs_of
from eights.bots.master import NETWORK, considered
from eights.bots.network import ONE, Network, read_weights
from eights.engine.view import View

WEIGHTS = Path(__file__).with_name("value.txt")
_VALUE = Network(read_weights(WEIGHTS))


def value(view: View) -> float:
    """For a seat on turn where `master` considers several moves."""
    position, moves = inputs_of(view, considered(view))
    scores = NETWORK.outputs(position, moves)
    [log_odds] = _VALUE.outputs(position, [moves[scores.index(max(scores))] + opponents(view)])
    return (1 + tanh(log_odds / ONE / 2)) / 2


def opponents(view: View) -> Inputs:
    """The shares of them that are each weaker bot. Anybody else counts as `master`."""
    seats = [view.table.seats[seat] for seat in view.table.playing if seat != view.seat]
    simple = seats.count("classic") + seats.count("first-fit")
    counts = seats.count("novice"), simple, seats.count("expert")
    return tuple(60 * count // len(seats) for count in counts)
