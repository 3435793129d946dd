"""What is printed on a card, and the order in which a hand is shown."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from eights.engine.cards import JOKERS, RANK, RANKS, Card, Suit, suit_of
from eights.engine.effects import Effect
from eights.engine.options import Options
from eights.text.words import card_name, with_symbol

SUIT_ORDER = ("S", "H", "C", "D")  # black and red take turns

_PLACE = {
    card: place
    for place, card in enumerate([*(suit + rank for suit in SUIT_ORDER for rank in RANKS), *JOKERS])
}


class Face(Struct, frozen=True):
    index: str  # in its corner: "10", "Q"
    suit: Suit  # nothing for a joker
    picture: Literal["pips", "court", "joker"]
    pips: int  # 1 for an ace
    short: str  # "Q♠"
    name: str  # "queen of spades"
    labels: list[str]  # what it does in this game, in at most five letters each: "wild", "+2"


def face_of(card: Card, options: Options) -> Face:
    texts = with_symbol(card), card_name(card), _labels(options.effects[card])
    if card in JOKERS:
        return Face("JK", "", "joker", 0, *texts)
    number = RANKS.index(RANK[card]) + 1
    if number > 10:
        return Face(RANK[card], suit_of(card), "court", 0, *texts)
    return Face(RANK[card], suit_of(card), "pips", number, *texts)


def _labels(effect: Effect) -> list[str]:
    does = {
        "wild": effect.wild,
        "skip": effect.skip,
        "rev": effect.reverse,
        "again": effect.again,
        f"+{effect.draw}": effect.draw,
    }
    return [label for label in does if does[label]]


def in_order(cards: Iterable[Card]) -> list[Card]:
    return sorted(cards, key=_PLACE.__getitem__)
