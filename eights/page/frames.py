"""The pictures of the table that the page steps through: one for each turn and each round's end."""

from collections.abc import Iterable, Iterator
from itertools import groupby, takewhile
from typing import Any, NamedTuple, get_args

from eights import RANKS, Event, Moment
from eights.page.captions import captions

_ENDS = ("round_ended", "ended")
# A turn is pictured after its draws, and just before the first of these.
_ACTS = ("played", "declared", "passed", "paid", "took_back", "resigned")
_SUIT_ORDER = "CDSH"  # black and red take turns

# For each type of event, the field that the page hides along with the hands.
SECRETS = {kind.__struct_config__.tag: kind.secret for kind in get_args(Event) if kind.secret}


class Frame(NamedTuple):
    turn: int
    shown: Moment  # the one whose table is drawn
    moments: list[Moment]
    text: str  # its part of the transcript
    end: bool = False  # of a round or of the game
    waiting: bool = False  # for the move of an unfinished game

    @property
    def link(self) -> str:
        """What follows the # in its address."""
        table = self.shown.table
        if not self.end:
            return f"turn-{self.turn}"
        return "end" if table.over else f"end-of-round-{table.round}"

    def to_dict(self) -> dict[str, Any]:
        """All that the script draws. What is empty is left out."""
        table, events = self.shown.table, [moment.event for moment in self.moments]
        played = [] if self.waiting else _field("played", "card", events)
        fields = {
            "link": self.link,
            "turn": self.turn,
            "round": table.round,
            "end": self.end,
            "seat": None if self.end else table.seat,
            "winner": events[-1]["winner"] if self.end else None,
            "reversed": table.direction < 0,
            "owed": None if self.end else table.owed or None,
            "stock": table.stock,
            "pile": table.pile[-3:],
            "declared": None if table.top in table.pile[-1:] else table.suit,
            "hands": [
                count if hand is None else " ".join(sorted(hand, key=_place_in_hand))
                for hand, count in zip(self.shown.hands, table.counts, strict=True)
            ],
            "scores": table.scores if table.options.to else None,
            "played": played[0] if played else None,
            "drawn": _field("drew", "card", events),
            "skipped": _field("skipped", "seat", events),
            "caption": captions(events, table.round, table.seat if self.waiting else None),
            "seq": self.moments[0].seq if self.moments else None,
            "events": events,
        }
        return {name: value for name, value in fields.items() if value or type(value) is int}


def frames(moments: Iterable[Moment]) -> Iterator[Frame]:
    """A game's moments, turn by turn."""
    before: list[Moment] = []
    for (turn, end), group in groupby(moments, lambda m: (m.turn, m.event["type"] in _ENDS)):
        these = list(group)
        opening = takewhile(lambda moment: moment.event["type"] not in _ACTS, these)
        shown = [*before[-1:], *opening][-1]
        yield Frame(turn, shown, these, "".join(moment.text for moment in these), end)
        before = these


def with_open_turn(done: list[Frame], prompt: str) -> list[Frame]:
    """An unfinished game's frames end with the table as it stands, and its open prompt."""
    last = done[-1]
    now = last.moments[-1]
    if now.table.turn == last.turn:
        return [*done[:-1], last._replace(shown=now, text=last.text + prompt, waiting=True)]
    return [*done, Frame(now.table.turn, now, [], prompt, waiting=True)]


def _field(kind: str, name: str, events: list[dict[str, Any]]) -> list[Any]:
    return [event[name] for event in events if event["type"] == kind]


def _place_in_hand(card: str) -> tuple[int, int]:
    return _SUIT_ORDER.index(card[0]), RANKS.index(card[1:])
