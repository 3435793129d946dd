"""Rounds and scores. Expected lines were worked out from the rules."""

from eights import DECK, Dealt, Ended, RoundEnded, Shuffled
from eights.engine.shuffle import shuffled
from tests.tables import answer, lines, rigged


def test_the_winner_collects_the_points_left_in_the_other_hands():
    game = rigged("H4", "C8", "D6", "SK", "CA", starter="H2", stock="C5 C6", to=67, moves="H4")
    assert game.transcript == lines("""
        [ Round 1 ]
        Pile has H2 <--- your turn
         (a) H4 (b) draw
        Which one to play? a
        You won!
        [ Final card distributions ]
        Player 0
        Player 1 (a) C8
        Player 2 (a) D6
        Player 3 (a) SK
        Player 4 (a) CA
        [ Scores after round 1, playing to 67 ]
        Player 0     0 +  67 =    67
        Player 1     0 +   0 =     0
        Player 2     0 +   0 =     0
        Player 3     0 +   0 =     0
        Player 4     0 +   0 =     0
        You won the match!
    """)


def test_with_no_winner_the_lowest_hand_collects_its_differences():
    game = rigged("C4", "D3", "DK", starter="H2", stock="C5", to=13, moves="draw")
    assert game.events[-2:] == (
        RoundEnded("empty_stockpile", None, (0, 6 + 7, 0)),
        Ended("reached_points", 1),
    )
    assert game.transcript.endswith("Player 2     0 +   0 =     0\nPlayer 1 won the match!\n")


def test_a_tie_for_the_lead_plays_another_round():
    game = rigged("C8", "D3", "S3", starter="H2", stock="C5", to=10, empty_stock="pass")
    answer(game, "draw", "pass")
    assert RoundEnded("all_passed", None, (0, 52, 52)) in game.events
    assert game.view().table.round > 1
    assert "[ Round 2 ]" in game.transcript


def test_one_point_short_plays_on_and_scores_add_up():
    game = rigged("H4", "D6", starter="H2", stock="C5 C6", to=7, bots="human")
    game.move("H4")
    assert (game.over, game.view().table.scores) == (False, [6, 0])
    while game.view().table.round == 2 and not game.over:
        game.move(game.view().moves[0])
    points = [event.points for event in game.events if isinstance(event, RoundEnded)][1]
    assert game.view().table.scores == [6 + points[0], points[1]]


def test_the_next_deal_comes_from_the_seed_and_begins_one_seat_on():
    game = rigged("H4", "D6", "D7", starter="H2", stock="C5 C6", to=100, bots="human")
    game.move("H4")
    order = shuffled(DECK, "0", 1)
    assert list(game.events[-5:-1]) == [
        Shuffled(order, supplied=False),
        Dealt(1, order[0:1]),
        Dealt(2, order[1:2]),
        Dealt(0, order[2:3]),
    ]
    assert (game.view().table.seat, game.turn) == (1, 2)


def starts_clean(game):
    table = game.view().table
    assert (table.round, table.seat, table.direction) == (2, 1, 1)
    assert (table.owed, table.drawn, table.passes, table.declaring) == (0, 0, 0, False)
    assert (table.pile, table.history, table.turns_over) == ([table.top], [], 0)
    assert table.drew_on == [None] * len(game.state().hands)
    return True


def played_out(game, moves):
    return answer(game, *moves.split())


def test_a_declared_suit_does_not_carry_into_the_next_round():
    game = rigged("C8 C4", "D6 D7", starter="H2", stock="C5", to=500, bots="human", draw_limit=2)
    assert starts_clean(played_out(game, "C8 S draw"))


def test_a_penalty_and_a_reversed_order_do_not_carry_into_the_next_round():
    rules = {"to": 500, "bots": "human", "reverse": "A", "draw_two": "2"}
    game = rigged("HA C4", "D6 D7", "H2 S7", starter="H3", stock="C5", **rules)
    assert starts_clean(played_out(game, "HA H2 draw"))


def test_a_winning_skip_and_earlier_passes_do_not_carry_into_the_next_round():
    game = rigged("HQ", "D6", "D7", starter="H3", stock="C5", to=500, bots="human", skip="Q")
    assert starts_clean(played_out(game, "HQ"))
    game = rigged("C4", "D6", starter="H3", stock="C5", to=500, bots="human", empty_stock="pass")
    assert starts_clean(played_out(game, "draw pass pass"))


def test_the_turn_limit_counts_from_the_start_of_each_round():
    game = rigged(
        "C4", "D9", starter="S3", stock="S5", empty_stock="reshuffle", to=500, bots="human"
    )
    while game.view().table.round == 1:
        game.move(game.view().moves[0])
    assert RoundEnded("turn_limit", None, (5, 0)) in game.events
    assert starts_clean(game)
    game.move("draw")
    assert (game.view().table.round, game.turn) == (2, 1001)
