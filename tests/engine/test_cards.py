from collections import Counter

import pytest

from eights import DECK, Options
from eights.engine.cards import deck_flaws
from eights.engine.shuffle import shuffled


@pytest.mark.parametrize("suit", "CDHS")
def test_a_card_scores_by_its_rank_so_a_six_counts_six(suit):
    scores = [Options().effects[card].points for card in DECK if card[0] == suit]
    assert scores == [1, 2, 3, 4, 5, 6, 7, 50, 9, 10, 10, 10, 10]


def test_shuffles_put_every_card_on_top_about_equally_often():
    tops = Counter(shuffled(DECK, str(seed), 0)[0] for seed in range(10_400))
    chi_square = sum((tops[card] - 200) ** 2 / 200 for card in DECK)
    assert 25 < chi_square < 88  # the 0.1% tails for 51 degrees of freedom


def test_the_flaws_of_a_deck_are_named_by_kind():
    assert deck_flaws(DECK) == ""
    assert deck_flaws([*DECK[2:], "SK", "X1"]) == "Doubled: SK. Missing: CA C2. Unknown: 'X1'."


def test_a_text_that_is_no_deck_at_all_is_not_repeated_in_full():
    flaws = deck_flaws([*DECK, *(f"{n:02}{'x' * 99}" for n in range(53))])
    assert flaws == f"Unknown: {' '.join(repr(f'{n:02}' + 'x' * 18) for n in range(10))} and more."


def test_a_whole_deck_in_an_unknown_notation_is_named_card_by_card():
    assert deck_flaws([card.lower() for card in DECK]).endswith("'sq' 'sk'.")
