"""A program that was written for release 1.0, with the results that it got there."""

import shutil

import pytest

import eights
from tests.running import FIXTURES


def longest_suit(view: eights.View) -> eights.Move:
    def held(move):
        return sum(card[0] == move[0] for card in view.hand if card[1] != "8")

    if view.table.declaring:
        return max(view.moves, key=held)
    *cards, draw_or_pass = view.moves
    plain = [card for card in cards if card[1] != "8"]
    return max(plain or cards, key=held, default=draw_or_pass)


def test_measuring_a_bot():
    bots: list[str | eights.Bot] = [longest_suit, "classic", "classic", "classic"]
    results = eights.simulate(bots, 300, seed=1, options=eights.Options(), rotate=False, jobs=1)
    low, high = results.interval(0)
    assert list(results.wins) == [58, 46, 51, 36]
    assert (
        f"{results.share(0):.1%}, between {low:.1%} and {high:.1%}"
        == "19.3%, between 15.3% and 24.2%"
    )


def test_an_illegal_move_stops_the_run():
    told = r"Player 0 cannot make the move 'pass'\. Legal moves: D5, draw\."
    with pytest.raises(eights.IllegalMove, match=told):
        eights.simulate(lambda view: "pass", 1, seed=1)
    assert issubclass(eights.IllegalMove, eights.Refusal)
    assert issubclass(eights.Refusal, ValueError)


def test_playing_a_game():
    game = eights.Game("expert", seed=7, options=eights.Options(players=2, skip="Q"), deck=None)
    assert game.view().moves == ["DJ", "draw"]
    while not game.over:
        game.move(longest_suit(game.view()))
    assert game.winner == 1
    assert repr(game.events[-1]) == "Ended(why='went_out', winner=1)"
    assert game.transcript.count("Pile has") == game.view(1).table.turn


def test_what_a_view_holds():
    game = eights.Game(seed=3, options=eights.Options(players=3, reverse="A", to=50))
    game.move("draw")
    view = game.view(seat=0)
    assert (view.seat, view.hand, view.moves) == (
        0,
        ["SQ", "SJ", "H9", "CK", "H3", "SA", "C3"],
        ["draw"],
    )
    table = {
        "top": "D5",
        "suit": "D",
        "pile": ["D5"],
        "counts": [7, 6, 6],
        "stock": 32,
        "declaring": False,
        "owed": 0,
        "drawn": 1,
        "seat": 0,
        "direction": 1,
        "turn": 1,
        "drew_on": ["D5", None, None],
        "round": 1,
        "scores": [0, 0, 0],
    }
    assert {name: getattr(view.table, name) for name in table} == table
    assert view.table.options.reverse == "A"


def test_reading_a_saved_game(db):
    shutil.copy(FIXTURES / "format-1" / "store.sqlite", db)
    for saved in eights.load(1), eights.load(game_id=1, db=db), eights.load(1, str(db)):
        assert isinstance(saved, eights.SavedGame)
        assert repr(saved.events[7]) == "Played(seat=0, card='S3')"
        assert saved.transcript.splitlines()[0] == "Pile has S10 <--- your turn"
        assert saved.fingerprint == "0696cd9ff83cd1397b8a49feb1bc0392"
