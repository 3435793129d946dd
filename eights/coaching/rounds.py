"""One seat's part in a finished round: what the review and the coach look back on."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from eights.engine import events as e
from eights.engine.arguments import check_type, whole_number
from eights.engine.errors import Refusal
from eights.engine.history import Walk
from eights.engine.seats import is_own_bot, is_person, label
from eights.engine.state import State, events_that_stand
from eights.engine.table import Move, Table
from eights.game.game import Game, Seat, unless_imagined
from eights.text.coach import title
from eights.text.words import shown_names

CALL = "call"
RESIGN = "resign"


class Deed(NamedTuple):
    """Something that a seat did, in the word that the prompt takes for it."""

    seq: int  # the number of its event
    state: State  # before it
    word: Move  # or CALL, or RESIGN
    forgot: bool = False  # it left one card, and nobody had called


class Round(NamedTuple):
    number: int
    seat: int
    won: bool
    resigned: bool  # this seat did
    dealt: State  # before anybody moved
    answers: list[Deed]  # without those taken back
    title: str  # "game 3", or "round 2 of game 3"


def finished_round(game: Game, number: int | None, who: Seat | None, purpose: str) -> Round:
    """A round that is over: by default the seat's last. `purpose` is "a review" or "the coach"."""
    check_type("game", game, Game, "an eights.Game")
    events = unless_imagined(game.state()).events
    spans = list(_spans(events))
    if number is not None:
        number = whole_number("round", number, -float("inf"), float("inf"), "from 1")
    if not spans or (number == len(spans) + 1 and not game.over):
        what = "It" if game.options.to is None else f"Its round {len(spans) + 1}"
        raise Refusal(f"{what} is unfinished, and {purpose} would give its cards away.")
    if number is not None and not 1 <= number <= len(spans):
        last = "last" if game.over else "last finished one"
        raise Refusal(f"It has no round {number}: its {last} is round {len(spans)}.")
    seat = _seat(game, who)
    left_at = events.index(e.Resigned(seat)) if e.Resigned(seat) in events else len(events)
    played = sum(first <= left_at for first, _, _ in spans)
    number = number or played
    if number > played:
        raise Refusal(f"{game.names[seat]} resigned in round {played}, before round {number}.")
    first, last_seq, winner = spans[number - 1]
    dealt, answers = _deeds(events, first, last_seq, seat)
    named = title(game.id, number if game.options.to else None)
    return Round(number, seat, winner == seat, left_at < last_seq, dealt, answers, named)


def stand_ins(table: Table, seat: int, *, own_bots: bool) -> list[str]:
    """The names of those for whom a bot has to play: the other people, and perhaps own bots."""
    return [
        full_name(table, other)
        for other in table.playing
        if other != seat
        and (is_person(table.seats[other]) or (own_bots and is_own_bot(table.seats[other])))
    ]


def full_name(table: Table, seat: int) -> str:
    """ "North", or "Player 2 (clever)"."""
    name, who = shown_names(table.seats)[seat], table.seats[seat]
    return name if is_person(who) else f"{name} ({label(who) or who})"


def _seat(game: Game, who: Seat | None) -> int:
    if who is None and not game.people:
        raise Refusal("It was played among bots: name a seat's number with `seat`.")
    if who is None and len(game.people) > 1:
        called = ", ".join(game.names[number] for number in game.people)
        raise Refusal(f"Several people played it: name one with `seat` ({called}).")
    return game.seat(who)


def _spans(events: Sequence[e.Event]) -> Iterator[tuple[int, int, int | None]]:
    """The numbers of each finished round's first and last event, and its winner."""
    first = 0
    for seq, event in enumerate(events, 1):
        if type(event) is e.Shuffled:
            first = seq
        elif first and (type(event) is e.RoundEnded or type(event) is e.Ended):
            yield first, seq, event.winner
            first = 0


def _deeds(events: Sequence[e.Event], first: int, last: int, seat: int) -> tuple[State, list[Deed]]:
    """The state after the deal, and what the seat did from then on, without a stand-in's moves."""
    walk, kept = Walk(events[0]), dict(events_that_stand(events, last))
    state, dealt = walk.state, None
    deeds: list[Deed] = []
    for stop in walk.stops(events[:last]):
        if stop.seq < first or not (dealt or state.in_play):
            continue
        dealt, event = dealt or state.branch(), stop.event
        if stop.seq not in kept:
            continue
        if stop.move and state.table.seat == seat and not state.table.has_stand_in(seat):
            deeds.append(Deed(stop.seq, state.branch(), stop.move))
        elif stop.chosen and event in (e.Resigned(seat), e.Called(seat)):
            deeds.append(
                Deed(stop.seq, state.branch(), CALL if type(event) is e.Called else RESIGN)
            )
        elif type(event) is e.Forgot and event.seat == seat:
            deeds[-1] = deeds[-1]._replace(forgot=True)
    return dealt or state, deeds
