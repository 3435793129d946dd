"""Games on the engine, with a note of every choice that the learner made in them."""

from math import exp
from random import Random
from typing import NamedTuple, Self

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
    sound: bool  # nobody at the table has a blunder still to make


class Episode(NamedTuple):
    """One seat's part in one game."""

    choices: list[Choice]
    won: bool
    laps: float

    def without_blunders(self) -> "Episode":
        return self._replace(choices=[choice for choice in self.choices if choice.sound])


class Learner:
    """Plays one seat as `master` would with this network, apart from trying other moves."""

    def __init__(self, network: Network, rng: Random, explores: bool, table: list[Self]) -> None:
        """It joins the table, which lists all the learners of its game."""
        table.append(self)
        self.choices: list[Choice] = []
        self._table = table
        self._network, self._rng, self._explores = network, rng, explores
        self._circumstances: Inputs = ()
        # The value has to know the positions that weak play leads to, as well.
        self._blunders = 0 if explores else rng.choice([0, 0, 0, 1, 2, 4, 8])

    def __call__(self, view: View) -> Move:
        moves = considered(view)
        if len(moves) == 1:
            return moves[0]
        if self._blunders and self._rng.random() < 0.7:
            self._blunders -= 1
            self.choices.clear()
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
        sound = not any(learner._blunders for learner in self._table)
        self.choices.append(Choice(position, each, self._circumstances, best, made, lap, sound))
        return moves[made]


def episodes(network: Network, games: int, rng: Random, *, explores: bool) -> list[Episode]:
    found = []
    for game in range(games):
        if game % 4 == 0:  # rules take a while to check
            options = some_rules(rng)
        seats = some_seats(options.players, rng)
        table: list[Learner] = []
        bots = [
            Learner(network, rng, explores, table) if seat == "master" else BOTS[seat]
            for seat in seats
        ]
        state = start(rng.getrandbits(64), seats, options)
        play(state, None, bots)
        for seat, bot in enumerate(bots):
            if isinstance(bot, Learner) and bot.choices:
                laps = state.table.turn / len(seats)
                found.append(Episode(bot.choices, state.table.winner == seat, laps))
    return found
