"""What a person may do besides moving. Like a move, each gives its event or is refused."""

from itertools import takewhile

from eights.engine.errors import IllegalMove
from eights.engine.events import (
    Declared,
    Drew,
    Hinted,
    Look,
    Looked,
    Paid,
    Passed,
    Peeked,
    Penalised,
    Played,
    Reshuffled,
    Resigned,
    TookBack,
)
from eights.engine.seats import people
from eights.engine.state import State, standing


def peek(state: State, seat: int) -> Peeked:
    _check_alone(state, seat, "Peeking")
    return Peeked(seat)


def hint(state: State, seat: int) -> Hinted:
    _check_playing(state, seat)
    if seat != state.table.seat:
        raise IllegalMove("A hint is for whoever is on turn.")
    return Hinted(seat)


def look(state: State, through: Look) -> Looked:
    _check_playing(state, state.table.seat)
    return Looked(through)


def resign(state: State, seat: int) -> Resigned:
    """A person need not wait for their turn to resign."""
    _check_playing(state, seat)
    return Resigned(seat)


def undo(state: State, seat: int) -> TookBack:
    """Back to just before the person's last move of this round."""
    _check_alone(state, seat, "Undo")
    events = state.events
    line = takewhile(lambda number: number > state.dealt, standing(events, len(events)))
    for number in line:
        event = events[number - 1]
        if not isinstance(event, Played | Declared | Passed | Drew | Paid) or event.seat != seat:
            continue
        before = next(line)
        if type(event) is Paid:
            while type(events[before - 1]) is not Penalised:  # its draws were one move
                before = next(line)
        elif type(events[before - 1]) is Reshuffled:  # and so are a reshuffle and its draw
            before = next(line)
        return TookBack(seat, before)
    raise IllegalMove("You have made no move in this round, so there is none to take back.")


def _check_playing(state: State, seat: int) -> None:
    if state.table.over:
        raise IllegalMove("The game is over.")
    if seat not in people(state.start.seats):
        raise IllegalMove(f"Player {seat} is a bot.")


def _check_alone(state: State, seat: int, what: str) -> None:
    _check_playing(state, seat)
    if len(people(state.start.seats)) > 1:
        raise IllegalMove(f"{what} is for games with one person.")
