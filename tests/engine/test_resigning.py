"""One of three people resigns, and the others play on."""

import pytest

from eights import (
    Dealt,
    Declared,
    Drew,
    Ended,
    Game,
    Options,
    Paid,
    Passed,
    Penalised,
    Played,
    Resigned,
    RoundEnded,
    Skipped,
    Stayed,
    Withdrew,
)
from eights.engine.play import play
from tests.engine.given import deal, given

PEOPLE = "human:North", "human:East", "human:South"


def at(*hands, stock="C3 C4 C6 C7", seats=PEOPLE, **rules):
    return given(deal(*hands, starter="S5", stock=stock, seats=seats, **rules))


def leaves(game, seat):
    return game.when(seat, "resign").then(Resigned(seat), Withdrew(seat))


def test_on_turn_the_next_player_goes_on_and_the_seat_is_passed_over():
    game = leaves(
        at("S3 H3", "S4 S9", "S6 H6", draw_limit=1).when(0, "draw").then(Drew(0, "C3")), 0
    )
    game.then_offered(1, "S4 S9 draw").when(1, "S4").then(Played(1, "S4"))
    game.when(2, "S6").then(Played(2, "S6")).then_offered(0, "").then_offered(1, "S9 draw")
    game.when(0, "resign").then_refused("North has resigned already")
    assert game.state.hands[0] == ["S3", "H3", "C3"]


def test_off_turn_the_turn_goes_on_undisturbed():
    game = at("S8 H3", "S4 S9", "S6 H6").when(0, "S8").then(Played(0, "S8"))
    leaves(game, 1).when(0, "H").then(Declared(0, "H")).then_offered(2, "H6 draw")
    assert game.table.turn == 2


def test_a_wild_card_whose_suit_was_not_named_shows_its_own():
    game = at("H8 H3", "S4 H9", "S6 H6").when(0, "H8").then(Played(0, "H8"))
    leaves(game, 0).then_offered(1, "H9 draw")


def test_a_row_that_was_not_ended_has_no_effect():
    game = at("S2 H2", "S4 H9", "S6 H6", several=True, draw="2:2")
    leaves(game.when(0, "S2").then(Played(0, "S2"), Stayed(0)), 0).then_offered(1, "S4 draw")


def test_a_penalty_lapses_with_whoever_owed_it():
    game = at("S2 H3", "S4 H9", "S6 H6", draw="2:2")
    game.when(0, "S2").then(Played(0, "S2"), Penalised(1, 2))
    leaves(game, 1).then_offered(2, "S6 draw")


def test_a_penalty_stays_when_somebody_else_resigns():
    game = at("S2 H3", "S4 H9", "S6 H6", draw="2:2")
    game.when(0, "S2").then(Played(0, "S2"), Penalised(1, 2))
    leaves(game, 0).when(1, "draw").then(Drew(1, "C3"), Drew(1, "C4"), Paid(1, 0))


def test_powers_pass_over_the_empty_seat():
    game = leaves(at("SQ S2 H3", "S4 H9 H4", "S6 H6 H7", skip="Q", draw="2:2"), 1)
    game.when(0, "SQ").then(Played(0, "SQ"), Skipped(2))
    game.when(0, "S2").then(Played(0, "S2"), Penalised(2, 2))


def test_it_is_enough_that_all_who_are_left_pass():
    game = leaves(at("H3", "H4", "H6", stock="C3", empty_stock="pass"), 2)
    game.when(0, "draw").then(Drew(0, "C3")).when(0, "pass").then(Passed(0))
    game.when(1, "pass").then(Passed(1), Ended("all_passed", None))


def test_the_pass_of_one_who_then_resigns_does_not_stand_for_another():
    game = at("H3", "H4", "S6", stock="C3", empty_stock="pass")
    game.when(0, "draw").then(Drew(0, "C3")).when(0, "pass").then(Passed(0))
    leaves(game, 0).when(1, "pass").then(Passed(1)).then_offered(2, "S6 pass")


def test_the_last_one_left_wins_and_bots_do_not_play_on_alone():
    leaves(at("S3", "S4", "S6"), 2).when(0, "resign").then(Resigned(0), Ended("resigned", 1))
    game = leaves(at("S3", "S4", "S6", "S7", seats=(*PEOPLE[:2], "classic", "classic")), 1)
    game.when(0, "resign").then(Resigned(0), Ended("resigned", None))


def test_a_row_ends_with_the_game():
    game = at("S2 H2", "S4 H9", seats=PEOPLE[:2], several=True)
    game.when(0, "S2").then(Played(0, "S2"), Stayed(0))
    assert not game.when(0, "resign").then(Resigned(0), Ended("resigned", 1)).table.following


def test_a_game_of_an_earlier_format_ends_at_the_first_resignation():
    at("S3", "S4", "S6", format=2).when(1, "resign").then(Resigned(1), Ended("resigned", None))


def test_in_a_match_the_seats_cards_do_not_count_and_it_is_not_dealt_in_again():
    state = leaves(at("S3", "H8", "DK", to=100), 1).state
    count = len(state.events)
    play(state, Played(0, "S3"))
    assert state.events[count + 1] == RoundEnded("went_out", 0, (10, 0, 0))
    assert [event.seat for event in state.events[count:] if type(event) is Dealt] == [2, 0]
    assert (state.table.seat, state.table.counts, state.table.stock) == (2, [1, 0, 1], 49)


@pytest.mark.parametrize("score", [1, 90])
def test_who_resigns_from_a_match_neither_wins_nor_ties_it(score):
    game = at("H8", "S3", "DA", to=1)
    game.table.scores[0] = score
    leaves(game, 0).when(1, "S3")
    game.then(Played(1, "S3"), RoundEnded("went_out", 1, (0, 1, 0)), Ended("reached_points", 1))


def test_a_new_game_for_three_people_plays_on_and_says_so():
    game = Game(humans=["North", "East", "South"], options=Options(players=3), seed=1)
    game.resign("East")
    assert "East resigned.\n The others play on without East\n" in game.transcript
    assert not game.over
