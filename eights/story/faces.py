"""What is printed on a card, and the order in which a hand is shown."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from eights.engine.cards import JOKERS, RANK, RANKS, Card, Suit, suit_of
from eights.engine.errors import Refusal, quoted
from eights.engine.options import Options
from eights.text.cards import card_name, labels, rank_letter, with_symbol
from eights.text.rules import what_it_does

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
    does: str  # the same in sentences


def face_of(card: Card, options: Options) -> Face:
    if not isinstance(card, str) or card not in options.effects:
        raise Refusal(f"`card` takes a card of the pack, not {quoted(card)}.")
    effect, index = options.effects[card], rank_letter(RANK[card])
    texts = with_symbol(card), card_name(card), labels(effect), what_it_does(effect)
    if card in JOKERS:
        return Face(index, "", "joker", 0, *texts)
    number = RANKS.index(RANK[card]) + 1
    if number > 10:
        return Face(index, suit_of(card), "court", 0, *texts)
    return Face(index, suit_of(card), "pips", number, *texts)


def in_order(cards: Iterable[Card]) -> list[Card]:
    return sorted(cards, key=_PLACE.__getitem__)
