"""Cards and moves as people type them."""

import json
import re
from itertools import product
from unicodedata import lookup, normalize

from eights.engine.cards import JOKER, JOKERS, RANKS, SUITS, Card, Suit
from eights.engine.errors import IllegalMove, quoted
from eights.engine.table import DRAW, PASS, Move
from eights.engine.view import View
from eights.text.cards import SUIT_NAMES
from eights.text.language import listed
from eights.text.turn import what_to_do, why_not
from eights.text.words import menu

_SPELLED = "ace two three four five six seven eight nine ten jack queen king"
_RANK_NAMES = dict(zip(RANKS, _SPELLED.split(), strict=True))
RANK_WORDS = {word: r for r, name in _RANK_NAMES.items() for word in (r.lower(), name)}
RANK_WORDS["t"] = "10"
SUIT_WORDS = {word: s for s, name in SUIT_NAMES.items() for word in (s.lower(), name, name[:-1])}
JOKER_WORDS = (JOKER, "jk")
CARD_WORDS = {
    word: SUIT_WORDS[suit] + RANK_WORDS[rank]
    for suit, rank in product(SUIT_WORDS, RANK_WORDS)
    for word in (suit + rank, rank + suit, f"{rank}of{suit}")
} | {word + card[-1]: card for card in JOKERS for word in JOKER_WORDS}
IN_FULL = [JOKER, *_RANK_NAMES.values()] + [
    f"{rank} of {suit}" for rank, suit in product(_RANK_NAMES.values(), SUIT_NAMES.values())
]
_PICTURES = {
    ord(lookup(f"playing card {_RANK_NAMES[rank]} of {SUIT_NAMES[suit]}")): f" {suit}{rank} "
    for suit, rank in product(SUITS, RANKS)
} | dict.fromkeys(map(ord, "🃏🃟🂿"), f" {JOKER} ")
_SYMBOLS = str.maketrans("♣♦♥♠♧♢♡♤❤", "CDHSCDHSH", "\ufe0e\ufe0f")  # without variation selectors


def plain(text: str) -> str:
    """In lower case, with letters for the symbols of suits and the pictures of cards."""
    return normalize("NFKC", text).translate(_PICTURES).translate(_SYMBOLS).lower().strip()


def decoded(content: bytes) -> str:
    """UTF-8 or UTF-16. In an older encoding the cards are ASCII, and the rest does not matter."""
    return content.decode(json.detect_encoding(content), errors="replace")


def read_rank(text: str) -> str | None:
    """The rank that a text names, if any: "q", "10", "t", "queens"."""
    return RANK_WORDS.get(plain(text)) or RANK_WORDS.get(plain(text).removesuffix("s"))


def read_suit(text: str) -> Suit | None:
    """The suit that a text names, if any: "d", "diamond", "diamonds", "♦"."""
    return SUIT_WORDS.get(plain(text))


def read_card(text: str) -> Card | None:
    """The card that a text names, if any: "S10", "10 s", "♠10", "Ten of Spades", "🂪"."""
    return CARD_WORDS.get(re.sub(r"(?<=\w)[\s,;_-]+(?=\w)", "", plain(text)))


def what_to_type(view: View) -> str:
    return "type C, D, H or S" if view.table.declaring else what_to_do(view)


def read_move(answer: str, view: View) -> Move:
    """The legal move that an answer stands for. Anything else is refused with its reason."""
    if not answer:
        raise IllegalMove(f"Nothing typed: {what_to_type(view)}.")
    if view.table.declaring:
        if suit := read_suit(answer):
            return suit
        raise IllegalMove(f"{quoted(answer)} is not a suit: {what_to_type(view)}.")
    offered, word = menu(view), answer.lower()
    label = word.removeprefix("(").removesuffix(")")
    move = word if word in (DRAW, PASS) else offered.get(label) or read_card(answer)
    if word == JOKER and JOKERS[0] in view.table.options.cards:
        move = next((card for card in view.hand if card in JOKERS), JOKERS[0])
    if move is None:
        last = list(offered)[-1]
        raise IllegalMove(
            f"{quoted(answer)} is not on the menu: type a to {last}, a card, help or quit."
        )
    if move not in view.moves:
        fitting = f" In your hand, {listed(view.playable, 'or')} would do." if view.playable else ""
        raise IllegalMove(why_not(move, view) + fitting)
    return move
