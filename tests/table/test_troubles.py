"""A busy store, a game that went on elsewhere, a bot that fails, a damaged record."""

import random
import sqlite3
from contextlib import closing
from threading import Event

import pytest

from eights import BotError, Drew, Game, Played, Refusal, table
from eights.table import worker
from tests.running import tamper
from tests.table.driving import cards_on, dealt, in_a_loop, playing, replaying, stored
from tests.tables import random_game

HANDS = "H8 S5 SK D3", "S2 S3 C4 C5"


@pytest.mark.slow
@pytest.mark.parametrize("lock", ["IMMEDIATE", "EXCLUSIVE"])
@in_a_loop
async def test_a_busy_store_is_waited_for_and_the_answer_is_kept(db, monkeypatch, lock):
    monkeypatch.setattr("eights.store.database.LOCK_SECONDS", 0.2)
    monkeypatch.setattr("eights.table.script._LONG", 0.05)
    game = dealt(*HANDS, starter="S9", stock="DQ")
    before = game.events
    async with playing(game) as player:
        with closing(sqlite3.connect(db, isolation_level=None)) as other:
            other.execute(f"BEGIN {lock}")
            await player.press("d", rest=False)
            await player.until_it_sees("Another program holds the store")
            assert not player.sees("You drew")
            await player.press("d", "d", rest=False)
        await player.rest()
        assert player.sees("You drew Q♦")
    assert stored(game).events == (*before, Drew(0, "DQ"))


@in_a_loop
async def test_an_answer_is_not_applied_to_a_game_that_went_on_elsewhere(monkeypatch):
    monkeypatch.setattr(worker, "POLL", 1000)
    game = dealt(*HANDS, starter="S9")
    async with playing(game) as player:
        (elsewhere := stored(game)).move("SK")
        await player.by_keys("S5")
        assert player.sees("went on elsewhere")
        assert player.sees("You played K♠")
    assert stored(game).events == elsewhere.events


@in_a_loop
async def test_nor_when_the_news_is_read_just_before_the_answer_reaches_the_store():
    game = dealt(*HANDS, starter="S9")
    async with playing(game) as player:
        await player.choose("S5")
        go = Event()

        def news_comes_in():
            go.wait()
            stored(game).move("SK")
            game.refresh()

        player.app.run_worker(player.worker.do(news_comes_in))
        await player.press("enter", rest=False)
        await player.until_it_sees("Saving")
        go.set()
        await player.rest()
        assert player.sees("went on elsewhere")
    assert Played(0, "S5") not in stored(game).events


@in_a_loop
async def test_a_look_from_elsewhere_is_told_at_once_costs_no_key_and_shows_no_card():
    game = dealt(*HANDS, starter="S9")
    async with playing(game) as player:
        await player.choose("S5")
        stored(game).viewer(reveal=True)
        await player.until_it_sees("Somebody looked at the hidden cards.")
        await player.press("enter")
        assert player.sees("You played 5♠")
        assert not cards_on(player.canvas) & {"S2", "S3", "C4"}


@in_a_loop
async def test_a_suit_is_no_longer_asked_for_once_the_card_was_played_elsewhere():
    game = dealt(*HANDS, starter="S9")

    def play_and_look():
        (elsewhere := stored(game)).move("H8")
        elsewhere.move("S")
        elsewhere.viewer(reveal=True)

    async with playing(game) as player:
        await player.by_keys("H8")
        await player.worker.do(play_and_look)  # so that it comes as one piece of news
        await player.until(lambda: player.picture.scene.turn == 3)
        await player.rest()
        assert player.sees("Your turn")


@in_a_loop
async def test_a_bots_error_ends_the_table_and_the_move_is_not_kept():
    game = dealt(*HANDS, starter="S9", bots=lambda view: 1 / 0)

    async def sit():
        async with playing(game) as player:
            await player.by_keys("S5")

    with pytest.raises(BotError, match="ZeroDivisionError"):
        await sit()
    assert stored(game).turn == 1


@in_a_loop
async def test_a_record_that_is_damaged_meanwhile_ends_the_table():
    game = dealt(*HANDS, starter="S9")

    async def sit():
        async with playing(game) as player:
            tamper("UPDATE witness SET last_seq = last_seq + 1")
            await player.until(lambda: False)

    with pytest.raises(Refusal, match="damaged"):
        await sit()


def test_nobody_sits_in_a_bots_seat():
    with pytest.raises(Refusal, match="a bot's"):
        table.play(Game(), 1)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.slow
@in_a_loop
async def test_any_keys_clicks_and_sizes_leave_a_game_that_passes_the_audit(monkeypatch, seed):
    monkeypatch.setattr("eights.coaching.chances.WORK", 200)
    rng = random.Random(seed)
    humans = [None, ["北", "South"], None][seed % 3]
    game = random_game(seed, answers=rng.randrange(9), humans=humans)[0]
    before = game.events
    keys = "left right right enter enter enter d d p c m f k h u r x y n ? escape g 7 end pageup é"
    async with (replaying if seed % 3 == 2 else playing)(game) as player:
        for _ in range(150):
            if (luck := rng.random()) < 0.05:
                await player.resize(rng.randrange(1, 160), rng.randrange(1, 50))
            elif luck < 0.3 and (buttons := player.targets):
                box = rng.choice(buttons)[0]
                await player.click_at(box.x, box.y)
            else:
                await player.press(rng.choice(keys.split()))
    assert game.audit().ok
    assert game.events[: len(before)] == before


@in_a_loop
async def test_a_sheet_comes_to_rest_in_a_terminal_with_no_column_for_its_text():
    async with playing(Game(seed=1)) as player:
        await player.press("x")
        await player.resize(8, 18)
        await player.press("y")
        assert player.worker.game.over


@in_a_loop
async def test_no_key_makes_a_move_while_the_window_is_too_small_to_show_the_table():
    game = dealt("S5 S6", "C2 C3", starter="S9")
    async with playing(game) as player:
        await player.resize(30, 10)
        await player.press("5", "enter", "d")
        assert (player.sees("The table needs"), stored(game).view().history) == (True, [])
        await player.press("q", rest=False)
        assert player.app.return_code == 0
