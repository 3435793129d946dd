"""One seat's part in a finished round: what the review and the coach look back on."""

from collections.abc import Iterator
from itertools import islice
from math import inf
from typing import NamedTuple

from eights.engine import events as e
from eights.engine.arguments import check_type, whole_number
from eights.engine.errors import Refusal
from eights.engine.history import Walk
from eights.engine.rules import view_of
from eights.engine.seats import is_own_bot, is_person, label
from eights.engine.state import events_that_stand
from eights.engine.table import Move, Table
from eights.engine.view import View
from eights.game.game import Game, Seat, unless_imagined
from eights.text.coach import title
from eights.text.words import shown_names

CALL = "call"
RESIGN = "resign"


class Answer(NamedTuple):
    """Something that a seat did, in the word that the prompt takes for it."""

    seq: int  # the number of its event
    view: View  # before it
    word: Move  # or CALL, or RESIGN
    forgot: bool = False  # it left one card, and nobody had called


class Round(NamedTuple):
    game: int | None  # its ID
    dealt: View  # the seat's, before anybody moved
    answers: list[Answer]  # without those taken back, and without a stand-in's moves
    won: bool

    @property
    def title(self) -> str:
        table = self.dealt.table
        return title(self.game, table.round if table.options.to else None)


def finished_round(game: Game, number: int | None, who: Seat | None, purpose: str) -> Round:
    """A round that is over: by default the seat's last. `purpose` is "a review" or "the coach"."""
    check_type("game", game, Game, "an eights.Game")
    table = unless_imagined(game.state()).table
    finished = table.round if table.over else table.round - 1
    if number is not None:
        number = whole_number("round", number, -inf, inf, "from 1")
    if not finished or (number == table.round and not table.over):
        what = "It" if table.options.to is None else f"Its round {table.round}"
        raise Refusal(f"{what} is unfinished, and {purpose} would give its cards away.")
    if number is not None and not 1 <= number <= finished:
        last = "last" if table.over else "last finished one"
        raise Refusal(f"It has no round {number}: its {last} is round {finished}.")
    seat = _seat(game, who)
    rounds = list(islice(rounds_of(game, seat), number))
    if number and number > len(rounds):
        name = game.names[seat]
        raise Refusal(f"{name} resigned in round {len(rounds)}, before round {number}.")
    return rounds[-1]


def rounds_of(game: Game, seat: int) -> Iterator[Round]:
    """The finished rounds in which the seat took part."""
    events = game.events
    walk, standing = Walk(events[0]), dict(events_that_stand(events, len(events)))
    state, dealt = walk.state, None
    answers: list[Answer] = []
    for stop in walk.stops(events):
        table, event = state.table, stop.event
        if dealt is None and state.in_play:
            dealt = view_of(state, seat).copy()
        if dealt is None or stop.seq not in standing:
            continue
        if stop.move and table.seat == seat and not table.has_stand_in(seat):
            answers.append(Answer(stop.seq, view_of(state, seat).copy(), stop.move))
        elif stop.chosen and event in (e.Called(seat), e.Resigned(seat)):
            word = CALL if type(event) is e.Called else RESIGN
            answers.append(Answer(stop.seq, view_of(state, seat).copy(), word))
        elif type(event) is e.Forgot and event.seat == seat:
            answers[-1] = answers[-1]._replace(forgot=True)
        elif type(event) is e.RoundEnded or type(event) is e.Ended:
            yield Round(game.id, dealt, answers, event.winner == seat)
            if seat in table.resigned:
                return
            dealt, answers = None, []


def stand_ins(view: View, *, own_bots: bool) -> list[str]:
    """The names of those for whom a bot has to play: the other people, and perhaps own bots."""
    table = view.table
    return [
        full_name(table, other)
        for other in table.playing
        if other != view.seat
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
