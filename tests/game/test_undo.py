"""Taking moves back."""

import sys

import pytest

from eights import Game, IllegalMove, Options, Store, TookBack, from_export
from tests.tables import answer, lines, rigged


def test_the_transcript_keeps_what_was_taken_back_and_counts_its_turns():
    game = rigged("H4 C5", "H9 D2", starter="H2", stock="C9 H7", moves="H4 undo")
    assert game.transcript == lines("""
        Pile has H2 <--- your turn
         (a) H4 (b) C5 (c) draw
        Which one to play? a
        Pile has H4
         Player 1 chose H9
        Pile has H9 <--- your turn
         (a) C5 (b) draw
        Which one to play? undo
         Player 0 took back a move
        Pile has H2 <--- your turn
         (a) H4 (b) C5 (c) draw
        Which one to play?
    """)
    assert game.turn == 4


def test_nothing_leaves_the_log():
    game = answer(Game(seed=1), "draw")
    events, fingerprint = game.events, game.fingerprint
    game.undo()
    assert game.events == (*events, TookBack(0, 7))
    assert game.audit(expect=fingerprint).ok


def test_a_takeback_does_not_reach_into_the_round_before():
    game = rigged("H4", "D6", starter="H2", stock="C5 C6", to=500, moves="H4")
    assert game.view().table.round > 1
    with pytest.raises(IllegalMove, match="no move in this round"):
        game.undo()


def test_a_takeback_in_a_later_round_keeps_the_scores_and_the_shuffles_to_come():
    options = Options.named("family", players=2, hand_size=20, to=900)
    straight, wavering = Game(seed=2, options=options), Game(seed=2, options=options)
    while straight.view().table.round < 4:
        view = straight.view()
        if view.moves[-1] == "draw":
            answer(wavering, "draw", "undo")
        straight.move(view.moves[0])
        wavering.move(view.moves[0])
    assert wavering.state().hands == straight.state().hands
    assert wavering.view().table.scores == straight.view().table.scores != [0, 0]


def test_turns_that_were_taken_back_do_not_bring_the_turn_limit_nearer():
    game = rigged("H4 C5", "H9 D2", starter="H2", stock="C9 H7")
    answer(game, *["H4", "undo"] * 400)
    assert (game.over, game.turn) == (False, 1201)


def work_of(job):
    """How many lines of Python it runs, which no clock and no load on the machine can change."""
    count = 0

    def trace(frame, event, argument):
        nonlocal count
        count += 1
        return trace

    previous = sys.gettrace()
    sys.settrace(trace)
    try:
        job()
    finally:
        sys.settrace(previous)
    return count


def back_and_forth(game, takebacks):
    answer(game, *["draw", "?", "undo"] * takebacks)


def on_and_on(game, takebacks):
    """Each move is made twice, so that the line grows with the takebacks."""
    for _ in range(takebacks):
        move = game.view().moves[0]
        answer(game, move, "undo", move)


def all_the_way_back(game, takebacks):
    for _ in range(takebacks):
        game.move(game.view().moves[0])
    answer(game, *["undo"] * takebacks)


def endless():
    """Each player draws the one card under the top and plays it, until the turn limit."""
    return rigged("C4", "D9", starter="S3", stock="S5", empty_stock="reshuffle")


@pytest.mark.parametrize("waver", [back_and_forth, on_and_on, all_the_way_back])
@pytest.mark.slow
def test_ten_times_the_takebacks_are_ten_times_the_work_to_fold(waver):
    def work(takebacks):
        waver(game := endless(), takebacks)
        return work_of(lambda: game.state(len(game.events)))

    assert work(300) < 11 * work(30)


def test_a_game_with_a_thousand_takebacks_opens_and_audits_with_a_fixed_work_for_each_event():
    game = Game(seed=1)
    back_and_forth(game, 1000)
    with Store() as store:
        store.import_game(export := game.export())
        for job in lambda: store.open(1), lambda: from_export(export):
            assert work_of(job) < 300 * len(game.events)
        assert store.open(1).state().hands == Game(seed=1).state().hands
