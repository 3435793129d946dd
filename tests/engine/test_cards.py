from collections import Counter

import pytest

from eights.engine.cards import DECK, POINTS, read_card, read_suit
from eights.engine.errors import Refusal
from eights.engine.options import Options
from eights.engine.shuffle import shuffled


@pytest.mark.parametrize("text", ["S10", "10s", "ts", "St", "♠10", "10♠", "♠\ufe0f10", "♤T"])
def test_a_card_is_read_either_way_round(text):
    assert read_card(text) == "S10"


@pytest.mark.parametrize("text", ["", "S", "10", "S1", "S11", "SS", "X5", "S 10", "S010", "ss5"])
def test_other_words_are_not_cards(text):
    assert read_card(text) is None


def test_a_suit_is_a_letter_a_word_or_a_symbol():
    assert [read_suit(text) for text in ("D", "d", "Diamond", "DIAMONDS", "♦")] == ["D"] * 5
    assert [read_suit(text) for text in ("", "dia", "DD", "D8")] == [None] * 4


@pytest.mark.parametrize("suit", "CDHS")
def test_a_card_scores_by_its_rank_so_a_six_counts_six(suit):
    scores = [POINTS[card] for card in DECK if card[0] == suit]
    assert scores == [1, 2, 3, 4, 5, 6, 7, 50, 9, 10, 10, 10, 10]


def test_shuffles_put_every_card_on_top_about_equally_often():
    tops = Counter(shuffled(DECK, str(seed), 0)[0] for seed in range(10_400))
    chi_square = sum((tops[card] - 200) ** 2 / 200 for card in DECK)
    assert 25 < chi_square < 88  # the 0.1% tails for 51 degrees of freedom


@pytest.mark.parametrize(
    ("rules", "reason"),
    [
        ({"players": 1}, "from 2 to 7"),
        ({"players": 8}, "from 2 to 7"),
        ({"players": 2.0}, "whole number"),
        ({"hand_size": 0}, "from 1 to 12"),
        ({"players": 3, "hand_size": 17}, "no stockpile"),
        ({"draw_limit": 0}, "from 1"),
        ({"to": 0}, "from 1"),
        ({"to": 20_001}, "to 20,000"),
        ({"empty_stock": "stop"}, "end, reshuffle or pass"),
        ({"skip": "8"}, "eights are wild"),
        ({"reverse": "1"}, "takes a rank"),
        ({"skip": "Q", "draw_two": "Q"}, "must differ"),
    ],
)
def test_impossible_options_are_refused(rules, reason):
    with pytest.raises(Refusal, match=reason):
        Options(**rules)


def test_the_largest_deal_leaves_one_card():
    assert Options(players=2, hand_size=25).hand_size == 25
