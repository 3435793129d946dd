"""Where a record departs from what the engine gives, and which check that fails."""

from collections.abc import Sequence
from itertools import zip_longest

from msgspec import to_builtins

from eights.engine.errors import IllegalMove
from eights.engine.events import HUMAN, Ended, Event, Reshuffled, Shuffled
from eights.engine.rules import make, mid_draw, move_behind
from eights.engine.state import State, rebuild
from eights.store.chain import Fault


def first_difference(made: Sequence[Event], recorded: Sequence[Event]) -> Fault:
    """The fault in a record that differs, in words that keep an unfinished game's secrets."""
    pairs = enumerate(zip_longest(made, recorded))
    place, (expected, found) = next((n, pair) for n, pair in pairs if pair[0] != pair[1])
    seq, secret = place + 1, type(recorded[-1]) is not Ended
    if isinstance(expected, Shuffled | Reshuffled) and type(found) is type(expected):
        return Fault("shuffle", seq, _wrong_order(expected.order, found.order, secret))

    before = rebuild(recorded[:place])
    player, told = before.start.seats[before.table.seat], _describe(found, secret)
    if expected is None:
        legal = ", ".join(before.view(0).moves)
        wanted = f"a move by Player 0 ({legal})" if legal else "no more events"
    elif player != HUMAN and move_behind(expected) and not mid_draw(before):
        # Even whether a bot draws or plays would tell of its hand.
        wanted = f"the move that {player} makes"
        wanted += "" if secret else f", {_describe(expected, secret)}"
        if found and _is_legal(before, found):
            return Fault("bots", seq, f"expected {wanted}, found {told}")
    else:
        wanted = _describe(expected, secret)
    return Fault("rules", seq, f"expected {wanted}, found {told}")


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


def _describe(event: Event | None, secret: bool) -> str:
    """An event in a few words: "played (seat 1, card H8)"."""
    if event is None:
        return "the end of the record"
    fields, shown = to_builtins(event), []
    kind = fields.pop("type")
    for name, value in fields.items():
        if name in ("seed", "seats", "options", "order"):
            continue
        text = " ".join(map(str, value)) if type(value) is tuple else str(value)
        hidden = secret and name in ("card", "cards", "points")
        shown.append(f"{name} {'hidden' if hidden else text[:100]}")
    return f"{kind} ({', '.join(shown)})" if shown else str(kind)
