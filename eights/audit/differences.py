"""Which check an event fails, in words that keep an unfinished game's secrets."""

from collections.abc import Sequence
from itertools import zip_longest

from eights.engine.events import Ended, Event, Forked, Reshuffled, Shuffled
from eights.engine.rules import event_of, legal_moves, move_behind
from eights.engine.seats import is_own_bot, is_person, people
from eights.engine.state import State
from eights.store.errors import Fault

_OTHER_BOT = ". Or the bot that was supplied is not the one that played"


def difference(
    state: State, expected: Event | None, found: Event | None, chosen: bool, events: Sequence[Event]
) -> Fault:
    """The fault in finding one event in place of another, which a player or the dealer chose."""
    seq, secret = state.seq + 1, type(events[-1]) is not Ended
    if isinstance(expected, Shuffled | Reshuffled) and type(found) is type(expected):
        return Fault("shuffle", seq, _wrong_order(expected.order, found.order, secret))
    seat, told = state.table.seat, _describe(found, secret)
    player = "the stand-in" if state.table.has_stand_in(seat) else state.start.seats[seat]
    if type(found) is Forked:
        return Fault("rules", seq, f"expected a fork at turn {found.turn}, found it elsewhere")
    if state.table.over:
        wanted = "no more events"
    elif chosen and not is_person(player):
        # Even whether a bot draws or plays would tell of its hand.
        wanted = f"the move that {player} makes"
        wanted += "" if secret or not expected else f", {_describe(expected, secret)}"
        if found and _is_legal(state, seat, found):
            doubt = _OTHER_BOT if is_own_bot(player) else ""
            return Fault("bots", seq, f"expected {wanted}, found {told}{doubt}")
    elif expected:
        wanted = _describe(expected, secret)
    else:
        wanted = f"a move by Player {seat}"
        if not secret or people(state.start.seats) == (seat,):
            wanted += f" ({', '.join(legal_moves(state, seat))})"
    return Fault("rules", seq, f"expected {wanted}, found {told}")


def _is_legal(state: State, seat: int, event: Event) -> bool:
    move = move_behind(state, event) or ""
    return move in legal_moves(state, seat) and event_of(state, seat, move) == event


def _wrong_order(expected: Sequence[str], found: Sequence[str], secret: bool) -> str:
    for place, (wanted, card) in enumerate(zip_longest(expected, found, fillvalue="none"), 1):
        if wanted != card and not secret:
            return f"expected {wanted} as card {place} of the seed's order, found {card}"
    return "expected the order that the seed gives, found another"


def _describe(event: Event | None, secret: bool) -> str:
    """An event in a few words: "played (seat 1, card H8)"."""
    if event is None:
        return "the end of the record"
    fields, shown = event.to_dict(), []
    kind = fields.pop("type")
    for name, value in fields.items():
        if name in ("seed", "seats", "options", "order"):
            continue
        text = " ".join(map(str, value)) if type(value) is list else str(value)
        # A card that a forged event names may never have been shown.
        hidden = secret and name in ("card", "cards", "points")
        shown.append(f"{name} {'hidden' if hidden else text[:100]}")
    return f"{kind} ({', '.join(shown)})" if shown else str(kind)
