"""The start screen, by keys and by mouse, at 80 by 24."""

import json

import pytest

from eights import Options, Store, save_rules
from eights.room.stored import find_or_make
from eights.table.start import Answers, Wish, answers
from tests.running import eights, tamper
from tests.table.driving import dealt, in_a_loop, visiting

PEOPLE = ["[b]North", "South"]


def won(**more):
    (game := dealt("S5", "C2", starter="S9", **more)).move("S5")
    return game


@pytest.mark.slow
@in_a_loop
async def test_a_new_game_asks_shows_the_rules_and_remembers_for_itself_alone():
    save_rules("ours[i]", Options(players=3, skip="4"))
    wanted = Answers("ours[i]", "hard", 3, ("[b]N", "S"), phones=True)
    async with visiting() as visitor:
        assert not visitor.sees("Continue")
        await visitor.press("enter")
        assert visitor.sees("You and 3 medium bots.")
        assert visitor.sees("Play a queen and the next player loses their turn.")
        await visitor.press("end")
        assert visitor.sees("Your last card cannot be a wild or special one.")  # the longest set
        await visitor.press("down", "right", "down", "tab", "tab", "down", "tab", *"[b]N, S")
        assert visitor.sees("[b]N, S and 1 hard bot.")
        await visitor.press("enter")
    assert visitor.app.return_value == wanted
    async with visiting() as visitor:
        await visitor.press("enter", "enter")
    assert visitor.app.return_value == wanted
    eights("play", typed="")
    with Store() as store:
        assert (store.open(1).options, store.open(1).seats[1]) == (Options(), "classic")


@pytest.mark.slow
@in_a_loop
async def test_the_mouse_deals_too_but_not_what_cannot_be_played():
    async with visiting() as visitor:
        await visitor.click("New game", "mau-mau", "easy", "7", "Deal")
        assert visitor.sees("The cards are too few for 7 players.")
        await visitor.click("assignment")
        assert visitor.sees("of such games have no winner")
        await visitor.click("2", "Just you")
        await visitor.press(*"A,a", "enter")
        assert visitor.sees("Names must differ")
        await visitor.press(*"b,C")
        assert visitor.sees("A, ab and C.")
        await visitor.click("Deal")
    assert visitor.app.return_value == Answers("assignment", "easy", 2, ("A", "ab", "C"))
    assert visitor.app.return_value.deal()["options"].players == 3


@pytest.mark.parametrize(
    "content", [b"\xff{", b'{"opponents": "x"}', json.dumps({"rules": "/", "seats": 99}).encode()]
)
@pytest.mark.slow
@in_a_loop
async def test_spoilt_answers_give_way_to_the_first_ones(content):
    answers.remember(Answers(seats=2))
    answers._file().write_bytes(content)
    async with visiting() as visitor:
        await visitor.press("enter", "enter")
    assert visitor.app.return_value == Answers()


@in_a_loop
async def test_continue_comes_first_and_asks_how_where_people_sit_apart():
    game = dealt("S5", "C2", starter="S9", humans=PEOPLE)
    async with visiting() as visitor:
        assert visitor.sees("Continue game 1: ")
        await visitor.press("enter")
    assert visitor.app.return_value == Wish("resume", 1)
    game.sit_apart()
    async with visiting() as visitor:
        await visitor.click("Continue", "As [b]North")
    assert visitor.app.return_value == Wish("resume", 1, "[b]North")
    with Store() as store:
        find_or_make(store, 1)
    async with visiting() as visitor:
        await visitor.press("enter", "escape", "enter", "enter")
    assert visitor.app.return_value == Wish("resume", 1, phones=True)


@pytest.mark.slow
@in_a_loop
async def test_games_are_read_a_page_at_a_time_to_replay_coach_or_audit():
    for _ in range(59):
        won()
    won(humans=PEOPLE)
    tamper("UPDATE witness SET last_seq = last_seq + 1 WHERE game_id = 1")
    async with visiting() as visitor:
        await visitor.press("down", "enter")
        assert visitor.sees("[b]North won")
        assert len(visitor.app.screen.games) == 24
        await visitor.press("enter", "up", "enter")
        assert visitor.sees("Started")  # the list stays in sight behind the sheet
        assert visitor.sees("every move was legal")
        await visitor.press("escape", *["pagedown"] * 4, "enter", "up", "enter")
        assert visitor.sees("Game 1:")
        assert visitor.sees("FAILED")
    async with visiting(at_game=7) as visitor:
        await visitor.press("enter")
        await visitor.click("Coach")
    assert visitor.app.return_value == Wish("coach", 7)


@in_a_loop
async def test_the_list_of_games_reads_on_when_the_window_grows():
    with Store() as store:
        for _ in range(45):
            store.new()
    async with visiting(at_game=45) as visitor:
        await visitor.resize(80, 40)
        await visitor.press(*["pagedown"] * 3, "enter")
        assert visitor.sees("Game 1 ")


@in_a_loop
async def test_statistics_show_yours_and_the_households():
    async with visiting() as visitor:
        await visitor.click("Statistics")
        assert visitor.sees("No finished games yet.")
        await visitor.click("Back", "Games")
        assert visitor.sees("No games yet.")
    won(), won(), won(humans=PEOPLE)
    async with visiting() as visitor:
        await visitor.press("down", "down", "enter")
        assert visitor.sees("You 2 2 0 0 100% 50%")
        assert visitor.sees("2 won of 2. An even share, or par, would be 1.")
        assert visitor.sees("You: now 2 won in a row")
        assert visitor.sees("[b]North 1, South 0")
        await visitor.click("South")
        assert visitor.sees("South: now 1 lost in a row")


@pytest.mark.slow
@in_a_loop
async def test_statistics_lead_to_the_coachs_word_on_the_chosen_persons_last_games():
    won(), won(), won(humans=PEOPLE)
    async with visiting() as visitor:
        await visitor.press("down", "down", "enter", "c")
        await visitor.until_it_sees("last 2 finished games")
        await visitor.press("escape", "down", "down", "c")
        await visitor.until_it_sees("last finished game")


@in_a_loop
async def test_a_saved_set_has_its_name_in_the_list_and_the_statistics():
    save_rules("Oma", Options(players=2, hand_size=1, skip="4"))
    won(skip="4"), won(skip="5")
    dealt("S5", "C2", "C3", starter="S9", skip="4").move("S5")
    async with visiting() as visitor:
        await visitor.click("Games")
        assert [row.split("won")[1].strip(" ┃") for row in visitor.rows[3:6]] == [
            "Oma, players 3",
            "players 2, hand-size 1, skip 5",
            "Oma",
        ]
        await visitor.click("Back", "Statistics")
        assert visitor.sees("rules: Oma 1 1")
        assert visitor.sees("rules: Oma, players 3 1 1")


@pytest.mark.parametrize("size", [(80, 24), (80, 23)])
@in_a_loop
async def test_the_longest_rules_are_shown_to_their_end_and_each_answer_stays_in_sight(size):
    answers.remember(Answers(rules="pesten", seats=7))
    async with visiting() as visitor:
        await visitor.resize(*size)
        await visitor.press("enter")
        assert visitor.sees("cannot be a wild or special one.")
        assert any("pesten" in row and " 7 " in row for row in visitor.rows)
        await visitor.press("r")
        assert visitor.sees("cannot be a wild or special one.")


@in_a_loop
async def test_the_rules_come_to_rest_in_a_terminal_with_no_column_for_them():
    async with visiting() as visitor:
        await visitor.press("enter")
        await visitor.resize(2, 24)
        await visitor.press("enter")
    assert visitor.app.return_value == Answers()


def test_in_a_pipe_it_is_the_help():
    assert eights().out == eights("--help").out != ""


@in_a_loop
async def test_names_that_overflow_their_field_stay_in_sight():
    async with visiting() as visitor:
        await visitor.click("New game", "Just you")
        visitor.app.focused.value = "Grandma, Grandpa, Charlotte, Benjamin, Alexander, M"
        await visitor.press("end", *"ummy")
        assert visitor.sees("Alexander, Mummy")


@in_a_loop
async def test_continue_says_if_the_game_is_a_fork_and_no_way_to_go_on_is_cut_off():
    (game := dealt("S5 S6", "C2 C3", starter="S9", humans=["North", "South"])).sit_apart()
    game.fork(1).sit_apart()
    async with visiting() as visitor:
        assert visitor.sees("Continue game 2: a fork, North, South")
        await visitor.press("enter")
        assert visitor.sees("which counts as a look")
