"""The call of "last card" is offered and taken wherever the rules allow it, however quick."""

import pytest

from eights import Called, Declared, Forgot, Played
from tests.table.driving import dealt, in_a_loop, playing, stored


def calls_and_fines(game):
    return [event for event in stored(game).events if type(event) in (Called, Forgot)]


@pytest.mark.parametrize("how", ["c", "l", "click"])
@in_a_loop
async def test_within_a_row_hard_on_the_last_card(slow_motion, how):
    game = dealt("S5 H5 CK", "S2 S3 S4", starter="S9", several=True, call=2)
    async with playing(game) as player:
        await player.press("5", "enter")
        assert player.sees("c Last card")
        await (player.click("Last card") if how == "click" else player.press(how))
        assert calls_and_fines(game) == [Called(0)]


@in_a_loop
async def test_while_a_suit_is_named_for_a_card_on_the_pile_hard_on_the_row_before(slow_motion):
    game = dealt("H8 C8", "S2 S3", starter="S9", several=True, call=2)
    async with playing(game) as player:
        await player.press("8", "enter", "8", "p")
        assert player.sees("l Last card")
        player.script.unsettle()
        await player.press("l")
        assert calls_and_fines(game) == [Called(0)]


@in_a_loop
async def test_while_a_suit_is_picked_for_a_card_in_the_hand_and_the_suits_stay():
    game = dealt("H8 D6", "D2 S3", starter="S9", call=2)
    before = game.events
    async with playing(game) as player:
        await player.press("8", "enter", "l", "d")
    assert stored(game).events[len(before) :][:3] == (Called(0), Played(0, "H8"), Declared(0, "D"))


@in_a_loop
async def test_while_the_bots_moves_are_still_being_shown(slow_motion):
    game = dealt("S5 S6 S7", "S2 S3 S4", starter="S9", call=2)
    async with playing(game) as player:
        await player.press("5")
        await player.press("enter", rest=False)
        await player.until_it_sees("Skip ahead")
        await player.press("c")
        assert calls_and_fines(game) == [Called(0)]


@in_a_loop
async def test_under_rules_without_a_call_its_key_only_skips(slow_motion):
    async with playing(dealt("S5 S6 S7", "S2 S3 S4", starter="S9")) as player:
        await player.press("5")
        await player.press("enter", rest=False)
        await player.until_it_sees("Skip ahead")
        await player.press("c")
        assert player.sees("Player 1 played 2♠. Your turn")
