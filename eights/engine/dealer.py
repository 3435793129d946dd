"""The dealer's side of the rules: all that happens without a player's choice.

The dealer is asked after every event, until there is nothing to add. Nothing here changes a state.
"""

from collections.abc import Callable
from typing import Any

from eights.engine import events as e
from eights.engine.formats import others_play_on
from eights.engine.rules import drawable, event_of, reshuffle
from eights.engine.seats import is_person
from eights.engine.shuffle import shuffled
from eights.engine.state import State, next_hand
from eights.engine.view import DRAW, Table, followers

TURN_LIMIT = 1000


def dealer(state: State, last: e.Event) -> e.Event | None:
    """The event that must follow the last one, if any."""
    table, event = state.table, None
    if type(last) is e.Played:
        if not table.counts[last.seat]:
            return _round_end(state, "went_out", last.seat)
        if last.card in table.options.eventful_cards:
            event = _after_card(state, last)
    elif type(last) is e.Drew:
        if table.owed or not table.stock:
            event = _after_draw(state, last)
    elif rule := _AFTER.get(type(last)):
        event = rule(state, last)
    if event is None and table.round_turns == TURN_LIMIT and state.in_play:
        return _round_end(state, "turn_limit")
    return event


# The deal


def _shuffle(state: State, last: e.Event) -> e.Event:
    order = shuffled(state.table.options.cards, state.start.seed, state.shuffles)
    return e.Shuffled(order, supplied=False)


def _deal(state: State, last: e.Event) -> e.Event:
    """The next hand, and then the starter."""
    if places := next_hand(state.table):
        return e.Dealt(state.table.seat, tuple(state.stock[places]))
    top, options = state.stock[-1], state.table.options
    to_bury = options.starter == "bury" and not options.effects[top].plain
    if to_bury and any(options.effects[card].plain for card in state.stock):
        return e.Buried(top)
    return e.TurnedUp(top)


# Moves


def _after_card(state: State, last: e.Played) -> e.Event | None:
    if followers(last.card, state.hands[last.seat], state.table.options):
        return e.Stayed(last.seat)
    return _after_turn(state, last)


def _after_draw(state: State, last: e.Drew | e.Fined | e.Forgot | e.Reshuffled) -> e.Event | None:
    """A penalty and a fine are drawn to their end without asking, and so is a reshuffled card."""
    table = state.table
    if not table.stock and table.options.empty_stock == "end":
        return _round_end(state, "empty_stockpile")
    if table.fine:
        return e.Fined(table.last_mover, state.stock[-1]) if state.stock else reshuffle(state)
    if type(last) is e.Reshuffled:
        return event_of(state, table.seat, DRAW)
    if table.owed and type(last) is e.Drew:
        if table.drawn < table.owed and drawable(table):
            return event_of(state, table.seat, DRAW)
        return e.Paid(table.seat, forgiven=table.owed - table.drawn)
    return None


def _after_pass(state: State, last: e.Passed) -> e.Event | None:
    table = state.table
    if table.laid:  # it ended a row of cards
        return _after_turn(state, last)
    # Any draw starts the count again, so a full circle means that nothing can be drawn.
    return _round_end(state, "all_passed") if table.passes >= len(table.playing) else None


def _after_call(state: State, last: e.Called) -> e.Event | None:
    return None if last.seat in state.callers else _after_turn(state, last)


def _after_turn(state: State, last: e.Event) -> e.Event | None:
    """What the cards of a turn bring about, one event at a time and in this order."""
    table, options = state.table, state.table.options
    if table.declaring or table.pile[-1] not in options.eventful_cards:
        return None
    seat, done = table.last_mover, _kinds_since_move(state)
    reverses = skips = penalty = 0
    again = False
    for card in table.pile[-table.laid :]:
        effect = options.effects[card]
        reverses, skips = reverses + effect.reverse, skips + effect.skip
        penalty, again = penalty + effect.draw, again or effect.again
    must_call = options.call and table.counts[seat] == 1
    if must_call and seat not in state.callers and e.Called not in done:
        return e.Called(seat)
    if done.count(e.Reversed) < reverses:
        return e.Reversed(seat)
    if again and not penalty and e.WentAgain not in done:
        return e.WentAgain(seat)
    # Neither a skip nor a penalty comes round to whoever played it.
    comes_round = seat == table.seat or (penalty and seat == table.after[table.seat])
    if done.count(e.Skipped) < skips and not comes_round:
        return e.Skipped(table.seat)
    if penalty and e.Penalised not in done:
        return e.Penalised(table.seat, table.owed + penalty)
    has_called = table.called_at == table.round_turns - 1  # the turn has been counted already
    if must_call and seat in state.callers and not has_called:
        return e.Forgot(seat, min(options.call or 0, drawable(table)))
    return None


def _kinds_since_move(state: State) -> list[type[e.Event]]:
    kinds = []
    for event in reversed(state.events):
        if type(event) in (e.Played, e.Declared, e.Passed):
            break
        kinds.append(type(event))
    return kinds


# The end


def _after_resignation(state: State, last: e.Resigned) -> e.Event:
    if goes_on_without(state.table, last.seat):
        return e.Withdrew(last.seat)
    left = state.table.playing
    return e.Ended("resigned", left[0] if len(left) == 1 else None)


def goes_on_without(table: Table, seat: int) -> bool:
    """Whether the others play on if this seat resigns: at least two, and a person among them."""
    left = [table.seats[each] for each in table.playing if each != seat]
    return others_play_on(table.format) and len(left) > 1 and any(map(is_person, left))


def _round_end(state: State, why: e.Why, winner: int | None = None) -> e.Event:
    table, effects = state.table, state.table.options.effects
    if table.options.to is None:
        return e.Ended(why, winner)
    # Each lowest hand collects its differences to the others. A winner's empty hand is lowest.
    held = {seat: sum(effects[card].points for card in state.hands[seat]) for seat in table.playing}
    lowest = min(held.values())
    prize = sum(held.values()) - lowest * len(held)
    points = (prize if held.get(seat) == lowest else 0 for seat in range(len(table.seats)))
    return e.RoundEnded(why, winner, tuple(points))


def _after_round(state: State, last: e.RoundEnded) -> e.Event:
    table = state.table
    best = max(table.scores[seat] for seat in table.playing)
    leaders = [seat for seat in table.playing if table.scores[seat] == best]
    if best >= (table.options.to or 0) and len(leaders) == 1:
        return e.Ended("reached_points", leaders[0])
    return _shuffle(state, last)


# What may follow the other events. After one that is not here, a player has to move.
_AFTER: dict[type[e.Event], Callable[[State, Any], e.Event | None]] = {
    e.Started: _shuffle,
    e.Shuffled: _deal,
    e.Dealt: _deal,
    e.Buried: _deal,
    e.Declared: _after_turn,
    e.Reshuffled: _after_draw,
    e.Passed: _after_pass,
    e.Reversed: _after_turn,
    e.WentAgain: _after_turn,
    e.Skipped: _after_turn,
    e.Penalised: _after_turn,
    e.Called: _after_call,
    e.Forgot: _after_draw,
    e.Fined: _after_draw,
    e.Resigned: _after_resignation,
    e.RoundEnded: _after_round,
}
