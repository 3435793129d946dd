"""The house rules of format 4, worked out from their text."""

import pytest

from eights import (
    BOTS,
    Declared,
    Drew,
    Fined,
    Forgot,
    Game,
    MayPlay,
    Options,
    Paid,
    Passed,
    Penalised,
    Played,
    Resigned,
    Reversed,
    Stayed,
    WentAgain,
    Withdrew,
    face_of,
    imagine,
)
from eights.bots.bits import IN_SUIT, bits
from eights.rulebook import what_to_do, why_not
from tests.engine.given import deal, given
from tests.tables import rigged

STOCK = "C3 C4 C6 C7 C9 C10 CJ"


def at(*hands, starter="S5", stock=STOCK, **rules):
    return given(deal(*hands, starter=starter, stock=stock, **rules))


def test_no_wild_card_fits_on_a_wild_card_not_even_one_of_the_named_suit():
    game = at("S8 S3 S4", "H8 C8 H3", no_wild_on_wild=True)
    game.when(0, "S8").then(Played(0, "S8")).when(0, "H").then(Declared(0, "H"))
    game.then_offered(1, "H3 draw").when(1, "H8").then_refused()
    game.when(1, "H3").then(Played(1, "H3"))


def test_nor_on_a_wild_starter_nor_as_the_last_card():
    at("H8", "D3", starter="S8", no_wild_on_wild=True).then_offered(0, "draw")


def test_a_wild_card_follows_a_wild_card_within_a_row():
    game = at("S8 H8 S4", "H3 H4 H6", no_wild_on_wild=True, several=True)
    game.when(0, "S8").then(Played(0, "S8"), Stayed(0)).then_offered(0, "H8 pass")


def test_a_joker_answers_a_jokers_penalty_although_both_are_wild():
    game = at("JK1 S3", "JK2 H8", pack=54, draw="joker:5", no_wild_on_wild=True)
    game.when(0, "JK1").then(Played(0, "JK1"))
    game.when(0, "H").then(Declared(0, "H"), Penalised(1, 5)).then_offered(1, "JK2 draw")


def test_the_screens_tell_the_truth_about_a_jack_on_a_jack():
    rules = {"wild": "J", "no_wild_on_wild": True, "bots": "human", "moves": "HJ C"}
    view = rigged("HJ S3", "SJ C4", starter="S5", stock="D3 D4", **rules).view()
    assert what_to_do(view) == "play a club (but not a jack), or draw"
    assert why_not("SJ", view).startswith("SJ is wild, so it cannot go on a wild card.")


def free_joker(**rules):
    hands = "JK1 S3 D9", "H2 H8 D4", "JK2 C8 D6"
    game = at(*hands, pack=54, draw="2:2,joker:1", free_joker=True, **rules)
    return game.when(0, "JK1").then(Played(0, "JK1"), Penalised(1, 1))


def test_no_suit_is_named_after_a_free_joker_and_any_penalty_card_answers_it():
    game = free_joker().then_offered(1, "H2 draw")
    game.when(1, "H2").then(Played(1, "H2"), Penalised(2, 3))


def test_a_suit_is_still_named_after_any_other_wild_card():
    game = at("S8 S3", "H3 H4", pack=54, free_joker=True).when(0, "S8").then(Played(0, "S8"))
    game.then_offered(0, "C D H S")


def test_after_its_penalty_any_card_fits_a_free_joker():
    game = free_joker().when(1, "draw").then(Drew(1, "C3"), Paid(1, 0))
    game.then_offered(2, "JK2 C8 D6 draw")


def test_but_no_wild_card_if_the_house_forbids_that_too():
    game = free_joker(no_wild_on_wild=True).when(1, "draw").then(Drew(1, "C3"), Paid(1, 0))
    game.then_offered(2, "D6 draw")


def test_a_row_of_free_jokers_ends_without_a_suit():
    game = at("JK1 JK2 S3", "H3 H4 H6", pack=54, free_joker=True, several=True)
    game.when(0, "JK1").then(Played(0, "JK1"), Stayed(0)).when(0, "pass").then(Passed(0))
    game.then_offered(1, "H3 H4 H6 draw")


def penalty_taken(hand="S9 H4 H6", stock="S7 C4 C6", **rules):
    game = at("S2 D3 D4", hand, stock=stock, draw="2:2", play_after_penalty=True, **rules)
    game.when(0, "S2").then(Played(0, "S2"), Penalised(1, 2))
    drawn = (Drew(1, card) for card in stock.split()[:2])
    return game.when(1, "draw").then(*drawn, Paid(1, 0), MayPlay(1))


def test_after_a_penalty_a_card_that_fits_may_be_played_in_the_same_turn():
    game = penalty_taken().then_offered(1, "S9 S7 pass")
    assert game.table.turn == 2
    game.when(1, "draw").then_refused().when(1, "S7").then(Played(1, "S7"))
    assert (game.table.turn, game.table.seat) == (3, 0)


def test_or_the_player_passes():
    penalty_taken().when(1, "pass").then(Passed(1)).then_offered(0, "draw")


def test_that_card_need_not_be_the_drawn_one_but_has_to_be_played_under_must_play():
    penalty_taken(drawn_only=True).then_offered(1, "S9 S7 pass")
    penalty_taken(must_play=True).then_offered(1, "S9 S7")


def test_a_penalty_card_then_begins_a_new_penalty():
    penalty_taken(stock="C2 C4 C6").when(1, "C2").then(Played(1, "C2"), Penalised(0, 2))


def test_a_fine_gives_no_such_play():
    game = at("S3 S4", "H3 H4", call=1, play_after_penalty=True)
    game.when(0, "S3").then(Played(0, "S3"), Forgot(0, 1), Fined(0, "C3"))


def test_between_two_a_reverse_card_gives_another_turn():
    game = at("SA S3 S4", "H3 H4 H6", reverse="A", reverse_again=True)
    game.when(0, "SA").then(Played(0, "SA"), WentAgain(0))
    assert face_of("SA", game.table.options).labels == ["again"]


def test_among_three_it_does_so_only_once_one_has_resigned():
    game = at("SA S3 S4", "H3 H4 H6", "HA D4 D6", reverse="A", reverse_again=True)
    game.when(0, "SA").then(Played(0, "SA"), Reversed(0))
    game.when(1, "resign").then(Resigned(1), Withdrew(1))
    game.when(2, "HA").then(Played(2, "HA"), Reversed(2), WentAgain(2))


def test_a_wild_card_and_a_joker_count_the_wild_points():
    rules = {"pack": 54, "wild_points": 20, "to": 500, "moves": "H4"}
    game = rigged("H4", "C8", "JK1", "SK", starter="H2", stock="C5 C6", **rules)
    assert game.view().table.scores == [50, 0, 0, 0]


def test_two_copies_of_a_card_are_one_move_and_are_played_one_at_a_time():
    game = at("S3 H4 S3", "H3 H6 H7", two_packs=True, several=True).then_offered(0, "S3 draw")
    game.when(0, "S3").then(Played(0, "S3"), Stayed(0)).then_offered(0, "S3 pass")
    assert game.state.hands[0] == ["S3", "H4"]


def test_a_wild_card_asks_for_a_suit_if_only_its_twin_is_left():
    game = rigged("S8 S8", "H3 H4", starter="S5", stock=STOCK, two_packs=True)
    assert game.view().asks_suit("S8")


def test_the_bots_count_both_copies():
    cards = ["S3", "S3", "S4", "H3"]
    assert [(bits(cards) & IN_SUIT[suit]).bit_count() for suit in "SHD"] == [3, 1, 0]


@pytest.mark.parametrize("bot", BOTS)
def test_a_game_of_two_packs_is_audited_and_imagined_with_all_its_cards(bot):
    options = Options.named("pesten", two_packs=True, players=6)
    game = Game(bot, seed=1, options=options)
    for _ in range(2):
        game.move(game.view().moves[0])
    dream = imagine(game.view(), 1).state()
    assert sorted(sum(dream.hands, dream.stock + dream.table.pile)) == sorted(options.cards)
    assert len(options.cards) == 108
    assert game.audit().ok


def test_the_largest_hand_has_a_label_for_each_card():
    options = Options(players=2, pack=54, two_packs=True, hand_size=53, empty_stock="pass")
    assert "(bbb) draw" in Game(seed=1, options=options).transcript
