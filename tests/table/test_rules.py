"""House rules at the table, and choosing a card by its rank."""

import re

from eights import Called, CameBack, Forgot, Game, Options, Played, classic
from tests.table.driving import cards_on, corners, dealt, in_a_loop, playing, stored


@in_a_loop
async def test_the_call_is_always_offered_alike_and_keeps_the_chosen_card():
    game = dealt("S5 S6 S7", "S2 S3 S4", starter="S9", call=2)
    async with playing(game) as player:
        footer = player.screen.split("\n")[-1]
        assert "c Last card" in footer
        await player.press("5", "enter")
        assert player.screen.split("\n")[-1] == footer
        assert "call" not in player.screen.partition("\n")[2]
        await player.press("6", "c", "enter")
    assert stored(game).events[-4:-2] == (Called(0), Played(0, "S6"))


@in_a_loop
async def test_who_forgets_the_call_is_told_so_and_may_call_while_naming_a_suit():
    game = dealt("H8 S6", "S2 S3", starter="S9", call=2)
    async with playing(game) as player:
        await player.press("6", "enter")
        assert player.sees("forgot")
        assert Forgot(0, 2) in game.events
        await player.press("u", "8", "enter", "l", "s")
    assert game.view().hand == ["S6"]


@in_a_loop
async def test_pass_ends_a_row_of_cards_and_a_shared_keyboard_stays_with_its_player():
    hands = "S5 H5 D5 CK", "S2 S3 S4 H9"
    game = dealt(*hands, starter="S9", several=True, humans=["North", "South"])
    async with playing(game) as player:
        await player.press("enter", "5", "enter")
        assert player.sees("play a 5 too, or pass")
        await player.press("5", "enter", "p")
        assert player.sees("Pass the keyboard to South")
    assert [e.card for e in game.events if type(e) is Played] == ["S5", "H5"]
    assert game.view().table.history[-1] == (0, "pass")


@in_a_loop
async def test_who_must_play_is_offered_no_draw_and_is_told_why():
    async with playing(dealt("S5 H2", "S2 S3", starter="S9", must_play=True)) as player:
        assert not player.sees("Draw")
        await player.press("d")
        assert player.sees("You hold a card that fits, so you must play.")


@in_a_loop
async def test_cards_are_labelled_with_what_they_do_in_this_game():
    rules = {"pack": 54, "draw": "joker:5", "reverse": "A", "again": "K", "skip": "4"}
    async with playing(dealt("JK1 SA HK D4", "S2 S3 S5 S6", starter="S9", **rules)) as player:
        for label in "JK", "★", "wild", "+5", "again", "skip":
            assert player.sees(label)
        assert "rev" not in player.screen.partition("\n")[2]
        await player.press("j", "enter")
        assert player.sees("Which suit must follow Joker?")


@in_a_loop
async def test_a_rank_chooses_among_its_cards_that_fit_or_says_why_none_does():
    game = dealt("S10 H9 D9 C3 SA", "S2 S3 S4 S5 S6", starter="S9")
    async with playing(game) as player:
        for key, card in ("9", "H9"), ("9", "D9"), ("9", "H9"), ("A", "SA"), ("1", "S10"):
            await player.press(key)
            assert player.picture.chosen == card
        await player.press("0")
        assert player.picture.chosen == "S10"
        await player.press("3")
        assert player.sees("3♣ does not fit the pile")
        await player.press("enter")
    assert stored(game).turn == 1


@in_a_loop
async def test_a_capital_q_chooses_a_queen_and_a_small_one_quits():
    async with playing(dealt("SQ H2", "S2 S3", starter="S9")) as player:
        await player.press("Q")
        assert (player.picture.chosen, player.sees("q Quit")) == ("SQ", True)
        await player.press("q", rest=False)
        await player.until(lambda: player.app.return_code == 0)


@in_a_loop
async def test_seven_players_show_what_they_are_and_a_whole_circuit_of_moves():
    bots = ["novice", "classic", "expert", "first-fit", "classic", "novice"]
    options = Options(players=7, hand_size=6, empty_stock="reshuffle", to=200)
    game = Game(bots, seed=2, options=options)
    for _ in range(5):
        game.move(classic(game.view()))
        if game.view().history[-1][0] == 6:
            async with playing(game) as player:
                assert player.sees(" ".join(bots)), player.screen
                for name in game.names[1:]:
                    assert re.search(f"{name} (played|drew|…)", player.screen), player.screen


@in_a_loop
async def test_two_copies_of_a_card_are_both_shown_and_are_one_move():
    game = dealt("S5 S5 S7 H2", "S2 S3 S4 S6", starter="S9", two_packs=True)
    async with playing(game) as player:
        assert [card for card, _, _ in corners(player.canvas)].count("S5") == 2
        for key, card in ("right", "S5"), ("right", "S7"), ("5", "S5"), ("5", "S5"):
            await player.press(key)
            assert (player.picture.chosen, player.screen.count("▲▲▲")) == (card, 1)
        await player.press("enter")
    assert sorted(game.view().hand) == ["H2", "S5", "S7"]


@in_a_loop
async def test_a_hand_of_ninety_cards_can_be_gone_through():
    game = Game(seed=3, options=Options(players=2, two_packs=True))
    while len(game.view().hand) < 90:
        game.move("draw")
    async with playing(game) as player:
        for _ in set(game.view().playable):
            await player.press("right")
            assert player.picture.chosen in cards_on(player.canvas)
    assert {each.chosen for each, _ in player.pictures} >= set(game.view().playable)


@in_a_loop
async def test_a_free_joker_asks_for_no_suit_and_any_card_follows_it():
    rules = {"pack": 54, "free_joker": True, "humans": ["North", "South"]}
    async with playing(dealt("JK1 H2", "S2 S3", starter="S9", **rules)) as player:
        await player.press("enter", "j", "enter", "enter")
        assert player.sees("any suit")
        assert player.sees("Your turn: play any card")


@in_a_loop
async def test_who_has_taken_a_penalty_plays_on_where_the_rules_let_them():
    rules = {"draw": "2:2", "play_after_penalty": True}
    game = dealt("S5 S6 H4", "S2 C3 C4", starter="S9", stock="D4 D5", **rules)
    async with playing(game) as player:
        await player.press("5", "enter", "d")
        assert (player.sees("p Pass"), player.picture.scene.warnings) == (True, [])
        await player.press("6", "enter")
    assert Played(0, "S6") in game.events


@in_a_loop
async def test_a_stand_in_is_shown_moves_by_itself_and_gives_the_seat_back():
    game = dealt("S5 S6 S7", "S2 S3 S4", starter="S9", humans=["North", "South"])
    async with playing(stored(game), "North") as north:
        game.refresh()
        game.stand_in("North")
        await north.until_it_sees("Waiting for South")
        assert north.sees("You stand-in 2 cards")
        assert north.sees("Your stand-in played")
        game.stand_in("South")
        await north.until_it_sees("South stand-in")
        await north.press("enter")
        await north.until_it_sees("Your turn")
    assert CameBack(0) in stored(game).events
