"""An exact search for one seat's win, against the real cards and through the engine."""

from collections.abc import Callable, Sequence
from hashlib import blake2b
from heapq import heappop, heappush
from itertools import count

from msgspec import msgpack

from eights.bots import BOTS, classic, first_fit
from eights.engine.play import play
from eights.engine.rules import event_of, legal_moves
from eights.engine.state import State, round_winner
from eights.engine.view import Bot, Move

Line = tuple["Line", Move] | None  # the moves so far, as a linked list

# Work is counted in the moves of a bot that does not think.
_THINKING = 1.8
_TRYING = 7
_REPORT_EVERY = 20_000
_MOST_WAITING = 20_000


class Spent(Exception):
    """The search has used up its work."""


class Search:
    """Searches from positions of one round. What one search rules out, the next one skips."""

    def __init__(
        self,
        start: State,
        seat: int,
        bots: Sequence[Bot | None],
        budget: int,
        progress: Callable[[int, int], object] | None,
    ) -> None:
        self.tried, self.work = 0, 0.0
        self._seat, self._bots, self._budget, self._progress = seat, bots, budget, progress
        self._seen: set[bytes] = set()  # once a search has failed, all of these are lost
        self._reported = 0.0
        options = start.table.options
        self._forgetful = all(bot in (None, classic, first_fit) for bot in bots)
        self._built_in = all(bot in (None, *BOTS.values()) for bot in bots)
        self._event_cost = 1 if self._forgetful else _THINKING
        # Only where each turn is certain to be one card played, by each player in order.
        special = options.skip or options.reverse or options.draw_two or options.draw_limit
        self._may_count = options.empty_stock == "end" and not special

    def win_from(self, start: State) -> list[Move] | None:
        """Moves that win the round. Short lines that leave few cards are followed first."""
        waiting: list[tuple[int, int, int, State, Line]] = []
        order = count(0, -1)
        if self._is_open(start):
            waiting.append((0, 0, 0, start, None))
        while waiting:
            _, _, length, state, line = heappop(waiting)
            for move in legal_moves(state, self._seat):
                after = self._after(state, move)
                if after.table.over or after.table.round != state.table.round:
                    if round_winner(after) == self._seat:
                        return _unwind((line, move))
                elif self._is_open(after):
                    after.events.clear()
                    # Once too many wait, the newest go first, which needs no more memory.
                    roomy = len(waiting) < _MOST_WAITING
                    rank = length + 4 * after.table.counts[self._seat] if roomy else 0
                    heappush(waiting, (rank, next(order), length + 1, after, (line, move)))
        return None

    def _after(self, state: State, move: Move) -> State:
        if self.work >= self._budget:
            raise Spent
        if self._progress and self.work >= self._reported + _REPORT_EVERY:
            self._reported = self.work
            self._progress(int(self.work), self._budget)
        after = state.branch()
        if self._built_in:
            after.table.history.clear()  # they never read it, and it is slow to copy
        play(after, event_of(after, self._seat, move), self._bots, state.table.round)
        self.tried += 1
        self.work += _TRYING + len(after.events) * self._event_cost
        return after

    def _is_open(self, state: State) -> bool:
        """Whether a position is neither hopeless nor seen before. It is seen from now on."""
        if self._may_count and self._too_slow(state):
            return False
        position = blake2b(msgpack.encode(self._position(state)), digest_size=16).digest()
        if position in self._seen:
            return False
        self._seen.add(position)
        return True

    def _position(self, state: State) -> list[object]:
        """All that the rest of the round can depend on."""
        table, options = state.table, state.table.options
        hands = state.hands.copy()
        hands[self._seat] = sorted(hands[self._seat])
        facts: list[object] = [hands, table.stock, table.top, table.declaring, table.direction]
        facts += table.owed, table.passes, table.drawn if options.draw_limit else 0
        if options.drawn_only and table.drawn:
            facts.append(state.hands[self._seat][-1])
        if not self._forgetful:
            facts.append([top and top[0] for top in table.drew_on])
        if options.empty_stock == "reshuffle":
            facts += state.stock, state.shuffles, table.pile, table.round_turns
        if not self._built_in:
            facts.append(table.history)
        return facts

    def _too_slow(self, state: State) -> bool:
        """Whether the others must go out first, or else empty the stockpile to avoid it."""
        table = state.table
        turns = table.counts[self._seat] + table.declaring
        others = (held for seat, held in enumerate(table.counts) if seat != self._seat)
        return sum(turns - held for held in others if held < turns) >= table.stock


def _unwind(line: Line) -> list[Move]:
    moves = []
    while line:
        line, move = line
        moves.append(move)
    return moves[::-1]
