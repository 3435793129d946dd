"""The chance of winning after each move: short play-outs of likely deals, then a learned value.

Everything here follows from one view, so it cannot depend on a hidden card. Effort is counted in
work and never in seconds, so the figures are the same on every machine.
"""

from collections.abc import Sequence
from math import fsum, hypot, sqrt
from operator import sub
from statistics import fmean

from msgspec import structs

from eights.bots import BOTS, MEMORYLESS, expert, master
from eights.bots.inputs import may_hold
from eights.bots.master import considered, way_out
from eights.coaching.deals import deals
from eights.coaching.value import value
from eights.engine.play import play
from eights.engine.rules import event_of, view_of
from eights.engine.state import State
from eights.engine.table import DRAW, Move
from eights.engine.view import Bot, View
from eights.text.reasons import Course, Grounds

WORK = 280_000  # for all the moves of one choice, in about microseconds
LAPS = 3  # turns of each player that are played out, at least
CLEAR = 3.0  # standard errors, beyond which a gap is more than the luck of the deals
CLOSE = 0.8  # standard errors, within which two moves are about equal
SMALLEST_GAP = 0.015  # and so are two whose chances are closer than this
_FEWEST_DEALS, _MOST_DEALS = 8, 2_000
_DEALS_FOR_CERTAINTY = 100
_ERROR_IN_GAP, _ERROR_IN_CHANCE = 0.007, 0.015  # the value's own, which no more deals would mend


class Trials:
    """Moves of a view, all tried on the same deals. Off turn, None stands for waiting."""

    def __init__(
        self, view: View, moves: Sequence[Move | None], forgets: bool = False, batch: int = 0
    ) -> None:
        """With `forgets`, the seat does not call "last card". Another `batch` has other deals."""
        self.view, self.deals, self._work = view, 0, 0
        self._results: dict[Move | None, list[float]] = {move: [] for move in moves}
        self._courses: dict[Move | None, list[Course]] = {move: [] for move in moves}
        self._in_person = (view.seat,) if forgets else ()
        self._bots: list[Bot | None] = [BOTS.get(seat, master) for seat in view.table.seats]
        self._bots[view.seat] = None
        others = [view.table.seats[seat] for seat in view.table.playing if seat != view.seat]
        self._reply_work = sum(map(work_of_move, others)) // len(others)
        self._horizon = view.table.turns_over + LAPS * len(view.table.playing)
        # Only this round counts, and a match would go on to score it and deal the next.
        alone = view.copy()
        alone.table.options = structs.replace(view.table.options, to=None)
        self._deals = deals(alone, batch)

    def run(self, share: float = 1) -> "Trials":
        """Deal until this share of the work is done."""
        while self.deals < _FEWEST_DEALS or (
            self._work < WORK * share and self.deals < _MOST_DEALS
        ):
            state = next(self._deals)
            for move, results in self._results.items():
                played = state.branch()
                results.append(self._play_out(played, move))
                self._courses[move].append(self._course(played, move))
            self.deals += 1
            self._work += 20 + 2 * sum(state.table.counts)
        return self

    def _play_out(self, state: State, move: Move | None) -> float:
        seat, table = self.view.seat, state.table
        table.in_person = self._in_person
        while True:
            replies = play(state, event_of(state, seat, move) if move else None, self._bots)
            self._work += 12 + replies * self._reply_work
            if table.over:
                return table.winner == seat
            table.in_person = ()
            view = view_of(state, seat)
            move, *others = considered(view)
            if others:
                self._work += 36 + 11 * len(others) + len(view.hand)
                if table.turns_over >= self._horizon:
                    return value(view)
                move = master(view)

    def _course(self, state: State, move: Move | None) -> Course:
        seat, table = self.view.seat, state.table
        since = table.history[len(self.view.history) :]
        drawn = [who for who, each in since if each == DRAW]
        own = drawn.count(seat)
        return Course(
            won=table.winner == seat,
            beaten=table.winner not in (seat, None),
            undecided=table.over and table.winner is None,
            drawn=own - (move == DRAW),
            drawn_by_others=(len(drawn) - own) / (len(table.playing) - 1),
            strong=sum(not table.options.effects[card].plain for card in state.hands[seat]),
        )

    def chance(self, move: Move | None) -> float:
        return fsum(self._results[move]) / self.deals

    def chances(self) -> dict[Move, float]:
        return {move: round(self.chance(move), 4) for move in self.view.moves}

    def best(self, *preferred: Move) -> Move:
        """The move with the highest chance. Of equals, a preferred one."""
        return max([*preferred, *self.view.moves], key=self.chance)

    def gap(self, move: Move, rival: Move) -> float:
        return self.chance(move) - self.chance(rival)

    def error(self, move: Move, rival: Move) -> float:
        """The standard error of their gap."""
        gaps = list(map(sub, self._results[move], self._results[rival]))
        return hypot(_error_of_mean(gaps), _ERROR_IN_GAP)

    def margin(self, move: Move) -> float:
        """How far a move's chance may be off, 19 times in 20."""
        return 1.96 * hypot(_error_of_mean(self._results[move]), _ERROR_IN_CHANCE)

    def is_certain(self, move: Move) -> bool:
        """Whether it goes out by force, or won on every one of many deals."""
        enough = self.deals >= _DEALS_FOR_CERTAINTY or move == way_out(self.view)
        return enough and self.chance(move) == 1

    def is_outclassed(self, move: Move, errors: float = CLEAR) -> bool:
        """Whether another is better by so many standard errors. Hint and coach both go by this."""
        best = self.best(move, master(self.view))
        clear = self.gap(best, move) > errors * self.error(best, move)
        return best != move and (clear or self.is_certain(best))

    def is_behind(self, move: Move) -> bool:
        """Whether it is not about equal to the best move."""
        best = self.best()
        matters = self.gap(best, move) >= SMALLEST_GAP or self.chance(best) == 1
        return matters and self.is_outclassed(move, CLOSE)

    def grounds(self, move: Move, rivals: list[Move]) -> Grounds:
        view, table = self.view, self.view.table
        target = table.after[view.seat]
        lacked = [
            suit for suit, most in may_hold(table, target).items() if most < table.counts[target]
        ]
        courses = {
            each: Course(*map(fmean, zip(*self._courses[each], strict=True)))
            for each in (move, *rivals)
        }
        return Grounds(view, move, rivals, way_out(view), lacked, courses)


def _error_of_mean(results: list[float]) -> float:
    """One result counts as far off, so that a few deals never look like certainty."""
    mean = fsum(results) / len(results)
    return sqrt(1 + fsum((each - mean) ** 2 for each in results)) / len(results)


def work_of_move(seat: str) -> int:
    """About the microseconds that a move takes in this seat, where `master` stands in."""
    return 5 if seat in MEMORYLESS else 8 if BOTS.get(seat) is expert else 32
