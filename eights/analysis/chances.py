"""The chance of winning after each move, from imagined deals that are played out.

Everything here follows from one view, so it cannot depend on a hidden card. Effort is counted in
work and never in seconds, so the figures are the same on every machine.
"""

from hashlib import blake2b
from math import sqrt

from msgspec import structs

from eights.bots import FORGETFUL, expert
from eights.engine.cards import RANK
from eights.engine.view import Move, View
from eights.game.imagine import imagine

CLEAR = 3.0  # standard errors, beyond which a gap is more than the luck of the deals

# Work is counted in the moves of a bot that does not think.
_WEIGHING = 0.75  # what the expert adds for each card that fits
_DEALING = 12
_SETTING_UP = 4


class Trials:
    """Every legal move of a view, tried on the same deals."""

    def __init__(self, view: View) -> None:
        self.view, self.deals, self.work = view, 0, 0.0
        # Off turn there is no move to try, and None stands for waiting.
        moves: list[Move | None] = [*view.moves] or [None]
        self._wins = dict.fromkeys(moves, 0)  # one bit for each deal
        known = repr((view.seat, sorted(view.hand), view.table.pile, view.history))
        self._seed = int.from_bytes(blake2b(known.encode(), digest_size=12).digest()) << 32
        self._players = view.table.options.players
        self._experts = sum(seat not in FORGETFUL for seat in view.table.seats)
        # Only this round counts, and a match would go on to score it and deal the next.
        self._alone = view.copy()
        self._alone.table.options = structs.replace(view.table.options, to=None)

    def deal(self) -> None:
        game = imagine(self._alone, self._seed + self.deals)
        game.bots = tuple(bot or self._counting_expert for bot in game.bots)
        for move in self._wins:
            self._wins[move] |= (game.play_out(move) == self.view.seat) << self.deals
        self.deals += 1
        self.work += _DEALING + (_SETTING_UP + self._players) * len(self._wins)

    def _counting_expert(self, view: View) -> Move:
        """The others move about as often as this seat does, and have as much to weigh."""
        self.work += self._players + _WEIGHING * self._experts * len(view.moves)
        return expert(view)

    def chance(self, move: Move | None) -> float:
        return self._wins[move].bit_count() / self.deals

    def chances(self) -> dict[Move, float]:
        return {move: round(self.chance(move), 4) for move in self.view.moves}

    def best(self, *preferred: Move) -> Move:
        """The move that won most often. Of equals, a preferred one."""
        return max([*preferred, *self.view.moves], key=self.chance)

    def gap(self, move: Move, rival: Move) -> float:
        return self.chance(move) - self.chance(rival)

    def error(self, move: Move, rival: Move) -> float:
        """The standard error of their gap. Only deals on which they part ways add to it.

        Two deals are added, one won by each, so that a few deals never look like certainty.
        """
        parted, deals = (self._wins[move] ^ self._wins[rival]).bit_count() + 2, self.deals + 2
        lead = self.gap(move, rival) * self.deals / deals
        return sqrt((parted / deals - lead**2) / deals)

    def clearly_better(self, move: Move, rival: Move) -> bool:
        return self.gap(move, rival) > CLEAR * self.error(move, rival)

    def margin(self, move: Move | None) -> float:
        """How far a move's chance may be off, 19 times in 20."""
        share = (self._wins[move].bit_count() + 2) / (self.deals + 4)
        return 1.96 * sqrt(share * (1 - share) / (self.deals + 4))


def spoken(move: Move) -> str:
    """ "play S3", "declare H", "draw"."""
    return f"play {move}" if move in RANK else move if move.islower() else f"declare {move}"
