"""Games on the engine, with a note of every choice that the learner made in them."""

from math import exp
from random import Random
from typing import NamedTuple

from eights.bots import BOTS
from eights.bots.inputs import Inputs, inputs_of
from eights.bots.master import considered
from eights.bots.network import ONE, Network
from eights.coaching.value import circumstances
from eights.engine.play import play, start
from eights.engine.table import Move
from eights.engine.view import View
from eights.training.tables import some_rules, some_seats


class Choice(NamedTuple):
    position: Inputs
    moves: list[Inputs]
    circumstances: Inputs
    best: int  # the place of the move with the highest score
    made: int
    lap: float  # turns so far, for each player


class Episode(NamedTuple):
    """One seat's part in one game."""

    choices: list[Choice]
    won: bool
    laps: float


class Learner:
    """Plays one seat as `master` would with this network, apart from trying other moves."""

    def __init__(self, network: Network, rng: Random, explores: bool, blunders: list[int]) -> None:
        """`blunders` is shared by a game's learners: how many each seat has still to make."""
        self.choices: list[Choice] = []
        self._network, self._rng, self._explores, self._blunders = network, rng, explores, blunders
        self._circumstances: Inputs = ()

    def __call__(self, view: View) -> Move:
        moves = considered(view)
        if len(moves) == 1:
            return moves[0]
        if self._blunders[view.seat] and self._rng.random() < 0.7:
            self._blunders[view.seat] -= 1
            return self._rng.choice(view.moves)
        position, each = inputs_of(view, moves)
        scores = self._network.outputs(position, each)
        highest = max(scores)
        made = best = scores.index(highest)
        if self._explores:
            odds = [exp((score - highest) / ONE) for score in scores]
            [made] = self._rng.choices(range(len(moves)), odds)
        self._circumstances = self._circumstances or circumstances(view)
        lap = view.table.turns_over / len(view.table.seats)
        if not any(self._blunders):  # only then does the result follow from `master`'s play
            self.choices.append(Choice(position, each, self._circumstances, best, made, lap))
        return moves[made]


def episodes(network: Network, games: int, rng: Random, *, explores: bool) -> list[Episode]:
    found = []
    for game in range(games):
        if game % 4 == 0:  # rules take a while to check
            options = some_rules(rng)
        seats = some_seats(options.players, rng)
        # The value has to know the positions that weak play leads to, as well.
        weak = [seat == "master" and not explores for seat in seats]
        blunders = [rng.choice([0, 0, 0, 1, 2, 4, 8]) if each else 0 for each in weak]
        bots = [
            Learner(network, rng, explores, blunders) if seat == "master" else BOTS[seat]
            for seat in seats
        ]
        state = start(rng.getrandbits(64), seats, options)
        play(state, None, bots)
        for seat, bot in enumerate(bots):
            if isinstance(bot, Learner) and bot.choices:
                laps = state.table.turn / len(seats)
                found.append(Episode(bot.choices, state.table.winner == seat, laps))
    return found
