"""Each move, and the events that it gives. They were worked out from docs/format.md."""

import pytest

from eights import (
    Declared,
    Drew,
    Ended,
    Paid,
    Passed,
    Penalised,
    Played,
    Reshuffled,
    Reversed,
    RoundEnded,
    Skipped,
)
from eights.engine.shuffle import shuffled
from tests.engine.given import deal, given


def two(**rules):
    return deal("H4 C2 S8 D5", "H9 D2 C8 SQ", starter="H2", stock="C9 H7 SK", **rules)


def three(**rules):
    return deal("HK C4", "DK H5", "SK H6", starter="H3", stock="C5 C6 C7 C9 C10 CJ CQ", **rules)


@pytest.mark.parametrize("card", ["H4", "C2"])
def test_a_card_of_the_piles_suit_or_number_is_played_and_ends_the_turn(card):
    given(two()).when(0, card).then(Played(0, card)).then_offered(0, "")


def test_the_cards_that_fit_are_offered_in_the_hands_order_and_then_a_draw():
    given(two()).then_offered(0, "H4 C2 S8 draw").then_offered(1, "")


@pytest.mark.parametrize("move", ["D5", "H9", "pass", "H"])
def test_a_misfit_anothers_card_a_pass_and_a_suit_are_refused(move):
    given(two()).when(0, move).then_refused(
        rf"^Player 0 cannot make the move '{move}'\. Legal moves: H4, C2, S8, draw\.$"
    )


@pytest.mark.parametrize("move", ["H9", "H4", "draw"])
def test_a_seat_that_is_not_on_turn_cannot_move(move):
    given(two()).when(1, move).then_refused("none, for Player 0 is on turn")


def test_who_plays_an_eight_declares_a_suit_and_does_nothing_else():
    game = given(two()).when(0, "S8").then(Played(0, "S8")).then_offered(0, "C D H S")
    game.when(0, "draw").then_refused().when(1, "D").then_refused()
    game.when(0, "D").then(Declared(0, "D")).then_offered(1, "D2 C8 draw")


def test_a_draw_takes_the_top_card_and_keeps_the_turn():
    game = given(two(), Drew(0, "C9")).when(0, "draw").then(Drew(0, "H7"))
    game.then_offered(0, "H4 C2 S8 H7 draw")


def test_drawing_the_last_card_ends_the_game_with_no_winner():
    game = given(two(), Drew(0, "C9"), Drew(0, "H7")).when(0, "draw")
    game.then(Drew(0, "SK"), Ended("empty_stockpile", None)).then_offered(0, "")


def test_playing_the_last_card_wins():
    last = deal("C4", "H5", starter="H3", stock="H9 C6")
    game = given(last, Drew(0, "H9"), Played(0, "H9")).when(1, "H5")
    game.then(Played(1, "H5"), Ended("went_out", 1))


def test_a_skip_takes_the_next_players_turn():
    game = given(three(skip="K")).when(0, "HK").then(Played(0, "HK"), Skipped(1))
    game.when(2, "SK").then(Played(2, "SK"), Skipped(0)).then_offered(1, "DK draw")


def test_a_reverse_turns_play_toward_the_lower_seats():
    game = given(three(reverse="K")).when(0, "HK").then(Played(0, "HK"), Reversed(0))
    game.when(2, "H6").then(Played(2, "H6")).then_offered(1, "H5 draw")


def test_a_penalty_grows_by_two_each_time_it_is_passed_on():
    game = given(three(draw_two="K")).when(0, "HK").then(Played(0, "HK"), Penalised(1, 2))
    game.then_offered(1, "DK draw").when(1, "DK").then(Played(1, "DK"), Penalised(2, 4))
    game.when(2, "SK").then(Played(2, "SK"), Penalised(0, 6)).when(0, "draw")
    game.then(*(Drew(0, card) for card in ("C5", "C6", "C7", "C9", "C10", "CJ")), Paid(0, 0))


def test_a_penalty_that_was_paid_is_over_and_the_next_one_starts_at_two():
    game = given(three(draw_two="K"), Played(0, "HK"), Penalised(1, 2))
    game.when(1, "draw").then(Drew(1, "C5"), Drew(1, "C6"), Paid(1, 0))
    game.then_offered(2, "SK H6 draw").when(2, "SK").then(Played(2, "SK"), Penalised(0, 2))


def test_a_penalty_that_takes_just_the_last_card_ends_the_game_unpaid():
    start = deal("HK C4", "D9 H5", starter="H3", stock="C5 C6", draw_two="K")
    game = given(start, Played(0, "HK"), Penalised(1, 2)).when(1, "draw")
    game.then(Drew(1, "C5"), Drew(1, "C6"), Ended("empty_stockpile", None))


def test_at_the_draw_limit_one_may_pass_even_with_a_card_that_fits():
    game = given(two(draw_limit=1), Drew(0, "C9")).then_offered(0, "H4 C2 S8 pass")
    game.when(0, "pass").then(Passed(0)).then_offered(1, "H9 D2 C8 draw")


def test_a_draw_from_an_empty_stockpile_first_shuffles_the_pile_from_the_seed():
    played = Played(0, "H4"), Played(1, "H9"), Played(0, "H7")
    game = given(two(empty_stock="reshuffle"), Drew(0, "C9"), Drew(0, "H7"), Drew(0, "SK"), *played)
    order = shuffled(["H2", "H4", "H9"], "0", 1)
    game.when(1, "draw").then(Reshuffled(order), Drew(1, order[0]))
    assert (game.table.pile, game.table.stock) == (["H7"], 2)


def test_under_empty_stock_pass_the_pile_stays_where_it_is():
    drawn = Drew(0, "C9"), Drew(0, "H7"), Drew(0, "SK")
    game = given(two(empty_stock="pass"), *drawn, Played(0, "H4")).then_offered(1, "H9 C8 pass")
    game.when(1, "draw").then_refused()


def after_turns(count, start):
    game = given(start)
    game.table.turns_begun = count
    return game


def test_going_out_in_the_thousandth_turn_still_wins():
    game = after_turns(999, deal("S4", "D9", starter="S3", stock="C5"))
    game.when(0, "S4").then(Played(0, "S4"), Ended("went_out", 0))


def test_the_thousandth_turn_is_played_to_its_end():
    limit = Ended("turn_limit", None)
    game = after_turns(999, two()).when(0, "draw").then(Drew(0, "C9"))
    game.when(0, "S8").then(Played(0, "S8")).when(0, "C").then(Declared(0, "C"), limit)
    after_turns(999, three(skip="K")).when(0, "HK").then(Played(0, "HK"), Skipped(1), limit)
    after_turns(998, two()).when(0, "H4").then(Played(0, "H4"))


def test_in_a_match_the_round_ends_before_the_game_does():
    game = given(deal("S4", "D9", "C8", starter="S3", stock="C5", to=59)).when(0, "S4")
    game.then(Played(0, "S4"), RoundEnded("went_out", 0, (59, 0, 0)), Ended("reached_points", 0))
