"""The players' side of the rules: which moves are legal, and the event that each one gives.

Nothing here changes a state. What follows from a move is the dealer's to say.
"""

from collections.abc import Container

from eights.engine.cards import FITS, OF_RANK, RANK, SUITS
from eights.engine.errors import IllegalMove, quoted
from eights.engine.events import Declared, Drew, Event, Passed, Played, Reshuffled
from eights.engine.shuffle import shuffled
from eights.engine.state import State
from eights.engine.view import DRAW, PASS, Move, Table, View


def legal_moves(state: State, seat: int) -> list[Move]:
    """The four suits, or else the cards that fit and then one of DRAW and PASS."""
    table = state.table
    if seat != table.seat or table.over:
        return []
    if table.declaring:
        return list(SUITS)
    options, hand = table.options, state.hands[seat]
    fits: Container[str] = FITS[options.wild][table.top]
    if table.owed:
        fits = () if options.no_stacking else OF_RANK[RANK[table.top]]
    other = DRAW if table.stock or can_draw(table) else PASS
    if table.drawn:
        hand = hand[-1:] if options.drawn_only else hand
        other = PASS if table.drawn == options.draw_limit else other
    moves = []  # a comprehension or `filter` here would cost a simulation a tenth of its speed
    for card in hand:
        if card in fits:
            moves.append(card)
    moves.append(other)
    return moves


def can_draw(table: Table) -> bool:
    """Whether there is any card to draw, if need be after a reshuffle."""
    return table.stock > 0 or (table.options.empty_stock == "reshuffle" and len(table.pile) > 1)


def view_of(state: State, seat: int) -> View:
    """What a seat knows. It shares the state's lists: copy it to keep it."""
    return View(seat, state.hands[seat], legal_moves(state, seat), state.table)


def decide(state: State, seat: int, move: Move) -> Event:
    """The event that a seat's move gives. Refuses a move that is not legal."""
    moves = legal_moves(state, seat)
    if move not in moves:
        raise illegal(View(seat, [], moves, state.table), move)
    return event_of(state, seat, move)


def illegal(view: View, move: object) -> IllegalMove:
    why = "the game is over" if view.table.over else f"Player {view.table.seat} is on turn"
    legal = ", ".join(view.moves) or f"none, for {why}"
    return IllegalMove(
        f"Player {view.seat} cannot make the move {quoted(move)}. Legal moves: {legal}."
    )


def event_of(state: State, seat: int, move: Move) -> Event:
    """The event of a move that is known to be legal."""
    if move in RANK:
        return Played(seat, move)
    if move != DRAW:
        return Passed(seat) if move == PASS else Declared(seat, move)
    if state.stock:
        return Drew(seat, state.stock[-1])
    return Reshuffled(shuffled(state.table.pile[:-1], state.start.seed, state.shuffles))


def move_behind(state: State, event: Event) -> Move | None:
    """The move that gave the next event. None if it is no move, or the rest of one."""
    if type(event) is Played:
        return event.card
    if type(event) is Drew or type(event) is Reshuffled:
        mid_penalty = state.table.owed and state.table.drawn
        return None if mid_penalty or type(state.events[-1]) is Reshuffled else DRAW
    if type(event) is Declared:
        return event.suit
    return PASS if type(event) is Passed else None
