"""The facts of a game. Their names and fields are the stored format, and never change."""

from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta, Struct, to_builtins

from eights.engine.cards import Card, Suit
from eights.engine.options import KINDS, Options

Why = Literal[
    "went_out", "empty_stockpile", "all_passed", "turn_limit", "reached_points", "resigned"
]
Look = Literal["reveal", "fork", "export", "seat"]
Seed = Annotated[str, Meta(pattern=r"\A(0|[1-9][0-9]{0,38})\Z")]
Count = Annotated[int, Meta(ge=1, lt=2**53)]


class Fact(Struct, frozen=True, forbid_unknown_fields=True, gc=False):
    """What all events share. Each one's tag is stored as its "type"."""

    since: ClassVar[int] = 1  # the format that brought it
    secret: ClassVar[str | None] = None  # a field that only the event's own seat may know

    def to_dict(self) -> dict[str, Any]:
        """The event as plain values, hidden cards included."""
        fields: dict[str, Any] = to_builtins(self)
        return {name: list(v) if type(v) is tuple else v for name, v in fields.items()}


class Started(Fact, frozen=True, tag="started"):
    secret = "seed"

    format: int
    seed: Seed
    seats: tuple[str, ...]  # see seats.py
    options: Options

    def to_dict(self) -> dict[str, Any]:
        """Without the options of later formats, which an earlier release would take for damage."""
        fields, chosen = super().to_dict(), self.options.house_rules()
        for name, kind in KINDS.items():
            if kind.since > max(2, self.format) and name not in chosen:
                del fields["options"][name]
        return fields


class Shuffled(Fact, frozen=True, tag="shuffled"):
    """All the cards were gathered for a new round."""

    secret = "order"

    order: tuple[Card, ...]  # top first
    supplied: bool


class Dealt(Fact, frozen=True, tag="dealt"):
    secret = "cards"

    seat: int
    cards: tuple[Card, ...]


class Buried(Fact, frozen=True, tag="buried"):
    """A card that may not start the pile went from the top of the stockpile to its bottom."""

    since = 2

    card: Card


class TurnedUp(Fact, frozen=True, tag="turned_up"):
    """The starter card began the pile."""

    card: Card


class Played(Fact, frozen=True, tag="played"):
    seat: int
    card: Card


class Stayed(Fact, frozen=True, tag="stayed"):
    """The seat stays on turn, since another card of the same rank may follow."""

    since = 3

    seat: int


class Declared(Fact, frozen=True, tag="declared"):
    seat: int
    suit: Suit


class Drew(Fact, frozen=True, tag="drew"):
    secret = "card"

    seat: int
    card: Card


class Reshuffled(Fact, frozen=True, tag="reshuffled"):
    """The pile, all but its top card, became the stockpile."""

    secret = "order"

    order: tuple[Card, ...]  # top first


class Passed(Fact, frozen=True, tag="passed"):
    seat: int


class Reversed(Fact, frozen=True, tag="reversed"):
    seat: int  # who played the card


class WentAgain(Fact, frozen=True, tag="went_again"):
    """The seat has another turn."""

    since = 3

    seat: int


class Skipped(Fact, frozen=True, tag="skipped"):
    seat: int  # who lost the turn


class Penalised(Fact, frozen=True, tag="penalised"):
    seat: int
    owed: int  # in all, with what was passed on


class Paid(Fact, frozen=True, tag="paid"):
    """The draws before this one were a penalty."""

    seat: int
    forgiven: int


class MayPlay(Fact, frozen=True, tag="may_play"):
    """The seat stays on turn after taking a penalty, to play a card or to pass."""

    since = 4

    seat: int


class Called(Fact, frozen=True, tag="called"):
    """The seat called "last card"."""

    since = 3

    seat: int


class Forgot(Fact, frozen=True, tag="forgot"):
    """The seat played down to one card without calling."""

    since = 3

    seat: int
    fine: int  # the cards that it draws for that


class Fined(Fact, frozen=True, tag="fined"):
    """One card of that fine was drawn."""

    since = 3
    secret = "card"

    seat: int
    card: Card


class Resigned(Fact, frozen=True, tag="resigned"):
    since = 2

    seat: int


class Withdrew(Fact, frozen=True, tag="withdrew"):
    """The others play on without the seat that has just resigned."""

    since = 3

    seat: int


class StoodIn(Fact, frozen=True, tag="stood_in"):
    """From here on, the bot `expert` moves for the person in this seat."""

    since = 4

    seat: int


class CameBack(Fact, frozen=True, tag="came_back"):
    """The person has taken their seat back from the stand-in."""

    since = 4

    seat: int


class RoundEnded(Fact, frozen=True, tag="round_ended"):
    """Only in a match."""

    why: Why
    winner: int | None
    points: tuple[int, ...]  # what each seat collects


class Ended(Fact, frozen=True, tag="ended"):
    why: Why
    winner: int | None


class Peeked(Fact, frozen=True, tag="peeked"):
    seat: int


class Hinted(Fact, frozen=True, tag="hinted"):
    since = 2

    seat: int


class Looked(Fact, frozen=True, tag="looked"):
    """Somebody looked at the hidden cards from outside the game."""

    since = 2

    through: Look


class TookBack(Fact, frozen=True, tag="took_back"):
    """The cards lie again as they did after the event with the number `to`."""

    since = 2

    seat: int
    to: Count


class Forked(Fact, frozen=True, tag="forked"):
    """The events before this one were copied from another game."""

    turn: Count
    parent: Count


Event = (
    Started
    | Shuffled
    | Dealt
    | Buried
    | TurnedUp
    | Played
    | Stayed
    | Declared
    | Drew
    | Reshuffled
    | Passed
    | Reversed
    | WentAgain
    | Skipped
    | Penalised
    | Paid
    | MayPlay
    | Called
    | Forgot
    | Fined
    | Resigned
    | Withdrew
    | StoodIn
    | CameBack
    | RoundEnded
    | Ended
    | Peeked
    | Hinted
    | Looked
    | TookBack
    | Forked
)
Help = Peeked | Hinted | Looked | TookBack | StoodIn
Remark = Peeked | Hinted | Looked | Forked | StoodIn | CameBack  # no takeback undoes these
