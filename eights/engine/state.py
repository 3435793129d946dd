"""The state of a game, and the reducer: the only code that changes it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from eights.engine.cards import EIGHTS, FITS, OF_RANK, RANK, Card
from eights.engine.events import (
    Dealt,
    Declared,
    Drew,
    Ended,
    Event,
    Forked,
    Paid,
    Passed,
    Peeked,
    Penalised,
    Played,
    Reshuffled,
    Reversed,
    RoundEnded,
    Shuffled,
    Skipped,
    Started,
    TurnedUp,
)
from eights.engine.view import Table, View


@dataclass(slots=True)
class State:
    """The table, what is hidden from it, and the events that led here."""

    start: Started
    table: Table
    hands: list[list[Card]]
    stock: list[Card]  # top last
    events: list[Event]
    shuffles: int = 0
    peeks: int = 0
    fork: int | None = None  # the place in `events` of the newest Forked

    def view(self, seat: int) -> View:
        """A live view: it follows the game."""
        return View(seat, self.hands[seat], self.table)

    def branch(self) -> "State":
        """The same position without its history, to try moves on."""
        hands = [hand[:] for hand in self.hands]
        return State(self.start, self.table.copy(), hands, self.stock[:], [], self.shuffles)


def begin(start: Event) -> State:
    """The state after a game's first event."""
    assert type(start) is Started
    players = start.options.players
    table = Table(start.options, [0] * players, [0] * players, [])
    return State(start, table, [[] for _ in range(players)], [], [start])


def apply(state: State, event: Event) -> None:
    """The reducer. It trusts the event: the rules made it, or the audit has checked it."""
    state.events.append(event)
    table = state.table
    # Not `match`, which takes several times as long. The commonest events come first.
    if type(event) is Played:
        card, hand = event.card, state.hands[event.seat]
        hand[hand.index(card)] = hand[-1]
        hand.pop()
        table.counts[event.seat] -= 1
        table.pile.append(card)
        table.top = card
        table.passes = 0
        if card in EIGHTS and hand:
            table.declaring = True
            table.fits = frozenset()
        else:
            _end_turn(table)
    elif type(event) is Drew:
        state.hands[event.seat].append(state.stock.pop())
        table.counts[event.seat] += 1
        table.drew_on[event.seat] = None if table.owed else table.top
        table.stock -= 1
        table.drawn += 1
        table.passes = 0
    elif type(event) is Declared:
        table.top = event.suit + "*"
        table.declaring = False
        _end_turn(table)
    elif type(event) is Dealt:
        # Cards go round one at a time, so this seat's lie one gap apart for each seat waiting.
        gap = table.counts.count(0)
        del state.stock[: -1 - gap * len(event.cards) : -gap]
        state.hands[event.seat] += event.cards
        table.counts[event.seat] = len(event.cards)
        table.stock = len(state.stock)
    elif type(event) is Shuffled:
        _begin_round(state)
        _restock(state, event.order)
    elif type(event) is TurnedUp:
        table.pile.append(state.stock.pop())
        table.stock -= 1
        table.top, table.fits = event.card, FITS[event.card]
    elif type(event) is Ended:
        _end_round(table)
        table.over, table.winner = True, event.winner
    elif type(event) is Passed:
        table.passes += 1
        table.owed = 0
        _end_turn(table)
    elif type(event) is Skipped:
        table.seat = (event.seat + table.direction) % len(table.counts)
    elif type(event) is Reversed:
        table.direction = -table.direction
        table.seat = (event.seat + table.direction) % len(table.counts)
    elif type(event) is Penalised:
        table.owed, table.fits = event.owed, OF_RANK[RANK[table.top]]
    elif type(event) is Paid:
        table.owed = 0
        _end_turn(table)
    elif type(event) is Reshuffled:
        del table.pile[:-1]
        _restock(state, event.order)
    elif type(event) is RoundEnded:
        _end_round(table)
        table.scores = [had + won for had, won in zip(table.scores, event.points, strict=True)]
    elif type(event) is Peeked:
        state.peeks += 1
    elif type(event) is Forked:
        state.fork = len(state.events) - 1


def _end_turn(table: Table) -> None:
    table.seat = (table.seat + table.direction) % len(table.counts)
    table.fits = FITS[table.top]
    table.drawn = 0
    table.turns += 1


def _begin_round(state: State) -> None:
    table, players = state.table, len(state.hands)
    for hand in state.hands:
        hand.clear()  # in place, for the live views
    table.counts, table.drew_on, table.pile = [0] * players, [None] * players, []
    table.seat, table.direction = table.round % players, 1
    table.owed = table.passes = 0
    table.round += 1
    table.round_began = table.turns


def _end_round(table: Table) -> None:
    if table.drawn:  # the stockpile ran out in the middle of a turn
        _end_turn(table)
    table.fits = frozenset()


def _restock(state: State, order: Sequence[Card]) -> None:
    state.stock = list(order[::-1])
    state.table.stock = len(order)
    state.shuffles += 1


def rebuild(events: Iterable[Event]) -> State:
    """The state after all of a game's events."""
    rest = iter(events)
    state = begin(next(rest))
    for event in rest:
        apply(state, event)
    return state


def turn_starts(events: Sequence[Event]) -> Iterator[State]:
    """The state at the start of each turn. It is one object that moves on: branch it to keep it."""
    state, turn = begin(events[0]), 0
    for event in events[1:]:
        if state.table.turn > turn and isinstance(event, _WITHIN_TURN):
            turn += 1
            yield state
        apply(state, event)
    if state.table.turn > turn:
        yield state


_WITHIN_TURN = (Played, Drew, Passed, Reshuffled, Peeked, Forked)
