"""A game: playing it, looking at it, and branching from it."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice
from typing import Self

from eights.audit.report import Report, audit_record
from eights.bots import with_stand_ins
from eights.engine import asides
from eights.engine.arguments import check_type, whole_number
from eights.engine.cards import Card
from eights.engine.errors import IllegalMove, Refusal
from eights.engine.events import Event, Forked, Hinted, Look
from eights.engine.formats import format_of_record
from eights.engine.history import Walk
from eights.engine.options import STANDARD, Options
from eights.engine.play import play
from eights.engine.reducer import fold
from eights.engine.rules import decide, view_of
from eights.engine.seats import names
from eights.engine.state import State, events_that_stand, last_to_resign, round_winner
from eights.engine.table import Move
from eights.engine.view import View
from eights.game import seating
from eights.game.dealing import deal
from eights.game.seating import Bots, Player, Seating
from eights.game.stream import Stream
from eights.game.viewer import Viewer
from eights.store.chain import fingerprint, witnessed
from eights.store.export import write_export
from eights.text.transcript import Paint, Transcript, plain
from eights.text.words import result

Seat = int | str  # its number, or the name of the person in it
Decider = Callable[[State], Event | None]  # gives a command's event, if there is one to record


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
        seated = seating.seat_players(bots, humans, options.players)
        self._set_up(deal(seated, options, seed, deck), seated)

    @classmethod
    def holding(cls, stream: Stream, seated: Seating) -> Self:
        """A game that was dealt already."""
        game = cls.__new__(cls)
        game._set_up(stream, seated)
        return game

    def _set_up(self, stream: Stream, seated: Seating) -> None:
        self._stream, self._seating = stream, seated
        self.options = stream.state.table.options
        self.seats, self.bots, self.people = seated.seats, seated.bots, seated.people

    # Playing

    def view(self, seat: Seat | None = None) -> View:
        """What a seat may know now: by default the one person's, or else the one on turn."""
        state = self._state
        return view_of(state, self._seat(seat, state)).copy()

    def move(self, move: Move, seat: Seat | None = None) -> None:
        """Play a card, declare a suit, "draw" or "pass". A move that fails changes nothing."""

        def decider(state: State) -> Event:
            if (number := self._seat(seat, state)) not in self.people:
                raise IllegalMove(f"Player {number} is a bot, and nobody moves for another seat.")
            return decide(state, number, str(move))

        self._make(decider)

    def call(self, seat: Seat | None = None) -> None:
        """Call "last card". Calling twice in a turn counts once."""

        def decider(state: State) -> Event | None:
            called = asides.call(state, self._seat(seat, state))
            return None if state.table.called else called

        self._make(decider)

    def undo(self) -> None:
        """Take back the one person's last move of this round, and the bots' replies."""
        self._make(lambda state: asides.undo(unless_imagined(state), self._seat(None, state)))

    def resign(self, seat: Seat | None = None) -> None:
        self._make(lambda state: asides.resign(state, self._seat(seat, state)))

    def stand_in(self, seat: Seat | None = None) -> None:
        """Let the bot `expert` move for a person, until they come back."""
        self._make(lambda state: asides.stand_in(state, self._seat(seat, state)))

    def come_back(self, seat: Seat | None = None) -> None:
        self._make(lambda state: asides.come_back(state, self._seat(seat, state)))

    def peek(self) -> None:
        """Put the other hands into the transcript, as `?` does."""
        self._make(lambda state: asides.peek(state, self._seat(None, state)))

    def note_hint(self) -> None:
        """Record that the person on turn gets a hint. Asking twice in a row counts once."""

        def decider(state: State) -> Event | None:
            hinted = asides.hint(state, state.table.seat)
            return None if Hinted in map(type, state.recent[-1:]) else hinted

        self._make(decider)

    def note_look(self, through: Look) -> None:
        """Record that somebody sees the hidden cards, unless the game is over."""
        self._make(lambda state: None if state.table.over else asides.look(state, through))

    def _make(self, decider: Decider) -> None:
        """Every change of a game comes through here. It is played on a copy, which is then kept."""
        state, chain = self._current()
        if (event := decider(state)) is not None:
            state = state.copy()
            play(state, event)
            # The event may begin or end a stand-in, so only now is it known who moves.
            play(state, None, with_stand_ins(self.bots, state.table))
            self._keep(Stream(state, chain))

    def _keep(self, stream: Stream) -> None:
        self._stream = stream

    def _current(self) -> Stream:
        return self._stream

    @property
    def _state(self) -> State:
        return self._current().state

    # Looking

    def seat(self, who: Seat | None = None) -> int:
        """The number of a seat: by default the one person's, or else the one on turn."""
        return self._seat(who, self._state)

    def _seat(self, who: Seat | None, state: State) -> int:
        if who is None:
            return self.people[0] if len(self.people) == 1 else state.table.seat
        return self._seating.number_of(who)

    def check_bots(self) -> None:
        """Refuse now if an own bot of the game was not supplied, rather than at its turn."""
        self._seating.check_bots()

    @property
    def apart(self) -> bool:
        """Whether its people sit at screens of their own."""
        return False

    @property
    def names(self) -> list[str]:
        return names(self.seats)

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
        state = self._state
        return result(self.seats, state.table.over, state.table.winner, last_to_resign(state))

    @property
    def events(self) -> tuple[Event, ...]:
        """All that has happened, hidden cards included."""
        return tuple(self._state.events)

    @property
    def copied(self) -> int:
        """How many of the first events a fork copied from its parent. 0 for any other game."""
        return (self._state.fork_seq or 1) - 1

    def events_that_stand(self, *, copied: bool = True) -> tuple[Event, ...]:
        """The events without help and without all that was taken back."""
        events, first = self._state.events, 0 if copied else self.copied
        standing = [event for seq, event in events_that_stand(events, len(events)) if seq > first]
        return tuple(reversed(standing))

    def state(self, after: int | None = None) -> State:
        """The table, every hand and the stockpile: now, or after the event with this number."""
        if after is None:
            return self._state.copy()
        events = unless_imagined(self._state).events
        return fold(events[: whole_number("after", after, 1, len(events))])

    @property
    def transcript(self) -> str:
        return "".join(self.viewer().turns())

    def viewer(
        self,
        seat: Seat | None = None,
        *,
        shared: bool = False,
        watching: bool = False,
        reveal: bool = False,
        numbers: bool = False,
        paint: Paint = plain,
    ) -> Viewer:
        """The game as a seat may know it. By default that is what all of its people may know.

        With `shared`, the people sit at one screen, and who is `watching` sits nowhere.
        With `reveal`, the transcript shows every hand.
        """
        check_type("reveal", reveal, bool, "True or False")
        check_type("shared", shared, bool, "True or False")
        check_type("paint", paint, Callable, "a function")
        seats = self._open_hands(shared) if seat is None else (self.seat(seat),)
        if watching:
            seats = ()
        if reveal:
            self.note_look("reveal")
        walk = Walk(unless_imagined(self._state).start)
        transcript = Transcript(walk.state, seats, paint, numbers, reveal)
        sees_all = reveal or (self.over and seat is None and not watching)
        return Viewer(self._sealed, walk, transcript, seats, sees_all)

    def _open_hands(self, shared: bool) -> tuple[int, ...]:
        """Whose hands may be shown when nobody is named: none that another person must not see."""
        if self.over or len(self.people) == 1:
            return self.people
        if not shared:
            return ()
        self.check_shared()
        return self.people

    def check_shared(self) -> None:
        """Refuse to seat all of its people at one screen, if they sit apart."""
        if not self.over and self.apart:
            people = " or ".join(self.names[seat] for seat in self.people)
            raise Refusal(
                f"The people of game {self.id} sit apart: say who you are with `seat` ({people})."
            )

    # Proving

    @property
    def fingerprint(self) -> str:
        return fingerprint(self._sealed().chain.hashes[-1])

    def export(self) -> str:
        """The game as JSON, with its seed and hidden cards. Where people sit apart it is a look."""
        if not self.over and self.apart:
            self.note_look("export")
        state, chain = self._sealed()
        return write_export(chain, format_of_record(state.events))

    def audit(self, expect: str | None = None, bots: Bots | None = None) -> Report:
        """Check the record, the shuffles, the rules and the bots: own ones, if they are given."""
        record = witnessed(self._sealed().chain)
        return audit_record(record, None, expect, partial(seating.own_bots, bots))

    def _sealed(self) -> Stream:
        state, chain = stream = self._current()
        if len(chain.hashes) < unless_imagined(state).seq:
            stream = self._stream = stream.sealed()
        return stream

    # Branching

    def copy(self) -> "Game":
        """The same game, in memory, to go its own way."""
        return Game.holding(self._current(), self._seating)

    __copy__ = copy

    def play_out(self, move: Move | None = None, bot: Player = "expert") -> int | None:
        """Who would win this round, after this move and with a bot in the people's seats."""
        if self.over:
            raise IllegalMove("The game is over.")
        trial, for_people = self._state.branch(), seating.bot_of(bot)
        first = None if move is None else decide(trial, trial.table.seat, str(move))
        trial.table.in_person = ()
        play(trial, first, [each or for_people for each in self.bots], trial.table.round)
        return round_winner(trial)

    def fork(self, turn: int) -> "Game":
        """A new game that is the same up to the start of a turn."""
        state, chain = self._sealed()
        last = state.table.turn
        turn = whole_number("turn", turn, 1, last, f"among this game's turns 1 to {last}")
        then = next(islice(Walk(state.start).turn_starts(state.events), turn - 1, None))
        fork = Game.holding(Stream(then, chain.first(then.seq)), self._seating)
        fork._make(lambda _: Forked(turn, self.id or 1))  # the format needs an ID, even in memory
        self.note_look("fork")
        return fork

    def again(self, bots: Bots | None = None, *, seed: int | None = None) -> "Game":
        """A new deal with the same rules, people and bots, in which the next person begins."""
        seated = self._seating.for_next_game(bots)
        return Game.holding(deal(seated, self.options, seed), seated)

    def __repr__(self) -> str:
        return f"<Game{f' {self.id}' if self.id else ''}: {self.result}, turn {self.turn}>"


def unless_imagined(state: State) -> State:
    if not state.earlier or state.earlier[0] != (state.start,):
        raise Refusal("An imagined game has no record of how it began.")
    return state
