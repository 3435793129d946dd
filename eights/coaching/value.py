"""A learned guess at the chance that `master` wins the round, from a choice that it faces."""

from math import tanh
from pathlib import Path

from eights.bots.inputs import Inputs, inputs_of
from eights.bots.master import NETWORK, considered
from eights.bots.network import ONE, Network, read_weights
from eights.engine.view import View

WEIGHTS = Path(__file__).with_name("value.txt")
_VALUE = Network(read_weights(WEIGHTS))
# It learned with one pack. With two, `master` wins fewer duels, and a stockpile can be larger than
# any that it saw. Such a one counts as halfway between one of 32 cards and an endless one.
_SECOND_PACK = ONE // 6
_LARGEST_STOCKPILE = 45
_STOCKPILE = 13  # the first of the three inputs that describe it
_BETWEEN = (1, 6, 32), (0, 0, 0)


def value(view: View) -> float:
    """For a seat on turn where `master` considers several moves."""
    position, moves = inputs_of(view, considered(view))
    scores = NETWORK.outputs(position, moves)
    move, table = moves[scores.index(max(scores))] + opponents(view), view.table
    log_odds = _VALUE.outputs(position, [move])[0]
    if table.options.empty_stock != "end":
        log_odds -= _SECOND_PACK if table.options.two_packs and len(table.playing) == 2 else 0
    elif table.stock > _LARGEST_STOCKPILE:
        alike = ((*position[:_STOCKPILE], *each, *position[_STOCKPILE + 3 :]) for each in _BETWEEN)
        log_odds = sum(_VALUE.outputs(each, [move])[0] for each in alike) // 2
    return (1 + tanh(log_odds / ONE / 2)) / 2


def opponents(view: View) -> Inputs:
    """The shares of them that are each weaker bot. Anybody else counts as `master`."""
    seats = [view.table.seats[seat] for seat in view.table.playing if seat != view.seat]
    simple = seats.count("classic") + seats.count("first-fit")
    counts = seats.count("novice"), simple, seats.count("expert")
    return tuple(60 * count // len(seats) for count in counts)
