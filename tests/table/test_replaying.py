"""`replay --table`."""

import pytest

from eights import Looked, Options
from tests.table.driving import cards_on, dealt, in_a_loop, replaying, saved, stored
from tests.tables import random_game

HANDS = "S5 SK D3", "S2 H3 C4"


@pytest.fixture(autouse=True)
def without_marks(monkeypatch):
    """The coach's marks would come onto the slider at any moment."""
    monkeypatch.setattr("eights.table.replaying.mistakes_in", lambda found: [])


def begun(**more):
    game = dealt(*HANDS, starter="S9", **more)
    game.move("S5")
    return game


@pytest.mark.slow
@in_a_loop
async def test_arrows_step_through_every_move_of_a_match_and_back():
    game = saved(random_game(4, Options(players=2, hand_size=3, to=30), asides=("undo",))[0])
    async with replaying(game) as player:
        screens = [player.screen]
        while len(screens) < 2 or screens[-1] != screens[-2]:
            await player.press("right")
            screens.append(player.screen)
        assert player.sees("won the match")
        told = {picture.step.moments[0].seq for picture, _ in player.pictures}
        plays = [n for n, e in enumerate(game.events, 1) if e.to_dict()["type"] == "played"]
        assert told >= set(plays)
        await player.press("left", "left")
        assert player.screen == screens[-4]
        await player.press("home", "left")
        assert player.screen == screens[0]


@pytest.mark.slow
@in_a_loop
async def test_it_jumps_to_a_turn_within_those_that_were_asked_for():
    game = saved(random_game(3, Options())[0])
    async with replaying(game, first=3, last=14) as player:
        assert player.sees("Turn 3 of 14")
        await player.press("g", "1", "9", "backspace", "x", "2", "enter")
        assert player.sees("Turn 12 of 14")
        await player.press("9", "9", "enter")
        assert player.sees("Turn 14 of 14")
        await player.press("home", "left")
        assert player.sees("Turn 3 of 14")
        await player.press("space")
        assert player.sees("Turn 14 of 14")
        await player.click("━")
        assert player.sees("Turn 3 of 14")
        await player.press("pagedown")
        assert player.sees("Turn 13 of 14")


@in_a_loop
async def test_a_finished_games_hands_are_shown_and_hidden_without_a_record():
    game = begun()
    game.resign()
    async with replaying(game) as player:
        assert cards_on(player.canvas) == {"S9", "S5", "SK", "D3"}
        await player.press("h")
        assert cards_on(player.canvas) == {"S9", "S5", "SK", "D3", "S2", "H3", "C4"}
        await player.press("h")
        assert cards_on(player.canvas) == {"S9", "S5", "SK", "D3"}
    assert stored(game).events == game.events


@in_a_loop
async def test_a_look_at_an_unfinished_game_is_asked_about_and_recorded():
    game = begun()
    before = game.events
    async with replaying(game) as player:
        await player.press("right", "h", "escape")
        assert stored(game).events == before
        assert not any("H3" in cards_on(canvas) for _, canvas in player.pictures)
        await player.press("h", "y")
        assert "H3" in cards_on(player.canvas)
        assert player.sees("You played 5♠")
        await player.press("h", "h")
    assert stored(game).events == (*before, Looked("reveal"))


@in_a_loop
async def test_an_unfinished_game_of_two_people_shows_only_the_hand_that_is_asked_for():
    game = begun(humans=["North", "South"])
    for seat, own in (None, set()), ("South", {"S2", "H3", "C4"}):
        async with replaying(game, seat) as player:
            await player.press("end")
        assert set().union(*(cards_on(c) for _, c in player.pictures)) == {"S9", "S5", *own}


@in_a_loop
async def test_it_follows_a_game_in_progress(slow_motion):
    game = begun(humans=["North", "South"])
    async with replaying(stored(game), follow=True) as player:
        assert player.sees("Waiting for South")
        game.move("S2")
        game.resign()
        await player.until_it_sees("North resigned")
