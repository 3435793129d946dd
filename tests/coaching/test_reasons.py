from itertools import permutations

import pytest

from eights.coaching.chances import Trials
from eights.text.reasons import Course, Grounds, advocate, why
from tests.coaching.games import dealt
from tests.tables import random_game, rigged

OTHERS = ["H7 DJ DK", "C6 S6 D6"]


def grounds(view, move, *rivals):
    trials = Trials(view, view.moves)  # a rigged game has too few cards to be dealt anew
    trials._courses = dict.fromkeys(view.moves, (Course(0, 0, 0, 0, 0, 0),))
    return trials.grounds(move, list(rivals))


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
        (
            "HK H4",
            "",
            {"reverse": "K", "reverse_again": True},
            "You play again at once, and can go out.",
        ),
        ("H3 C8", "", {}, "It fits, and your eight can wait."),
        ("H8 CJ", "", {"wild": "J"}, "It fits, and your wild card can wait."),
        ("H3 JK1", "", {"pack": 54}, "It fits, and your joker can wait."),
        ("C8 C4", "C8", {}, "Your last card is in clubs."),
        ("C8 C4 C5", "C8", {}, "You hold more clubs than diamonds."),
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
        ("H3 C3 H4", "", {"several": True}, "You can play more of that rank in this turn."),
        ("H3 C2 H4", "", {}, "You have more hearts to follow it."),
    ],
)
def test_a_reason_is_one_that_a_player_would_give(hand, moves, rules, reason):
    view = view_of(hand, moves, **rules)
    assert advocate(grounds(view, *view.moves), []) == reason


def test_a_wild_card_that_is_barred_is_named_as_the_reason():
    game = rigged(
        "H3 C8 S4", "D8 D5 D6", starter="H2", stock="DK", moves="H3", no_wild_on_wild=True
    )
    assert advocate(grounds(game.view(), "draw"), []).startswith("A wild card cannot go on a wild")


def test_it_remembers_the_suit_that_the_next_player_drew_on():
    game = rigged("H3 C8 S4 D4", "C5 C6 S7 S9", starter="H2", stock="DK CK", draw_limit=1)
    for move in "H3", "C8":
        game.move(move)
    assert why(grounds(game.view(), "H", "C"), "C") == "Player 1 had to draw on hearts."


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({}, "The gain comes later: the next few turns go much the same."),
        ({"drawn": -1}, "With one more card now, you are less often stuck without one that fits."),
        (
            {"drawn": 1, "strong": 0.3},
            "That way you hold more wild or special cards for the finish.",
        ),
        (
            {"beaten": -0.2, "strong": 0.1},
            "Otherwise somebody else more often goes out first, and soon.",
        ),
    ],
)
def test_a_draw_with_cards_that_fit_is_explained_by_what_differs_in_the_play_outs(change, reason):
    same = Course(0, 0, 0, 0, 0, 0)
    courses = {"draw": same._replace(**change), "H3": same}
    assert why(Grounds(view_of("H3 H4"), "draw", ["H3"], None, [], courses), "H3") == reason


def test_the_play_outs_count_what_happens_after_each_move():
    def courses(top, **rules):
        view = dealt(top, **rules).view()
        return Trials(view, view.moves).run(0).grounds(view.moves[0], view.moves[1:]).courses

    found = courses("H3 C5 H4 C6 H2", draw="H3:5", no_stacking=True)
    assert found["H3"].drawn_by_others >= 5 > found["H3"].drawn
    last = courses("H3 C5 H2", hand_size=1)
    assert last["H3"] == Course(won=1, beaten=0, undecided=0, drawn=0, drawn_by_others=0, strong=0)


def test_any_two_moves_can_be_compared_under_any_rules():
    reasons = set()
    for seed in range(80):
        view = random_game(seed, answers=seed % 9, bots="classic")[0].view()
        found = Trials(view, view.moves).run(0)
        for one, other in permutations(view.moves[:6], 2):
            reasons.add(why(found.grounds(one, [other]), other))
    assert len(reasons) > 30
    assert all(reason[0].isupper() and reason[-1] == "." for reason in reasons)
