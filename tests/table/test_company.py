"""Several people: at one keyboard, or each at a table of their own. And what stays hidden."""

from itertools import count

import pytest

from eights import Game, Options, Store
from tests.table.driving import cards_on, dealt, in_a_loop, playing, stored
from tests.tables import random_game

PEOPLE = ["North", "South"]
HANDS = "S5 SK D3", "S2 H3 C4", "S6 H4 H5"


def known_to(seat, game, picture):
    """The cards that a seat has seen by a picture's moment, worked out from the events alone."""
    seq, known = picture.step.seq + bool(picture.flight), set()
    for event in (each.to_dict() for each in game.events[:seq]):
        if event["type"] in ("played", "turned_up", "buried") or event.get("seat") == seat:
            known |= {*event.get("cards", ()), event.get("card")}
    if game.state(seq).table.over:
        known |= {card for hand in game.state().hands for card in hand}
    return known


@pytest.mark.parametrize(("seed", "humans"), [(1, None), (2, PEOPLE)])
@pytest.mark.slow
@in_a_loop
async def test_no_frame_holds_a_hidden_card(monkeypatch, seed, humans):
    # A clock that goes on only when it is read, so that no step is passed over.
    monkeypatch.setattr("eights.table.playing.monotonic", count(1, 0.001).__next__)
    monkeypatch.setattr("eights.table.script.PACE", 0.0025)
    options = Options.named("family", players=3, hand_size=4)
    moves = random_game(seed, options, "classic", asides=(), humans=humans)[1]
    game = Game(seed=seed, options=options, humans=humans)
    async with playing(game, size=(120, 36)) as player:
        await player.play(moves, mouse=True)
    assert game.over
    for picture, canvas in player.pictures:
        at_the_keyboard = picture.near if picture.moves or picture.suit or not humans else -1
        assert cards_on(canvas) <= known_to(at_the_keyboard, game, picture), str(canvas)
    assert any(set(game.state(5).hands[0]) <= cards_on(canvas) for _, canvas in player.pictures)


@in_a_loop
async def test_two_games_that_differ_only_in_unseen_cards_look_the_same():
    seen = []
    for other, under in ("S2 C4 C6", "D7 D9"), ("S2 DQ H7", "C4 HQ"):
        game = dealt("S5 SK D3", other, starter="S9", stock=f"H2 {under}").copy()
        async with playing(game) as player:
            seen.append([])
            for keys in ["d"], ["h"], ["escape", "left", "enter"], ["r"], ["escape", "u"]:
                await player.press(*keys)
                seen[-1].append(player.canvas.cells)
    assert seen[0] == seen[1]


@in_a_loop
async def test_a_shared_keyboard_shows_no_hand_between_turns():
    game = dealt(*HANDS, starter="S9", stock="DQ", humans=PEOPLE)
    async with playing(game) as player:
        assert player.sees("Pass the keyboard to North.")
        assert cards_on(player.canvas) == {"S9"}
        await player.press("enter", "d")
        assert cards_on(player.canvas) == {"S9", "S5", "SK", "D3", "DQ"}
        assert not player.sees("Undo")
        await player.by_keys("S5")
        await player.press("right", "d", "h")
        assert player.sees("Pass the keyboard to South.")
        assert cards_on(player.canvas) == {"S9", "S5"}
        await player.press("enter")
        assert cards_on(player.canvas) == {"S9", "S5", "S2", "H3", "C4"}
        await player.press("x")
        assert player.sees("the others play on without you")
        await player.press("y")
        assert player.sees("South resigned")
        assert player.sees("Pass the keyboard to North.")


@in_a_loop
async def test_a_doubled_enter_does_not_turn_up_the_next_hand(slow_motion):
    async with playing(dealt(*HANDS, starter="S9", humans=PEOPLE)) as player:
        await player.press("enter", "right", "enter", "enter", "enter")
        assert player.sees("Pass the keyboard to South.")


@in_a_loop
async def test_a_seat_of_ones_own_follows_the_others_without_a_pause(slow_motion):
    game = dealt(*HANDS[:2], starter="S9", stock="DQ", humans=PEOPLE)
    async with playing(stored(game), "south") as player:
        assert player.sees("Waiting for North")
        await player.press("right", "enter", "d")
        game.move("draw")
        game.move("S5")
        await player.until_it_sees("North played 5♠. Your turn")
        assert player.sees("North drew a card")
    assert not any(cards_on(canvas) & {"SK", "D3", "DQ"} for _, canvas in player.pictures)


@pytest.mark.slow
@in_a_loop
async def test_one_may_resign_while_waiting_and_the_other_sees_it_at_once():
    game = dealt(*HANDS[:2], starter="S9", humans=PEOPLE)
    async with playing(stored(game), "South") as south:
        await south.press("x")
        assert south.sees("This ends the game")
        await south.press("y")
        assert south.sees("North won!")
        await south.press("n")
        assert south.sees("North joins with: eights resume 2 --as North")
    with Store() as store:
        second = store.open(2)
    async with playing(stored(second), "North") as north:
        second.resign("South")
        await north.until_it_sees("You won!")
        assert north.sees("South resigned.")
