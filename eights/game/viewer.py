"""A game as it looks from some of its seats: its transcript, and each moment of it."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from datetime import datetime
from math import inf
from typing import Any, NamedTuple, get_args

from msgspec import Struct, structs

from eights.engine import events as e
from eights.engine.arguments import whole_number
from eights.engine.cards import Card
from eights.engine.turns import is_choice
from eights.engine.view import Table
from eights.game.contents import Contents
from eights.store.chain import as_datetime
from eights.text.transcript import Told, Transcript

_THE_DEAL = {e.Shuffled, e.Dealt, e.Buried, e.TurnedUp}
_REMARKS = set(get_args(e.Remark))


class Line(Struct, frozen=True):
    """One event, beside the line of the transcript that tells it, if any does."""

    seq: int
    turn: int  # a deal belongs to the turn that follows it
    at: datetime
    fact: e.Event  # a secret of it that the viewer lacks is None
    line: str


class Moment(NamedTuple):
    """A Line, and what its event leaves on the table."""

    seq: int
    turn: int
    at: datetime
    fact: e.Event
    line: str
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
        contents: Callable[[], Contents],
        transcript: Transcript,
        seats: tuple[int, ...],
        sees_all: bool,
    ) -> None:
        self.seats, self.sees_all = seats, sees_all
        self._contents, self._transcript = contents, transcript
        self._seen = 0

    def read(self, *, echo: bool = True) -> str:
        """The transcript, down to the open prompt. Without `echo` the answers are left out."""
        self._transcript.echo = echo
        text = "".join([self._tell(event).text for event, _ in self._news()])
        return text + self._transcript.ask()

    def turns(self) -> list[str]:
        """The transcript as one text for each turn. An open prompt gets a line break."""
        texts: defaultdict[int, str] = defaultdict(str)
        for event, _ in self._news():
            told = self._tell(event)
            texts[self._turn(event)] += told.text
        if last := self._transcript.ask():
            texts[self._transcript.turn] += last if last.endswith("\n") else last + "\n"
        return list(texts.values())

    def lines(self) -> Iterator[Line]:
        for event, at in self._news():
            line = self._tell(event).line
            yield Line(self._seen, self._turn(event), as_datetime(at), self._known(event), line)

    def moments(self, last: int | None = None) -> Iterator[Moment]:
        """One for each event, or only for the `last` few."""
        state, count = self._transcript.state, len(self._contents().state.events)
        first = 0 if last is None else count - whole_number("last", last, 0, inf, "from 0")
        for event, at in self._news():
            chosen, told = is_choice(state, event), self._tell(event)
            if self._seen <= first:
                continue
            face_up = self.sees_all or isinstance(event, e.Ended | e.RoundEnded)
            hands = enumerate(state.hands or [[] for _ in state.table.seats])
            yield Moment(
                seq=self._seen,
                turn=self._turn(event),
                at=as_datetime(at),
                fact=self._known(event),
                line=told.line,
                text=told.text,
                chosen=chosen,
                table=state.table.copy(),
                hands=[hand.copy() if face_up or n in self.seats else None for n, hand in hands],
            )

    def _news(self) -> Iterator[tuple[e.Event, int]]:
        """The events that have not been told yet, with their times."""
        state, chain = self._contents()
        return zip(state.events[self._seen :], chain.times[self._seen :], strict=True)

    def _tell(self, event: e.Event) -> Told:
        self._seen += 1
        return self._transcript.tell(event) if self._seen > 1 else Told("", "")

    def _known(self, event: e.Event) -> e.Event:
        """With None for a secret of another seat's."""
        if self.sees_all or event.secret is None or getattr(event, "seat", None) in self.seats:
            return event
        return structs.replace(event, **{event.secret: None})

    def _turn(self, event: e.Event) -> int:
        if type(event) in _REMARKS:
            return self._transcript.state.table.turn
        opened = self._transcript.turn
        return opened + 1 if type(event) in _THE_DEAL or not opened else opened
