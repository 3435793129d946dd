"""A game: playing it, looking at it, and branching from it."""

import secrets
from collections.abc import Callable, Iterable
from functools import cached_property, partial
from itertools import islice
from typing import Any, Self

from eights.audit.report import Report, audit_record
from eights.engine import asides
from eights.engine.cards import Card, deck_flaws
from eights.engine.errors import IllegalMove, Refusal, check_type, quoted, whole_number
from eights.engine.events import Event, Forked, Hinted, Look, Started
from eights.engine.formats import format_of_record
from eights.engine.options import STANDARD, Options
from eights.engine.play import play, start
from eights.engine.reducer import fold
from eights.engine.rules import decide, view_of
from eights.engine.seats import folded, is_own_bot, label, names, people
from eights.engine.shuffle import SEED_BITS, checked_seed
from eights.engine.state import State, last_to_resign, round_winner
from eights.engine.turns import turn_starts
from eights.engine.view import Bot, Move, View
from eights.game import seating
from eights.game.seating import Bots, Player
from eights.game.viewer import Viewer
from eights.store.chain import Chain, fingerprint, witnessed
from eights.store.export import write_export
from eights.transcript import Paint, Transcript, plain
from eights.words import result

Seat = int | str  # its number, or the name of the person in it


class Game:
    """A game in memory. The caller moves for its people, and the bots reply to each move."""

    id: int | None = None

    def __init__(
        self,
        bots: Bots = "classic",
        *,
        seed: int | None = None,
        options: Options = STANDARD,
        deck: Iterable[Card] | None = None,
        humans: Iterable[str] | None = None,
    ) -> None:
        check_type("options", options, Options, "an eights.Options")
        seats, own = seating.seat_players(bots, humans, options.players)
        self._take_up(
            start(seed_or_random(seed), seats, options, _whole_deck(deck, options)), None, own
        )
        play(self._state, None, self.bots)

    def _take_up(self, state: State, chain: Chain | None, own: dict[int, Bot]) -> Self:
        self._state, self._own = state, own
        self._chain = chain or Chain([], [], [])
        self.people = people(state.start.seats)  # the seats that the caller moves for
        return self

    # Playing

    def view(self, seat: Seat | None = None) -> View:
        """What a seat may know now: by default the one person's, or else the one on turn."""
        return view_of(self._state, self.seat(seat)).copy()

    def move(self, move: Move, seat: Seat | None = None) -> None:
        """Play a card, declare a suit, "draw" or "pass". A move that fails changes nothing."""
        if (number := self.seat(seat)) not in self.people:
            raise IllegalMove(f"Player {number} is a bot, and nobody moves for another seat.")
        self._happen(decide(self._state, number, str(move)))

    def undo(self) -> None:
        """Take back the one person's last move of this round, and the bots' replies."""
        self._happen(asides.undo(self._recorded(), self.seat()))

    def call(self, seat: Seat | None = None) -> None:
        """Call "last card". Calling twice in a turn counts once."""
        event = asides.call(self._state, self.seat(seat))
        if not self._state.table.called:
            self._happen(event)

    def resign(self, seat: Seat | None = None) -> None:
        self._happen(asides.resign(self._state, self.seat(seat)))

    def peek(self) -> None:
        """Put the other hands into the transcript, as `?` does."""
        self._happen(asides.peek(self._state, self.seat()))

    def note_hint(self) -> None:
        """Record that the person on turn gets a hint. Asking twice in a row counts once."""
        event = asides.hint(self._state, self._state.table.seat)
        if not (self._state.events and type(self._state.events[-1]) is Hinted):
            self._happen(event)

    def _happen(self, event: Event) -> None:
        """Every change of a game comes through here: it is kept whole, or leaves no trace."""
        state, count = self._state, len(self._state.events)
        before = state.branch(state.events)  # the same list, which viewers are following
        try:
            play(state, event, self.bots)
            self._keep(count)
        except BaseException:
            del state.events[count:]
            self._chain.cut(count)
            self._state = before
            raise

    def _keep(self, saved: int) -> None:
        """Commit the events after the first `saved`. In memory there is nothing to do."""

    def _note_look(self, through: Look) -> None:
        if not self.over:
            self._happen(asides.look(self._state, through))

    # Looking

    def seat(self, who: Seat | None = None) -> int:
        """The number of a seat: by default the one person's, or else the one on turn."""
        seats = self._state.start.seats
        if who is None:
            return self.people[0] if len(self.people) == 1 else self._state.table.seat
        if not isinstance(who, str):
            return whole_number("seat", who, 0, len(seats) - 1)
        called = {number: names(seats)[number] for number in self.people}
        for number, name in called.items():
            if folded(name) == folded(who.strip()):
                return number
        known = ", ".join(label(seats[number]) for number in called if label(seats[number]))
        others = f"Its people are {known}." if known else "Nobody in it has a name."
        raise Refusal(f"This game has nobody named {quoted(who, 40)}. {others}")

    @cached_property
    def bots(self) -> list[Bot | None]:
        """Who replies in each seat: None where the caller moves."""
        return seating.replying(self._state.start.seats, self._own)

    def check_bots(self) -> None:
        """Refuse now if an own bot of the game was not supplied, rather than at its turn."""
        for number, seat in enumerate(self.seats):
            if is_own_bot(seat) and number not in self._own:
                seating.absent(seat)

    @property
    def seats(self) -> tuple[str, ...]:
        return self._state.start.seats

    @property
    def names(self) -> list[str]:
        return names(self.seats)

    @property
    def options(self) -> Options:
        return self._state.table.options

    @property
    def turn(self) -> int:
        return self._state.table.turn

    @property
    def over(self) -> bool:
        return self._state.table.over

    @property
    def winner(self) -> int | None:
        return self._state.table.winner

    @property
    def result(self) -> str:
        return result(self.seats, self.over, self.winner, last_to_resign(self._state))

    @property
    def events(self) -> tuple[Event, ...]:
        """All that has happened, hidden cards included."""
        return tuple(self._state.events)

    def state(self, after: int | None = None) -> State:
        """The table, every hand and the stockpile: now, or after the event with this number."""
        if after is None:
            return self._state.branch(self._state.events.copy())
        events = self._recorded().events
        return fold(events[: whole_number("after", after, 1, len(events))])

    @property
    def transcript(self) -> str:
        return "".join(self.viewer().turns())

    def viewer(
        self,
        seat: Seat | None = None,
        *,
        shared: bool = False,
        reveal: bool = False,
        numbers: bool = False,
        paint: Paint = plain,
    ) -> Viewer:
        """The game as a seat may know it. By default that is what all of its people may know.

        With `shared`, the people sit at one screen. With `reveal`, the transcript shows every hand.
        """
        check_type("reveal", reveal, bool, "True or False")
        check_type("shared", shared, bool, "True or False")
        check_type("paint", paint, Callable, "a function")
        seats = self._in_the_know(shared) if seat is None else (self.seat(seat),)
        if reveal:
            self._note_look("reveal")
        state = self._recorded()
        transcript = Transcript(state.start, seats, paint, numbers, reveal)
        sees_all = reveal or (self.over and seat is None)
        return Viewer(state.events, self._sealed, transcript, seats, sees_all)

    def _in_the_know(self, shared: bool) -> tuple[int, ...]:
        """Whose hands may be shown when nobody is named: none that another person must not see."""
        return self.people if shared or self.over or len(self.people) == 1 else ()

    # Proving

    @property
    def fingerprint(self) -> str:
        return fingerprint(self._sealed().hashes[-1])

    def export(self) -> str:
        """The game as one JSON document, with its seed and hidden cards."""
        return write_export(self._sealed(), format_of_record(self._state.events))

    def audit(self, expect: str | None = None, bots: Bots | None = None) -> Report:
        """Check the record, the shuffles, the rules and the bots: own ones, if they are given."""
        return audit_record(witnessed(self._sealed()), None, expect, partial(seating.supply, bots))

    def _sealed(self) -> Chain:
        return self._chain.seal(self._recorded().events)

    def _recorded(self) -> State:
        if not self._state.events or type(self._state.events[0]) is not Started:
            raise Refusal("An imagined game has no record of how it began.")
        return self._state

    # Branching

    def copy(self) -> "Game":
        """The same game, in memory, to go its own way."""
        state = self._state.branch(self._state.events.copy())
        twin = assemble(state, self._chain.first(len(state.events)), self._own)
        twin.people, twin.bots = self.people, self.bots
        return twin

    __copy__ = copy

    def play_out(self, move: Move | None = None, bot: Player = "expert") -> int | None:
        """Who would win this round, after this move and with a bot in the people's seats."""
        if self.over:
            raise IllegalMove("The game is over.")
        trial, stand_in = self._state.branch(), seating.bot_of(bot)
        trial.may_forget = ()
        first = None if move is None else decide(trial, trial.table.seat, str(move))
        play(trial, first, [each or stand_in for each in self.bots], trial.table.round)
        return round_winner(trial)

    def fork(self, turn: int) -> "Game":
        """A new game that is the same up to the start of a turn."""
        turn = whole_number("turn", turn, 1, self.turn, f"among this game's turns 1 to {self.turn}")
        state = next(islice(turn_starts(self._recorded().events), turn - 1, None))
        fork = assemble(state, self._sealed().first(len(state.events)), self._own)
        fork._happen(Forked(turn, self.id or 1))
        self._note_look("fork")
        return fork

    def again(self, bots: Bots | None = None, *, seed: int | None = None) -> "Game":
        """A new deal with the same rules and people, and the same bots unless others are named."""
        seats, own = (self.seats, self._own) if bots is None else seating.reseat(bots, self.seats)
        game = assemble(start(seed_or_random(seed), seats, self.options), None, own)
        game.check_bots()
        play(game._state, None, game.bots)
        return game

    def __repr__(self) -> str:
        return f"<Game{f' {self.id}' if self.id else ''}: {self.result}, turn {self.turn}>"


def assemble(state: State, chain: Chain | None, own: dict[int, Bot]) -> Game:
    """A game around a state that exists already."""
    return Game.__new__(Game)._take_up(state, chain, own)


def seed_or_random(seed: int | None) -> int:
    return secrets.randbits(SEED_BITS) if seed is None else checked_seed(seed)


def _whole_deck(deck: Any, options: Options) -> list[Card] | None:
    if deck is None:
        return None
    if isinstance(deck, str | set | frozenset) or not isinstance(deck, Iterable):
        raise Refusal(f"`deck` takes a list of 52 cards, top first, not {quoted(deck)}.")
    cards = list(map(str, islice(deck, 1000)))
    if flaws := deck_flaws(cards, options.cards):
        raise Refusal(f"That is not a deck of {options.pack} cards. {flaws}")
    return cards
