"""The checks of shuffle, rules and bots: play the game again, and compare each event."""

from collections.abc import Mapping, Sequence
from itertools import islice

from eights.audit.differences import difference
from eights.bots import BOTS
from eights.engine import asides, events as e
from eights.engine.cards import Card, deck_flaws
from eights.engine.dealer import dealer
from eights.engine.errors import IllegalMove, Impossible, Refusal, quoted
from eights.engine.formats import first_format
from eights.engine.reducer import evolve
from eights.engine.rules import decide, event_of, move_behind, moves_with
from eights.engine.seats import check_labels, is_own_bot, is_person
from eights.engine.shuffle import checked_seed
from eights.engine.state import State, begin
from eights.engine.turns import is_turn_start
from eights.engine.view import Bot, View
from eights.store.errors import Fault


def rerun(events: Sequence[e.Event], own: Mapping[int, Bot]) -> State:
    """The state after the events, if they are exactly what the engine gives. Raises if not.

    People's choices are read from the record. So are those of an own bot that `own` lacks.
    """
    try:
        state = begin(events[0])
    except Impossible as error:
        raise Fault("rules", 1, str(error)) from None
    _check_start(state.start)
    bots = [own.get(number) or BOTS.get(seat) for number, seat in enumerate(state.start.seats)]
    expected = _supplied(events, state.start.options.cards) or dealer(state, state.start)
    for found in islice(events, 1, None):
        chosen = expected is None
        table = state.table
        if chosen and not table.over:
            seat = table.seat
            if type(found) is e.Forked:
                expected = found if is_turn_start(state) and found.turn == table.turn else None
            elif bot := bots[seat]:
                hand = state.hands[seat]
                move = bot(View(seat, hand, moves_with(hand, table), table))
                expected = event_of(state, seat, move)
            else:
                expected = _recorded_choice(state, seat, found)
        if expected != found:
            raise difference(state, expected, found, chosen, events)
        evolve(state, found)
        expected = dealer(state, found)
    if expected or not (state.table.over or is_person(state.start.seats[state.table.seat])):
        raise difference(state, expected, None, expected is None, events)
    return state


def _recorded_choice(state: State, seat: int, found: e.Event) -> e.Event | None:
    """What the rules give for the choice that an event shows. None if they refuse it."""
    try:
        if move := move_behind(state, found):
            return decide(state, seat, move)
        match found:
            case e.Called():
                return asides.call(state, seat)
            case e.Peeked():
                return asides.peek(state, seat)
            case e.Hinted():
                return asides.hint(state, seat)
            case e.TookBack():
                return asides.undo(state, seat)
            case e.Looked():
                return asides.look(state, found.through)
            case e.Resigned() if is_person(state.start.seats[seat]):
                return asides.resign(state, found.seat)
    except IllegalMove:
        pass
    return None


def _check_start(start: e.Started) -> None:
    if not 1 <= start.format <= e.FORMAT:
        raise Fault("record", 1, f"expected format 1 to {e.FORMAT}, found format {start.format}")
    try:
        checked_seed(int(start.seed))
    except Refusal:
        raise Fault("shuffle", 1, "expected a seed, found a larger number") from None
    for seat in start.seats:
        if not (seat in BOTS or is_person(seat) or is_own_bot(seat)):
            raise Fault("bots", 1, f"expected a person or a known bot, found {quoted(seat)}")
    try:
        check_labels(start.seats)
    except Refusal as refusal:
        raise Fault("rules", 1, f"expected names that can be given. {refusal}") from None
    if start.format < first_format(start.seats, start.options):
        raise Fault("rules", 1, f"expected seats and options of format {start.format}, found newer")


def _supplied(events: Sequence[e.Event], pack: Sequence[Card]) -> e.Event | None:
    """The first shuffle, if a deck was supplied in its place."""
    first = events[1] if len(events) > 1 else None
    if type(first) is not e.Shuffled or not first.supplied:
        return None
    if flaws := deck_flaws(first.order, pack):
        raise Fault("shuffle", 2, f"expected a whole deck, found another. {flaws}")
    return first
