"""The checks of shuffle, rules and bots: play the game again, and compare the events."""

from eights.analysis.differences import first_difference
from eights.bots import seated
from eights.engine import game
from eights.engine.errors import IllegalMove, Refusal
from eights.engine.events import FORMAT, Event, Forked, Peeked, Shuffled, Started
from eights.engine.rules import make, move_behind
from eights.engine.shuffle import check_seed
from eights.engine.state import State, apply, rebuild, turn_starts
from eights.store.chain import Fault


def rerun(events: list[Event]) -> State:
    """The state after the events, if they are exactly what the engine gives. Raises if not."""
    if type(events[0]) is not Started:
        raise Fault("rules", 1, "expected the game's start, found another event")
    if Forked not in set(map(type, events)):
        return _play_again(events[0], events)
    # A fork changes nothing in play, so the rest is checked without it.
    seqs = [seq for seq, event in enumerate(events, 1) if type(event) is not Forked]
    try:
        _play_again(events[0], [events[seq - 1] for seq in seqs])
    except Fault as fault:
        fault.seq = [*seqs, len(events) + 1][(fault.seq or 1) - 1]
        _check_forks(events[: fault.seq - 1])  # one of them may be the first fault
        raise
    _check_forks(events)
    return rebuild(events)


def _play_again(start: Started, recorded: list[Event]) -> State:
    """Feed in the human's recorded answers, and let the bots choose for themselves."""
    bots = _check_start(start)
    state = _deal_again(start, recorded)
    made, table = state.events, state.table
    while True:
        # One move more than the record can hold shows whether it stops short.
        game.play_bots(state, bots, len(recorded) - len(made) + 1)
        if table.over or len(made) >= len(recorded):
            break
        answer = recorded[len(made)]
        if type(answer) is Peeked:
            apply(state, Peeked(0))
            continue
        try:
            make(state, move_behind(answer) or "")
        except IllegalMove:
            break
    if made != recorded:
        raise first_difference(made, recorded)
    return state


def _check_start(start: Started) -> game.Seats:
    if start.format != FORMAT:
        raise Fault("record", 1, f"expected format {FORMAT}, found format {start.format}")
    if len(start.seats) != start.options.players:
        raise Fault("rules", 1, f"expected {start.options.players} seats, found {len(start.seats)}")
    try:
        check_seed(int(start.seed))
    except Refusal:
        raise Fault("shuffle", 1, "expected a seed, found a larger number") from None
    try:
        return seated(start.seats)
    except Refusal as refusal:
        raise Fault("bots", 1, f"expected known bots, found another. {refusal}") from None


def _deal_again(start: Started, recorded: list[Event]) -> State:
    first = recorded[1] if len(recorded) > 1 else None
    deck = first.order if type(first) is Shuffled and first.supplied else None
    if deck is not None and (flaws := game.deck_flaws(deck)):
        raise Fault("shuffle", 2, f"expected a whole deck, found another. {flaws}")
    return game.start(int(start.seed), start.seats, start.options, deck)


def _check_forks(events: list[Event]) -> None:
    """Among events that are otherwise sound, each fork stands at the start of its turn."""
    played = [event for event in events if type(event) is not Forked]
    turn_at = {len(s.events): s.table.turn for s in turn_starts(played)} if played else {}
    place = 0
    for seq, event in enumerate(events, 1):
        if type(event) is not Forked:
            place += 1
        elif turn_at.get(place) != event.turn:
            raise Fault("rules", seq, f"expected a fork at turn {event.turn}, found it elsewhere")
