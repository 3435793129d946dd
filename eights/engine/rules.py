"""Deciding: a move, which event sourcing calls a command, gives its event or is refused.

Nothing here changes a state. Which moves are legal is in moves.py, and what follows in dealer.py.
"""

from eights.engine.cards import RANK
from eights.engine.errors import IllegalMove, quoted
from eights.engine.events import Declared, Drew, Event, Passed, Played, Reshuffled
from eights.engine.moves import moves_with
from eights.engine.seats import names
from eights.engine.shuffle import shuffled
from eights.engine.state import State
from eights.engine.table import DRAW, PASS, Move
from eights.engine.view import View


def decide(state: State, seat: int, move: Move) -> Event:
    """The event that a seat's move gives. Refuses a move that is not legal."""
    check_in_person(state, seat)
    if move not in legal_moves(state, seat):
        raise illegal(view_of(state, seat), move)
    return event_of(state, seat, move)


def legal_moves(state: State, seat: int) -> list[Move]:
    table = state.table
    return [] if seat != table.seat or table.over else moves_with(state.hands[seat], table)


def view_of(state: State, seat: int) -> View:
    """What a seat knows. It shares the state's lists: copy it to keep it."""
    return View(seat, state.hands[seat], legal_moves(state, seat), state.table)


def event_of(state: State, seat: int, move: Move) -> Event:
    """The event of a move that is known to be legal."""
    if move in RANK:
        return Played(seat, move)
    if move == DRAW:
        return Drew(seat, state.stock[-1]) if state.stock else reshuffle(state)
    return Passed(seat) if move == PASS else Declared(seat, move)


def reshuffle(state: State) -> Reshuffled:
    return Reshuffled(shuffled(state.table.pile[:-1], state.start.seed, state.shuffles))


def move_behind(state: State, event: Event) -> Move | None:
    """The move that gives this event in this state. None for the dealer's, like a forced draw."""
    if type(event) is Played:
        return event.card
    if type(event) is Drew or type(event) is Reshuffled:
        table = state.table
        forced = table.fine or (table.owed and table.drawn) or type(state.recent[-1]) is Reshuffled
        return None if forced else DRAW
    if type(event) is Declared:
        return event.suit
    return PASS if type(event) is Passed else None


def check_in_person(state: State, seat: int) -> None:
    if state.table.has_stand_in(seat):
        raise IllegalMove(f"A bot stands in for {names(state.start.seats)[seat]}.")


def illegal(view: View, move: object) -> IllegalMove:
    why = "the game is over" if view.table.over else f"Player {view.table.seat} is on turn"
    legal = ", ".join(view.moves) or f"none, for {why}"
    return IllegalMove(
        f"Player {view.seat} cannot make the move {quoted(move)}. Legal moves: {legal}."
    )
