"""Cards as people write them: in an answer, in a house rule, and in a deck."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from itertools import cycle, product
from typing import Any, NamedTuple
from unicodedata import lookup, normalize

from eights.engine.arguments import check_type, one_of
from eights.engine.cards import DECK, JOKER, JOKERS, RANKS, SUITS, Card, Suit, deck_flaws
from eights.engine.errors import Refusal, quoted
from eights.engine.options import STANDARD
from eights.engine.powers import read_powers, written
from eights.engine.view import DRAW, PASS, Move, View
from eights.text.rules import what_to_do, why_not
from eights.text.words import SUIT_NAMES, menu

LARGEST_DECK = 64 << 10  # bytes
OFF = "none"  # switches off a rule of a named set

_SPELLED = "ace two three four five six seven eight nine ten jack queen king"
_RANK_NAMES = dict(zip(RANKS, _SPELLED.split(), strict=True))
_RANKS = {word: r for r, name in _RANK_NAMES.items() for word in (r.lower(), name)} | {"t": "10"}
_SUITS = {word: s for s, name in SUIT_NAMES.items() for word in (s.lower(), name, name[:-1])}
_JOKER_WORDS = (JOKER, "jk")
_CARDS = {
    word: _SUITS[suit] + _RANKS[rank]
    for suit, rank in product(_SUITS, _RANKS)
    for word in (suit + rank, rank + suit, f"{rank}of{suit}")
} | {word + card[-1]: card for card in JOKERS for word in _JOKER_WORDS}
_IN_FULL = [JOKER, *_RANK_NAMES.values()] + [
    f"{rank} of {suit}" for rank, suit in product(_RANK_NAMES.values(), SUIT_NAMES.values())
]
_YES, _NO = ("true", "yes", "on"), ("false", "no", "off", OFF)
_CARD_WORDS = {*_CARDS, *_JOKER_WORDS, *_SUITS, *_RANKS}
_PICTURES = {
    ord(lookup(f"playing card {_RANK_NAMES[rank]} of {SUIT_NAMES[suit]}")): f" {suit}{rank} "
    for suit, rank in product(SUITS, RANKS)
} | dict.fromkeys(map(ord, "🃏🃟🂿"), f" {JOKER} ")
_SYMBOLS = str.maketrans("♣♦♥♠♧♢♡♤❤", "CDHSCDHSH", "\ufe0e\ufe0f")  # without variation selectors


def _plain(text: str) -> str:
    return normalize("NFKC", text).translate(_PICTURES).translate(_SYMBOLS).lower().strip()


def read_rank(text: str) -> str | None:
    """The rank that a text names, if any: "q", "10", "t", "queens"."""
    return _RANKS.get(_plain(text)) or _RANKS.get(_plain(text).removesuffix("s"))


def read_suit(text: str) -> Suit | None:
    """The suit that a text names, if any: "d", "diamond", "diamonds", "♦"."""
    return _SUITS.get(_plain(text))


def read_card(text: str) -> Card | None:
    """The card that a text names, if any: "S10", "10 s", "♠10", "Ten of Spades", "🂪"."""
    return _CARDS.get(re.sub(r"(?<=\w)[\s,;_-]+(?=\w)", "", _plain(text)))


def read_target(text: str) -> str | None:
    """The rank, the jokers or the single card that a house rule names, if any."""
    if _plain(text).removesuffix("s") == JOKER:
        return JOKER
    rank, card, text = read_rank(text), read_card(text), text.strip()
    if re.fullmatch("[AJQKT]s|[ajqkt]s", text):
        raise Refusal(f"{quoted(text)} can be read in two ways: write {rank} or {card}.")
    is_plural = re.fullmatch(r"\d+s|[A-Za-z]{4,}", text)  # "8s" and "EIGHTS", but not "8S"
    return rank if rank and is_plural else card or rank


def read_rules(given: Mapping[str, Any]) -> dict[str, Any]:
    """Options as people write them, made ready for `Options`, which refuses what is still wrong."""
    rules = {name: _rule(name, value) for name, value in given.items()}
    if "draw" in rules and rules["draw"] is None:
        rules.setdefault("draw_two", None)
    return rules


def _rule(name: str, value: Any) -> Any:
    if name not in STANDARD.__struct_fields__:
        return value
    usual, word = getattr(STANDARD, name), _plain(str(value))
    if isinstance(usual, bool):
        if word not in _YES + _NO:
            one_of(name, word, ["true", "false"])
        return word in _YES
    if name in ("skip", "reverse", "again", "draw"):
        return _powers(name, value)
    if usual is None and word in _NO:
        return None
    if name in ("wild", "draw_two"):
        return read_rank(word) or _target(name, str(value))
    if isinstance(value, str):
        return int(word) if word.isdecimal() else word
    return value


def _powers(name: str, value: Any) -> str | None:
    """From such as "queens, ♠a", [8, "SA"] or {"SQ": 5}."""
    if isinstance(value, Mapping) and name == "draw":
        value = [f"{cards}:{count}" for cards, count in value.items()]
    texts = [str(each) for each in (value if isinstance(value, list | tuple) else [value])]
    if len(texts) == 1 and _plain(texts[0]) in _NO:
        return None
    powers = []
    for text in texts:  # each by itself, so that one without a count does not take the next one's
        entries = [
            _target(name, cards) + colon + count.strip()
            for cards, colon, count in (entry.partition(":") for entry in text.split(","))
        ]
        powers += read_powers(name, entries)
    return written(powers)


def _target(name: str, text: str) -> str:
    """A misspelling is refused with the right one."""
    target = read_target(text)
    if not target and (near := get_close_matches(_plain(text)[:30], _IN_FULL, n=1, cutoff=0.8)):
        raise Refusal(f"`{name}` cannot be {quoted(text)}. Did you mean {near[0]}?")
    return target or text


def what_to_type(view: View) -> str:
    return "type C, D, H or S" if view.table.declaring else what_to_do(view)


def read_move(answer: str, view: View) -> Move:
    """The legal move that an answer stands for. Anything else is refused with its reason."""
    if not answer:
        raise Refusal(f"Nothing typed: {what_to_type(view)}.")
    if view.table.declaring:
        if suit := read_suit(answer):
            return suit
        raise Refusal(f"{quoted(answer)} is not a suit: {what_to_type(view)}.")
    offered, word = menu(view), answer.lower()
    label = word.removeprefix("(").removesuffix(")")
    move = word if word in (DRAW, PASS) else offered.get(label) or read_card(answer)
    if word == JOKER and JOKERS[0] in view.table.options.cards:
        move = next((card for card in view.hand if card in JOKERS), JOKERS[0])
    if move is None:
        last = list(offered)[-1]
        raise Refusal(
            f"{quoted(answer)} is not on the menu: type a to {last}, a card, help or quit."
        )
    if move not in view.moves:
        raise Refusal(why_not(move, view))
    return move


class _Reading(NamedTuple):
    """A text's cards, if they are written in one certain way, and the words that are left."""

    cards: list[Card]
    rest: list[str]


def read_deck(content: str | bytes, pack: Sequence[Card] = DECK) -> list[Card]:
    """The cards in a text or a file's bytes, top first.

    There is one rule. The text is read in each way in which cards are written, and a reading
    counts only if it finds each card of the pack once. All readings that count must agree.
    """
    check_type("content", content, str | bytes, "a text, or the bytes of a file")
    if len(content) > LARGEST_DECK:
        raise Refusal(f"It is larger than the limit of {LARGEST_DECK:,} bytes.")
    failed = []
    for words in _words(content if isinstance(content, str) else decoded(content)):
        jokers = cycle(card.lower() for card in pack if card in JOKERS)  # a third is doubled
        words = [next(jokers, word) if word in _JOKER_WORDS else word for word in words]
        readings = [_read(words, *way) for way in _WAYS]
        complete = [each for each in readings if sorted(each.cards) == sorted(pack)]
        if any(each.cards != complete[0].cards for each in complete):
            raise Refusal("It can be read in two ways, which give different orders.")
        if complete:
            _check_numbering(complete[0].rest, len(pack))
            return complete[0].cards
        failed += readings
    closest = max(failed, key=lambda each: 2 * len({*each.cards}) - len(each.cards))
    raise Refusal(_flaws(closest, pack))


def decoded(content: bytes) -> str:
    """UTF-8 or UTF-16. In an older encoding the cards are ASCII, and the rest does not matter."""
    return content.decode(json.detect_encoding(content), errors="replace")


def _words(text: str) -> Iterator[list[str]]:
    """The text without comments. Failing that, without prose; or with "#1" as a number."""
    text = re.sub(r"(\\u[0-9a-fA-F]{4}|\\[nrt])+", lambda found: json.loads(f'"{found[0]}"'), text)
    text = re.sub("\x1b\\[[0-9;]*m", "", text)  # the colours of a terminal's output
    for comment in "#.*", r"#(?![0-9]).*":
        lines = [re.sub(comment, "", line) for line in _plain(text).splitlines()]
        split = [re.findall(r"[^\W_]+", line) for line in lines]
        yield [word for line in split for word in line]
        yield [word for line in split if not _is_prose(line) for word in line]


def _is_prose(line: list[str]) -> bool:
    """A title can hold a card by chance, as "dealt as shown" does."""
    known = [word in _CARD_WORDS for word in line if word != "of"]
    return known.count(False) - sum(map(str.isdecimal, line)) > known.count(True)


# Whether a card may be one word, and what comes first and second where it is two.
_WAYS: list[tuple[bool, dict[str, str], dict[str, str]]] = [
    (True, {}, {}),
    *((joined, *pair) for joined in (True, False) for pair in ((_RANKS, _SUITS), (_SUITS, _RANKS))),
]


def _read(
    words: list[str], joined: bool, first: dict[str, str], second: dict[str, str]
) -> _Reading:
    found, half = _Reading([], []), None
    for word in words:
        if joined and word in _CARDS:
            found.cards.append(_CARDS[word])
            half = None
        elif word in second and half is not None:
            found.cards.append(_CARDS[found.rest.pop(half) + word])
            half = None
        else:
            half = len(found.rest) if word in first else half
            found.rest.append(word)
    return found


def _check_numbering(words: list[str], size: int) -> None:
    """Where the cards are numbered, the numbers could mean another order than the lines do."""
    numbers = [int(word) for word in words if word.isdecimal() and len(word) < 4]
    if set(numbers).issuperset(places := range(1, size)):
        rest = iter(numbers)
        high = [n for n in numbers[numbers.index(1) :] if len(RANKS) < n < 50]  # no card's worth
        if not all(place in rest for place in places) or high != sorted(high):
            raise Refusal("Its cards are numbered in another order than they are listed in.")


def _flaws(reading: _Reading, pack: Sequence[Card]) -> str:
    if not reading.cards:
        return "It holds no cards. Write them like S10 or Queen of Hearts, top first."
    others = list(dict.fromkeys(w for w in reading.rest if w != "of" and not w.isdecimal()))
    listed = " ".join(quoted(word, 20) for word in others[:10])
    if len(others) > 10:
        listed += " and more"
    return deck_flaws(reading.cards, pack) + (f" Not taken as cards: {listed}." if others else "")
