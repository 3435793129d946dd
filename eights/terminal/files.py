"""Reading the files that people hand in: decks and exports."""

import re
import sys
from contextlib import nullcontext
from pathlib import Path

from eights.engine.cards import Card, read_card
from eights.engine.errors import Refusal, quoted
from eights.engine.game import deck_flaws
from eights.store.chain import Record
from eights.store.export import LARGEST_EXPORT, read_export

LARGEST_DECK = 64 << 10


def load_deck(path: Path) -> list[Card]:
    try:
        return read_deck(_read(path, LARGEST_DECK))
    except Refusal as refusal:
        raise Refusal(f"Cannot use the deck {path}. {refusal}") from None


def load_export(path: Path) -> Record:
    """`-` is standard input."""
    try:
        return read_export(_read(None if str(path) == "-" else path, LARGEST_EXPORT))
    except Refusal as refusal:
        raise Refusal(f"Cannot read {name_of(path)}. {refusal}") from None


def name_of(path: Path) -> str:
    return "standard input" if str(path) == "-" else str(path)


def _read(path: Path | None, limit: int) -> str:
    try:
        with path.open("rb") if path else nullcontext(sys.stdin.buffer) as file:
            content = file.read(limit + 1)
        if len(content) > limit:
            raise Refusal(f"It is larger than the limit of {limit:,} bytes.")
        return content.decode("utf-8-sig")
    except OSError as error:
        raise Refusal(f"{error.strerror}.") from None
    except UnicodeDecodeError:
        raise Refusal("It is not UTF-8 text: save it as UTF-8.") from None


def read_deck(text: str) -> list[Card]:
    """The 52 cards in a text, top first."""
    title: list[str] = []
    words: list[str] = []
    for line in text.splitlines():
        found = re.findall(r"""[^\s,;|"'\[\]]+""", line.partition("#")[0])
        cards = list(map(read_card, found))
        # A title may hold a card's name by chance ("dealt as shown"), but mostly it does not.
        if not words and cards.count(None) > len(cards) / 2:
            title += found
        else:
            words += [card or word for card, word in zip(cards, found, strict=True)]
    if not words:
        raise Refusal("It holds no cards. Write them like S10 or DQ, top first.")
    if flaws := deck_flaws(words):
        raise Refusal(flaws + (f" Taken as a title: {quoted(' '.join(title))}." if title else ""))
    return words
