"""The reducer believes each event, unless it cannot have happened."""

import pytest
from msgspec.structs import replace

from eights import (
    Buried,
    CameBack,
    Dealt,
    Declared,
    Drew,
    Ended,
    Forked,
    Hinted,
    Paid,
    Passed,
    Peeked,
    Penalised,
    Played,
    Reshuffled,
    Resigned,
    Reversed,
    RoundEnded,
    Shuffled,
    Skipped,
    StoodIn,
    TookBack,
    TurnedUp,
    Withdrew,
)
from eights.engine.errors import Impossible
from eights.engine.reducer import evolve, fold
from tests.engine.given import deal

DEAL = deal("H4 S8", "H9 D2", starter="H3", stock="C9 H7", draw_two="2")
START, SHUFFLE, FIRST, SECOND, STARTER = DEAL
EIGHT = [*DEAL, Played(0, "S8")]
OWING = [*DEAL, Penalised(0, 2)]
EMPTY = [*DEAL, Drew(0, "C9"), Drew(0, "H7"), Played(0, "H4")]
WENT_OUT = [*DEAL, Played(0, "S8"), Declared(0, "H"), Played(1, "H9"), Played(0, "H4")]
ROUND_OVER = [*DEAL, RoundEnded("turn_limit", None, (0, 0))]
SECOND_ROUND = [*ROUND_OVER, SHUFFLE, Dealt(1, FIRST.cards), Dealt(0, SECOND.cards), STARTER]

CANNOT_HAPPEN = {
    "a second start": (DEAL, START),
    "a deck with a card twice": ([START], Shuffled(("H4", "H9", "H4"), False)),
    "a shuffle in the middle of a round": (DEAL, SHUFFLE),
    "a hand before the shuffle": ([START], FIRST),
    "no cards before the shuffle": ([START], Dealt(0, ())),
    "a hand for the wrong seat": (DEAL[:2], Dealt(1, FIRST.cards)),
    "a hand that the deck does not give": (DEAL[:2], Dealt(0, ("H4", "H9"))),
    "a hand that is too small": (DEAL[:2], Dealt(0, ("H4",))),
    "a third hand": (DEAL[:4], Dealt(0, ("H3", "C9"))),
    "a hand in the middle of a round": (DEAL, Dealt(0, ("C9", "H7"))),
    "a new hand for who went out": (WENT_OUT, Dealt(0, ("C9", "H7"))),
    "a starter before the hands": (DEAL[:2], TurnedUp("H4")),
    "a starter that is not on top": (DEAL[:4], TurnedUp("C9")),
    "a second starter": (DEAL, TurnedUp("C9")),
    "burying before the hands": (DEAL[:2], Buried("H4")),
    "burying a card that is not on top": (DEAL[:4], Buried("C9")),
    "burying after the starter": (DEAL, Buried("C9")),
    "playing a card that is not there": (DEAL, Played(0, "H7")),
    "playing another's card": (DEAL, Played(0, "H9")),
    "playing out of turn": (DEAL, Played(1, "H9")),
    "playing before the starter": (DEAL[:4], Played(0, "H4")),
    "playing while a suit is due": (EIGHT, Played(0, "H4")),
    "drawing a card that is not on top": (DEAL, Drew(0, "H7")),
    "drawing from no stockpile": (EMPTY, Drew(1, "H3")),
    "drawing out of turn": (DEAL, Drew(1, "C9")),
    "drawing before the starter": (DEAL[:4], Drew(0, "H3")),
    "drawing while a suit is due": (EIGHT, Drew(0, "C9")),
    "a suit without a wild card": (DEAL, Declared(0, "S")),
    "a suit from another seat": (EIGHT, Declared(1, "S")),
    "passing out of turn": (DEAL, Passed(1)),
    "passing before the starter": (DEAL[:4], Passed(0)),
    "passing while a suit is due": (EIGHT, Passed(0)),
    "skipping a seat that is not next": (DEAL, Skipped(1)),
    "a reversal by a seat past the last": (DEAL, Reversed(2)),
    "a reversal by a seat before the first": (DEAL, Reversed(-1)),
    "a penalty for a seat that is not next": (DEAL, Penalised(1, 2)),
    "a penalty that does not grow": (OWING, Penalised(0, 2)),
    "paying what is not owed": (DEAL, Paid(0, 0)),
    "paying for another": (OWING, Paid(1, 0)),
    "a reshuffle beside a stockpile": ([*DEAL, Played(0, "H4")], Reshuffled(("H3",))),
    "a reshuffle of other cards": (EMPTY, Reshuffled(("H4",))),
    "points for three seats": (DEAL, RoundEnded("turn_limit", None, (0, 0, 0))),
    "a round's end before its starter": (DEAL[:4], RoundEnded("turn_limit", None, (0, 0))),
    "a move after the round's end": (ROUND_OVER, Played(0, "H4")),
    "a winner who is not there": (DEAL, Ended("went_out", 2)),
    "an end before the starter": (DEAL[:4], Ended("turn_limit", None)),
    "an event after the end": ([*DEAL, Ended("turn_limit", None)], Peeked(0)),
    "a resignation by a seat past the last": (DEAL, Resigned(2)),
    "a resignation by a seat before the first": (DEAL, Resigned(-1)),
    "a move after a resignation": ([*DEAL, Resigned(0)], Played(1, "H9")),
    "a resignation by the last one left": ([*DEAL, Resigned(0), Withdrew(0)], Resigned(1)),
    "playing on without a resignation": (DEAL, Withdrew(0)),
    "playing on without the wrong seat": ([*DEAL, Resigned(0)], Withdrew(1)),
    "a stand-in for a stand-in": ([*DEAL, StoodIn(0)], StoodIn(0)),
    "a return to a seat that was not left": (DEAL, CameBack(0)),
    "a fork within the deal": (DEAL[:4], Forked(1, 1)),
    "a peek out of turn": (DEAL, Peeked(1)),
    "a hint out of turn": (DEAL, Hinted(1)),
    "a takeback out of turn": ([*DEAL, Drew(0, "C9")], TookBack(1, 5)),
    "a takeback into the future": (DEAL, TookBack(0, 6)),
    "a takeback into the deal": (DEAL, TookBack(0, 4)),
    "a takeback to the shuffle": (DEAL, TookBack(0, 2)),
    "a takeback before any deal": ([START], TookBack(0, 1)),
    "a takeback into an earlier round": (SECOND_ROUND, TookBack(1, 5)),
}


@pytest.mark.parametrize(("before", "event"), CANNOT_HAPPEN.values(), ids=CANNOT_HAPPEN)
def test_an_event_that_cannot_have_happened_is_refused_and_changes_nothing(before, event):
    state = fold(before)
    with pytest.raises(Impossible, match=r"^expected .*, found "):
        evolve(state, event)
    assert state == fold(before)


@pytest.mark.parametrize("first", [SHUFFLE, replace(START, seats=("human",) * 3)])
def test_a_game_begins_with_a_start_that_fills_its_seats(first):
    with pytest.raises(Impossible):
        fold([first])


def test_the_order_of_cards_comes_from_the_event_and_not_from_the_seed():
    state = fold([*EMPTY, Played(1, "H9"), Reshuffled(("H4", "H3"))])
    assert state.stock[::-1] == ["H4", "H3"]
    assert fold([*state.events[:-1], Reshuffled(("H3", "H4"))]).stock[::-1] == ["H3", "H4"]


def test_whether_the_rules_allowed_an_event_is_not_the_reducers_question():
    assert fold([*DEAL, Passed(0), Played(1, "D2")]).table.top == "D2"
    assert fold([*DEAL, RoundEnded("went_out", 1, (7, 9))]).table.scores == [7, 9]
    assert fold([*DEAL, Ended("went_out", 1)]).table.winner == 1


def test_the_table_remembers_the_round_without_the_cards_that_were_drawn():
    moves = Drew(0, "C9"), Played(0, "S8"), Declared(0, "C"), Drew(1, "H7"), Passed(1)
    table = fold([*DEAL, *moves]).table
    assert table.history == [(0, "draw"), (0, "S8"), (0, "C"), (1, "draw"), (1, "pass")]
    assert table.drew_on == ["H3", "C*"]


def test_drawing_a_penalty_says_nothing_of_what_a_hand_lacks():
    assert fold([*DEAL, Drew(0, "C9"), Penalised(0, 2), Drew(0, "H7")]).table.drew_on == [None] * 2
