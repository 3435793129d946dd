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
    best = moves[scores.index(max(scores))]
    [log_odds] = _VALUE.outputs(position, [best + circumstances(view)])
    return (1 + tanh(log_odds / ONE / 2)) / 2


def circumstances(view: View) -> Inputs:
    """What `master` does not notice: each weaker bot's share of the others, and some rules."""
    table, options = view.table, view.table.options
    seats = [table.seats[seat] for seat in table.playing if seat != view.seat]
    simple = seats.count("classic") + seats.count("first-fit")
    counts = seats.count("novice"), simple, seats.count("expert")
    free_joker = options.wild_cards != options.suit_cards
    rules = options.two_packs, options.no_wild_on_wild, free_joker, options.play_after_penalty
    return *(60 * count // len(seats) for count in counts), *rules
