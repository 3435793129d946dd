"""The standard game. Expected lines were worked out from the rules."""

import pytest

from eights import Declared, Ended, Game, IllegalMove
from eights.text.transcript import LABELS
from tests.tables import answer, lines, rigged


def test_a_starter_eight_stays_and_sets_its_own_suit():
    game = rigged("C3 H4 S8", "D5 D6 D7", starter="H8", stock="C9 C10")
    assert game.transcript.startswith("Pile has H8 <--- your turn\n")
    assert game.view(0).moves == ["H4", "S8", "draw"]


def test_after_a_declaration_only_that_suit_or_an_eight_fits():
    game = rigged("H4 H5 D3 S8 D9", "H8 C4 C5 D6 C7", starter="H2", stock="C9 C10")
    answer(game, "H4")  # C4 answers by number
    answer(game, "S8", "S")  # the bot has only its eight, and most clubs
    table = game.view().table
    assert (table.top, table.suit) == ("C*", "C")
    assert game.view(0).moves == ["draw"]


def test_a_played_card_is_replaced_by_the_last_and_a_drawn_one_goes_to_the_end():
    game = rigged("H4 C5 C6 C7", "H9 D2 D3 D5", starter="H2", stock="SK SQ", moves="draw H4")
    assert game.state().hands[0] == ["SK", "C5", "C6", "C7"]


def test_a_winning_eight_declares_no_suit():
    game = rigged("H4 C8", "H9 D2", starter="H2", stock="SK SQ", moves="H4 C8")
    assert game.transcript == lines("""
        Pile has H2 <--- your turn
         (a) H4 (b) C8 (c) draw
        Which one to play? a
        Pile has H4
         Player 1 chose H9
        Pile has H9 <--- your turn
         (a) C8 (b) draw
        Which one to play? a
        You won!
        [ Final card distributions ]
        Player 0
        Player 1 (a) D2
    """)


def test_a_bot_wins_with_an_eight_and_declares_nothing():
    game = rigged("C4", "S8", starter="H2", stock="H5 SQ", moves="draw H5")
    assert not any(isinstance(event, Declared) for event in game.events)
    assert game.transcript.endswith(
        lines("""
        Pile has H5
         Player 1 chose S8
        Player 1 won!
        [ Final card distributions ]
        Player 0 (a) C4
        Player 1
    """)
    )


def test_drawing_the_last_card_grants_no_extra_move():
    game = rigged("H4 C5", "S9 D2", starter="H2", stock="C9 H7", moves="H4")
    assert game.transcript.endswith(
        lines("""
        Pile has H4
         Player 1 drawing...
         Player 1 drawing...
        Stockpile is empty. Nobody won.
        [ Final card distributions ]
        Player 0 (a) C5
        Player 1 (a) S9 (b) D2 (c) C9 (d) H7
    """)
    )
    assert game.turn == 2


def test_the_human_who_draws_the_last_card_gets_no_new_menu():
    game = rigged("H4", "S9", starter="H2", stock="H7", moves="draw")
    assert game.view().moves == []
    assert "Which one to play? b\nStockpile is empty. Nobody won.\n" in game.transcript
    assert game.events[-1] == Ended("empty_stockpile", None)
    for move in "H7", "draw", "pass", "H":
        with pytest.raises(IllegalMove, match="the game is over"):
            answer(game, move)


def test_a_peek_at_the_suit_prompt_asks_for_the_suit_again():
    game = rigged("S8 C5", "S9 D2", starter="H2", stock="C9 H7", moves="S8 ?")
    assert game.transcript == lines("""
        Pile has H2 <--- your turn
         (a) S8 (b) C5 (c) draw
        Which one to play? a
        Which suit you want? ?
        Player 1 (a) S9 (b) D2
        Which suit you want?
    """)


def test_a_menu_past_z_doubles_its_letters():
    game = answer(Game(seed=1), *["draw"] * 22)
    *_, drew, menu, _ = game.transcript.splitlines()
    hand = game.state().hands[0]
    assert menu.endswith(f" (z) {hand[25]} (aa) {hand[26]} (bb) {hand[27]} (cc) draw")
    assert drew == "Which one to play? bb"
    assert len(LABELS) > 53  # the largest hand is 52 cards, and then comes "pass"


@pytest.mark.parametrize("move", ["C5", "H9", "pass", "H", "", "DRAW"])
def test_an_illegal_move_changes_nothing(move):
    game = rigged("H4 C5", "H9 D2", starter="H2", stock="C9 H7")
    before = game.events
    with pytest.raises(IllegalMove, match="Legal moves: H4, draw"):
        answer(game, move)
    assert game.events == before
