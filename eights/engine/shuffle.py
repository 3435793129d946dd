"""Every order of cards is a documented function of the seed (see docs/format.md)."""

from collections.abc import Sequence
from hashlib import shake_256
from operator import mod
from struct import unpack

from eights.engine.arguments import whole_number
from eights.engine.cards import Card

SEED_BITS = 128


def checked_seed(seed: object, name: str = "seed") -> int:
    return whole_number(name, seed, 0, (1 << SEED_BITS) - 1, f"from 0 to 2^{SEED_BITS} - 1")


def shuffled(cards: Sequence[Card], seed: str, number: int) -> tuple[Card, ...]:
    """The game's `number`th shuffle, counted from 0: hashed numbers pick the cards one by one."""
    left, count = list(cards), len(cards)
    stream = shake_256(f"eights shuffle {seed} {number}".encode()).digest(8 * count)
    places = map(mod, unpack(f">{count}Q", stream), range(count, 0, -1))  # among those left
    return tuple(map(left.pop, places))
