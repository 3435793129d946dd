"""Cards are their names, suit first: "S10", "DQ". So are suits and ranks."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Literal

SUITS = ("C", "D", "H", "S")
RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
DECK = tuple(suit + rank for suit in SUITS for rank in RANKS)
JOKER = "joker"  # their rank. They have no suit.
JOKERS = ("JK1", "JK2")

# To msgspec these types list every name, so it refuses an event with an unknown card or suit.
if TYPE_CHECKING:
    Card = str
    Suit = str
else:
    Card = Literal[DECK + JOKERS]
    Suit = Literal[SUITS]

RANK = {card: card[1:] for card in DECK} | dict.fromkeys(JOKERS, JOKER)
OF_SUIT = {suit: frozenset(card for card in DECK if card[0] == suit) for suit in SUITS}
OF_RANK = {rank: frozenset(card for card in RANK if RANK[card] == rank) for rank in (*RANKS, JOKER)}

PACKS = {
    32: tuple(card for card in DECK if RANK[card] not in ("2", "3", "4", "5", "6")),
    52: DECK,
    54: DECK + JOKERS,
}


def suit_of(card: Card) -> Suit:
    """Nothing for a joker."""
    return "" if card in JOKERS else card[0]


def without(cards: Iterable[Card], taken: Iterable[Card]) -> list[Card]:
    """What is left, in its order. Of a card that is there twice, one copy may stay."""
    left = list(cards)
    for card in taken:
        if card in left:
            left.remove(card)
    return left


def deck_flaws(deck: Sequence[str], pack: Sequence[Card] = DECK) -> str:
    """What keeps these words from being exactly the cards of the pack: nothing, if they are."""
    counts, wanted = Counter(deck), Counter(pack)
    unknown = [repr(word[:20]) for word in counts if word not in RANK]
    surplus = "Doubled" if len(wanted) == len(pack) else "More than twice"
    flaws = {
        surplus: [card for card in wanted if counts[card] > wanted[card]],
        "Missing": [card for card in wanted if counts[card] < wanted[card]],
        "Not in this pack": [card for card in counts if card in RANK and card not in wanted],
        "Unknown": unknown if len(unknown) <= len(DECK) else [*unknown[:10], "and more"],
    }
    return " ".join(f"{flaw}: {' '.join(cards)}." for flaw, cards in flaws.items() if cards)
