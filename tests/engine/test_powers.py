"""Cards with a power, and the packs. Each scenario was worked out from the rules page."""

import pytest

from eights import (
    DECK,
    JOKERS,
    Buried,
    Declared,
    Drew,
    Ended,
    Game,
    Options,
    Paid,
    Passed,
    Penalised,
    Played,
    Refusal,
    Reversed,
    RoundEnded,
    Skipped,
    TurnedUp,
    WentAgain,
)
from tests.engine.given import deal, given

STOCK = "C3 C4 C6 C7 C9 C10 CJ CK D3 D4"
PENALTIES = {"draw": "2:2,SQ:5"}
JOKER_DRAWS = {"pack": 54, "draw": "2:2,joker:5"}


def at(*hands, starter="S5", stock=STOCK, **rules):
    return given(deal(*hands, starter=starter, stock=stock, **rules))


def test_several_ranks_and_a_single_card_skip_and_its_sisters_do_not():
    game = at("SA S3 H3", "H9 H6 H7", "HA HK HQ", skip="K,SA")
    game.when(0, "SA").then(Played(0, "SA"), Skipped(1))
    game.when(2, "HA").then(Played(2, "HA"))
    game.when(0, "H3").then(Played(0, "H3"))
    game.when(1, "H9").then(Played(1, "H9"))
    game.when(2, "HK").then(Played(2, "HK"), Skipped(0))


def test_a_single_card_reverses():
    game = at("SA S3", "H9 H6", "HA HK", reverse="K,SA")
    game.when(0, "SA").then(Played(0, "SA"), Reversed(0))
    game.when(2, "HA").then(Played(2, "HA")).then_offered(1, "H9 H6 draw")


def test_a_cards_own_power_comes_before_its_ranks():
    game = at("SQ HQ", "H9 H6", "D9 D6", starter="DQ", skip="Q", draw="SQ:5")
    game.when(0, "SQ").then(Played(0, "SQ"), Penalised(1, 5))
    game = at("SQ HQ", "H9 H6", "D9 D6", starter="DQ", skip="Q", draw="SQ:5")
    game.when(0, "HQ").then(Played(0, "HQ"), Skipped(1))


def test_any_penalty_card_that_fits_answers_and_adds_to_the_penalty():
    game = at("S2 D2 H3 H4", "SQ H2 S9 H8", "HQ C2 S3 D8", **PENALTIES)
    game.when(0, "S2").then(Played(0, "S2"), Penalised(1, 2)).then_offered(1, "SQ H2 draw")
    game.when(1, "SQ").then(Played(1, "SQ"), Penalised(2, 7)).then_offered(2, "draw")
    draws = (Drew(2, card) for card in STOCK.split()[:7])
    game.when(2, "draw").then(*draws, Paid(2, 0))
    assert (game.table.seat, game.table.owed) == (0, 0)


def test_a_penalty_card_that_does_not_fit_is_no_answer():
    game = at("H2 H3", "SQ H9", starter="H5", **PENALTIES)
    game.when(0, "H2").then(Played(0, "H2"), Penalised(1, 2)).then_offered(1, "draw")


def test_without_stacking_no_penalty_card_answers():
    game = at("S2 H3", "SQ H2", no_stacking=True, **PENALTIES)
    game.when(0, "S2").then(Played(0, "S2"), Penalised(1, 2)).then_offered(1, "draw")


def test_draw_and_draw_two_answer_each_other():
    game = at("S2 H3", "SQ H9", draw_two="2", draw="SQ:1")
    game.when(0, "S2").then(Played(0, "S2"), Penalised(1, 2))
    game.when(1, "SQ").then(Played(1, "SQ"), Penalised(0, 3))


def test_one_count_serves_the_cards_before_it_and_draw_takes_over_a_sets_draw_two():
    assert Options(draw="2,3:2,SQ:5").draw == "2:2,3:2,SQ:5"
    assert Options.named("family", draw="2:3").effects["H2"].draw == 3


def test_a_penalty_of_one_card_ends_the_turn_too():
    game = at("SQ H3", "H6 H9", stock="S3 S4", draw="SQ:1")
    game.when(0, "SQ").then(Played(0, "SQ"), Penalised(1, 1))
    game.when(1, "draw").then(Drew(1, "S3"), Paid(1, 0)).then_offered(0, "draw")


def test_another_turn_is_a_whole_one_with_its_own_draw():
    game = at("H3 H4", "D6 D9", stock="SK C3 C4", again="K", draw_limit=1)
    game.when(0, "draw").then(Drew(0, "SK")).then_offered(0, "SK pass")
    game.when(0, "SK").then(Played(0, "SK"), WentAgain(0)).then_offered(0, "draw")
    assert game.table.turn == 2
    game.when(0, "draw").then(Drew(0, "C3"))
    game.when(0, "pass").then(Passed(0)).then_offered(1, "draw")


@pytest.mark.parametrize("rule", [{"again": "K"}, {"skip": "SK"}, {"draw": "K:3"}])
def test_a_power_does_nothing_as_the_winning_card_or_as_the_starter(rule):
    at("SK", "D6", **rule).when(0, "SK").then(Played(0, "SK"), Ended("went_out", 0))
    at("S3 H4", "D6 D7", starter="SK", **rule).when(0, "S3").then(Played(0, "S3"))


def test_a_pack_of_32_runs_from_seven_to_ace():
    order = Game(options=Options(pack=32)).events[1].order
    ranks = ("7", "8", "9", "10", "J", "Q", "K", "A")
    assert sorted(order) == sorted(suit + rank for suit in "CDHS" for rank in ranks)
    assert sorted(Game(options=Options(pack=54)).events[1].order) == sorted(DECK + JOKERS)


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ({"pack": 32, "skip": "S2"}, "`skip` cannot be S2, which a `pack` of 32 does not hold"),
        ({"pack": 32, "wild": "2"}, "`wild` cannot be 2, which a `pack` of 32 does not hold"),
        ({"pack": 32, "players": 6}, "`hand_size` is a whole number from 1 to 5"),
        ({"pack": 40}, "`pack` is 32, 52 or 54"),
        ({"again": "joker"}, "`again` cannot be joker, which a `pack` of 52 does not hold"),
        ({"again": "S8"}, "`wild` has that card"),
        ({"again": "SA", "skip": "SA"}, "`skip` has that card"),
        ({"draw": "2:0"}, "from 1 to 52"),
        ({"skip": "Q:2"}, "`skip` takes a rank"),
        ({"call": 0}, "`call` is a whole number from 1"),
    ],
)
def test_rules_that_cannot_be_played_are_refused(rules, cause):
    with pytest.raises(Refusal, match=cause):
        Options(**rules)


def test_a_joker_is_wild_and_so_are_the_eights():
    game = at("JK1 H8 H3", "D6 C5 JK2", pack=54).then_offered(0, "JK1 H8 draw")
    game.when(0, "JK1").then(Played(0, "JK1")).then_offered(0, "C D H S")
    game.when(0, "D").then(Declared(0, "D")).then_offered(1, "D6 JK2 draw")


def test_a_jokers_penalty_comes_after_its_suit_which_an_answer_must_follow():
    game = at("JK1 H3 H4 H6", "D2 C2 JK2 D8", **JOKER_DRAWS)
    game.when(0, "JK1").then(Played(0, "JK1"))
    game.when(0, "D").then(Declared(0, "D"), Penalised(1, 5)).then_offered(1, "D2 JK2 draw")
    game.when(1, "JK2").then(Played(1, "JK2"))
    game.when(1, "C").then(Declared(1, "C"), Penalised(0, 10))


def test_only_a_joker_with_a_penalty_answers_one():
    for rules, offered in (JOKER_DRAWS, "JK1 draw"), ({"pack": 54, "draw": "2:2"}, "draw"):
        game = at("S2 H3", "JK1 H9", **rules)
        game.when(0, "S2").then(Played(0, "S2"), Penalised(1, 2)).then_offered(1, offered)


def test_any_card_fits_a_joker_that_starts_the_pile():
    at("H3 C5", "D6 D7", starter="JK1", **JOKER_DRAWS).then_offered(0, "H3 C5 draw")


def test_jokers_and_single_special_cards_are_buried():
    top = ["C4", "D5", "JK2", "SQ", "S7", "HQ"]
    options = Options(players=2, hand_size=1, pack=54, draw="SQ:5", again="7", starter="bury")
    game = Game(deck=top + [card for card in options.cards if card not in top], options=options)
    assert game.events[4:] == (Buried("JK2"), Buried("SQ"), Buried("S7"), TurnedUp("HQ"))


def test_a_joker_is_worth_fifty():
    game = at("S3", "JK1", "DK", pack=54, to=60).when(0, "S3")
    ends = RoundEnded("went_out", 0, (60, 0, 0)), Ended("reached_points", 0)
    game.then(Played(0, "S3"), *ends)
