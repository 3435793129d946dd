"""The facts of a game. Their names and fields are the stored format, and never change."""

from typing import Annotated, Literal, final

from msgspec import Meta, Struct

from eights.engine.cards import Card, Suit
from eights.engine.options import Options

FORMAT = 1
HUMAN = "human"

Why = Literal["went_out", "empty_stockpile", "all_passed", "turn_limit", "reached_points"]
Count = Annotated[int, Meta(ge=1, lt=2**53)]


class Fact(Struct, frozen=True, forbid_unknown_fields=True, gc=False):
    """What all events share. Each one's tag is stored as its "type"."""


@final
class Started(Fact, frozen=True, tag="started"):
    format: int
    seed: Annotated[str, Meta(pattern=r"\A(0|[1-9][0-9]{0,38})\Z")]
    seats: tuple[str, ...]  # HUMAN, or a bot's name
    options: Options

    @property
    def has_human(self) -> bool:
        """Whether a person plays, which they do in seat 0."""
        return self.seats[0] == HUMAN


@final
class Shuffled(Fact, frozen=True, tag="shuffled"):
    """All 52 cards were gathered for a new round."""

    order: tuple[Card, ...]  # top first
    supplied: bool


@final
class Dealt(Fact, frozen=True, tag="dealt"):
    seat: int
    cards: tuple[Card, ...]


@final
class TurnedUp(Fact, frozen=True, tag="turned_up"):
    """The starter card began the pile."""

    card: Card


@final
class Played(Fact, frozen=True, tag="played"):
    seat: int
    card: Card


@final
class Drew(Fact, frozen=True, tag="drew"):
    seat: int
    card: Card


@final
class Declared(Fact, frozen=True, tag="declared"):
    seat: int
    suit: Suit


@final
class Passed(Fact, frozen=True, tag="passed"):
    seat: int


@final
class Peeked(Fact, frozen=True, tag="peeked"):
    seat: int


@final
class Skipped(Fact, frozen=True, tag="skipped"):
    seat: int  # who lost the turn


@final
class Reversed(Fact, frozen=True, tag="reversed"):
    seat: int  # who played the card


@final
class Penalised(Fact, frozen=True, tag="penalised"):
    seat: int
    owed: int  # in all, with what was passed on


@final
class Paid(Fact, frozen=True, tag="paid"):
    """The draws before this one were a penalty, and end the turn."""

    seat: int
    forgiven: int


@final
class Reshuffled(Fact, frozen=True, tag="reshuffled"):
    """The pile, all but its top card, became the stockpile."""

    order: tuple[Card, ...]  # top first


@final
class RoundEnded(Fact, frozen=True, tag="round_ended"):
    """Only in a match."""

    why: Why
    winner: int | None
    points: tuple[int, ...]  # what each seat collects


@final
class Ended(Fact, frozen=True, tag="ended"):
    why: Why
    winner: int | None


@final
class Forked(Fact, frozen=True, tag="forked"):
    """The events before this one were copied from another game."""

    turn: Count
    parent: Count


Event = (
    Started
    | Shuffled
    | Dealt
    | TurnedUp
    | Played
    | Drew
    | Declared
    | Passed
    | Peeked
    | Skipped
    | Reversed
    | Penalised
    | Paid
    | Reshuffled
    | RoundEnded
    | Ended
    | Forked
)
