"""A deck as people write it down: all of its cards, top first."""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import cycle
from typing import NamedTuple

from eights.engine.arguments import check_type
from eights.engine.cards import DECK, JOKERS, RANKS, Card, deck_flaws
from eights.engine.errors import Refusal, quoted
from eights.text.typed import CARD_WORDS, JOKER_WORDS, RANK_WORDS, SUIT_WORDS, decoded, plain

LARGEST_DECK = 64 << 10  # bytes

_KNOWN = {*CARD_WORDS, *JOKER_WORDS, *SUIT_WORDS, *RANK_WORDS}


class _Reading(NamedTuple):
    """A text's cards, if they are written in one certain way, and the words that are left."""

    cards: list[Card]
    rest: list[str]


def read_deck(content: str | bytes, pack: Sequence[Card] = DECK) -> list[Card]:
    """The cards in a text or a file's bytes, top first.

    There is one rule. The text is read in each way in which cards are written, and a reading
    counts only if it finds exactly the cards of the pack. All readings that count must agree.
    """
    check_type("content", content, str | bytes, "a text, or the bytes of a file")
    if len(content) > LARGEST_DECK:
        raise Refusal(f"It is larger than the limit of {LARGEST_DECK:,} bytes.")
    failed = []
    for words in _words(content if isinstance(content, str) else decoded(content)):
        jokers = cycle(map(str.lower, JOKERS))  # one too many is doubled
        words = [next(jokers) if word in JOKER_WORDS else word for word in words]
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


def _words(text: str) -> Iterator[list[str]]:
    """The text without comments. Failing that, without prose; or with "#1" as a number."""
    text = re.sub(r"(\\u[0-9a-fA-F]{4}|\\[nrt])+", lambda found: json.loads(f'"{found[0]}"'), text)
    text = re.sub("\x1b\\[[0-9;]*m", "", text)  # the colours of a terminal's output
    for comment in "#.*", r"#(?![0-9]).*":
        lines = [re.sub(comment, "", line) for line in plain(text).splitlines()]
        split = [re.findall(r"[^\W_]+(?:['\u2019]s\b)?", line) for line in lines]
        yield [word for line in split for word in line]
        yield [word for line in split if not _is_prose(line) for word in line]


def _is_prose(line: list[str]) -> bool:
    """A title can hold a card by chance, as "dealt as shown" does."""
    known = [word in _KNOWN for word in line if word != "of"]
    return known.count(False) - sum(map(str.isdecimal, line)) > known.count(True)


# Whether a card may be one word, and what comes first and second where it is two.
_WAYS: list[tuple[bool, dict[str, str], dict[str, str]]] = [
    (True, {}, {}),
    (True, RANK_WORDS, SUIT_WORDS),
    (True, SUIT_WORDS, RANK_WORDS),
    (False, RANK_WORDS, SUIT_WORDS),
    (False, SUIT_WORDS, RANK_WORDS),
]


def _read(
    words: list[str], joined: bool, first: dict[str, str], second: dict[str, str]
) -> _Reading:
    found, half = _Reading([], []), None
    for word in words:
        if joined and word in CARD_WORDS:
            found.cards.append(CARD_WORDS[word])
            half = None
        elif word in second and half is not None:
            found.cards.append(CARD_WORDS[found.rest.pop(half) + word])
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
    if sorted(reading.cards) == sorted([*pack, *pack]):
        return "It holds each card twice, which takes `two_packs`."
    others = list(dict.fromkeys(w for w in reading.rest if w != "of" and not w.isdecimal()))
    listed = " ".join(quoted(word, 20) for word in others[:10])
    if len(others) > 10:
        listed += " and more"
    return deck_flaws(reading.cards, pack) + (f" Not taken as cards: {listed}." if others else "")
