"""The checks of shuffle, rules and bots: play the game again, and compare the events."""

from collections.abc import Sequence
from itertools import zip_longest

from msgspec import to_builtins

from eights.bots import seated
from eights.engine import game
from eights.engine.errors import IllegalMove, Refusal
from eights.engine.events import (
    FORMAT,
    Ended,
    Event,
    Forked,
    Peeked,
    Reshuffled,
    Shuffled,
    Started,
)
from eights.engine.rules import make, mid_draw, move_behind
from eights.engine.shuffle import check_seed
from eights.engine.state import State, apply, rebuild, turn_starts
from eights.store.chain import Fault


def rerun(events: list[Event]) -> State:
    """The state after the events, if they are exactly what the engine gives. Raises if not."""
    forked = Forked in set(map(type, events))
    # A fork changes nothing in play, so its place is checked apart.
    recorded: list[Event] = [e for e in events if type(e) is not Forked] if forked else events
    seqs = [n for n, e in enumerate(events, 1) if type(e) is not Forked] if forked else ()
    state = _play_again(events[0], recorded, seqs[1] if len(seqs) > 1 else 2)
    if state.events == recorded and not forked:
        return state
    pairs = enumerate(zip_longest(state.events, recorded))
    place = next((n for n, (made, found) in pairs if made != found), None)
    _check_forks(events, recorded[:place])
    if place is None:
        return rebuild(events)
    seq = [*seqs, len(events) + 1][place] if forked else place + 1
    raise _explain(state, recorded, place, seq)


def _play_again(start: Event, recorded: list[Event], shuffle_seq: int) -> State:
    """Feed in the human's recorded answers, and let the bots choose for themselves."""
    state, bots = _deal_again(start, recorded[1:2], shuffle_seq)
    made, table = state.events, state.table
    while True:
        # One move more than the record can hold shows whether it stops short.
        game.play_bots(state, bots, len(recorded) - len(made) + 1)
        if table.over or len(made) >= len(recorded):
            return state
        answer = recorded[len(made)]
        try:
            if type(answer) is Peeked:
                apply(state, Peeked(table.seat))
            else:
                make(state, move_behind(answer) or "")
        except IllegalMove:
            return state


def _deal_again(start: Event, second: list[Event], shuffle_seq: int) -> tuple[State, game.Seats]:
    if type(start) is not Started:
        raise Fault("rules", 1, f"expected the game's start, found {_describe(start, _SECRET)}")
    if start.format != FORMAT:
        raise Fault("record", 1, f"expected format {FORMAT}, found format {start.format}")
    if len(start.seats) != start.options.players:
        raise Fault("rules", 1, f"expected {start.options.players} seats, found {len(start.seats)}")
    try:
        bots = seated(start.seats)
    except Refusal as refusal:
        raise Fault("bots", 1, f"expected known bots, found another. {refusal}") from None
    try:
        check_seed(int(start.seed))
    except Refusal:
        raise Fault("shuffle", 1, "expected a seed, found a larger number") from None
    deck = next((e.order for e in second if type(e) is Shuffled and e.supplied), None)
    try:
        return game.start(int(start.seed), start.seats, start.options, deck), bots
    except Refusal:
        flaws = game.deck_flaws(deck or ())
        raise Fault(
            "shuffle", shuffle_seq, f"expected a whole deck, found another. {flaws}"
        ) from None


def _check_forks(events: list[Event], sound: list[Event]) -> None:
    """Each fork within the sound part of a game stands at the start of the turn that it names."""
    starts = [len(state.events) for state in turn_starts(sound)]
    place = 0
    for seq, event in enumerate(events, 1):
        if type(event) is not Forked:
            place += 1
        elif place <= len(sound) and starts[event.turn - 1 : event.turn] != [place]:
            raise Fault("rules", seq, f"expected a fork at turn {event.turn}, found it elsewhere")


def _explain(state: State, recorded: list[Event], place: int, seq: int) -> Fault:
    """Which check the first difference fails, in words that keep an open game's secrets."""
    hidden = () if type(recorded[-1]) is Ended else _SECRET
    expected = state.events[place] if place < len(state.events) else None
    found = recorded[place] if place < len(recorded) else None
    before = rebuild(recorded[:place])
    seat, told = before.table.seat, _describe(found, hidden)
    if expected is None:
        legal = f"a move by Player {seat} ({', '.join(before.view(seat).moves)})"
        return Fault(
            "rules", seq, f"expected {'no more' if before.table.over else legal}, found {told}"
        )
    if isinstance(expected, Shuffled | Reshuffled) and type(found) is type(expected):
        return Fault("shuffle", seq, _wrong_order(expected.order, found.order, bool(hidden)))
    wanted = _describe(expected, hidden)
    if bot := _bot_on_turn(before, expected):
        # Even whether it draws or plays would tell of its hand.
        wanted = f"the move that {bot} makes" if hidden else f"{wanted}, which {bot} chooses"
        if found and _is_legal(before, found):
            return Fault("bots", seq, f"expected {wanted}, found {told}")
    return Fault("rules", seq, f"expected {wanted}, found {told}")


def _bot_on_turn(state: State, event: Event) -> str | None:
    """The bot that chooses `event` here, if it is a bot's choice at all."""
    seat, seats = state.table.seat, state.start.seats
    chosen = move_behind(event) and not mid_draw(state)
    return seats[seat] if chosen and seated(seats)[seat] else None


def _is_legal(state: State, event: Event) -> bool:
    trial = state.branch()
    try:
        make(trial, move_behind(event) or "")
    except IllegalMove:
        return False
    return trial.events[0] == event


def _wrong_order(expected: Sequence[str], found: Sequence[str], secret: bool) -> str:
    for place, (wanted, card) in enumerate(zip_longest(expected, found, fillvalue="none"), 1):
        if wanted != card and not secret:
            return f"expected {wanted} as card {place} of the seed's order, found {card}"
    return "expected the order that the seed gives, found another"


_SECRET = ("card", "cards", "points")


def _describe(event: Event | None, hidden: Sequence[str]) -> str:
    """An event in a few words: "played (seat 1, card H8)"."""
    if event is None:
        return "the end of the record"
    fields = to_builtins(event)
    kind = fields.pop("type")
    shown = [
        f"{name} {' '.join(map(str, value[:26])) if type(value) is tuple else value}"
        if name not in hidden
        else f"{name} hidden"
        for name, value in fields.items()
        if type(event) is not Started and name != "order"
    ]
    return f"{kind} ({', '.join(shown)})" if shown else str(kind)
