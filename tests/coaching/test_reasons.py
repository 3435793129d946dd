from itertools import permutations

import pytest

from eights.coaching.chances import Trials
from eights.text.reasons import advocate, why
from tests.tables import random_game, rigged

OTHERS = ["H7 DJ DK", "C6 S6 D6"]


def grounds(view, move, *rivals):
    return Trials(view, []).grounds(move, list(rivals))


def view_of(hand, moves="", players=2, **rules):
    others = [" ".join(each.split()[: len(hand.split())]) for each in OTHERS[: players - 1]]
    return rigged(hand, *others, starter="H2", stock="DQ SK S9", moves=moves, **rules).view()


@pytest.mark.parametrize(
    ("hand", "moves", "rules", "reason"),
    [
        ("C3 D4", "", {}, "Nothing in your hand fits."),
        ("H3 D4", "", {}, "It is the only card that fits."),
        ("H3 D4", "", {"must_play": True}, "It is the only card that fits, and you must play."),
        ("C8", "", {"plain_finish": True}, "You cannot go out with a wild or special card."),
        ("H3 C4", "draw", {"drawn_only": True}, "The card you drew does not fit."),
        ("H3 C4", "H3", {"draw_two": "7"}, "You cannot answer the penalty."),
        (
            "H3 C7 C4",
            "H3",
            {"draw": "7:3"},
            "It passes the penalty on to Player 1.",
        ),
        ("H3 H4", "", {}, "Nothing does better."),
        ("H3 C8", "", {}, "It fits, and your eight can wait."),
        ("H8 CJ", "", {"wild": "J"}, "It fits, and your wild card can wait."),
        ("H3 JK1", "", {"pack": 54}, "It fits, and your joker can wait."),
        ("C8 C4", "C8", {}, "Your last card is in clubs."),
        ("C8 C4 C5", "C8", {}, "You hold 2 cards in clubs."),
        ("H3 H4", "", {"draw": "3:2"}, "Player 1 is nearly out, and this makes them draw."),
        ("H3 H4 C4", "", {"draw": "H3:5"}, "It makes Player 1 draw 5 cards."),
        ("H4 H3 C5", "", {"draw": "3:2"}, "You keep a penalty card for when it hurts more."),
        ("HK H4", "", {"again": "K"}, "You play again at once, and can go out."),
        ("HK H4", "", {"skip": "K", "players": 3}, "Player 1 is nearly out, and this skips them."),
        (
            "HK H4",
            "",
            {"reverse": "K", "players": 3},
            "Player 1 is nearly out, and this turns the play away from them.",
        ),
        ("HK H4", "", {"reverse": "K"}, "Nothing does better."),
        ("H3 C3 H4", "", {"several": True}, "You can play more of that rank in this turn."),
        ("H3 C2 H4", "", {}, "You have more hearts to follow it."),
    ],
)
def test_a_reason_is_one_that_a_player_would_give(hand, moves, rules, reason):
    view = view_of(hand, moves, **rules)
    assert advocate(grounds(view, *view.moves)) == reason


def test_it_remembers_the_suit_that_the_next_player_drew_on():
    game = rigged("H3 C8 S4 D4", "C5 C6 S7 S9", starter="H2", stock="DK CK", draw_limit=1)
    for move in "H3", "C8":
        game.move(move)
    assert why(grounds(game.view(), "H"), "C") == "Player 1 had to draw on hearts."


def test_any_two_moves_can_be_compared_under_any_rules():
    reasons = set()
    for seed in range(150):
        view = random_game(seed, answers=seed % 9, bots="classic")[0].view()
        reasons |= {why(grounds(view, one), other) for one, other in permutations(view.moves, 2)}
    assert len(reasons) > 30
    assert all(reason[0].isupper() and reason[-1] == "." for reason in reasons - {None})
