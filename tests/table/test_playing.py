"""One person at the table, against bots."""

import pytest

from eights import Declared, Drew, Hinted, Options, Played, Resigned, Store, TookBack, hint
from eights.table.look import Look
from eights.words import percent
from tests.running import eights
from tests.table.driving import cards_on, dealt, in_a_loop, playing, saved, stored
from tests.tables import flags, random_game

MATCH = Options.named("family", players=3, hand_size=4, to=60, wild="J")


def usual(**rules):
    """The bots follow spades, and 8♥, 5♠ and K♠ fit."""
    hands = "H8 S5 SK D3", "S2 S3 C4 C7", "S6 S7 H4 H9"
    return dealt(*hands, starter="S9", stock="S10 D4 D5", **rules)


@pytest.mark.parametrize(
    ("seed", "options", "mouse", "size", "look"),
    [
        (3, Options(), False, (80, 24), Look()),
        (4, MATCH, True, (130, 40), Look()),
        (1, Options.named("pesten", players=2, hand_size=4), False, (80, 24), Look()),
        (2, Options.named("last-card", players=3), True, (80, 24), Look()),
        (5, Options(players=7, hand_size=3), True, (40, 24), Look(0, "ascii")),
    ],
)
@pytest.mark.slow
@in_a_loop
async def test_a_whole_game_stores_the_same_events_as_at_the_prompt(
    seed, options, mouse, size, look
):
    model, moves = random_game(seed, options, "classic", asides=())
    assert eights("play", *flags(model), typed="\n".join(moves)).status == 0
    with Store() as store:
        at_the_prompt, game = store.open(1), store.new(seed=seed, options=options)
    async with playing(game, size=size, look=look) as player:
        await player.play(moves, mouse=mouse)
        assert player.sees("New game")
    assert at_the_prompt.over
    assert stored(game).events == at_the_prompt.events


@in_a_loop
async def test_moves_appear_one_at_a_time_and_all_are_committed_first(slow_motion):
    game = usual()
    async with playing(game) as player:
        await player.choose("S5")
        await player.press("enter", rest=False)
        await player.until_it_sees("You played 5♠")
        assert player.sees("▸Player 1")
        assert not player.sees("2♠")
        assert stored(game).events[-2:] == (Played(1, "S2"), Played(2, "S6"))
        await player.press("z")
        assert player.sees("Player 1 played 2♠")
        assert player.sees("Player 2 played 6♠. Your turn")


@in_a_loop
async def test_a_played_card_crosses_the_table_before_it_lies_on_the_pile(slow_motion, monkeypatch):
    monkeypatch.setattr("eights.table.playing._FLIGHT", 2000)
    async with playing(usual()) as player:
        await player.click("S5", rest=False)
        await player.until(lambda: "S2" in cards_on(player.canvas))
        assert player.sees("You played 5♠.")
        assert not player.sees("played 2♠")


@pytest.mark.parametrize("key", ["enter", "space", "d", "h", "u", "click"])
@pytest.mark.slow
@in_a_loop
async def test_a_key_that_is_hammered_to_skip_does_nothing_else(slow_motion, key):
    game = usual()
    async with playing(game) as player:
        await player.click("S5", rest=False)
        await player.until_it_sees("Skip ahead")
        before = stored(game).events
        for _ in range(4):
            await (player.click("SK") if key == "click" else player.press(key))
        assert stored(game).events == before
        await player.choose("SK")
        await player.press("enter", rest=False)
        await player.until_it_sees("You played K♠")


@in_a_loop
async def test_enter_plays_nothing_until_a_card_is_chosen_however_late_it_comes():
    game = usual()
    async with playing(game) as player:
        await player.by_keys("S5")
        before = game.events
        await player.press("enter", "enter")
        assert player.sees("Choose a card")
    assert stored(game).events == before


@in_a_loop
async def test_the_key_that_draws_never_plays_the_drawn_card_and_never_passes():
    game = usual(draw_limit=2)
    async with playing(game) as player:
        await player.press("d")
        assert player.sees("You drew 10♠")
        await player.press("d", "d")
        assert player.sees("You cannot draw again")
    assert stored(game).events[-2:] == (Drew(0, "S10"), Drew(0, "D4"))


@in_a_loop
async def test_a_click_on_a_card_that_does_not_fit_says_why():
    game = usual()
    async with playing(game) as player:
        await player.click("D3")
        assert player.sees("3♦ does not fit the pile")
    assert stored(game).turn == 1


@in_a_loop
async def test_a_wild_card_waits_for_its_suit_and_escape_takes_it_back():
    game = usual()
    before = game.events
    async with playing(game) as player:
        await player.by_keys("H8")
        assert player.sees("Which suit must follow 8♥?")
        assert stored(game).events == before
        await player.press("escape")
        assert player.sees("Your turn")
        assert stored(game).events == before
        await player.press("enter", "right", "right", "enter")
    assert stored(game).events[len(before) :][:2] == (Played(0, "H8"), Declared(0, "C"))


@in_a_loop
async def test_a_winning_wild_card_asks_for_no_suit():
    async with playing(dealt("H8", "C2", starter="S9")) as player:
        await player.by_keys("H8")
        assert player.sees("You won!")


@in_a_loop
async def test_a_game_that_was_left_at_the_suit_goes_on_there_and_undo_walks_back():
    game = usual()
    hand = game.view().hand
    game.move("H8")
    async with playing(stored(game)) as player:
        assert player.sees("Which suit must follow 8♥?")
        await player.press("d", "u")
        assert player.sees("Which suit must follow 8♥?")
        await player.press("escape")
        assert player.sees("You took a move back")
        await player.press("u")
        assert player.sees("none to take back")
    assert [type(event) for event in stored(game).events[-2:]] == [TookBack, TookBack]
    assert stored(game).view().hand == hand


@in_a_loop
async def test_resigning_is_asked_about_first():
    game = usual()
    async with playing(game) as player:
        await player.press("x", "enter", "escape")
        assert not stored(game).over
        await player.press("x", "y")
        assert player.sees("You resigned")
    assert Resigned(0) in stored(game).events


@in_a_loop
async def test_the_rules_in_force_can_be_read_also_where_they_must_scroll():
    game = dealt("S2 S3", "C2 C3", starter="S9", skip="Q", reverse="A", draw_two="4", to=100)
    async with playing(game, size=(40, 18)) as player:
        await player.click("Rules")
        assert player.sees("Follow the pile's suit")
        assert not player.sees("number.")
        await player.press("down", "pagedown", "pagedown")
        assert player.sees("number.")


@in_a_loop
async def test_a_hint_is_recorded_and_puts_the_chances_on_the_cards():
    game = usual()
    async with playing(game) as player:
        await player.press("h")
        assert stored(game).events[-1] == Hinted(0)
        advice = hint(game.copy())
        for move, chance in advice.chances.items():
            place = f"move {move}"
            [*_, box] = (box for box, command in player.targets if command == place)
            rows = player.screen.split("\n")[box.y : box.bottom]
            assert percent(chance) in "".join(row[box.x : box.right] for row in rows)
        await player.by_keys("H8")
        await player.press("?")
        assert player.sees("Hint: ")
        assert player.screen.count("%") == 4
    assert stored(game).turn == 1
    assert not stored(game).view().table.declaring


@in_a_loop
async def test_a_rounds_end_waits_with_hands_and_scores_whatever_is_hammered(slow_motion):
    async with playing(dealt("S5", "HK", "D4", starter="S9", to=100)) as player:
        await player.click("S5", rest=False)
        await player.until_it_sees("Skip ahead")
        await player.press("enter", "enter", "enter")
        assert player.sees("You won round 1!")
        assert player.sees("14 pts (+14)")
        assert cards_on(player.canvas) == {"S5", "HK", "D4"}


@in_a_loop
async def test_a_games_end_offers_the_coach_the_review_and_another_game():
    game = dealt("S5 S6", "S2 C2", starter="S9", stock="D4")
    game.move("draw")
    game.resign()
    async with playing(game) as player:
        await player.press("c")
        assert player.sees("Your choices")
        await player.press("escape", "v")
        assert player.sees("could have won")
        await player.press("escape", "n")
        assert player.sees("Game 2")
        assert player.sees("Your turn")
    assert (player.worker.game.id, player.worker.game.options) == (2, game.options)


@in_a_loop
async def test_escape_stops_a_coach_that_takes_long(monkeypatch):
    def for_ever(game, round, *, progress, **_):
        while True:
            progress(1, 4)

    monkeypatch.setattr("eights.table.studies.coach", for_ever)
    async with playing(saved(random_game(1, Options())[0])) as player:
        await player.press("c", rest=False)
        await player.until_it_sees("25%")
        await player.press("escape")
        assert player.sees("New game")
