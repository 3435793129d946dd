"""A game as it looks from some of its seats: its transcript, and each moment of it."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from math import inf
from typing import Any, NamedTuple

from eights.engine.cards import Card
from eights.engine.errors import whole_number
from eights.engine.events import (
    Buried,
    Dealt,
    Ended,
    Event,
    Peeked,
    Remark,
    RoundEnded,
    Shuffled,
    TurnedUp,
)
from eights.engine.view import Table, seen_by
from eights.store.chain import Chain, moment
from eights.transcript import Transcript

_THE_DEAL = (Shuffled, Dealt, Buried, TurnedUp)


class Moment(NamedTuple):
    """One event and what it leaves on the table. A secret that the viewer lacks is None."""

    seq: int
    turn: int  # a deal belongs to the turn that follows it
    at: datetime
    event: dict[str, Any]
    text: str  # all that the transcript gains
    line: str  # the one line of it that tells the event, if any does
    table: Table
    hands: list[list[Card] | None]


class Viewer:
    """Follows a game. Each method goes on from the event at which the last call stopped."""

    def __init__(
        self,
        events: Sequence[Event],
        chain: Callable[[], Chain],
        transcript: Transcript,
        seats: tuple[int, ...],
        sees_all: bool,
    ) -> None:
        self.seats, self.sees_all = seats, sees_all
        self._events, self._chain, self._transcript = events, chain, transcript
        self._seen = 0

    def read(self, *, echo: bool = True) -> str:
        """The transcript, down to the open prompt. Without `echo` the answers are left out."""
        self._transcript.echo = echo
        return "".join([lead + own for _, lead, own in self._steps()]) + self._transcript.ask()

    def turns(self) -> list[str]:
        """The transcript as one text for each turn. An open prompt gets a line break."""
        texts: defaultdict[int, str] = defaultdict(str)
        for event, lead, own in self._steps():
            texts[self._turn(event)] += lead + own
        if last := self._transcript.ask():
            texts[self._transcript.turn] += last if last.endswith("\n") else last + "\n"
        return list(texts.values())

    def moments(self, last: int | None = None) -> Iterator[Moment]:
        """One for each event, or only for the `last` few."""
        times, state = self._chain().times, self._transcript.state
        skipped = (
            0 if last is None else len(self._events) - whole_number("last", last, 0, inf, "from 0")
        )
        for event, lead, own in self._steps():
            if self._seen <= skipped:
                continue
            shown = self.sees_all or isinstance(event, Ended | RoundEnded)  # as in the transcript
            hands = state.hands or [[] for _ in state.table.seats]
            told = "" if type(event) is Peeked else own.partition("\n")[0]
            answered = lead.splitlines()[-1] if "? " in lead else ""
            yield Moment(
                self._seen,
                self._turn(event),
                moment(times[self._seen - 1]),
                event.to_dict() if self.sees_all else seen_by(self.seats, event),
                lead + own,
                told or answered,
                state.table.copy(),
                [hand.copy() if shown or n in self.seats else None for n, hand in enumerate(hands)],
            )

    def _steps(self) -> Iterator[tuple[Event, str, str]]:
        while self._seen < len(self._events):
            event = self._events[self._seen]
            lead, own = self._transcript.tell(event)[:2] if self._seen else ("", "")
            self._seen += 1
            yield event, lead, own

    def _turn(self, event: Event) -> int:
        if isinstance(event, Remark):
            return self._transcript.state.table.turn
        return max(1, self._transcript.turn + isinstance(event, _THE_DEAL))
