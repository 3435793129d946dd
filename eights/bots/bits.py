"""A set of cards as a number with one bit for each card, which makes a bot three times as fast.

With two packs, the second copy of a card has a bit of its own, above those of all first copies.
"""

from collections.abc import Collection

from eights.engine.cards import OF_RANK, OF_SUIT, RANK, SUITS, Card, suit_of

BIT = {card: 1 << place for place, card in enumerate(RANK)}  # of its first copy


def bits(cards: Collection[Card]) -> int:
    """Just these cards."""
    total = sum(map(BIT.__getitem__, cards))
    if total.bit_count() == len(cards):  # no card is there twice
        return total
    first_copies = bits(set(cards))
    return first_copies | (total - first_copies) << len(BIT)


def both_copies(cards: Collection[Card]) -> int:
    """To pick cards out of a set by their names."""
    return bits([*cards, *cards])


IN_SUIT = {suit: both_copies(OF_SUIT[suit]) for suit in SUITS} | {"": 0}
SAME_RANK = {card: both_copies(OF_RANK[RANK[card]]) for card in RANK}
ALIKE = {card: IN_SUIT[suit_of(card)] | SAME_RANK[card] for card in RANK}
