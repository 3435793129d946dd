"""Reading a page in a real browser, by mouse and by keyboard."""

import re

import pytest
from msgspec.structs import replace

from eights import Game, coach
from eights.page import render
from tests.page.pages import AWKWARD_NAMES, among_bots, page_with_a_mistake, stacked, won_at_once
from tests.tables import answer

pytestmark = pytest.mark.browser


def faces(tab, where):
    return tab.locator(f"{where} [data-card]").evaluate_all("all => all.map(c => c.dataset.card)")


def assert_at(tab, link, top):
    """The address, the link and the pile all belong to one frame."""
    tab.locator(f"#link[href='#{link}']").wait_for()
    assert (tab.evaluate("location.hash"), faces(tab, "#pile")[-1]) == (f"#{link}", top)


def test_buttons_keys_the_slider_and_the_transcript_step_through_the_turns(visit):
    tab = visit(page_with_a_mistake())
    for button, link, top in [
        ("Next turn", "turn-2", "S2"),
        ("Last turn", "end", "S4"),
        ("Previous turn", "turn-4", "S5"),
        ("First turn", "turn-1", "S9"),
    ]:
        tab.get_by_role("button", name=button).click()
        assert_at(tab, link, top)
    for key, link, top in [
        ("ArrowLeft", "turn-1", "S9"),
        ("ArrowRight", "turn-2", "S2"),
        ("End", "end", "S4"),
        ("ArrowRight", "end", "S4"),
        ("Home", "turn-1", "S9"),
    ]:
        tab.keyboard.press(key)
        assert_at(tab, link, top)
    tab.get_by_role("slider").fill("2")
    assert_at(tab, "turn-3", "S3")
    tab.get_by_role("slider").press("ArrowLeft")  # one step, not the slider's and the page's
    assert_at(tab, "turn-2", "S2")
    tab.get_by_text("Player 1 chose S4").click()
    assert_at(tab, "turn-4", "S5")


def test_a_link_names_a_turn_and_all_beside_the_table_is_of_that_turn(visit):
    tab = visit(page_with_a_mistake(), "#turn-3")

    assert (faces(tab, "#near"), faces(tab, ".played"), faces(tab, ".drawn")) == (
        ["S5", "HK"],
        ["S5"],
        ["HK"],
    )
    assert tab.inner_text("#caption") == "Player 0 drew a card. Player 0 played 5♠."
    assert tab.inner_text("#transcript [aria-current]").startswith("Pile has S3 <--- your turn")
    numbered = "all => all.map(line => `${line.dataset.number} ${line.innerText}`)"
    assert tab.locator("#events p").evaluate_all(numbered) == [
        "8 drew seat 0 card HK",
        "9 played seat 0 card S5",
    ]
    assert tab.locator(".mistaken .best").first.inner_text().split() == ["5♠", "100%", "best"]
    assert tab.get_by_role("group", name="Player 1").inner_text().startswith("Player 1\nbot")
    for typed, link, top in ("turn=2", "turn-2", "S2"), ("4", "turn-4", "S5"):
        tab.evaluate("typed => { location.hash = typed }", typed)
        assert_at(tab, link, top)


def test_a_link_to_no_turn_says_so(visit):
    tab = visit(page_with_a_mistake(), "#turn-99")

    assert "no turn of this game, whose last is 4" in tab.get_by_role("alert").inner_text()
    tab.keyboard.press("ArrowRight")
    assert not tab.is_visible("#bad-link")


def test_turns_that_were_taken_back_are_set_off(visit):
    tab = visit(render(answer(stacked("S2 S3 S5 S4 S9"), "S2", "undo")), "#turn-2")

    assert tab.inner_text("#board.taken-back #caption").startswith("Taken back later: Player 1")
    assert tab.locator("#transcript .taken-back").count() == 2


def test_each_mistake_of_a_turn_opens_its_own_advice_with_every_move_in_sight(visit, monkeypatch):
    monkeypatch.setattr("eights.coaching.chances.WORK", 2000)
    game = answer(stacked("S2 S3 S5 S4 S9 S6 S7 S10"), "draw", "draw", "draw", "S2", "resign")
    coaching = coach(game)
    for number, each in enumerate(coaching.decisions):
        coaching.decisions[number] = replace(
            each,
            mistake=True,
            doubtful=False,
            chances=each.chances | {each.played: 0.1 + number / 10},
        )
    monkeypatch.setattr("eights.page.chances.coach", lambda *_, **__: coaching)
    tab = visit(render(game))

    for number in 3, 1:
        tab.locator(".dot.mistake").nth(number).dispatch_event("click")
        tab.locator(".mistaken").get_by_text(
            re.compile(rf"^Turn 1: you chose .* \({number + 1}0%\)\. Best")
        ).wait_for()
    tab.keyboard.press("m")
    tab.keyboard.press("m")
    assert tab.evaluate("location.hash") == "#turn-1-choice-4"
    assert tab.locator("#decisions tr").count() == 6
    assert tab.eval_on_selector("#decisions", "box => box.scrollHeight == box.clientHeight")


def test_hands_are_shown_or_hidden_in_the_events_too(visit):
    tab = visit(page_with_a_mistake())

    def on_show():
        return faces(tab, ".seat"), tab.locator("#events em").count()

    assert on_show() == (["S2", "S5"], 3)
    tab.get_by_role("button", name="All").click()
    assert on_show() == (["S2", "S5", "S3", "S4"], 0)
    tab.keyboard.press("h")
    tab.keyboard.press("h")
    assert on_show() == (["S2"], 4)  # the card that is being played


def test_in_another_language_the_english_events_are_folded_away(visit):
    tab = visit(render(among_bots(), language="de"))

    assert not tab.is_visible("#events")
    tab.get_by_role("heading", name="Ereignisse").click()
    assert "turned_up" in tab.inner_text("#events")


def test_a_mistake_is_reached_by_a_click_by_tab_and_by_its_key(visit):
    tab = visit(page_with_a_mistake())
    mark = tab.get_by_role("link", name="Turn 3: you chose to draw").first
    mark.click()
    assert_at(tab, "turn-3", "S3")
    tab.keyboard.press("End")
    tab.keyboard.press("m")
    assert_at(tab, "turn-3", "S3")
    tab.locator("#plot").click(position={"x": 1, "y": 1})
    assert_at(tab, "turn-1", "S9")
    tab.focus("#link")
    tab.keyboard.press("Tab")
    tab.keyboard.press("Enter")
    assert_at(tab, "turn-3", "S3")


def test_its_key_brings_a_doubtful_draw_and_its_advice_into_view(visit, monkeypatch):
    monkeypatch.setattr("eights.coaching.chances.WORK", 2000)
    game = answer(stacked("S2 S3 S5 S4 S9"), "S2", "draw", "S5")
    coaching = coach(game)
    coaching.decisions[:] = [
        replace(each, mistake=False, doubtful=each.played == "draw") for each in coaching.decisions
    ]
    monkeypatch.setattr("eights.page.chances.coach", lambda *_, **__: coaching)
    tab = visit(render(game), width=360, height=640)
    lowest = "box => box.getBoundingClientRect().bottom"
    assert tab.eval_on_selector("#decisions", lowest) > 641
    tab.keyboard.press("m")

    assert tab.inner_text("#decisions h3") == "The draw was doubtful"
    assert tab.inner_text(".dot.doubtful") == "?!"
    assert tab.eval_on_selector("#decisions", lowest) <= 641


def test_play_steps_on_by_itself_until_the_end(visit):
    tab = visit(page_with_a_mistake(), "#turn-3")
    tab.clock.install()
    tab.keyboard.press("p")
    tab.clock.run_for(10_000)

    assert_at(tab, "end", "S4")
    assert tab.get_attribute("#play", "title") == "Play"


def test_names_stay_text_on_the_table_and_in_the_coach(visit):
    game = answer(won_at_once(humans=AWKWARD_NAMES[:2], to=500), "resign")
    tab = visit(render(game, seat=0, round=2, jobs=1))

    assert tab.locator(".name bdi").all_text_contents() == AWKWARD_NAMES[:2]
    assert tab.inner_text("#caption").startswith("Round 2 starts")
    assert tab.inner_text("#caption").endswith(f"{AWKWARD_NAMES[1]} resigned.")
    assert AWKWARD_NAMES[0] in tab.inner_text("#coach-title")
    assert tab.inner_text("#you") == f"“You” are {AWKWARD_NAMES[0]}"
    assert tab.locator("img").count() == 0


def test_a_match_is_read_round_by_round_and_every_frame_draws(visit):
    game = among_bots(
        18, to=40, players=3, hand_size=3, empty_stock="reshuffle", skip="Q", reverse="A"
    )
    tab = visit(render(game))
    tab.get_by_label("Round", exact=True).select_option("2")
    transcript = tab.inner_text("#transcript")
    assert ("[ Round 1 ]" in transcript, "[ Round 2 ]" in transcript) == (False, True)

    tab.keyboard.press("Home")
    held = "{key: 'ArrowRight', repeat: true}"
    tab.evaluate(
        f"for (let n = 0; n < 40; n++) dispatchEvent(new KeyboardEvent('keydown', {held}))"
    )
    assert tab.evaluate("location.hash") == "#turn-1"  # browsers limit how often it may change
    tab.keyboard.up("ArrowRight")
    assert_at(tab, "end", game.state().table.pile[-1])
    assert tab.inner_text("#caption").endswith(" won the match.")


def test_an_unfinished_game_of_several_people_shows_only_backs(visit):
    tab = visit(render(Game(seed=1, humans=AWKWARD_NAMES)))

    assert (faces(tab, ".seat"), tab.locator(".seat .back").count()) == ([], 24)
    assert not tab.is_visible("#hands")
    assert "until a round is finished" in tab.inner_text("#coach")


def test_without_scripts_the_transcript_and_the_fingerprint_can_be_read(visit):
    game = among_bots()
    tab = visit(render(game), java_script_enabled=False)

    assert tab.inner_text("#transcript").split() == game.transcript.split()
    assert game.fingerprint in tab.inner_text("body")
    assert not tab.is_visible("#controls")
