"""What cards, suits and ranks are called."""

from collections.abc import Set

from eights.engine.cards import JOKER, JOKERS, OF_RANK, RANK, Card, Suit
from eights.engine.effects import Effect
from eights.engine.table import Move
from eights.text.language import phrase, say, say_as

SUIT_NAMES = {
    "C": phrase("clubs"),
    "D": phrase("diamonds"),
    "H": phrase("hearts"),
    "S": phrase("spades"),
}
SUIT_SYMBOLS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}

# Translators: the name of a move, as in "Hint: draw." It is no command.
_WAITING = {"draw": phrase("draw"), "pass": phrase("pass")}
# Translators: the object of "play {cards}".
_A_SUIT = {
    "C": phrase("a club"),
    "D": phrase("a diamond"),
    "H": phrase("a heart"),
    "S": phrase("a spade"),
}
# Translators: the form with "a" is the object of "play {cards}".
_RANK_NAMES = {
    "A": (phrase("ace"), phrase("an ace")),
    "8": (phrase("eight"), phrase("an eight")),
    "J": (phrase("jack"), phrase("a jack")),
    "Q": (phrase("queen"), phrase("a queen")),
    "K": (phrase("king"), phrase("a king")),
    JOKER: (phrase("joker"), phrase("a joker")),
}
# Translators: the letters in a card's corner, for ace, jack, queen, king and joker.
_LETTERS = {
    "A": phrase("A"),
    "J": phrase("J"),
    "Q": phrase("Q"),
    "K": phrase("K"),
    JOKER: phrase("JK"),
}


def suit_name(suit: Suit) -> str:
    return say(SUIT_NAMES[suit])


def a_suit(suit: Suit) -> str:
    """ "a heart"."""
    return say(_A_SUIT[suit])


def rank_name(rank: str) -> str:
    return say(_RANK_NAMES[rank][0]) if rank in _RANK_NAMES else rank


def a_rank(rank: str) -> str:
    """ "a 10", "a queen", "an eight"."""
    return say(_RANK_NAMES[rank][1]) if rank in _RANK_NAMES else say("a {number}", number=rank)


def rank_letter(rank: str) -> str:
    return say(_LETTERS[rank]) if rank in _LETTERS else rank


def card_name(card: Card) -> str:
    """ "queen of hearts"."""
    rank = rank_name(RANK[card])
    if card in JOKERS:
        return rank
    wording = phrase("{number} of {suit}") if rank.isdecimal() else phrase("{rank} of {suit}")
    return say(wording, number=rank, rank=rank, suit=suit_name(card[0]))


def with_symbol(move: Move) -> str:
    """A move as a screen writes it: "10♠" for "S10", "♠" for "S", "Joker", "draw"."""
    if move in JOKERS:
        return say("Joker")
    if move in RANK:
        return rank_letter(RANK[move]) + SUIT_SYMBOLS[move[0]]
    return say(_WAITING[move]) if move in _WAITING else SUIT_SYMBOLS.get(move, move)


def kinds_of(cards: Set[Card], among: Set[Card] | None = None) -> list[str]:
    """Some cards in few words: "a 2" if all 2s are `among` them, else "the 2 of spades"."""
    kinds = (
        a_rank(rank)
        if OF_RANK[rank] <= (among or cards)
        # Translators: the object of "play {cards}". It has to fit a card of any gender.
        else say("the {card}", card=card_name(card))
        for card, rank in RANK.items()
        if card in cards
    )
    return list(dict.fromkeys(kinds))


def labels(effect: Effect) -> list[str]:
    # Translators: these are printed on a card, and have at most five letters.
    wild = say("wild") if effect.names_suit else say_as("and no suit is named", "wild")
    # Translators: these are printed on a card, and have at most five letters.
    does = {wild: effect.wild, say("skip"): effect.skip, say("rev"): effect.reverse}
    # Translators: these are printed on a card, and have at most five letters.
    does |= {say("again"): effect.again, f"+{effect.draw}": effect.draw > 0}
    return [label for label in does if does[label]]
