"""Cards are their names, suit first: "S10", "DQ". So are suits and ranks."""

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

SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
SUIT = {card: card[0] for card in DECK}
RANK = {card: card[1:] for card in DECK}
OF_SUIT = {suit: frozenset(suit + rank for rank in RANKS) for suit in SUITS}
OF_RANK = {rank: frozenset(suit + rank for suit in SUITS) for rank in RANKS}
EIGHTS = OF_RANK["8"]

# What may be played on a pile that shows a card, or a declared suit such as "C*".
FITS = {card: OF_SUIT[SUIT[card]] | OF_RANK[RANK[card]] | EIGHTS for card in DECK}
FITS |= {suit + "*": OF_SUIT[suit] | EIGHTS for suit in SUITS}

_SPECIAL_POINTS = {"8": 50, "J": 10, "Q": 10, "K": 10, "A": 1}
POINTS = {card: _SPECIAL_POINTS.get(rank) or int(rank) for card, rank in RANK.items()}

_SYMBOLS = str.maketrans("♣♦♥♠♧♢♡♤", "CDHSCDHS", "\N{VARIATION SELECTOR-16}")


def _plain(text: str) -> str:
    return text.translate(_SYMBOLS).upper()


def read_rank(text: str) -> str | None:
    """The rank that `text` names, if any: "q", "10", "t"."""
    name = text.upper()
    return "10" if name == "T" else name if name in RANKS else None


def read_suit(text: str) -> Suit | None:
    """The suit that `text` names, if any: "d", "diamond", "diamonds", "♦"."""
    name = _plain(text).lower()
    for suit, plural in SUIT_NAMES.items():
        if name in (plural[0], plural[:-1], plural):
            return suit
    return None


def read_card(text: str) -> Card | None:
    """The card that `text` names, if any: "S10", "10s", "ts", "♠10"."""
    name = _plain(text)
    for suit, rest in (name[:1], name[1:]), (name[-1:], name[:-1]):
        if suit in SUITS and (rank := read_rank(rest)):
            return suit + rank
    return None
