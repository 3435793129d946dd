"""One person's part in a finished round: what the review and the coach look back on."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from eights.engine.errors import Refusal, check_type, whole_number
from eights.engine.events import Ended, Event, Resigned, RoundEnded, Shuffled, TurnedUp
from eights.engine.reducer import evolve, fold
from eights.engine.rules import move_behind
from eights.engine.seats import is_own_bot, is_person, label, names
from eights.engine.state import State, seqs_that_stand
from eights.engine.view import Move
from eights.game.game import Game, Seat

RESIGN = "resign"


class Step(NamedTuple):
    seq: int  # the number of the move's event
    state: State  # before it
    move: Move  # or RESIGN


class Round(NamedTuple):
    number: int
    seat: int
    won: bool
    resigned: bool  # this seat did
    dealt: State  # before anybody moved
    steps: list[Step]  # the seat's moves, without those taken back
    title: str  # "game 3", or "round 2 of game 3"


def finished_round(game: Game, number: int | None, who: Seat | None, purpose: str) -> Round:
    """A round that is over: by default the last. `purpose` is "a review" or "the coach"."""
    check_type("game", game, Game, "an eights.Game")
    events = game.events
    if not game.people:
        raise Refusal("It was played among bots, so it has no choices to look back on.")
    spans = list(_spans(events))
    if number is not None:
        number = whole_number("round", number, -float("inf"), float("inf"), "from 1")
    if not spans or (number == len(spans) + 1 and not game.over):
        what = "It" if game.options.to is None else f"Its round {len(spans) + 1}"
        raise Refusal(f"{what} is unfinished, and {purpose} would give its cards away.")
    number = len(spans) if number is None else number
    if not 1 <= number <= len(spans):
        last = "last" if game.over else "last finished one"
        raise Refusal(f"It has no round {number}: its {last} is round {len(spans)}.")
    seat = _person(game, who)
    first, last_seq, winner = spans[number - 1]
    dealt, steps = _walk(events, first, last_seq, seat)
    name = f"game {game.id}" if game.id else "the game"
    title = f"round {number} of {name}" if game.options.to else name
    resigned = events[last_seq - 2] == Resigned(seat)
    return Round(number, seat, winner == seat, resigned, dealt, steps, title)


def stand_ins(seats: Sequence[str], seat: int, *, own_bots: bool) -> list[str]:
    """The names of those for whom `expert` plays: the other people, and perhaps own bots."""
    return [
        name if is_person(other) else f"{name} ({label(other)})"
        for number, (other, name) in enumerate(zip(seats, names(seats), strict=True))
        if number != seat and (is_person(other) or (own_bots and is_own_bot(other)))
    ]


def _person(game: Game, who: Seat | None) -> int:
    if who is None and len(game.people) > 1:
        called = ", ".join(game.names[number] for number in game.people)
        raise Refusal(f"Several people played it: name one with `seat` ({called}).")
    if (seat := game.seat(who)) not in game.people:
        raise Refusal(f"Player {seat} is a bot, and `seat` takes a person.")
    return seat


def _spans(events: Sequence[Event]) -> Iterator[tuple[int, int, int | None]]:
    """The numbers of each finished round's first and last event, and its winner."""
    first = 0
    for seq, event in enumerate(events, 1):
        if type(event) is Shuffled:
            first = seq
        elif first and (type(event) is RoundEnded or type(event) is Ended):
            yield first, seq, event.winner
            first = 0


def _walk(events: Sequence[Event], first: int, last: int, seat: int) -> tuple[State, list[Step]]:
    starter = next(seq for seq in range(first, last) if type(events[seq - 1]) is TurnedUp)
    state, kept, steps = fold(events[:starter]), set(seqs_that_stand(events, last)), []
    dealt = state.branch()
    for seq, event in enumerate(events[starter:last], starter + 1):
        if event == Resigned(seat):  # on turn or not
            steps.append(Step(seq, state.branch(), RESIGN))
        elif seq in kept and state.table.seat == seat and (move := move_behind(state, event)):
            steps.append(Step(seq, state.branch(), move))
        evolve(state, event)
    return dealt, steps
