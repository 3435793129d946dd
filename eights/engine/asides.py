"""Asides: what a person may do besides moving. Like a move, each gives its event or is refused."""

from eights.engine import events as e
from eights.engine.errors import IllegalMove
from eights.engine.rules import check_in_person
from eights.engine.seats import names, people
from eights.engine.state import State, events_that_stand

_ENDS_A_MOVE = e.Played, e.Declared, e.Passed, e.Drew, e.Paid


def call(state: State, seat: int) -> e.Called:
    """Allowed with any hand: offering it only at two cards would remind the player."""
    _check_on_turn(state, seat, "A call")
    if not state.table.options.call:
        raise IllegalMove('These rules have no call of "last card".')
    return e.Called(seat)


def peek(state: State, seat: int) -> e.Peeked:
    _check_alone(state, seat, "Peeking")
    return e.Peeked(seat)


def hint(state: State, seat: int) -> e.Hinted:
    _check_on_turn(state, seat, "A hint")
    return e.Hinted(seat)


def look(state: State, through: e.Look) -> e.Looked:
    _check_playing(state, state.table.seat)
    return e.Looked(through)


def resign(state: State, seat: int) -> e.Resigned:
    """A person need not wait for their turn to resign."""
    _check_playing(state, seat)
    return e.Resigned(seat)


def stand_in(state: State, seat: int) -> e.StoodIn:
    _check_playing(state, seat)
    check_in_person(state, seat)
    return e.StoodIn(seat)


def come_back(state: State, seat: int) -> e.CameBack:
    _check_playing(state, seat)
    if not state.table.has_stand_in(seat):
        raise IllegalMove(f"No bot stands in for {names(state.start.seats)[seat]}.")
    return e.CameBack(seat)


def undo(state: State, seat: int) -> e.TookBack:
    """Back to just before the person's last move of this round."""
    _check_alone(state, seat, "Undo")
    standing = events_that_stand(state.recent, state.seq, state.round_seq)
    for _, event in standing:
        if isinstance(event, _ENDS_A_MOVE) and event.seat == seat:
            # A draw is one move with its reshuffle, and a penalty with all of its draws.
            same_move = (e.Drew, e.Reshuffled) if type(event) is e.Paid else (e.Reshuffled,)
            before = next(seq for seq, earlier in standing if type(earlier) not in same_move)
            return e.TookBack(seat, before)
    raise IllegalMove("You have made no move in this round, so there is none to take back.")


def _check_playing(state: State, seat: int) -> None:
    if state.table.over:
        raise IllegalMove("The game is over.")
    if seat not in people(state.start.seats):
        raise IllegalMove(f"Player {seat} is a bot.")
    if seat in state.table.resigned:
        raise IllegalMove(f"{names(state.start.seats)[seat]} has resigned already.")


def _check_on_turn(state: State, seat: int, what: str) -> None:
    _check_playing(state, seat)
    check_in_person(state, seat)
    if seat != state.table.seat:
        raise IllegalMove(f"{what} is for whoever is on turn.")


def _check_alone(state: State, seat: int, what: str) -> None:
    _check_playing(state, seat)
    if len(people(state.start.seats)) > 1:
        raise IllegalMove(f"{what} is for games with one person.")
    check_in_person(state, seat)
