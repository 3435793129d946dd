import pytest

from eights.bots.classic import classic, first_fit
from eights.engine.rules import make
from tests.tables import rigged


def facing(top, hand):
    others = " ".join(["DJ"] * len(hand.split()))
    return rigged(hand, others, starter=top, stock="DQ DK")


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
    make(game, "S8")
    assert classic(game.view(0)) == first_fit(game.view(0)) == suit


def test_it_follows_a_declared_suit_and_not_the_eights_own():
    game = rigged("S8 C2 C3", "S5 D8 H9", starter="HA", stock="DQ DK", moves="S8 H")
    assert game.table.top == "H9"
