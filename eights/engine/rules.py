"""The rules: which events a move gives, and the dealer's steps around the moves.

Each event is applied as soon as it is decided, since the next one may depend on it.
"""

from collections.abc import Sequence

from eights.engine.cards import DECK, POINTS, RANK, SUITS, Card
from eights.engine.errors import IllegalMove
from eights.engine.events import (
    Dealt,
    Declared,
    Drew,
    Ended,
    Event,
    Paid,
    Passed,
    Penalised,
    Played,
    Reshuffled,
    Reversed,
    RoundEnded,
    Shuffled,
    Skipped,
    TurnedUp,
    Why,
)
from eights.engine.options import MOST_PLAYERS, TURN_LIMIT
from eights.engine.shuffle import shuffled
from eights.engine.state import State, apply
from eights.engine.view import DRAW, PASS, Move

# Nine events in ten are plays and draws. They are frozen, so all games can share them.
_PLAYED = [{card: Played(seat, card) for card in DECK} for seat in range(MOST_PLAYERS)]
_DREW = [{card: Drew(seat, card) for card in DECK} for seat in range(MOST_PLAYERS)]


def deal(state: State, deck: Sequence[Card] | None = None) -> None:
    """Begin a round: shuffle (unless a deck is supplied), deal, and turn up the starter."""
    order = shuffled(DECK, state.start.seed, state.shuffles) if deck is None else tuple(deck)
    apply(state, Shuffled(order, deck is not None))
    players, first = state.table.options.players, state.table.seat
    dealt = players * state.table.options.hand_size
    for place in range(players):
        apply(state, Dealt((first + place) % players, order[place:dealt:players]))
    apply(state, TurnedUp(order[dealt]))


def make(state: State, move: Move) -> None:
    """Make a move for the seat on turn, with all that follows from it. Or refuse it."""
    table = state.table
    seat = table.seat
    if move in table.fits and move in state.hands[seat]:
        _play(state, seat, move)
    elif table.declaring and move in SUITS:
        apply(state, Declared(seat, move))
    elif table.declaring or table.over or move != table.draw_or_pass():
        legal = ", ".join(state.view(seat).moves) or "none, for the game is over"
        raise IllegalMove(f"Player {seat} cannot make the move {move!r}. Legal moves: {legal}.")
    elif move == PASS:
        _pass(state, seat)
    elif table.owed:
        _pay(state, seat)
    else:
        _draw(state, seat)
    if table.turns - table.round_began == TURN_LIMIT and not table.over:
        _end_round(state, "turn_limit")


def move_behind(event: Event) -> Move | None:
    """The move whose events begin with this one, if a move's can."""
    match event:
        case Played():
            return event.card
        case Drew() | Reshuffled():
            return DRAW
        case Declared():
            return event.suit
        case Passed():
            return PASS
    return None


def mid_draw(state: State) -> bool:
    """Whether the last event left a `draw` half done: a reshuffle, or part of a penalty."""
    last = state.events[-1]
    return type(last) is Reshuffled or (type(last) is Drew and state.table.owed > 0)


def _play(state: State, seat: int, card: Card) -> None:
    apply(state, _PLAYED[seat][card])
    table = state.table
    options, rank = table.options, RANK[card]
    if not table.counts[seat]:
        _end_round(state, "went_out", seat)
    elif options.skip and rank == options.skip:
        apply(state, Skipped(table.seat))
    elif options.reverse and rank == options.reverse and options.players > 2:
        apply(state, Reversed(seat))
    elif options.draw_two and rank == options.draw_two:
        apply(state, Penalised(table.seat, table.owed + 2))


def _draw(state: State, seat: int) -> bool:
    """Draw one card. Returns whether the round goes on."""
    if not state.stock:
        order = shuffled(state.table.pile[:-1], state.start.seed, state.shuffles)
        apply(state, Reshuffled(order))
    apply(state, _DREW[seat][state.stock[-1]])
    if not state.stock and state.table.options.empty_stock == "end":
        _end_round(state, "empty_stockpile")
        return False
    return True


def _pay(state: State, seat: int) -> None:
    table = state.table
    while table.drawn < table.owed and table.can_draw():
        if not _draw(state, seat):
            return
    apply(state, Paid(seat, forgiven=table.owed - table.drawn))


def _pass(state: State, seat: int) -> None:
    apply(state, Passed(seat))
    if state.table.passes == state.table.options.players:
        # Any draw starts the count again, so a full circle means that nothing can be drawn.
        _end_round(state, "all_passed")


def _end_round(state: State, why: Why, winner: int | None = None) -> None:
    goal = state.table.options.to
    if goal is None:
        apply(state, Ended(why, winner))
        return
    apply(state, RoundEnded(why, winner, _points(state.hands)))
    scores = state.table.scores
    best = max(scores)
    if best >= goal and scores.count(best) == 1:
        apply(state, Ended("reached_points", scores.index(best)))
    else:
        deal(state)


def _points(hands: list[list[Card]]) -> tuple[int, ...]:
    """Each lowest hand collects its differences to the others. A winner's empty hand is lowest."""
    held = [sum(POINTS[card] for card in hand) for hand in hands]
    lowest = min(held)
    prize = sum(held) - lowest * len(held)
    return tuple(prize if points == lowest else 0 for points in held)
