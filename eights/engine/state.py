"""The state of a game: the table, what is hidden from it, and the events that led here."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import chain

from msgspec import Struct, structs

from eights.engine.cards import Card
from eights.engine.errors import Impossible
from eights.engine.events import Ended, Event, Help, Remark, Resigned, RoundEnded, Started, TookBack
from eights.engine.seats import people
from eights.engine.table import Table


class State(Struct, dict=True):
    start: Started
    table: Table
    hands: list[list[Card]]
    stock: list[Card]  # top last
    # The events are kept by rounds, so that a copy late in a match costs no more than an early one.
    recent: list[Event]  # those of this round
    earlier: tuple[tuple[Event, ...], ...] = ()
    round_seq: int = 1  # the number of this round's first event
    shuffles: int = 0  # so far, which is also the number of the next one
    earlier_shuffles: int = 0  # those before this round
    fork_seq: int | None = None  # the number of the newest Forked
    in_play: bool = False  # from a round's starter to its end
    # How often each seat had each help. Copies share this: replace it, never change it.
    help: Mapping[tuple[type[Help], int | None], int] = {}

    @property
    def events(self) -> list[Event]:
        return list(chain(*self.earlier, self.recent))

    @property
    def seq(self) -> int:
        """The number of the newest event."""
        return self.round_seq + len(self.recent) - 1

    @cached_property
    def past(self) -> dict[int, "State"]:
        """A cache for takebacks: from an event's number to the state after it, in this round."""
        return {}

    def branch(self) -> "State":
        """The same position without its events, to try moves on."""
        twin = structs.replace(self)
        twin.table, twin.stock = self.table.copy(), self.stock.copy()
        twin.hands = list(map(list.copy, self.hands))
        twin.recent, twin.earlier = [], ()
        return twin

    def copy(self) -> "State":
        twin = self.branch()
        twin.recent, twin.earlier = self.recent.copy(), self.earlier
        return twin


def begin(start: Event) -> State:
    """The state after a game's first event."""
    if type(start) is not Started:
        raise Impossible("expected the game's start, found another event")
    players = start.options.players
    if len(start.seats) != players:
        raise Impossible(f"expected {players} seats, found {len(start.seats)}")
    scores, counts = [0] * players, [0] * players
    table = Table(start.options, start.format, start.seats, people(start.seats), scores, counts, [])
    return State(start, table, [], [], [start])


@lru_cache
def order_of_play(players: int, direction: int, resigned: tuple[int, ...]) -> tuple[int, ...]:
    """For each seat, who is next after it."""

    def after(seat: int) -> int:
        seat = (seat + direction) % players
        return after(seat) if seat in resigned else seat

    return tuple(map(after, range(players)))


def next_hand(table: Table) -> slice | None:
    """Where the cards for the seat on turn lie in the stockpile. None once all are dealt."""
    waiting = table.counts.count(0) - len(table.resigned)  # who has resigned gets no cards
    # Cards go round one at a time, so they lie one place apart for each seat that is waiting.
    return slice(None, -1 - waiting * table.options.hand_size, -waiting) if waiting > 0 else None


def last_to_resign(state: State) -> int | None:
    """The seat whose resignation ended the game, if one did."""
    ended_by_it = state.table.over and Resigned in map(type, state.recent[-2:])
    return state.table.resigned[-1] if ended_by_it else None


def round_winner(state: State) -> int | None:
    """Of the first round that has ended among the state's events."""
    return next(e.winner for e in state.events if type(e) is RoundEnded or type(e) is Ended)


def times_helped(state: State, kind: type[Help]) -> int:
    return sum(count for (each, _), count in state.help.items() if each is kind)


def events_that_stand(
    events: Sequence[Event], last: int, first: int = 1
) -> Iterator[tuple[int, Event]]:
    """The events that made the table what it was after event `last`, each with its number.

    They come newest first, without remarks and without all that was taken back.
    The list may begin later than the game does, with the number `first`.
    """
    while last >= first:
        event = events[last - first]
        if type(event) is TookBack:
            last = event.to
            continue
        if not isinstance(event, Remark):
            yield last, event
        last -= 1
