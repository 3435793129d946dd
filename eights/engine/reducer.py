"""The reducer: the only code that changes a state. It decides nothing.

It believes what an event says, unless that cannot have happened. Whether the rules allowed it
is the audit's question.
"""

from collections.abc import Iterable, Sequence

from eights.engine.cards import RANK, Card
from eights.engine.editions import forced_pass_counts
from eights.engine.errors import Impossible
from eights.engine.events import (
    Buried,
    Dealt,
    Declared,
    Drew,
    Ended,
    Event,
    Forked,
    Help,
    Hinted,
    Looked,
    Paid,
    Passed,
    Peeked,
    Penalised,
    Played,
    Reshuffled,
    Resigned,
    Reversed,
    RoundEnded,
    Shuffled,
    Skipped,
    Started,
    TookBack,
    TurnedUp,
)
from eights.engine.state import State, begin, standing
from eights.engine.view import DRAW, PASS, Table


def fold(events: Iterable[Event]) -> State:
    """The state after all of a game's events."""
    rest = iter(events)
    state = begin(next(rest))
    for event in rest:
        evolve(state, event)
    return state


def evolve(state: State, event: Event) -> None:
    """Change the state as the event says. An Impossible event changes nothing."""
    table = state.table
    if table.over:
        raise Impossible("expected no more events, found another")
    # Not `match`, which takes several times as long. The commonest events come first.
    may_move = state.in_play and not table.declaring
    if type(event) is Played and event.seat == table.seat and may_move:
        seat, card, hand = event.seat, event.card, state.hands[event.seat]
        try:
            hand[hand.index(card)] = hand[-1]
        except (ValueError, IndexError):
            raise Impossible("expected a card from the hand on turn, found another") from None
        hand.pop()
        table.counts[seat] -= 1
        table.pile.append(card)
        table.history.append((seat, card))
        table.top, table.passes = card, 0
        if RANK[card] == table.options.wild and hand:
            table.declaring = True
        else:
            _end_turn(table)
    elif type(event) is Drew and event.seat == table.seat and may_move:
        seat, stock = event.seat, state.stock
        if not stock or event.card != stock[-1]:
            raise Impossible("expected the stockpile's top card, found another")
        state.hands[seat].append(stock.pop())
        table.counts[seat] += 1
        table.drew_on[seat] = None if table.owed else table.top
        table.history.append((seat, DRAW))
        table.stock -= 1
        table.drawn += 1
        table.passes = 0
    elif type(event) is Dealt and not table.top:
        _deal(state, event)
    elif type(event) is Declared and event.seat == table.seat and table.declaring:
        table.history.append((event.seat, event.suit))
        table.top, table.declaring = event.suit + "*", False
        _end_turn(table)
    elif type(event) is Shuffled and _may_shuffle(state, event.order):
        _begin_round(state)
        _restock(state, event.order)
    elif type(event) is TurnedUp and _is_starter(state, event.card):
        table.pile.append(state.stock.pop())
        table.top, state.in_play = event.card, True
        table.stock -= 1
    elif type(event) is Ended and table.top and event.winner in (None, *range(len(table.seats))):
        _end_round(state)
        table.over, table.winner = True, event.winner
    else:
        _evolve_rarer(state, event, may_move)
    state.events.append(event)


def _evolve_rarer(state: State, event: Event, may_move: bool) -> None:
    """The events of house rules and matches, and the asides."""
    table, players = state.table, len(state.table.seats)
    on_turn = may_move and getattr(event, "seat", None) == table.seat
    match event:
        case Buried() if _is_starter(state, event.card):
            state.stock.insert(0, state.stock.pop())
            table.buried += (event.card,)
        case _ if not state.in_play:
            raise Impossible(f"expected a deal or an end, found {event.to_dict()['type']}")
        case Passed() if on_turn:
            table.history.append((event.seat, PASS))
            table.passes += not table.owed or forced_pass_counts(table.edition)
            table.owed = 0
            _end_turn(table)
        case Penalised() if on_turn and event.owed > table.owed and table.top in RANK:
            table.owed = event.owed
        case Paid() if on_turn and table.owed:
            table.owed = 0
            _end_turn(table)
        case Skipped() if on_turn:
            table.seat = (event.seat + table.direction) % players
        case Reversed() if 0 <= event.seat < players:
            table.direction = -table.direction
            table.seat = (event.seat + table.direction) % players
        case Reshuffled() if not state.stock and sorted(event.order) == sorted(table.pile[:-1]):
            del table.pile[:-1]
            _restock(state, event.order)
        case RoundEnded() if len(event.points) == players:
            _end_round(state)
            table.scores = [had + won for had, won in zip(table.scores, event.points, strict=True)]
        case Resigned() if 0 <= event.seat < players:
            table.declaring = state.in_play = False
            _end_turn(table)
        case TookBack() if event.seat == table.seat:
            _take_back(state, event.to)
            _note_help(state, event, event.seat)
        case Peeked() | Hinted() if event.seat == table.seat:
            _note_help(state, event, event.seat)
        case Looked():
            _note_help(state, event, None)
        case Forked():
            state.fork = len(state.events) + 1
        case _:
            raise Impossible(f"expected what can happen here, found {event.to_dict()['type']}")


def _may_shuffle(state: State, order: Sequence[Card]) -> bool:
    return type(state.events[-1]) in (Started, RoundEnded) and len(set(order)) == len(order)


def _is_starter(state: State, card: Card) -> bool:
    return state.stock[-1:] == [card] and not state.table.top and all(state.table.counts)


def _note_help(state: State, event: Help, seat: int | None) -> None:
    key = type(event), seat
    state.help = {**state.help, key: state.help.get(key, 0) + 1}


def _deal(state: State, event: Dealt) -> None:
    table, hand = state.table, list(event.cards)
    # Cards go round one at a time, so this seat's lie one gap apart for each seat waiting.
    gap = table.counts.count(0)
    places = slice(None, -1 - gap * len(hand), -gap)
    if (
        not gap
        or len(hand) != table.options.hand_size
        or event.seat != (table.seat - gap) % len(table.seats)
        or hand != state.stock[places]
    ):
        raise Impossible("expected the next hand in the deck, found other cards")
    del state.stock[places]
    state.hands[event.seat] = hand
    table.counts[event.seat], table.stock = len(hand), len(state.stock)


def _end_turn(table: Table) -> None:
    table.seat = (table.seat + table.direction) % len(table.seats)
    table.drawn = 0
    table.turns += 1
    table.round_turns += 1


def _begin_round(state: State) -> None:
    table, players = state.table, len(state.table.seats)
    state.hands, state.earlier_shuffles = [[] for _ in table.seats], state.shuffles
    state.dealt, state.past = len(state.events) + 1, None
    table.counts, table.drew_on = [0] * players, [None] * players
    table.pile, table.history, table.top = [], [], ""
    table.seat, table.direction = table.round % players, 1
    table.owed = table.passes = table.round_turns = 0
    table.round += 1


def _end_round(state: State) -> None:
    state.in_play = False
    if state.table.drawn:  # the stockpile ran out in the middle of a turn
        _end_turn(state.table)


def _restock(state: State, order: Sequence[Card]) -> None:
    state.stock = list(order)
    state.stock.reverse()
    state.table.stock, state.table.buried = len(order), ()
    state.shuffles += 1


def _take_back(state: State, to: int) -> None:
    """Put the cards back. The turns count on, since the transcript keeps those taken back."""
    if not 0 < state.dealt < to <= len(state.events):
        raise Impossible("expected a takeback within the round, found another")
    then = _position_after(state, to).branch()
    if not then.in_play:
        raise Impossible("expected a takeback to a turn, found one into the deal")
    then.table.turns = state.table.turns + 1
    state.table, state.hands, state.stock = then.table, then.hands, then.stock
    state.shuffles = then.shuffles


def _position_after(state: State, last: int) -> State:
    """Fold this round again, up to an event. Each position is kept, so none is folded twice."""
    if state.past is None:
        blank = begin(state.start)
        blank.table.scores, blank.table.round = state.table.scores, state.table.round - 1
        blank.shuffles = state.earlier_shuffles
        evolve(blank, state.events[state.dealt - 1])
        state.past = {state.dealt: blank}
    missing = []
    for number in standing(state.events, last):
        if number in state.past:
            break
        missing.append(number)
    position = state.past[number]
    for number in reversed(missing):
        position = state.past[number] = position.branch()
        evolve(position, state.events[number - 1])
    return position
