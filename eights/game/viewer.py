"""A game as it looks from some of its seats: its transcript, and each moment of it."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from datetime import datetime
from math import inf
from typing import Any

from msgspec import Struct, structs

from eights.engine import events as e
from eights.engine.arguments import whole_number
from eights.engine.cards import Card
from eights.engine.history import Stop, Walk
from eights.engine.table import Table
from eights.game.stream import Stream
from eights.store.chain import as_datetime
from eights.text.transcript import Told, Transcript


class Line(Struct, frozen=True):
    """One event, beside the line of the transcript that tells it, if any does."""

    seq: int
    turn: int  # a deal belongs to the turn that follows it
    at: datetime
    fact: e.Event  # a secret of it that the viewer lacks is None
    line: str


class Moment(Line, frozen=True):
    """A Line, and what its event leaves on the table."""

    text: str  # all that the transcript gains
    chosen: bool  # by a player, and not by the dealer
    table: Table
    hands: list[list[Card] | None]  # None for those that the viewer may not see

    @property
    def event(self) -> dict[str, Any]:
        """The fact as plain values."""
        return self.fact.to_dict()


class Viewer:
    """Follows a game. Each method goes on from the event at which the last call stopped."""

    def __init__(
        self,
        stream: Callable[[], Stream],
        walk: Walk,
        transcript: Transcript,
        seats: tuple[int, ...],
        sees_all: bool,
    ) -> None:
        self.seats, self.sees_all = seats, sees_all
        self._stream, self._walk, self._transcript = stream, walk, transcript
        self._seen = 0

    def read(self, *, echo: bool = True, discreet: bool = False) -> str:
        """The transcript, down to the open prompt. Without `echo` the answers are left out.

        With `discreet`, so is the pass that ends another's row of cards.
        """
        self._transcript.echo, self._transcript.discreet = echo, discreet
        return "".join([told.text for _, told, _ in self._news()]) + self._transcript.ask()

    def turns(self) -> list[str]:
        """The transcript as one text for each turn. An open prompt gets a line break."""
        texts: defaultdict[int, str] = defaultdict(str)
        for stop, told, _ in self._news():
            texts[stop.turn] += told.text
        if last := self._transcript.ask():
            texts[self._walk.state.table.turn] += last if last.endswith("\n") else last + "\n"
        return list(texts.values())

    def lines(self) -> Iterator[Line]:
        for stop, told, at in self._news():
            yield Line(stop.seq, stop.turn, as_datetime(at), self._known(stop.event), told.line)

    def moments(self, last: int | None = None) -> Iterator[Moment]:
        """One for each event, or only for the `last` few."""
        state, count = self._walk.state, self._stream().state.seq
        first = 0 if last is None else count - whole_number("last", last, 0, inf, "from 0")
        for stop, told, at in self._news():
            if stop.seq <= first:
                continue
            face_up = self.sees_all or isinstance(stop.event, e.Ended | e.RoundEnded)
            hands = enumerate(state.hands or [[] for _ in state.table.seats])
            yield Moment(
                seq=stop.seq,
                turn=stop.turn,
                at=as_datetime(at),
                fact=self._known(stop.event),
                line=told.line,
                text=told.text,
                chosen=stop.chosen,
                table=state.table.copy(),
                hands=[hand.copy() if face_up or n in self.seats else None for n, hand in hands],
            )

    def _news(self) -> Iterator[tuple[Stop, Told, int]]:
        """Each event that has not been told yet, with its time. The walk is then just past it."""
        state, chain = self._stream()
        for event, at in zip(state.events[self._seen :], chain.times[self._seen :], strict=True):
            self._seen += 1
            if self._seen == 1:  # the walk begins just past the game's start
                yield Stop(1, 1, event, None, False, False), Told("", ""), at
                continue
            told = self._transcript.tell(stop := self._walk.stop_at(event))
            self._walk.pass_by(stop)
            yield stop, told, at

    def _known(self, event: e.Event) -> e.Event:
        """With None for a secret of another seat's."""
        if self.sees_all or event.secret is None or getattr(event, "seat", None) in self.seats:
            return event
        return structs.replace(event, **{event.secret: None})
