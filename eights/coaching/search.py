"""An exact search for one seat's win, against the real cards and through the engine."""

from collections.abc import Iterator
from hashlib import blake2b
from heapq import heappop, heappush
from itertools import count

from msgspec import msgpack

from eights.bots import BOTS, MEMORYLESS, master
from eights.bots.inputs import RECALL
from eights.coaching.rounds import CALL
from eights.engine.events import Called
from eights.engine.options import Options
from eights.engine.play import BotsBySeat, play
from eights.engine.rules import event_of, view_of
from eights.engine.state import State, round_winner
from eights.engine.table import Move
from eights.workers.pool import Progress

Line = tuple["Line", tuple[Move, ...]] | None  # the answers so far, as a linked list

# Work is counted in the moves of a bot that does not think.
_EXPERT, _MASTER = 1.8, 8
_TRYING = 7
_REPORT_EVERY = 1_000  # moves tried
_MOST_WAITING = 20_000


class Spent(Exception):
    """The search has used up its work."""


class Search:
    """Searches from positions of one round. What one search rules out, the next one skips."""

    def __init__(
        self, options: Options, seat: int, bots: BotsBySeat, budget: int, progress: Progress | None
    ) -> None:
        self.tried, self._work = 0, 0.0
        self._seat, self._bots, self._budget, self._progress = seat, bots, budget, progress
        self._seen: set[bytes] = set()  # once a search has failed, all of these are lost
        self._memoryless = all(bot in (None, *map(BOTS.get, MEMORYLESS)) for bot in bots)
        self._built_in = all(bot in (None, *BOTS.values()) for bot in bots)
        self._recall = RECALL if master in bots else 0  # how much history built-in bots read
        self._event_cost = 1 if self._memoryless else _MASTER if master in bots else _EXPERT
        uneventful = not (options.eventful_cards or options.draw_limit)
        self._one_card_a_turn = uneventful and options.empty_stock == "end"

    def win_from(self, start: State) -> list[Move] | None:
        """Moves that win the round. Short lines that leave few cards are followed first."""
        waiting: list[tuple[int, int, int, State, Line]] = []
        order = count(0, -1)
        if self._is_open(start):
            waiting.append((0, 0, 0, start, None))
        while waiting:
            _, _, length, state, line = heappop(waiting)
            for answers in self._ways_on(state):
                after = self._after(state, answers)
                if after.table.over or after.table.round != state.table.round:
                    if round_winner(after) == self._seat:
                        return _unwind((line, answers))
                elif self._is_open(after):
                    after.recent.clear()
                    # Once too many wait, the search goes depth first, which saves memory.
                    roomy = len(waiting) < _MOST_WAITING
                    rank = length + 4 * after.table.counts[self._seat] if roomy else 0
                    heappush(waiting, (rank, next(order), length + 1, after, (line, answers)))
        return None

    def _ways_on(self, state: State) -> Iterator[tuple[Move, ...]]:
        """Each legal move. One that leaves one card comes with and without a call."""
        view = view_of(state, self._seat)
        may_call = state.table.options.call and not state.table.called
        for move in view.moves:
            yield (move,)
            if may_call and view.leaves_one(move):
                yield CALL, move

    def _after(self, state: State, answers: tuple[Move, ...]) -> State:
        if self._work >= self._budget:
            raise Spent
        after = state.branch()
        if self._built_in:
            del after.table.history[: -self._recall or None]  # it is slow to copy
        for answer in answers:
            give_answer(after, answer, self._bots)
        self.tried += 1
        self._work += _TRYING + len(after.recent) * self._event_cost
        if self._progress and self.tried % _REPORT_EVERY == 0:
            self._progress(min(int(self._work), self._budget), self._budget)
        return after

    def _is_open(self, state: State) -> bool:
        """Whether a position is neither hopeless nor seen before. It is seen from now on."""
        if self._one_card_a_turn and self._too_slow(state):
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
        facts += table.following, table.paid, table.called, table.resigned
        if table.following or table.declaring:  # what these cards do is still to come
            facts.append(table.pile[-table.laid :])
        if options.drawn_only and table.drawn:
            facts.append(state.hands[self._seat][-1])
        if not self._memoryless:
            facts.append([top and top[0] for top in table.drew_on])
        if options.empty_stock == "reshuffle":
            facts += state.stock, state.shuffles, table.pile, table.turns_over
        if not self._built_in:
            facts.append(table.history)
        elif self._recall:
            facts += table.history[-self._recall :], table.turns_over
        return facts

    def _too_slow(self, state: State) -> bool:
        """Whether the seat needs more turns than the round can last.

        Everybody plays one card a turn. So whoever has fewer cards than the seat needs turns
        goes out first, unless they draw the difference, and the stockpile has only so many.
        """
        table = state.table
        turns = table.counts[self._seat] + table.declaring
        others = (table.counts[seat] for seat in table.playing if seat != self._seat)
        return sum(turns - held for held in others if held < turns) >= table.stock


def give_answer(state: State, answer: Move, bots: BotsBySeat) -> None:
    """Call or move for the seat on turn, and let the bots reply within this round."""
    table = state.table
    event = Called(table.seat) if answer == CALL else event_of(state, table.seat, answer)
    play(state, event, bots, table.round)


def _unwind(line: Line) -> list[Move]:
    answers: list[Move] = []
    while line:
        line, last = line
        answers[:0] = last
    return answers
