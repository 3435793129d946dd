"""The reducer: the only code that moves a game on. It decides nothing.

Each event has a function, in the order of a game. It believes what the event says, unless that
cannot have happened. Whether the rules allowed it is the audit's question. The options are read
only to know what an event means, as that a wild card waits for its suit.

No event says that a turn is over. A card, a pass or a penalty passes play to the next seat, and
any event after it, such as `Skipped` or `Stayed`, names who is on turn instead.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from eights.engine import events as e
from eights.engine.cards import Card
from eights.engine.errors import Impossible
from eights.engine.formats import forced_pass_counts
from eights.engine.state import State, begin, events_that_stand, next_hand, order_of_play
from eights.engine.table import DRAW, PASS, Table


def fold(events: Iterable[e.Event]) -> State:
    """The state after all of a game's events."""
    rest = iter(events)
    state = begin(next(rest))
    for event in rest:
        evolve(state, event)
    return state


def evolve(state: State, event: e.Event) -> None:
    """Change the state as the event says. An Impossible event changes nothing."""
    if state.table.over:
        raise Impossible("expected no more events, found another")
    REDUCERS[type(event)](state, event)
    state.recent.append(event)


def _impossible(event: e.Event) -> Impossible:
    return Impossible(f"expected what can happen here, found {event.to_dict()['type']}")


# The deal


def _started(state: State, event: e.Started) -> None:
    raise _impossible(event)  # a game starts once, in `begin`


def _shuffled(state: State, event: e.Shuffled) -> None:
    table, players = state.table, len(state.table.seats)
    between_rounds = type(state.recent[-1]) in (e.Started, e.RoundEnded)
    of_the_pack = table.options.effects.keys() & event.order
    if not between_rounds or len(of_the_pack) * table.options.copies < len(event.order):
        raise _impossible(event)
    state.hands, state.earlier_shuffles = [[] for _ in table.seats], state.shuffles
    state.round_seq = state.seq + 1
    state.earlier, state.recent = (*state.earlier, tuple(state.recent)), []
    table.counts, table.drew_on = [0] * players, [None] * players
    table.pile, table.history, table.top = [], [], ""
    table.direction, table.called_at = 1, None
    table.after = order_of_play(players, 1, table.resigned)
    table.seat = table.after[(table.round - 1) % players]
    table.other_turns += table.turns_begun
    table.owed = table.fine = table.passes = table.turns_begun = 0
    table.round += 1
    _restock(state, event.order)


def _dealt(state: State, event: e.Dealt) -> None:
    table, hand = state.table, list(event.cards)
    places = next_hand(table)
    if table.top or not places or event.seat != table.seat:
        raise _impossible(event)
    if hand != state.stock[places] or len(hand) != table.options.hand_size:
        raise Impossible("expected the next hand in the deck, found other cards")
    del state.stock[places]
    state.hands[event.seat] = hand
    table.counts[event.seat], table.stock = len(hand), len(state.stock)
    table.seat = table.after[event.seat]


def _buried(state: State, event: e.Buried) -> None:
    _check_starter(state, event)
    state.stock.insert(0, state.stock.pop())
    state.table.buried += (event.card,)


def _turned_up(state: State, event: e.TurnedUp) -> None:
    _check_starter(state, event)
    table = state.table
    table.pile.append(state.stock.pop())
    table.top, state.in_play = event.card, True
    table.stock -= 1


def _check_starter(state: State, event: e.Buried | e.TurnedUp) -> None:
    if state.table.top or next_hand(state.table) or state.stock[-1:] != [event.card]:
        raise _impossible(event)


# Moves


def _played(state: State, event: e.Played) -> None:
    table, seat, card = state.table, event.seat, event.card
    if seat != table.seat or table.declaring or not state.in_play:
        raise _impossible(event)
    hand = state.hands[seat]
    try:
        hand[hand.index(card)] = hand[-1]  # the last card fills the gap
    except (ValueError, IndexError):
        raise Impossible("expected a card from the hand on turn, found another") from None
    hand.pop()
    table.counts[seat] -= 1
    table.pile.append(card)
    table.history.append((seat, card))
    table.laid = table.laid + 1 if table.following else 1
    table.top, table.passes, table.following = card, 0, False
    if card in table.options.suit_cards and hand:
        _stay_on_turn(table)
        table.declaring = True
    else:
        _pass_play_on(table)


def _stayed(state: State, event: e.Stayed) -> None:
    table = _stay_after(e.Played, state, event)
    table.following, table.declaring = True, False


def _declared(state: State, event: e.Declared) -> None:
    table = state.table
    if event.seat != table.seat or not table.declaring:
        raise _impossible(event)
    table.history.append((event.seat, event.suit))
    table.top, table.declaring = event.suit + "*", False
    _pass_play_on(table)


def _drew(state: State, event: e.Drew) -> None:
    table = state.table
    if event.seat != table.seat or table.declaring:
        raise _impossible(event)
    _take_card(state, event)
    _stay_on_turn(table)
    table.drew_on[event.seat] = None if table.owed else table.top
    table.drawn += 1


def _take_card(state: State, event: e.Drew | e.Fined) -> None:
    table, stock = state.table, state.stock
    if not (state.in_play and stock and event.card == stock[-1]):
        raise Impossible("expected the stockpile's top card, found another")
    state.hands[event.seat].append(stock.pop())
    table.counts[event.seat] += 1
    table.history.append((event.seat, DRAW))
    table.stock -= 1
    table.passes = 0


def _reshuffled(state: State, event: e.Reshuffled) -> None:
    pile = state.table.pile
    if not state.in_play or state.stock or sorted(event.order) != sorted(pile[:-1]):
        raise _impossible(event)
    del pile[:-1]
    _restock(state, event.order)


def _restock(state: State, order: Sequence[Card]) -> None:
    state.stock = list(order[::-1])
    state.table.stock, state.table.buried = len(order), ()
    state.shuffles += 1


def _passed(state: State, event: e.Passed) -> None:
    table = _on_turn(state, event)
    table.history.append((event.seat, PASS))
    if table.following:  # this only ends the row of cards
        table.following, table.declaring = False, table.top in table.options.suit_cards
    else:
        if not table.owed or forced_pass_counts(table.format):
            table.passes += 1
        table.owed = table.laid = 0
    if not table.declaring:
        _pass_play_on(table)


def _stay_on_turn(table: Table) -> None:
    """Each move ends in this or the next function, and the first of a turn counts that turn."""
    if not table.mid_turn:
        table.turns_begun += 1
        table.mid_turn = True


def _pass_play_on(table: Table) -> None:
    if table.mid_turn:
        table.mid_turn = table.paid = False
        table.drawn = 0
    else:
        table.turns_begun += 1
    table.seat = table.after[table.seat]


def _stay_after(kind: type[e.Played | e.Paid], state: State, event: e.Stayed | e.MayPlay) -> Table:
    last = state.recent[-1]
    if not isinstance(last, kind) or last.seat != event.seat:
        raise _impossible(event)
    state.table.seat, state.table.mid_turn = event.seat, True
    return state.table


# What special cards do


def _reversed(state: State, event: e.Reversed) -> None:
    table = _at_table(state, event)
    table.direction = -table.direction
    table.after = order_of_play(len(table.seats), table.direction, table.resigned)
    table.seat = table.after[event.seat]


def _went_again(state: State, event: e.WentAgain) -> None:
    _at_table(state, event).seat = event.seat


def _skipped(state: State, event: e.Skipped) -> None:
    table = _on_turn(state, event)
    table.seat = table.after[event.seat]


def _penalised(state: State, event: e.Penalised) -> None:
    table = _on_turn(state, event)
    if event.owed <= table.owed:
        raise _impossible(event)
    table.owed = event.owed


def _paid(state: State, event: e.Paid) -> None:
    table = _on_turn(state, event)
    if not table.owed:
        raise _impossible(event)
    table.owed = 0
    _pass_play_on(table)


def _may_play(state: State, event: e.MayPlay) -> None:
    _stay_after(e.Paid, state, event).paid = True


# The call of "last card"


def _called(state: State, event: e.Called) -> None:
    table = _at_table(state, event)
    if event.seat in table.in_person:  # a bot's call comes after its turn, and changes nothing
        table.called_at = table.turns_over


def _forgot(state: State, event: e.Forgot) -> None:
    _at_table(state, event).fine = event.fine


def _fined(state: State, event: e.Fined) -> None:
    if _at_table(state, event).fine < 1:
        raise _impossible(event)
    _take_card(state, event)
    state.table.fine -= 1


# The end


def _resigned(state: State, event: e.Resigned) -> None:
    table = _at_table(state, event)
    if len(table.playing) < 2:
        raise _impossible(event)
    table.resigned += (event.seat,)
    table.after = order_of_play(len(table.seats), table.direction, table.resigned)
    state.in_play = False  # until the dealer says whether the others play on


def _withdrew(state: State, event: e.Withdrew) -> None:
    table = state.table
    if state.recent[-1] != e.Resigned(event.seat):
        raise _impossible(event)
    state.in_play = True
    table.passes = 0  # its own pass must not count toward "everyone passed"
    if event.seat == table.seat:
        table.declaring = table.following = False
        table.owed = 0
        _pass_play_on(table)


def _round_ended(state: State, event: e.RoundEnded) -> None:
    table = state.table
    if not state.in_play or len(event.points) != len(table.seats):
        raise _impossible(event)
    _end_round(state, event)
    table.scores = [had + won for had, won in zip(table.scores, event.points, strict=True)]


def _ended(state: State, event: e.Ended) -> None:
    table = state.table
    if not table.top or event.winner not in (None, *range(len(table.seats))):
        raise _impossible(event)
    _end_round(state, event)
    table.over, table.winner = True, event.winner


def _end_round(state: State, event: e.RoundEnded | e.Ended) -> None:
    table = state.table
    if table.drawn or event.why == "resigned":  # it ends in the middle of a turn
        _pass_play_on(table)
    state.in_play = table.declaring = table.following = False


# Stand-ins, help and forks


def _stood_in(state: State, event: e.StoodIn) -> None:
    table = _at_table(state, event)
    if event.seat not in table.in_person:
        raise _impossible(event)
    table.in_person = tuple(seat for seat in table.in_person if seat != event.seat)
    _count_help(state, event)


def _came_back(state: State, event: e.CameBack) -> None:
    table = _at_table(state, event)
    if not table.has_stand_in(event.seat):
        raise _impossible(event)
    table.in_person += (event.seat,)


def _helped(state: State, event: e.Help) -> None:
    if not state.in_play or getattr(event, "seat", None) not in (None, state.table.seat):
        raise _impossible(event)
    _count_help(state, event)


def _count_help(state: State, event: e.Help) -> None:
    key = type(event), getattr(event, "seat", None)
    state.help = {**state.help, key: state.help.get(key, 0) + 1}


def _took_back(state: State, event: e.TookBack) -> None:
    """Put the cards back. Turn numbers keep rising, since the transcript keeps the old turns."""
    if not state.round_seq < event.to <= state.seq:
        raise Impossible("expected a takeback within the round, found another")
    then = _state_after(state, event.to).branch()
    if not then.in_play:
        raise Impossible("expected a takeback to a turn, found one into the deal")
    _helped(state, event)
    then.table.other_turns += state.table.turn + 1 - then.table.turn
    state.table, state.hands, state.stock = then.table, then.hands, then.stock
    state.shuffles = then.shuffles


def _state_after(state: State, last: int) -> State:
    """Fold this round again, up to an event. Each state is kept, so that none is folded twice."""
    if state.round_seq not in state.past:
        state.past.clear()
        opening = begin(state.start)
        opening.table.scores, opening.table.round = state.table.scores, state.table.round - 1
        opening.shuffles = state.earlier_shuffles
        evolve(opening, state.recent[0])
        state.past[state.round_seq] = opening
    missing = []
    for seq, event in events_that_stand(state.recent, last, state.round_seq):
        if seq in state.past:
            break
        missing.append((seq, event))
    then = state.past[seq]
    for seq, event in reversed(missing):
        before, then = then, then.branch()
        then.recent = before.recent[-1:]  # `_stay_after` reads the last one
        evolve(then, event)
        state.past[seq] = then
    return then


def _forked(state: State, event: e.Forked) -> None:
    if not state.in_play:
        raise _impossible(event)
    state.fork_seq = state.seq + 1


def _at_table(state: State, event: Any) -> Table:
    """The table, if a round is in play and the event's seat is in it."""
    if not state.in_play or event.seat not in state.table.playing:
        raise _impossible(event)
    return state.table


def _on_turn(state: State, event: Any) -> Table:
    """The table, if the event's seat is on turn and has no suit to name."""
    table = state.table
    if event.seat != table.seat or table.declaring or not state.in_play:
        raise _impossible(event)
    return table


REDUCERS: dict[type[e.Event], Callable[[State, Any], None]] = {
    e.Started: _started,
    e.Shuffled: _shuffled,
    e.Dealt: _dealt,
    e.Buried: _buried,
    e.TurnedUp: _turned_up,
    e.Played: _played,
    e.Stayed: _stayed,
    e.Declared: _declared,
    e.Drew: _drew,
    e.Reshuffled: _reshuffled,
    e.Passed: _passed,
    e.Reversed: _reversed,
    e.WentAgain: _went_again,
    e.Skipped: _skipped,
    e.Penalised: _penalised,
    e.Paid: _paid,
    e.MayPlay: _may_play,
    e.Called: _called,
    e.Forgot: _forgot,
    e.Fined: _fined,
    e.Resigned: _resigned,
    e.Withdrew: _withdrew,
    e.RoundEnded: _round_ended,
    e.Ended: _ended,
    e.StoodIn: _stood_in,
    e.CameBack: _came_back,
    e.Peeked: _helped,
    e.Hinted: _helped,
    e.Looked: _helped,
    e.TookBack: _took_back,
    e.Forked: _forked,
}
