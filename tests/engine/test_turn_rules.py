"""Several cards in a turn, the call, the plain finish and having to play, alone and together."""

import pytest

from eights import (
    Called,
    Declared,
    Drew,
    Ended,
    Fined,
    Forgot,
    IllegalMove,
    Paid,
    Passed,
    Penalised,
    Played,
    Refusal,
    Reshuffled,
    Reversed,
    Skipped,
    Stayed,
    WentAgain,
)
from eights.notation import read_move
from tests.engine.given import deal, given, story
from tests.tables import answer, rigged

STOCK = "C3 C4 C6 C7 C9 C10 CJ"
OTHERS = "H3 H4 H6 H7", "D3 D4 D6 D7", "S3 S4 S6 S7"


def at(*hands, starter="S5", stock=STOCK, **rules):
    return given(deal(*hands, starter=starter, stock=stock, **rules))


def lay(game, *cards, seat=0):
    """Cards after each of which another could follow."""
    for card in cards:
        game.when(seat, card).then(Played(seat, card), Stayed(seat))
    return game


# Several


def test_others_of_the_rank_may_follow_in_the_same_turn_until_a_pass():
    game = lay(at("S9 H9 D9 S3", OTHERS[0], several=True), "S9").then_offered(0, "H9 D9 pass")
    game.when(0, "S3").then_refused().when(0, "draw").then_refused()
    assert lay(game, "H9").table.turn == 1
    game.when(0, "pass").then(Passed(0)).then_offered(1, "H3 H4 H6 H7 draw")
    assert game.table.turn == 2


def test_nobody_is_asked_who_has_no_such_card():
    game = lay(at("S9 H9 D3 S3", OTHERS[0], several=True), "S9")
    game.when(0, "H9").then(Played(0, "H9")).then_offered(0, "")


def test_the_pass_that_ends_a_row_is_no_part_of_everyone_passing():
    game = at("S9 H9", "D3 D4", stock="C3", several=True, empty_stock="pass")
    game.when(0, "draw").then(Drew(0, "C3"))
    lay(game, "S9").when(0, "pass").then(Passed(0))
    game.when(1, "pass").then(Passed(1))
    game.when(0, "pass").then(Passed(0), Ended("all_passed", None))


@pytest.mark.parametrize(
    ("rules", "others", "effects", "next_seat"),
    [
        ({"skip": "Q"}, 3, [Skipped(1), Skipped(2)], 3),
        ({"skip": "Q"}, 2, [Skipped(1), Skipped(2)], 0),
        ({"skip": "Q"}, 1, [Skipped(1)], 0),
        ({"reverse": "Q"}, 2, [Reversed(0), Reversed(0)], 1),
        ({"reverse": "Q"}, 1, [], 1),
        ({"again": "Q"}, 2, [WentAgain(0)], 0),
        ({"draw": "Q:2"}, 2, [Penalised(1, 4)], 1),
        ({"draw": "SQ:5"}, 2, [Penalised(1, 5)], 1),
        ({"again": "SQ"}, 2, [WentAgain(0)], 0),
        ({"skip": "SQ", "reverse": "HQ"}, 3, [Reversed(0), Skipped(3)], 2),
        ({"skip": "Q", "draw": "SQ:5"}, 2, [Skipped(1), Penalised(2, 5)], 2),
        ({"skip": "Q", "draw": "SQ:5"}, 1, [Penalised(1, 5)], 1),
        ({"reverse": "Q", "draw": "SQ:5"}, 2, [Reversed(0), Penalised(2, 5)], 2),
        ({"again": "Q", "draw": "SQ:5"}, 2, [Penalised(1, 5)], 1),
        ({"again": "Q", "reverse": "SQ"}, 2, [Reversed(0), WentAgain(0)], 0),
        ({"again": "Q", "skip": "SQ"}, 2, [WentAgain(0)], 0),
    ],
)
def test_the_effects_of_a_row_add_up_at_its_end(rules, others, effects, next_seat):
    game = lay(at("SQ HQ D9 DK", *OTHERS[:others], several=True, **rules), "SQ")
    assert game.when(0, "HQ").then(Played(0, "HQ"), *effects).table.seat == next_seat


def test_the_effects_come_after_a_pass_too_and_only_once():
    game = lay(at("SQ HQ DQ DK", *OTHERS, several=True, skip="Q"), "SQ", "HQ")
    game.when(0, "pass").then(Passed(0), Skipped(1), Skipped(2))
    game.when(3, "draw").then(Drew(3, "C3"))


def test_a_row_that_answers_a_penalty_passes_on_the_sum():
    game = at("S2 S3 S4", "H2 D2 D3", several=True, draw="2:2")
    game.when(0, "S2").then(Played(0, "S2"), Penalised(1, 2))
    lay(game, "H2", seat=1).when(1, "pass").then(Passed(1), Penalised(0, 4))


def test_after_wild_cards_the_suit_is_named_once_at_the_end():
    game = lay(at("S8 H8 D8 D3", OTHERS[0], several=True), "S8", "H8").then_offered(0, "D8 pass")
    game.when(0, "pass").then(Passed(0)).then_offered(0, "C D H S")
    game.when(0, "C").then(Declared(0, "C")).then_offered(1, "draw")
    assert game.table.turn == 2


def test_a_joker_follows_a_joker_but_no_other_wild_card():
    game = at("JK1 JK2 S8 D3", OTHERS[0], several=True, pack=54, draw="joker:5")
    lay(game, "JK1").then_offered(0, "JK2 pass").when(0, "JK2").then(Played(0, "JK2"))
    game.when(0, "C").then(Declared(0, "C"), Penalised(1, 10))


def test_others_may_follow_the_card_that_was_just_drawn():
    game = at("H9 D3", "H3 H4", stock="S9 C3", several=True, drawn_only=True)
    game.when(0, "draw").then(Drew(0, "S9"))
    lay(game, "S9").then_offered(0, "H9 pass")


def test_a_row_cannot_begin_with_another_card_than_the_one_just_drawn():
    game = at("S9 D3", "H3 H4", stock="H9 C3", several=True, drawn_only=True)
    game.when(0, "draw").then(Drew(0, "H9")).then_offered(0, "draw")


def test_a_screen_asks_for_a_suit_only_where_no_wild_card_can_follow():
    game = rigged("S8 H8 D3", "H3 H4 H6", starter="S5", stock=STOCK, several=True)
    assert not game.view().asks_suit("S8")
    assert answer(game, "S8").view().asks_suit("H8")


def test_undo_takes_back_one_card_of_a_row():
    game = rigged("S9 H9 D9 S3", OTHERS[0], starter="S5", stock=STOCK, several=True)
    view = answer(game, "S9", "H9", "undo").view()
    assert (view.table.top, view.moves) == ("S9", ["H9", "D9", "pass"])


# The call


def test_who_plays_down_to_one_card_without_calling_draws_the_fine():
    game = at("S3 H4", "S6 D7", call=2).when(0, "S3")
    game.then(Played(0, "S3"), Forgot(0, 2), Fined(0, "C3"), Fined(0, "C4"))
    game.then_offered(1, "S6 draw").when(1, "draw").then(Drew(1, "C6"))


def test_a_call_is_no_move_and_saves_the_fine():
    game = at("S3 H4", "S6 D7", call=2).then_offered(0, "S3 draw")
    assert game.when(0, "call").then(Called(0)).table.called
    game.then_offered(0, "S3 draw").when(0, "S3").then(Played(0, "S3"))
    game.when(1, "S6").then(Played(1, "S6"), Forgot(1, 2), Fined(1, "C3"), Fined(1, "C4"))


def test_a_call_holds_through_a_draw_but_not_for_another_turn():
    game = at("H4", "S6", stock="S3 C3", call=1).when(0, "call").then(Called(0))
    game.when(0, "draw").then(Drew(0, "S3")).when(0, "S3").then(Played(0, "S3"))
    game = at("SK S3 H4", "S6 D7 D9", call=1, again="K").when(0, "call").then(Called(0))
    game.when(0, "SK").then(Played(0, "SK"), WentAgain(0))
    game.when(0, "S3").then(Played(0, "S3"), Forgot(0, 1), Fined(0, "C3"))


def test_two_cards_need_no_call():
    at("S3 H4 H6", "S6 D7 D9", call=1).when(0, "S3").then(Played(0, "S3"))


def test_a_call_does_not_last_into_the_next_turn_or_round():
    game = rigged("S3 H4", "S6 D7", starter="S5", stock=STOCK, call=1, bots="human")
    assert not answer(game, "call", "S3").view().table.called
    game = rigged("S3", "S6", starter="S5", stock=STOCK, call=1, to=99, bots="human")
    table = answer(game, "call", "S3").view().table
    assert (table.round, table.called) == (2, False)


def test_a_bots_call_does_not_stand_for_the_next_players():
    game = at("S3 H4", "S6 D7", call=1, seats=("classic", "human"))
    game.when(0, "S3").then(Played(0, "S3"), Called(0))
    game.when(1, "S6").then(Played(1, "S6"), Forgot(1, 1), Fined(1, "C3"))


def test_a_reshuffle_for_a_fine_is_nobodys_move():
    rules = {"call": 2, "empty_stock": "reshuffle", "bots": "human"}
    game = rigged("S3 H4", "S6 D7", starter="S5", stock="C3", moves="S3", **rules)
    assert story(game).splitlines()[-3:-1] == [
        " Player 0 did not call last card, and draws 2 cards",
        " Pile reshuffled into a stockpile of 1 card",
    ]


def test_a_call_is_refused_off_turn_and_where_the_rules_have_none():
    at("S3 H4", "S6 D7", call=1).when(1, "call").then_refused("on turn")
    at("S3 H4", "S6 D7").when(0, "call").then_refused("no call")


def test_passing_with_one_card_needs_no_call():
    game = at("S3 H4", "S6 D7", stock="C3", call=1, empty_stock="pass")
    game.when(0, "call").then(Called(0)).when(0, "S3").then(Played(0, "S3"))
    game.when(1, "S6").then(Played(1, "S6"), Forgot(1, 1), Fined(1, "C3"))
    game.when(0, "pass").then(Passed(0))


def test_there_is_time_to_call_until_the_suit_is_named():
    game = at("S8 H4", "S6 D7", call=1).when(0, "S8").then(Played(0, "S8"))
    game.when(0, "call").then(Called(0)).when(0, "H").then(Declared(0, "H"))
    game = at("S8 H4", "S6 D7", call=1).when(0, "S8").then(Played(0, "S8"))
    game.when(0, "H").then(Declared(0, "H"), Forgot(0, 1), Fined(0, "C3"))


def test_going_out_in_one_row_needs_no_call_but_stopping_short_does():
    game = lay(at("S9 H9", "S6 D7", call=1, several=True), "S9")
    game.when(0, "H9").then(Played(0, "H9"), Ended("went_out", 0))
    game = lay(at("S9 H9", "S6 D7", call=1, several=True), "S9")
    game.when(0, "pass").then(Passed(0), Forgot(0, 1), Fined(0, "C3"))
    game = at("S9 H9 D3", "S6 D7 D4", call=1, several=True).when(0, "call").then(Called(0))
    lay(game, "S9").when(0, "H9").then(Played(0, "H9"))


def test_the_fine_comes_after_the_cards_effect_and_leaves_the_penalty_whole():
    game = at("S2 H4", "S6 D7", call=1, draw="2:2").when(0, "S2")
    game.then(Played(0, "S2"), Penalised(1, 2), Forgot(0, 1), Fined(0, "C3"))
    game.when(1, "draw").then(Drew(1, "C4"), Drew(1, "C6"), Paid(1, 0))


def test_a_fine_uses_up_no_draw_of_another_turn():
    game = at("SK H4", "S6 D7", call=1, again="K", draw_limit=1).when(0, "SK")
    game.then(Played(0, "SK"), WentAgain(0), Forgot(0, 1), Fined(0, "C3")).then_offered(0, "draw")


@pytest.mark.parametrize(
    ("empty_stock", "then"),
    [
        ("end", [Forgot(0, 1), Fined(0, "C3"), Ended("empty_stockpile", None)]),
        ("pass", [Forgot(0, 1), Fined(0, "C3")]),
        ("reshuffle", [Forgot(0, 2), Fined(0, "C3"), Reshuffled(("S5",)), Fined(0, "S5")]),
    ],
)
def test_a_fine_is_drawn_as_far_as_the_cards_go(empty_stock, then):
    game = at("S3 H4", "S6 D7", stock="C3", call=3, empty_stock=empty_stock)
    game.when(0, "S3").then(Played(0, "S3"), *then)


@pytest.mark.parametrize("bot", ["classic", "own:mine"])
def test_a_bot_never_forgets_and_calls_once(bot):
    game = at("SQ H4", "S6 D7", call=2, skip="Q", seats=(bot, "human"))
    game.when(0, "SQ").then(Played(0, "SQ"), Called(0), Skipped(1))


def test_undo_takes_back_the_fine_with_the_card():
    game = rigged("S3 H4", "S6 D7", starter="S5", stock=STOCK, call=2, moves="S3 undo call S3")
    assert game.view().hand == ["H4"]
    assert story(game).count(" Player 0 did not call last card, and draws 2 cards\n") == 1
    assert " Player 0 calls last card\n" in story(game)


# The plain finish, and having to play


@pytest.mark.parametrize("card", ["S8", "JK1", "SQ", "SA", "SK", "S2"])
def test_a_wild_or_special_card_cannot_be_the_last_even_for_one_who_must_play(card):
    rules = {"skip": "SQ", "reverse": "A", "again": "K", "draw": "2:2", "pack": 54}
    game = at(card, "D7", plain_finish=True, must_play=True, **rules).then_offered(0, "draw")
    game.when(0, "draw").then(Drew(0, "C3")).then_offered(0, card)


def test_a_plain_card_of_a_special_cards_rank_goes_out():
    game = at("HQ", "D7", starter="H5", plain_finish=True, skip="SQ")
    game.when(0, "HQ").then(Played(0, "HQ"), Ended("went_out", 0))


def test_a_row_stops_before_a_special_last_card():
    game = at("SQ HQ", "D7 D9", plain_finish=True, several=True, skip="Q")
    game.when(0, "SQ").then(Played(0, "SQ"), Skipped(1)).then_offered(0, "draw")


def test_a_last_penalty_card_cannot_answer():
    game = at("S3 H2", "S2 D7", plain_finish=True, draw="2:2").when(0, "S3").then(Played(0, "S3"))
    game.when(1, "S2").then(Played(1, "S2"), Penalised(0, 2)).then_offered(0, "draw")


@pytest.mark.parametrize(("hand", "offered"), [("S3 H4", "S3"), ("H8 H4", "H8"), ("H3 H4", "draw")])
def test_who_holds_a_card_that_fits_must_play(hand, offered):
    at(hand, "D6 D7", must_play=True).then_offered(0, offered)


@pytest.mark.parametrize(("drawn", "offered"), [("S3", "S3"), ("C3", "pass")])
def test_a_drawn_card_that_fits_must_be_played(drawn, offered):
    game = at("H3 H4", "D6 D7", stock=f"{drawn} C4", must_play=True, draw_limit=1)
    game.when(0, "draw").then(Drew(0, drawn)).then_offered(0, offered)


@pytest.mark.parametrize(("hand", "offered"), [("H2 S9", "H2"), ("H8 S9", "draw")])
def test_who_can_answer_a_penalty_must(hand, offered):
    game = at("S2 H4", hand, must_play=True, draw="2:2").when(0, "S2")
    game.then(Played(0, "S2"), Penalised(1, 2)).then_offered(1, offered)


def test_a_row_may_be_ended_by_one_who_must_play():
    lay(at("S9 H9 D3", "D6 D7 D4", must_play=True, several=True), "S9").then_offered(0, "H9 pass")


# Refusals


@pytest.mark.parametrize(
    ("hand", "rules", "moves", "typed", "said"),
    [
        (
            "S3 H4",
            {"must_play": True},
            "",
            "draw",
            "You hold a card that fits, so you must play. Play a spade, a 5 or an eight. "
            "In your hand, S3 would do.",
        ),
        (
            "S8",
            {"plain_finish": True},
            "",
            "S8",
            "S8 is a wild or special card, so it cannot be your last. "
            "Play a spade or a 5 (but not an eight), or draw.",
        ),
        (
            "S9 H9 S3",
            {"several": True},
            "S9",
            "S3",
            "S3 cannot follow in this turn. Play a 9 too, or pass. In your hand, H9 would do.",
        ),
        (
            "S9 H9 S3",
            {"several": True, "must_play": True},
            "S9",
            "draw",
            "You have played already, so you cannot draw. Play a 9 too, or pass. "
            "In your hand, H9 would do.",
        ),
        (
            "S3 H4",
            {"pack": 54},
            "",
            "joker",
            "JK1 is not in your hand. Play a spade, a 5, an eight or a joker, or draw. "
            "In your hand, S3 would do.",
        ),
    ],
)
def test_a_refusal_says_which_rule_stands_in_the_way(hand, rules, moves, typed, said):
    other = " ".join(OTHERS[1].split()[: len(hand.split())])
    game = rigged(hand, other, starter="S5", stock=STOCK, moves=moves, **rules)
    with pytest.raises(Refusal) as refusal:
        read_move(typed, game.view())
    assert str(refusal.value) == said
    with pytest.raises(IllegalMove):
        game.move(typed)


def test_a_refusal_under_a_penalty_names_the_answers():
    rules = {"draw": "2:2,SQ:5", "bots": "human", "moves": "S2"}
    game = rigged("S2 H4 H6", "S9 SQ D7", starter="S5", stock=STOCK, **rules)
    with pytest.raises(Refusal) as refusal:
        read_move("S9", game.view())
    assert str(refusal.value) == (
        "S9 does not answer the penalty. Play a 2 or the queen of spades, or draw 2 cards. "
        "In your hand, SQ would do."
    )
