"""The checks of shuffle, rules and bots: play the game again, and compare each event."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from itertools import islice

from eights.audit.differences import difference
from eights.bots import BOTS, with_stand_ins
from eights.engine import asides, events as e
from eights.engine.cards import Card, deck_flaws
from eights.engine.dealer import dealer, new_round
from eights.engine.errors import IllegalMove, Impossible, Refusal, quoted
from eights.engine.formats import FORMAT, first_format
from eights.engine.history import is_turn_start
from eights.engine.moves import moves_with
from eights.engine.play import BotsBySeat
from eights.engine.reducer import evolve
from eights.engine.rules import decide, event_of, move_behind
from eights.engine.seats import check_labels, is_own_bot, is_person
from eights.engine.shuffle import checked_seed
from eights.engine.state import State, begin
from eights.engine.view import Bot, View
from eights.store.errors import Fault

_ASIDES: dict[type[e.Event], Callable[[State, int], e.Event]] = {
    e.Called: asides.call,
    e.Peeked: asides.peek,
    e.Hinted: asides.hint,
    e.TookBack: asides.undo,
    e.Resigned: asides.resign,
    e.StoodIn: asides.stand_in,
    e.CameBack: asides.come_back,
}
_CHANGES_WHO_MOVES = {e.StoodIn, e.CameBack, e.Resigned}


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
    movers, recorded = with_stand_ins(bots, state.table), islice(events, 1, None)
    follows = new_round(state, _supplied_deck(events, state.start.options.cards))
    while True:
        for event in follows:
            if event != (found := next(recorded, None)):
                raise difference(state, event, found, False, events)
            evolve(state, event)
        if (found := next(recorded, None)) is None:
            break
        if found != (choice := _choice(state, movers, found)):
            raise difference(state, choice, found, True, events)
        evolve(state, found)
        follows = dealer(state, found)
        if type(found) in _CHANGES_WHO_MOVES:
            movers = with_stand_ins(bots, state.table)
    table = state.table
    if not (table.over or (is_person(table.seats[table.seat]) and not movers[table.seat])):
        raise difference(state, None, None, True, events)
    return state


def _choice(state: State, movers: BotsBySeat, found: e.Event) -> e.Event | None:
    """What the bot on turn chooses, or else what the rules give for the choice that was found."""
    table, seat = state.table, state.table.seat
    if table.over:
        return None
    if type(found) is e.Forked:
        return found if is_turn_start(state) and found.turn == table.turn else None
    if bot := movers[seat]:
        hand = state.hands[seat]
        return event_of(state, seat, bot(View(seat, hand, moves_with(hand, table), table)))
    with suppress(IllegalMove):
        if move := move_behind(state, found):
            return decide(state, seat, move)
        if type(found) is e.Looked:
            return asides.look(state, found.through)
        if is_person(table.seats[seat]) and (aside := _ASIDES.get(type(found))):
            return aside(state, getattr(found, "seat", seat))
    return None


def _check_start(start: e.Started) -> None:
    if not 1 <= start.format <= FORMAT:
        raise Fault("record", 1, f"expected format 1 to {FORMAT}, found format {start.format}")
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


def _supplied_deck(events: Sequence[e.Event], pack: Sequence[Card]) -> Sequence[Card] | None:
    first = events[1] if len(events) > 1 else None
    if type(first) is not e.Shuffled or not first.supplied:
        return None
    if flaws := deck_flaws(first.order, pack):
        raise Fault("shuffle", 2, f"expected a whole deck, found another. {flaws}")
    return first.order
