"""A learned guess at the chance that `master` wins the round, from a choice that it faces."""

from math import tanh
from pathlib import Path

from eights.bots.inputs import Inputs, inputs_of
from eights.bots.master import NETWORK, considered
from eights.bots.network import ONE, Network, read_weights
from eights.engine.view import View

WEIGHTS = Path(__file__).with_name("value.txt")
_VALUE = Network(read_weights(WEIGHTS))
_ONE_PACK = 45  # about the most cards in a stockpile of the games that it learned from
_STOCKPILE = range(13, 16)  # the inputs that are 0 where an empty stockpile does not end the round
_SECOND_PACK = ONE // 6  # it learned with one pack. With two, `master` wins fewer duels.


def value(view: View) -> float:
    """For a seat on turn where `master` considers several moves."""
    position, moves = inputs_of(view, considered(view))
    options = view.table.options
    scores = NETWORK.outputs(position, moves)
    if view.table.stock > _ONE_PACK:  # it never saw so many, and they seldom run out
        position = (*position[: _STOCKPILE.start], 0, 0, 0, *position[_STOCKPILE.stop :])
    [log_odds] = _VALUE.outputs(position, [moves[scores.index(max(scores))] + opponents(view)])
    if options.two_packs and len(view.table.playing) == 2 and options.empty_stock != "end":
        log_odds -= _SECOND_PACK
    return (1 + tanh(log_odds / ONE / 2)) / 2


def opponents(view: View) -> Inputs:
    """The shares of them that are each weaker bot. Anybody else counts as `master`."""
    seats = [view.table.seats[seat] for seat in view.table.playing if seat != view.seat]
    simple = seats.count("classic") + seats.count("first-fit")
    counts = seats.count("novice"), simple, seats.count("expert")
    return tuple(60 * count // len(seats) for count in counts)
