"""Cards and decks as people write them."""

import json
from unicodedata import lookup

import pytest
from hypothesis import given, strategies as st

from eights import DECK as ALL_CARDS, RANKS, load
from eights.notation import read_card, read_deck, read_suit
from tests.running import DECK, eights

CARDS = DECK.read_text().split()
SYMBOLS = dict(zip("CDHS", "♣♦♥♠", strict=True))
SUITS = dict(zip("CDHS", ["Clubs", "Diamonds", "Hearts", "Spades"], strict=True))
SPELLED = "Ace Two Three Four Five Six Seven Eight Nine Ten Jack Queen King"
NAMES = dict(zip(RANKS, SPELLED.split(), strict=True))
STYLES = [
    *("{s}{r}", "{r}{s}", "{r} {s}", "{s} {r}", "{r},{suit}", "{suit};{r}", "{glyph}"),
    *("{rank} of {suit}", "{r}_of_{suit}", "{r}{symbol}\ufe0e", "{symbol}\ufe0f {r}"),
]
LINES = [
    *("{card}", "{n}. {card}", "#{n} {card}", "- {card}", "• {card}", "| {n} | {card} |"),
    *("{n}\t{card}\tface down", '"{card}",', "{card},{n}"),
]


def written(card, style):
    suit, rank = card[0], card[1:]
    glyph = lookup(f"playing card {NAMES[rank]} of {SUITS[suit]}")
    names = {"suit": SUITS[suit], "rank": NAMES[rank], "symbol": SYMBOLS[suit], "glyph": glyph}
    return style.format(s=suit, r=rank, **names)


def listed(cards, line="{card}", style="{s}{r}", numbers=range(1, 53)):
    pairs = zip(numbers, cards, strict=False)
    return "\n".join(line.format(n=n, card=written(card, style)) for n, card in pairs)


@pytest.mark.parametrize("style", STYLES, ids=ascii)
def test_every_card_is_read_in_every_style(style):
    assert [read_card(written(card, style)) for card in ALL_CARDS] == list(ALL_CARDS)
    assert read_card(written("S10", style).swapcase()) == "S10"


def test_other_words_are_not_cards():
    words = "", "S", "10", "S1", "S11", "SS", "X5", "S010", "ss5", "S5 S6", "🂬", "S5!", "aa", "dd"
    assert {read_card(word) for word in words} == {None}


def test_a_suit_is_a_letter_a_word_or_a_symbol():
    assert {read_suit(text) for text in ("D", "d", "Diamond", "DIAMONDS", "♦", "♦\ufe0e")} == {"D"}
    assert {read_suit(text) for text in ("", "dia", "DD", "D8")} == {None}


@given(
    st.permutations(ALL_CARDS),
    st.sampled_from(["", "My deck\n\n", "Deck as dealt, top first\n", "# SA first?\n"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.sampled_from(LINES),
)
def test_any_order_is_found_in_any_style(cards, title, encoding, line):
    if ("as dealt" in title and line[0] == "#") or "face down" in line:
        title = title.replace(" as dealt", "")  # a title's chance card is not told from a row's
    for style in STYLES:
        assert read_deck((title + listed(cards, line, style)).encode(encoding)) == cards


@pytest.mark.parametrize(
    "text",
    [
        *(separator.join(CARDS) for separator in ("\t", ", ", ";", "\r\n", "\r", "\n\n", "\xa0")),
        " ".join(card[1:].replace("10", "T") + card[0] for card in CARDS).lower(),
        " ".join(written(card, STYLES[n % 2]) for n, card in enumerate(CARDS)),
        "# my deck: SA first?\n" + "  #2 was HK\n".join(CARDS),
        '"card",\r\n' + "".join(f'"{card}",\r\n' for card in CARDS),
        f"deck = {CARDS}",
        "A deck for Ann's game 2\n" + listed(CARDS, "{n}) {card}", "{rank} of {suit}"),
        "A deck without a joker in it\n" + listed(CARDS),
        listed(CARDS, "\x1b[31m{card}\x1b[0m"),
        json.dumps({"deck": [written(card, "{r}{symbol}") for card in CARDS]}),
        json.dumps([{"rank": card[1:], "suit": SUITS[card[0]]} for card in CARDS], indent=2),
        listed(CARDS, style="{s}{r},{rank} of {suit}"),
        listed(CARDS, "{n},{card}", numbers=range(52)),
        listed(CARDS).encode("utf-16"),
        ("Für Åsa\n" + listed(CARDS)).encode("cp1252"),
    ],
    ids=lambda text: ascii(text[:12]),
)
@pytest.mark.slow
def test_a_deck_as_people_save_it_is_dealt_in_its_order(text, file):
    assert eights("play", "--deck", file(text)).status == 0
    assert list(load(1).events[1].order) == CARDS


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (
            " ".join(["S7", "X9", *CARDS[2:]]),
            "Doubled: S7. Missing: C3 CQ. Not taken as cards: 'x9'",
        ),
        ("\n".join(["C33", *CARDS[1:]]), "Missing: C3. Not taken as cards: 'c33'."),
        (" ".join(["joker", "Joker", *CARDS]), "Not in this pack: JK1 JK2."),
        ("SA\n" + " ".join(CARDS), "Doubled: SA."),
        (listed(CARDS[:-1], "{n}. {card}", "{rank} of {suit}"), "Missing: SQ."),
        (" ".join([*CARDS[1:], *(f"x{n}" for n in range(60))]), "'x9' and more."),
        (listed(CARDS, "{n}. {card}", numbers=range(52, 0, -1)), "numbered in another order"),
        (listed(CARDS, "{card},{n}", numbers=[2, 1, *range(3, 53)]), "numbered in another order"),
        (" ".join(CARDS * 2), "each card twice"),
        (listed(CARDS) + "\n" + listed(CARDS[::-1], style="{rank} of {suit}"), "in two ways"),
        ("", "no cards"),
        (bytes(range(256)) * 4, "Cannot use the deck"),
    ],
    ids=lambda each: ascii(each[:12]),
)
def test_a_wrong_or_unclear_deck_is_refused_with_the_cause(content, cause, file, db):
    assert eights("play", "--deck", file(content)).refused(cause)
    assert not db.exists()
