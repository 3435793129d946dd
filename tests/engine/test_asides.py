"""Peeks, hints, takebacks and resignations, and the events that they give."""

import pytest

from eights import (
    Declared,
    Drew,
    Ended,
    Forked,
    Hinted,
    IllegalMove,
    Looked,
    Paid,
    Passed,
    Peeked,
    Penalised,
    Played,
    Reshuffled,
    Resigned,
    TookBack,
)
from eights.engine.asides import look
from tests.engine.given import deal, given

ALONE = ("human", "classic")
EXCHANGE = Played(0, "H4"), Played(1, "H9")  # events 6 and 7


def two(stock="C9 H7 SK C3 C4 C6", seats=ALONE, **rules):
    return deal("H4 H2 S8 H5", "H9 D2 H6 SQ", starter="H3", stock=stock, seats=seats, **rules)


def test_a_peek_and_a_hint_are_events_that_move_no_card():
    game = given(two()).when(0, "?").then(Peeked(0)).when(0, "hint").then(Hinted(0))
    assert game.table == given(two()).table


@pytest.mark.parametrize(("aside", "name"), [("?", "Peeking"), ("undo", "Undo")])
def test_peeks_and_takebacks_are_for_games_with_one_person(aside, name):
    game = given(two(seats=("human:North", "human:South")), *EXCHANGE)
    game.when(0, aside).then_refused(f"^{name} is for games with one person")


def test_a_hint_is_for_the_person_on_turn():
    game = given(two(seats=("human", "human")), Played(0, "H4"))
    game.when(0, "hint").then_refused("on turn").when(1, "hint").then(Hinted(1))


@pytest.mark.parametrize("aside", ["?", "hint", "undo", "resign"])
def test_a_bot_has_no_asides_and_a_finished_game_has_none(aside):
    given(two(), *EXCHANGE, Played(0, "H5")).when(1, aside).then_refused("Player 1 is a bot")
    over = given(two(), *EXCHANGE, Resigned(0), Ended("resigned", 1))
    over.when(0, aside).then_refused("The game is over")


def test_a_look_from_outside_is_an_event_only_while_there_is_something_to_hide():
    assert look(given(two()).state, "reveal") == Looked("reveal")
    with pytest.raises(IllegalMove, match="The game is over"):
        look(given(two(), Resigned(0), Ended("resigned", 1)).state, "fork")


def test_undo_goes_back_to_before_your_last_move_and_may_be_repeated():
    game = given(two(), *EXCHANGE, Played(0, "H5"), Played(1, "H6"))
    game.when(0, "undo").then(TookBack(0, to=7)).then_offered(0, "H5 H2 S8 draw")
    game.when(0, "undo").then(TookBack(0, to=5)).then_offered(0, "H4 H2 S8 H5 draw")
    game.when(0, "undo").then_refused("no move in this round")


def test_undo_steps_over_moves_that_were_taken_back_already():
    game = given(two(), *EXCHANGE, Drew(0, "C9"), TookBack(0, 7), Played(0, "H5"), Played(1, "H6"))
    game.when(0, "undo").then(TookBack(0, to=7)).when(0, "undo").then(TookBack(0, to=5))


def test_undo_steps_over_peeks_hints_looks_and_forks():
    asides = Forked(3, 1), Peeked(0), Hinted(0), Looked("fork")
    given(two(), *EXCHANGE, *asides).when(0, "undo").then(TookBack(0, to=5))
    given(two(), *EXCHANGE, *asides, Drew(0, "C9")).when(0, "undo").then(TookBack(0, to=7))
    given(two(), Peeked(0), Hinted(0)).when(0, "undo").then_refused("no move in this round")


def test_each_draw_is_a_move_of_its_own():
    game = given(two(), Drew(0, "C9"), Drew(0, "H7")).when(0, "undo").then(TookBack(0, to=6))
    assert (game.state.hands[0][-1], game.state.stock[-1], game.table.drawn) == ("C9", "H7", 1)


def test_at_the_suit_prompt_undo_takes_back_the_eight():
    game = given(two(), Played(0, "S8")).when(0, "undo").then(TookBack(0, to=5))
    game.then_offered(0, "H4 H2 S8 H5 draw")


def test_after_the_suit_undo_asks_for_the_suit_again():
    game = given(two(), Played(0, "S8"), Declared(0, "D"), Played(1, "D2"))
    game.when(0, "undo").then(TookBack(0, to=6)).then_offered(0, "C D H S")


def test_a_pass_is_taken_back_with_the_draw_limit_still_reached():
    game = given(two(draw_limit=1), Drew(0, "C9"), Passed(0), Played(1, "H9"))
    game.when(0, "undo").then(TookBack(0, to=6)).then_offered(0, "H4 H2 S8 H5 pass")


def test_all_the_draws_of_a_penalty_are_taken_back_as_one_move():
    owed = Played(0, "H2"), Penalised(1, 2), Played(1, "D2"), Penalised(0, 4)
    paid = *(Drew(0, card) for card in ("C9", "H7", "SK", "C3")), Paid(0, 0)
    game = given(two(draw_two="2"), *owed, *paid, Drew(1, "C4"), Passed(1))
    game.when(0, "undo").then(TookBack(0, to=9)).then_offered(0, "draw")
    assert (game.table.owed, game.table.stock) == (4, 6)


def test_a_reshuffle_is_taken_back_with_its_draw_and_comes_out_the_same_again():
    game = given(two("C9", empty_stock="reshuffle"), *EXCHANGE, Drew(0, "C9"))
    again = Reshuffled(("H3", "H4")), Drew(0, "H3")
    game.when(0, "draw").then(*again).when(0, "undo").then(TookBack(0, to=8))
    assert (game.table.pile, game.table.stock) == (["H3", "H4", "H9"], 0)
    game.when(0, "draw").then(*again)


def test_of_two_players_the_other_wins_when_one_resigns():
    given(two()).when(0, "resign").then(Resigned(0), Ended("resigned", 1))


def test_a_person_may_resign_out_of_turn_and_at_the_suit_prompt():
    game = given(two(seats=("human", "human")), Played(0, "S8"))
    game.when(1, "resign").then(Resigned(1), Ended("resigned", 0))
    assert (game.table.turn, game.table.declaring) == (1, False)


def test_of_more_players_nobody_wins_by_a_resignation_in_a_game_of_format_2():
    start = deal("H4", "H9", "C3", starter="H3", stock="C9", format=2)
    given(start).when(2, "resign").then(Resigned(2), Ended("resigned", None))


def test_a_resignation_ends_the_whole_match():
    game = given(two(to=500), Drew(0, "C9")).when(0, "resign")
    assert game.then(Resigned(0), Ended("resigned", 1)).table.turn == 1
