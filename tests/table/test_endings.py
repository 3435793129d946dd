"""A game's end: the win, the standing, a rematch, and the way back to a mistake."""

import asyncio
from threading import Event

import pytest
from msgspec.structs import replace

from eights import Forked, Game, Looked, Options, Store, coach, master
from eights.table.worker import Stopped
from tests.table.driving import PATIENCE, cards_on, dealt, in_a_loop, playing, replaying, stored

PEOPLE = ["North", "South"]


def blundered(**rules):
    """5♠ would have won at once, in turn 3. The person drew instead, and lost."""
    game = dealt("S5 S6", "S2 S3", starter="S9", stock="D4", draw_limit=1, **rules)
    for move in "S6", "draw", "pass":
        game.move(move)
    return game


@in_a_loop
async def test_a_win_has_confetti_and_the_streak_and_a_loss_has_neither():
    dealt("S5", "C2", starter="S9").move("S5")
    with Store() as store:
        async with playing(dealt("S5", "C2", starter="S9"), store=store) as player:
            await player.by_keys("S5")
            assert player.sees("You won!")
            assert player.sees("2 wins in a row: your best yet.")
            assert player.screen.count("★") > 3
        async with playing(dealt("H5", "S2", starter="S9", draw_limit=1), store=store) as player:
            await player.press("d", "p")
            assert player.sees("Player 1 won!")
            assert player.sees("You have won 2 of 3.")
            assert "★" not in player.screen


@in_a_loop
async def test_confetti_falls_and_takes_no_key_away(monkeypatch):
    monkeypatch.setattr("eights.table.script.CONFETTI", 1000)
    async with playing(dealt("S5", "C2", starter="S9")) as player:
        await player.press("5")
        await player.press("enter", rest=False)
        await player.until_it_sees("You won!")
        first = player.screen
        await player.until(lambda: player.screen != first)
        await player.press("n")
        assert player.sees("Game 2")


@pytest.mark.slow
@in_a_loop
async def test_friends_see_their_tally_and_a_waiting_rematch_and_keep_their_own_hands():
    game = dealt("S5", "C2", starter="S9", humans=PEOPLE)
    with Store() as store:
        async with playing(stored(game), "South", store=store) as south:
            game.move("S5")
            await south.until_it_sees("Games won: North 1, South 0.")
            assert not south.sees("rematch")
            second = game.rematch("North")
            await south.until_it_sees("A rematch is waiting")
            await south.press("n")
            assert south.sees("Game 2")
            assert not south.sees("joins with")
            hand = second.view("South").hand
            assert cards_on(south.canvas) - set(second.view().table.pile) == set(hand)


@in_a_loop
async def test_the_invitation_names_those_who_have_not_moved_yet():
    game = dealt("S5 H2", "S2 H3", "S3 H4", starter="S9", humans=[*PEOPLE, "East"])
    async with playing(stored(game), "North", inviting=True) as north:
        assert north.sees("South and East join with: eights resume 1 --as NAME")
        await north.by_keys("S5")
        game.refresh()
        game.move("S2")
        await north.until_it_sees("East joins with: eights resume 1 --as East")
        rung = []
        north.app.bell = lambda: rung.append(True)
        game.move("S3")
        await north.until_it_sees("Your turn")
        assert (north.sees("join"), rung) == (False, [True])


@pytest.mark.slow
@in_a_loop
async def test_the_coach_and_the_review_show_a_mistake_and_play_on_from_there():
    for key, words in ("c", "you chose to draw"), ("v", "A win begins with: 5♠"):
        game = blundered()
        async with playing(game) as player:
            await player.press(key, "m")
            assert player.sees("Turn 3:")
            assert player.sees(words)
            assert "S3" not in cards_on(player.canvas)
            await player.press("escape", "f")
            await player.by_keys("S5")
            assert player.sees("You won!")
        assert Forked(3, game.id) in stored(player.worker.game).events
        assert stored(game).events == game.events


@pytest.mark.slow
@in_a_loop
async def test_playing_on_from_a_round_of_an_unfinished_match_is_asked_about():
    game = dealt("S5 S6", "S2 S3", starter="S9", stock="D4", draw_limit=1, to=100)
    async with playing(game) as player:
        await player.play(["S6", "draw", "pass"])
        await player.press("c", "m", "f", "escape")
        assert Looked("fork") not in stored(game).events
        await player.press("f", "y")
        assert player.sees("Game 2")
        assert player.sees("Your turn")
    assert stored(game).events[-1] == Looked("fork")


@pytest.mark.slow
@in_a_loop
async def test_a_replay_marks_the_mistakes_goes_to_them_and_forks_there():
    async with replaying(blundered()) as player:
        await player.until(lambda: "?" in player.screen.split("\n")[0])
        await player.click("?")
        assert player.sees("Turn 3: you chose to draw")
        await player.press("home", "m")
        assert player.sees("Best: play 5♠ (100%)")
        assert player.sees("Turn 3 of")
        await player.press("end", "m")
        assert player.sees("Turn 3:")
        await player.press("f", rest=False)
        await player.until(lambda: player.app.return_code == 0)
    with Store() as store:
        assert (store.open(2).turn, store.open(2).view().hand) == (3, ["S5"])


@in_a_loop
async def test_a_replay_judges_a_round_without_those_who_resigned_before_it():
    options = Options.named("family", players=3, hand_size=1, to=12)
    game = Game(humans=["North", "South", "East"], seed=1, options=options)
    game.resign("East")
    while not game.over:
        game.move(master(game.view()))
    assert game.view(0).table.round > 1
    async with replaying(game, first=game.turn) as player:
        await player.press("m", rest=False)
        await player.until_it_sees("No clear mistake from here on.")


@in_a_loop
async def test_a_coach_at_work_is_stopped_as_the_player_leaves_and_is_no_failure(monkeypatch):
    stopped = Event()

    def for_ever(*_, progress, **__):
        try:
            while not stopped.wait(0.001):
                progress(1, 2)
        except Stopped:
            stopped.set()
            raise

    monkeypatch.setattr("eights.table.replaying.coach", for_ever)
    async with replaying(blundered()) as player:
        await player.press("m")
        assert player.sees("The coach is looking")
    assert await asyncio.to_thread(stopped.wait, PATIENCE)


@in_a_loop
async def test_a_doubtful_choice_is_shown_and_retried_as_a_mistake_is(monkeypatch):
    def in_doubt(*given, **named):
        found = coach(*given, **named)
        milder = [replace(each, mistake=False, doubtful=each.mistake) for each in found.decisions]
        return replace(found, decisions=milder)

    monkeypatch.setattr("eights.table.studies.coach", in_doubt)
    async with playing(blundered()) as player:
        await player.press("c", "m")
        assert player.sees("doubtful")
        await player.press("f")
        await player.by_keys("S5")
        assert player.sees("You won!")


@in_a_loop
async def test_who_stays_at_a_rounds_end_is_told_when_the_others_wait_for_them():
    game, rung = dealt("S5", "C2", starter="S9", humans=PEOPLE, to=100), []
    async with playing(game, "North") as north:
        north.app.bell = lambda: rung.append(True)
        await north.by_keys("S5")
        assert (north.sees("Next round"), north.sees("your turn"), rung) == (True, False, [])
        south = stored(game)
        while south.view().seat == 1:
            south.move(south.view().moves[0])
        await north.until_it_sees("It is your turn in the next round.")
        assert rung == [True]
