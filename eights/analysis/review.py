"""Could the human have won? An exact search of their choices, through the engine."""

from collections.abc import Callable, Sequence
from hashlib import blake2b
from heapq import heappop, heappush
from typing import Literal

from msgspec import Struct, msgpack, structs

from eights.bots import FORGETFUL, seated
from eights.engine.cards import EIGHTS
from eights.engine.errors import Refusal
from eights.engine.events import Ended, Event, RoundEnded
from eights.engine.game import play_bots
from eights.engine.options import STANDARD
from eights.engine.rules import make, mid_draw, move_behind
from eights.engine.state import State, apply, rebuild, turn_starts
from eights.engine.view import Move

BUDGET = 400_000  # moves of the human's that a review may try
PROGRESS_STEP = 5_000
_LONG_LINE = 20  # moves: past this, a second search looks for a line that a person can follow
_SHORTENING_BUDGET = 20_000

Line = tuple["Line", Move] | None  # the moves so far, as a linked list


class Review(Struct):
    verdict: Literal["won", "winnable", "unwinnable", "unknown"]
    round: int
    last_chance: int | None = None  # the last turn at whose start a win was possible
    played: list[Move] = []  # what the human did in that turn
    answers: list[Move] = []  # what wins from there
    searched: int = 0


def review(
    game: State,
    round_number: int | None = None,
    progress: Callable[[int], None] = lambda tried: None,
    budget: int = BUDGET,
) -> Review:
    """Review one round of a finished game: by default the last."""
    rounds = game.table.round
    number = rounds if round_number is None else round_number
    if not game.table.over:
        raise Refusal("It is unfinished, and a review would give its cards away.")
    if not game.start.has_human:
        raise Refusal("It was played among bots, so it has no choices to review.")
    if not 1 <= number <= rounds:
        raise Refusal(f"It has no round {number}: its last is round {rounds}.")
    if _round_winners(game.events)[number - 1] == 0:
        return Review("won", number)
    chances = [
        (len(state.events), state.branch())
        for state in turn_starts(game.events)
        if state.table.round == number and state.table.seat == 0
    ]
    search = _Search(game, budget, progress)
    # Last turn first: each search rules out positions that the earlier ones would reach again.
    for place, state in reversed(chances):
        if answers := search.win_from(state):
            if len(answers) > _LONG_LINE:
                direct = _Search(game, _SHORTENING_BUDGET).win_from(state, directly=True)
                answers = min(answers, direct or answers, key=len)
            played = _played_from(game.events, place)
            return Review("winnable", number, state.table.turn, played, answers, search.tried)
        if search.spent:
            return Review("unknown", number, searched=search.tried)
    return Review("unwinnable", number, searched=search.tried)


class _Search:
    def __init__(
        self, game: State, budget: int, progress: Callable[[int], None] = lambda tried: None
    ) -> None:
        self.tried, self.spent = 0, False
        self._budget, self._progress = budget, progress
        self._bots = seated(game.start.seats)
        self._seen: set[bytes] = set()  # once a search has failed, all of these are lost
        options = game.table.options
        self._past_matters = options.empty_stock == "reshuffle" or not FORGETFUL.issuperset(
            game.start.seats[1:]
        )
        # Only where each turn is certain to be one card played, by each player in order.
        basics = structs.replace(options, players=4, hand_size=6, to=None)
        self._may_count = basics == STANDARD

    def win_from(self, start: State, *, directly: bool = False) -> list[Move] | None:
        """Moves that win the round.

        The search is depth first, which needs little memory. With `directly` it follows
        short lines with small hands first.
        """
        waiting: list[tuple[int, int, int, State, Line]] = []
        if self._is_open(start):
            waiting.append((0, 0, 0, start, None))
        while waiting:
            *_, length, state, line = heappop(waiting)
            # The last one is followed first: cards before eights, and drawing last of all.
            for move in sorted(state.view(0).moves, key=_eagerness):
                if self.tried == self._budget:
                    self.spent = True
                    return None
                self.tried += 1
                if self.tried % PROGRESS_STEP == 0:
                    self._progress(PROGRESS_STEP)
                after = state.branch()
                make(after, move)
                play_bots(after, self._bots)
                if after.table.over or after.table.round != state.table.round:
                    if _round_winners(after.events)[0] == 0:
                        return _unwind((line, move))
                elif self._is_open(after):
                    rank = length + 2 * after.table.counts[0] if directly else 0
                    heappush(waiting, (rank, -self.tried, length + 1, after, (line, move)))
        return None

    def _is_open(self, state: State) -> bool:
        """Whether a position is neither hopeless nor seen before. It is seen from now on."""
        if self._may_count and _too_slow(state):
            return False
        position = self._position(state)
        if position in self._seen:
            return False
        self._seen.add(position)
        return True

    def _position(self, state: State) -> bytes:
        """All that the rest of the round can depend on."""
        table, (own, *others) = state.table, state.hands
        drawn = table.drawn if table.options.draw_limit else 0
        turn = (table.top, table.declaring, table.direction, table.owed, table.passes, drawn)
        facts: tuple[object, ...] = (sorted(own), others, table.stock, turn)
        if self._past_matters:
            facts += (state.stock, state.shuffles, table.pile, table.turns, table.drew_on)
        return blake2b(msgpack.encode(facts), digest_size=16).digest()


def _too_slow(state: State) -> bool:
    """Whether the bots must go out first, or else empty the stockpile to avoid it."""
    table = state.table
    turns_needed = table.counts[0] + table.declaring
    return (
        sum(turns_needed - held for held in table.counts[1:] if held < turns_needed) >= table.stock
    )


def _eagerness(move: Move) -> int:
    return 0 if move.islower() else 1 if move in EIGHTS else 2


def _unwind(line: Line) -> list[Move]:
    moves = []
    while line:
        line, move = line
        moves.append(move)
    return moves[::-1]


def _round_winners(events: Sequence[Event]) -> list[int | None]:
    return [event.winner for event in events if type(event) is RoundEnded or type(event) is Ended]


def _played_from(events: Sequence[Event], place: int) -> list[Move]:
    """The moves of the turn that starts at `place`."""
    state = rebuild(events[:place])
    turn, moves = state.table.turn, []
    for event in events[place:]:
        if state.table.turn != turn:
            break
        if (move := move_behind(event)) and not mid_draw(state):
            moves.append(move)
        apply(state, event)
    return moves
