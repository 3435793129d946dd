"""The dealer's side of the rules: all that follows from a choice, in order.

Nothing here changes a state. The caller evolves it by each event before asking for the next,
so the line after a `yield` sees that event's effect.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from eights.engine import events as e
from eights.engine.cards import Card
from eights.engine.formats import others_play_on
from eights.engine.moves import drawable, followers
from eights.engine.rules import reshuffle
from eights.engine.seats import is_person
from eights.engine.shuffle import shuffled
from eights.engine.state import State, next_hand
from eights.engine.table import Table

TURN_LIMIT = 1000

Events = Iterable[e.Event]


def dealer(state: State, choice: e.Event) -> Events:
    """The events that follow from a choice, which has happened already."""
    table = state.table
    # Nothing follows from most cards and draws, and saying so first makes a simulation faster.
    if type(choice) is e.Played:
        mid_round = table.counts[choice.seat] and table.turns_begun < TURN_LIMIT
        if mid_round and choice.card not in table.options.eventful_cards:
            return ()
    elif type(choice) is e.Drew and table.stock and not table.owed:
        return ()
    rule = _AFTER.get(type(choice))
    return rule(state, choice) if rule else ()


# The deal


def new_round(state: State, deck: Sequence[Card] | None = None) -> Events:
    """A `deck` takes the place of the shuffle."""
    table, options = state.table, state.table.options
    order = deck or shuffled(options.cards, state.start.seed, state.shuffles)
    yield e.Shuffled(tuple(order), supplied=deck is not None)
    while places := next_hand(table):
        yield e.Dealt(table.seat, tuple(state.stock[places]))
    if options.starter == "bury" and not options.plain_cards.isdisjoint(state.stock):
        while state.stock[-1] not in options.plain_cards:
            yield e.Buried(state.stock[-1])
    yield e.TurnedUp(state.stock[-1])


# Playing a card


def _after_card(state: State, played: e.Played) -> Events:
    table, seat = state.table, played.seat
    if not table.counts[seat]:
        return _end_round(state, "went_out", seat)
    if followers(played.card, state.hands[seat], table):
        return [e.Stayed(seat)]
    return _after_row(state, played)


def _after_row(state: State, last_move: e.Played | e.Declared | e.Passed) -> Events:
    """What the cards of a turn bring about, once any suit has been named."""
    table, seat = state.table, last_move.seat
    if table.declaring:
        return
    has_called = table.called_at == table.turns_over - 1  # in the turn that is just over
    call_is_missing = table.options.call and table.counts[seat] == 1 and not has_called
    if call_is_missing and seat not in table.in_person:  # a bot never forgets
        yield e.Called(seat)
    if table.pile[-1] in table.options.eventful_cards:
        yield from _effects(table, seat)
    if call_is_missing and seat in table.in_person:
        yield e.Forgot(seat, min(table.options.call or 0, drawable(table)))
        while table.fine:
            yield from _draw(state, e.Fined, seat)
    yield from _end_round_if_due(state)


def _effects(table: Table, seat: int) -> Events:
    effects = [table.options.effects[card] for card in table.pile[-table.laid :]]
    penalty = sum(effect.draw for effect in effects)
    for effect in effects:
        if effect.reverse:
            yield e.Reversed(seat)
    for effect in effects:
        if not penalty and (effect.again or (effect.again_for_two and len(table.playing) == 2)):
            yield e.WentAgain(seat)
            break
    for effect in effects:
        # Neither a skip nor a penalty comes round to whoever played it.
        comes_round = seat == table.seat or (penalty and seat == table.after[table.seat])
        if effect.skip and not comes_round:
            yield e.Skipped(table.seat)
    if penalty:
        yield e.Penalised(table.seat, table.owed + penalty)


# Drawing and passing


def _after_reshuffle(state: State, reshuffled: e.Reshuffled) -> Events:
    """The move was a draw from an empty stockpile, and its card is still to come."""
    yield (drew := e.Drew(state.table.seat, state.stock[-1]))
    yield from _after_draw(state, drew)


def _after_draw(state: State, drew: e.Drew) -> Events:
    """A penalty is drawn to its end without asking."""
    table, seat = state.table, drew.seat
    while table.drawn < table.owed and drawable(table):
        yield from _draw(state, e.Drew, seat)
    if table.owed and not _stockpile_ran_out(table):
        yield e.Paid(seat, forgiven=table.owed - table.drawn)
        if table.options.play_after_penalty:
            yield e.MayPlay(seat)
    yield from _end_round_if_due(state)


def _draw(state: State, kind: type[e.Drew | e.Fined], seat: int) -> Events:
    if not state.stock:
        yield reshuffle(state)
    yield kind(seat, state.stock[-1])


def _after_pass(state: State, passed: e.Passed) -> Events:
    table = state.table
    if table.laid:  # it ended a row of cards
        return _after_row(state, passed)
    # Any draw starts the count again, so a full circle means that nothing can be drawn.
    if table.passes >= len(table.playing):
        return _end_round(state, "all_passed")
    return _end_round_if_due(state)


# The end


def _after_resignation(state: State, resigned: e.Resigned) -> Events:
    if goes_on_without(state.table, resigned.seat):
        yield e.Withdrew(resigned.seat)
        yield from _end_round_if_due(state)
    else:
        left = state.table.playing
        yield e.Ended("resigned", left[0] if len(left) == 1 else None)


def goes_on_without(table: Table, seat: int) -> bool:
    """Whether the others play on if this seat resigns: at least two, and a person among them."""
    left = [table.seats[each] for each in table.playing if each != seat]
    return others_play_on(table.format) and len(left) > 1 and any(map(is_person, left))


def _stockpile_ran_out(table: Table) -> bool:
    return not table.stock and table.options.empty_stock == "end"


def _end_round_if_due(state: State) -> Events:
    if _stockpile_ran_out(state.table):
        return _end_round(state, "empty_stockpile")
    return _end_round(state, "turn_limit") if state.table.turns_over >= TURN_LIMIT else ()


def _end_round(state: State, why: e.Why, winner: int | None = None) -> Events:
    table = state.table
    if table.options.to is None:
        yield e.Ended(why, winner)
        return
    yield e.RoundEnded(why, winner, _points(state))
    best = max(table.scores[seat] for seat in table.playing)
    leaders = [seat for seat in table.playing if table.scores[seat] == best]
    if best >= table.options.to and len(leaders) == 1:
        yield e.Ended("reached_points", leaders[0])
    else:
        yield from new_round(state)


def _points(state: State) -> tuple[int, ...]:
    """Each lowest hand collects its differences to the others. A winner's empty hand is lowest."""
    table, effects = state.table, state.table.options.effects
    held = {seat: sum(effects[card].points for card in state.hands[seat]) for seat in table.playing}
    lowest = min(held.values())
    prize = sum(held.values()) - lowest * len(held)
    return tuple(prize if held.get(seat) == lowest else 0 for seat in range(len(table.seats)))


# Nothing follows from a choice that is not here, such as a call or a hint.
_AFTER: dict[type[e.Event], Callable[[State, Any], Events]] = {
    e.Played: _after_card,
    e.Declared: _after_row,
    e.Drew: _after_draw,
    e.Reshuffled: _after_reshuffle,
    e.Passed: _after_pass,
    e.Resigned: _after_resignation,
}
