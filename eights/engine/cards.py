"""Cards are their names, suit first: "S10", "DQ". So are suits and ranks."""

from collections import Counter
from collections.abc import Sequence
from itertools import cycle
from typing import TYPE_CHECKING, Literal

SUITS = ("C", "D", "H", "S")
RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
DECK = tuple(suit + rank for suit in SUITS for rank in RANKS)

# A type checker sees text; msgspec sees the lists, and so decodes nothing else.
if TYPE_CHECKING:
    Card = str
    Suit = str
else:
    Card = Literal[DECK]
    Suit = Literal[SUITS]

RANK = dict(zip(DECK, cycle(RANKS)))
OF_SUIT = {suit: frozenset(card for card in DECK if card[0] == suit) for suit in SUITS}
OF_RANK = {rank: frozenset(card for card in DECK if RANK[card] == rank) for rank in RANKS}

# A pile shows a card, or a declared suit such as "C*".
_MATCHES = {card: OF_SUIT[card[0]] | OF_RANK[RANK[card]] for card in DECK}
_MATCHES |= {suit + "*": OF_SUIT[suit] for suit in SUITS}
# FITS[wild rank][what the pile shows] are the cards that may be played on it.
FITS = {wild: {top: fit | OF_RANK[wild] for top, fit in _MATCHES.items()} for wild in RANKS}


def points(card: Card, wild: str) -> int:
    """What a card that is left in a hand counts in a match."""
    return 50 if RANK[card] == wild else min(10, RANKS.index(RANK[card]) + 1)


def deck_flaws(deck: Sequence[str]) -> str:
    """What keeps these words from being a whole deck: nothing, if they are one."""
    counts = Counter(deck)
    unknown = [repr(word[:20]) for word in counts if word not in RANK]
    flaws = {
        "Doubled": [card for card in DECK if counts[card] > 1],
        "Missing": [card for card in DECK if not counts[card]],
        "Unknown": unknown if len(unknown) <= len(DECK) else [*unknown[:10], "and more"],
    }
    return " ".join(f"{flaw}: {' '.join(cards)}." for flaw, cards in flaws.items() if cards)
