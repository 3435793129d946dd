"""The state of a game: the table, what is hidden from it, and the events that led here."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from eights.engine.cards import Card
from eights.engine.errors import Impossible
from eights.engine.events import Ended, Event, Help, Remark, Resigned, RoundEnded, Started, TookBack
from eights.engine.view import Table


@dataclass(slots=True)
class State:
    start: Started
    table: Table
    hands: list[list[Card]]
    stock: list[Card]  # top last
    events: list[Event]
    shuffles: int = 0
    earlier_shuffles: int = 0  # those before this round
    dealt: int = 0  # the number of this round's Shuffled
    in_play: bool = False  # from a round's starter to its end
    # How often each kind of help was had, and by which seat. It is replaced, and never changed.
    help: Mapping[tuple[type[Help], int | None], int] = field(default_factory=dict)
    fork: int | None = None  # the number of the newest Forked
    # Positions that a takeback has worked out, by the number of the event that they follow.
    past: dict[int, "State"] | None = field(default=None, compare=False)

    def branch(self, events: list[Event] | None = None) -> "State":
        """The same position, to try moves on. It has no history unless it is given one."""
        return State(
            self.start,
            self.table.copy(),
            list(map(list.copy, self.hands)),
            self.stock.copy(),
            [] if events is None else events,
            self.shuffles,
            self.earlier_shuffles,
            self.dealt,
            self.in_play,
            self.help,
            self.fork,
        )


def begin(start: Event) -> State:
    """The state after a game's first event."""
    if type(start) is not Started:
        raise Impossible("expected the game's start, found another event")
    players = start.options.players
    if len(start.seats) != players:
        raise Impossible(f"expected {players} seats, found {len(start.seats)}")
    table = Table(start.options, start.format, start.seats, [0] * players, [0] * players, [])
    return State(start, table, [], [], [start])


def resigned(state: State) -> int | None:
    """The seat that gave the game up, if one did."""
    return next((event.seat for event in state.events[-2:] if type(event) is Resigned), None)


def round_winner(state: State) -> int | None:
    """Of the first round that has ended among the state's events."""
    return next(e.winner for e in state.events if type(e) is RoundEnded or type(e) is Ended)


def times_helped(state: State, kind: type[Help]) -> int:
    return sum(count for (each, _), count in state.help.items() if each is kind)


def standing(events: Sequence[Event], last: int) -> Iterator[int]:
    """The numbers of the events that put the cards where they lay after event `last`.

    They come newest first, without asides and without all that was taken back.
    """
    while last:
        event = events[last - 1]
        if type(event) is TookBack:
            last = event.to
            continue
        if not isinstance(event, Remark):
            yield last
        last -= 1
