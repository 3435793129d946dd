"""The players' side of the rules: which moves are legal, and the event that each one gives.

Nothing here changes a state. What follows from a move is the dealer's to say.
"""

from collections.abc import Set

from eights.engine.cards import RANK, SUITS, Card
from eights.engine.errors import IllegalMove, quoted
from eights.engine.events import Declared, Drew, Event, Passed, Played, Reshuffled
from eights.engine.shuffle import shuffled
from eights.engine.state import State
from eights.engine.view import DRAW, PASS, Move, Table, View, barred_as_last, followers


def legal_moves(state: State, seat: int) -> list[Move]:
    table = state.table
    return [] if seat != table.seat or table.over else moves_with(state.hands[seat], table)


def moves_with(hand: list[Card], table: Table) -> list[Move]:
    """For the seat on turn: the four suits, or the cards that it may play and then DRAW or PASS."""
    if table.declaring:
        return list(SUITS)
    options = table.options
    if table.following:
        return [*followers(table.top, hand, options), PASS]
    fits = answers_to_penalty(table) if table.owed else options.fits[table.top]
    otherwise = DRAW if table.stock or drawable(table) else PASS
    if options.plain_finish and barred_as_last(hand, options):
        hand = []
    if table.drawn:
        hand = hand[-1:] if options.drawn_only else hand
        otherwise = PASS if table.drawn == options.draw_limit else otherwise
    moves = []
    for card in hand:
        if card in fits:
            moves.append(card)
    if not (options.must_play and moves):
        moves.append(otherwise)
    return moves


def answers_to_penalty(table: Table) -> Set[Card]:
    options = table.options
    return frozenset() if options.no_stacking else options.fits[table.top] & options.penalty_cards


def drawable(table: Table) -> int:
    """How many cards can be drawn, if need be after a reshuffle."""
    return table.stock + (len(table.pile) - 1 if table.options.empty_stock == "reshuffle" else 0)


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
        forced = table.fine or (table.owed and table.drawn) or type(state.events[-1]) is Reshuffled
        return None if forced else DRAW
    if type(event) is Declared:
        return event.suit
    return PASS if type(event) is Passed else None
