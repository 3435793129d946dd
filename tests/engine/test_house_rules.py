"""Each house rule, and each pair that interacts. Expected lines were worked out from the rules."""

import pytest

from eights import Dealt, Ended, Game, IllegalMove, Options, Reshuffled, Reversed
from tests.engine.given import story
from tests.tables import answer, lines, rigged


def test_players_and_hand_size_shape_the_deal():
    game = Game(seed=5, options=Options(players=3, hand_size=2))
    a, b, c, d, e, f, starter, *stock = game.events[1].order
    assert game.events[2:5] == (Dealt(0, (a, d)), Dealt(1, (b, e)), Dealt(2, (c, f)))
    assert (game.view().table.pile, game.state().stock[::-1]) == ([starter], stock)


def test_the_draw_limit_offers_pass_in_place_of_draw():
    game = rigged("C4", "S9", starter="H2", stock="C5 C6 C7 C9 CK", draw_limit=2, moves="draw draw")
    with pytest.raises(IllegalMove):
        answer(game, "draw")
    assert answer(game, "pass").transcript == lines("""
        Pile has H2 <--- your turn
         (a) C4 (b) draw
        Which one to play? b
         (a) C4 (b) C5 (c) draw
        Which one to play? c
         (a) C4 (b) C5 (c) C6 (d) pass
        Which one to play? d
         Player 0 passes
        Pile has H2
         Player 1 drawing...
         Player 1 drawing...
         Player 1 passes
        Pile has H2 <--- your turn
         (a) C4 (b) C5 (c) C6 (d) draw
        Which one to play?
    """)


def test_a_skip_with_two_players_gives_another_turn_with_a_fresh_draw_limit():
    game = rigged("C4", "S9", starter="H2", stock="HQ C6 C7", skip="Q", draw_limit=1)
    assert answer(game, "draw", "HQ").transcript == lines("""
        Pile has H2 <--- your turn
         (a) C4 (b) draw
        Which one to play? b
         (a) C4 (b) HQ (c) pass
        Which one to play? b
         Player 1 is skipped
        Pile has HQ <--- your turn
         (a) C4 (b) draw
        Which one to play?
    """)


def test_a_reverse_with_two_players_changes_nothing():
    deal = {"starter": "H2", "stock": "C6 C7", "moves": "HA"}
    game = rigged("HA C4", "H9 S9", **deal, reverse="A")
    assert game.transcript == rigged("HA C4", "H9 S9", **deal).transcript
    assert Reversed(0) not in game.events


def test_after_a_reverse_a_skip_goes_the_other_way():
    hands = "HA C4", "H5 S9", "H6 S10", "HQ SJ"
    game = rigged(*hands, starter="H3", stock="C6 C7", skip="Q", reverse="A", moves="HA")
    assert story(game) == lines("""
        Pile has H3 <--- your turn
         Player 0 reversed the order of play
        Pile has HA
         Player 3 chose HQ
         Player 2 is skipped
        Pile has HQ
         Player 1 chose H5
        Pile has H5 <--- your turn
    """)


def test_a_second_reverse_restores_the_order():
    game = rigged("HA C4", "H5 S9", "SA SJ", starter="H3", stock="C6 C7", reverse="A", moves="HA")
    assert story(game).endswith(
        " Player 2 reversed the order of play\nPile has SA <--- your turn\n"
    )
    assert game.view().table.direction == 1


def test_after_a_reverse_a_penalty_and_a_pass_go_the_other_way():
    rules = {"reverse": "A", "draw_two": "2", "draw_limit": 1}
    hands = "HA C4", "S5 S9", "S6 S10", "H2 SJ"
    game = rigged(*hands, starter="H3", stock="C6 C7 C9 CK", **rules, moves="HA")
    assert story(game) == lines("""
        Pile has H3 <--- your turn
         Player 0 reversed the order of play
        Pile has HA
         Player 3 chose H2
         Player 2 owes 2 cards
        Pile has H2
         Player 2 drawing...
         Player 2 drawing...
         Player 2 took a penalty of 2 cards
        Pile has H2
         Player 1 drawing...
         Player 1 passes
        Pile has H2 <--- your turn
    """)


def owing_four(stock, **rules):
    """The human holds H5, an eight and a queen of the pile's suit, and owes four cards."""
    hands = "S2 H5 C8 HQ", "H2 D9 D10 DJ"
    return rigged(*hands, starter="S3", stock=stock, draw_two="2", **rules, moves="S2")


@pytest.mark.parametrize("move", ["H5", "C8", "HQ", "pass"])
def test_nothing_but_the_same_rank_answers_a_draw_two(move):
    with pytest.raises(IllegalMove, match=r"Legal moves: draw\."):
        answer(owing_four("C3 C4 C5 C6 C7", skip="Q"), move)


def test_one_draw_takes_the_whole_penalty_whatever_the_limit_and_ends_the_turn():
    game = answer(owing_four("C3 D2 C5 C6 H7 C9", draw_limit=1), "draw")
    assert game.transcript == lines("""
        Pile has S3 <--- your turn
         (a) S2 (b) H5 (c) C8 (d) HQ (e) draw
        Which one to play? a
         Player 1 owes 2 cards
        Pile has S2
         Player 1 chose H2
         Player 0 owes 4 cards
        Pile has H2 <--- your turn
         (a) HQ (b) H5 (c) C8 (d) draw
        Which one to play? d
         Player 0 took a penalty of 4 cards
        Pile has H2
         Player 1 drawing...
         Player 1 chose H7
        Pile has H7 <--- your turn
         (a) HQ (b) H5 (c) C8 (d) C3 (e) D2 (f) C5 (g) C6 (h) draw
        Which one to play?
    """)


def test_a_penalty_that_takes_the_last_card_ends_the_game():
    game = answer(owing_four("C3 C4"), "draw")
    assert story(game).endswith("Pile has H2 <--- your turn\nStockpile is empty. Nobody won.\n")
    assert game.view().table.counts == [5, 3]


def test_penalty_cards_that_cannot_be_drawn_are_forgiven():
    game = answer(owing_four("C3", empty_stock="pass"), "draw")
    assert story(game).endswith(
        lines("""
        Pile has H2 <--- your turn
         Player 0 took a penalty of 1 card
         Player 0 is forgiven 3 cards
        Pile has H2
         Player 1 passes
        Pile has H2 <--- your turn
    """)
    )
    assert game.view(0).moves == ["HQ", "H5", "C8", "pass"]


def test_a_penalty_reshuffles_part_of_the_way_through():
    game = answer(owing_four("C3", empty_stock="reshuffle"), "draw")
    assert (
        lines("""
        Which one to play? d
         Pile reshuffled into a stockpile of 2 cards
         Player 0 took a penalty of 3 cards
         Player 0 is forgiven 1 card
        Pile has H2
         Player 1 passes
    """)
        in game.transcript
    )
    assert sorted(game.state().hands[0][3:]) == ["C3", "S2", "S3"]


def test_with_nothing_to_draw_a_pass_forgives_the_penalty():
    rules = {"draw_two": "2", "empty_stock": "pass"}
    game = rigged("S2 S5", "D9 S10", starter="S3", stock="C3", **rules, moves="draw S2")
    assert story(game) == lines("""
        Pile has S3 <--- your turn
         Player 1 owes 2 cards
        Pile has S2
         Player 1 passes
         Player 1 is forgiven 2 cards
        Pile has S2 <--- your turn
    """)
    assert game.view(0).moves == ["S5", "pass"]


def test_a_reshuffle_keeps_the_top_card_its_declared_suit_and_the_count_of_draws():
    rules = {"empty_stock": "reshuffle", "draw_limit": 2}
    game = rigged("S8 S5", "D9 D10", starter="S3", stock="C3", **rules, moves="S8 H")
    assert story(game) == lines("""
        Pile has S3 <--- your turn
        Pile has H*
         Player 1 drawing...
         Pile reshuffled into a stockpile of 1 card
         Player 1 drawing...
         Player 1 passes
        Pile has H* <--- your turn
    """)
    assert Reshuffled(("S3",)) in game.events
    assert game.view().table.pile == ["S8"]


def test_your_draw_after_a_reshuffle_is_one_answer():
    game = rigged("S5 C4", "S9 D10", starter="S3", stock="C3", empty_stock="reshuffle")
    assert (
        lines("""
        Which one to play? c
         Pile reshuffled into a stockpile of 2 cards
         (a) C3 (b) C4 (c) S""").rstrip()
        in answer(game, "draw", "S5", "draw").transcript
    )


def test_the_last_card_ends_the_game_before_the_draw_limit_offers_a_pass():
    game = rigged("S5 C4", "D9 D10", starter="S3", stock="C3", draw_limit=1, moves="S5")
    assert story(game).endswith(" Player 1 drawing...\nStockpile is empty. Nobody won.\n")


@pytest.mark.parametrize("empty_stock", ["reshuffle", "pass"])
def test_with_only_the_top_card_left_all_pass_and_the_round_ends(empty_stock):
    game = rigged("C4", "D9", "D10", starter="S3", stock="C5", empty_stock=empty_stock)
    assert story(answer(game, "draw", "pass")) == lines("""
        Pile has S3 <--- your turn
         Player 0 passes
        Pile has S3
         Player 1 passes
        Pile has S3
         Player 2 passes
        Everyone passed. Nobody won.
    """)


def test_a_play_between_passes_starts_their_count_again():
    rules = {"empty_stock": "pass", "skip": "Q"}
    game = rigged("C4 C6", "SQ D9", "D10 DJ", starter="S3", stock="C5", **rules, moves="draw pass")
    assert story(answer(game, "pass")) == lines("""
        Pile has S3 <--- your turn
         Player 0 passes
        Pile has S3
         Player 1 chose SQ
         Player 2 is skipped
        Pile has SQ <--- your turn
         Player 0 passes
        Pile has SQ
         Player 1 passes
        Pile has SQ
         Player 2 passes
        Everyone passed. Nobody won.
    """)


def test_a_round_ends_after_a_thousand_turns():
    # Each player draws the one card under the top and plays it, for ever.
    game = rigged("C4", "D9", starter="S3", stock="S5", empty_stock="reshuffle")
    while not game.over:
        answer(game, game.view(0).moves[0])
    assert game.events[-1] == Ended("turn_limit", None)
    assert game.transcript.count("Pile has") == 1000
    assert story(game).endswith(" Player 1 chose S3\nTurn limit reached. Nobody won.\n")


@pytest.mark.parametrize("rule", ["skip", "reverse", "draw_two"])
def test_a_special_card_has_no_effect_as_the_starter_or_as_a_winning_card(rule):
    game = rigged("HK", "D9", "D10", starter="SK", stock="C5 C6", **{rule: "K"})
    assert game.view(0).moves == ["HK", "draw"]
    assert story(answer(game, "HK")) == "Pile has SK <--- your turn\nYou won!\n"
