from random import Random

import pytest

from eights import BOTS, Game, classic, first_fit
from tests.tables import random_options, rigged


def facing(top, hand, **rules):
    others = "D5 D6 D7 D9 D10 C5 C6 C7".split()[: len(hand.split())]  # noqa: SIM905
    return rigged(hand, " ".join(others), starter=top, stock="DQ DK", **rules)


@pytest.mark.parametrize(
    ("top", "hand", "by_the_book", "first_that_fits"),
    [
        ("HA", "C8 HJ SA CA", "SA", "HJ"),  # 1: the first of the number
        ("HA", "C8 S3 HJ H2", "HJ", "HJ"),  # 2: the first of the suit
        ("HA", "H8 S3 H2", "H2", "H2"),  # an eight of the suit is not of the suit
        ("H8", "C8 H2", "H2", "H2"),  # nor is an eight of the number
        ("HA", "S3 D8 C8", "D8", "D8"),  # 3: the first eight
        ("HA", "S3 D4", "draw", "draw"),  # 4
    ],
)
def test_each_step_of_the_order(top, hand, by_the_book, first_that_fits):
    view = facing(top, hand).view(0)
    assert (classic(view), first_fit(view)) == (by_the_book, first_that_fits)


@pytest.mark.parametrize(
    ("hand", "suit"),
    [
        ("S8 H2 H3 H4 C2 C3 D2 S2", "H"),
        ("S8 S2 H3", "H"),  # the eight itself is gone
        ("S8 S2 D3 C10", "C"),
        ("S8 S2 H3 D4", "D"),
        ("S8 H8 C2 H3", "H"),  # another eight is held like any card
    ],
)
def test_it_declares_the_suit_that_it_holds_most_of(hand, suit):
    game = facing("HA", hand)
    game.move("S8")
    assert classic(game.view(0)) == first_fit(game.view(0)) == suit


def test_it_follows_a_declared_suit_and_not_the_eights_own():
    game = rigged("S8 C2 C3", "S5 D8 H9", starter="HA", stock="DQ DK", moves="S8 H")
    assert game.view().table.top == "H9"


@pytest.mark.parametrize(
    ("top", "hand", "by_the_book", "first_that_fits"),
    [
        ("HA", "HJ H8", "H8", "H8"),  # the jack waits, and the eight is a heart like any other
        ("H8", "CJ H2 C8", "C8", "H2"),  # and it is a number like any other
        ("HJ", "CJ H2", "H2", "H2"),
        ("HA", "C8 SJ DJ", "SJ", "SJ"),
        ("HA", "C8 S3", "draw", "draw"),
    ],
)
def test_with_wild_jacks_it_saves_jacks_and_spends_eights(top, hand, by_the_book, first_that_fits):
    view = facing(top, hand, wild="J").view()
    assert (classic(view), first_fit(view)) == (by_the_book, first_that_fits)


@pytest.mark.parametrize("name", ["classic", "first-fit", "expert", "novice"])
def test_no_bot_draws_or_passes_while_a_card_fits_under_any_rules(name):
    for seed in range(20):
        game = Game(name, seed=seed, options=random_options(Random(seed), points=[None]))
        while not game.over and game.turn < 100:
            view = game.view()
            move = BOTS[name](view)
            assert move in view.moves
            assert move not in ("draw", "pass") or view.moves == [move]
            game.move(move)
