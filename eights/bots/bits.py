"""A set of cards as a number with one bit for each card, which makes a bot three times as fast."""

from collections.abc import Iterable

from eights.engine.cards import OF_RANK, OF_SUIT, RANK, SUITS, Card, suit_of

BIT = {card: 1 << place for place, card in enumerate(RANK)}


def bits(cards: Iterable[Card]) -> int:
    return sum(map(BIT.__getitem__, cards))


IN_SUIT = {suit: bits(OF_SUIT[suit]) for suit in SUITS} | {"": 0}
SAME_RANK = {card: bits(OF_RANK[RANK[card]]) for card in RANK}
ALIKE = {card: IN_SUIT[suit_of(card)] | SAME_RANK[card] for card in RANK}
