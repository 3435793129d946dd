"""A phone tells what happened: to the eye, to the ear, and to a screen reader."""

import pytest

from eights import Options, Store
from tests.tables import answer
from tests.web.hosts import Browser, dealt
from tests.web.phones import READY

pytestmark = pytest.mark.browser

COUNT_TONES = "window.tones = 0; OscillatorNode.prototype.stop = () => tones++; 0"
LISTEN = """window.heard = [];
new MutationObserver(() => heard.push(byId("spoken").textContent.trim()))
    .observe(byId("spoken"), {childList: true})"""


def two_with(top, hand_size=2, **rules):
    return dealt(top, options=Options(players=2, hand_size=hand_size, **rules))


def test_a_fine_stays_in_sight_until_the_next_move_and_the_caption_opens_the_round(serve, phone):
    address, *_ = serve(**two_with("S2 S3 S5 S4 S9 HK HQ", call=2))
    north, south = phone(address.link).sit("North"), Browser(address).sit("South")
    north.answer("S2")
    south.until(lambda _: south.scene["offer"]).play("draw").play("draw").play("S3")
    north.tab.wait_for_selector(READY)
    assert north.tab.inner_text("#caption > .alert") == "You forgot to call last card."
    north.answer("S5")
    north.tab.wait_for_selector("#caption > .alert", state="detached")

    north.touch("#caption")
    assert north.tab.locator("#sheet li").all_inner_texts() == [
        "You played 5♠.",
        "South drew 2 cards. South played 3♠.",
        "The pile starts with 9♠. You played 2♠. You forgot to call last card. You drew 2 cards.",
    ]


def test_whoever_comes_late_can_read_the_whole_round(serve, phone):
    address, room, _ = serve(**dealt())
    with Store() as store:
        answer(store.open(1), "draw", "S2", *["draw"] * 20)
    room.catch_up()
    watcher = phone(address.link)
    watcher.press("Just watch")
    watcher.touch("#caption")

    assert watcher.tab.locator("#sheet li").all_inner_texts() == [
        "South drew 20 cards.",
        "The pile starts with 9♠. North drew a card. North played 2♠.",
    ]


def test_a_row_is_one_sentence_and_a_screen_reader_hears_each_card_once(serve, phone):
    address, *_ = serve(**two_with("S2 S3 H2 S4 D5 S6 S9", hand_size=3, several=True))
    south = phone(address.link).sit("South")
    south.tab.evaluate(LISTEN)
    Browser(address).sit("North").play("S2").play("H2")

    assert south.shows("North played 2♠ and 2♥.")
    assert south.tab.evaluate("heard") == ["North played 2♠.", "North played 2♥."]
    assert south.tab.locator("[aria-live]").evaluate_all("all => all.map(e => e.id)") == [
        "spoken",
        "prompt",
    ]


def test_a_match_has_a_scoreboard(serve, phone):
    address, *_ = serve(**two_with("S2 C3 S9", hand_size=1, to=50))
    south = phone(address.link).sit("South")
    Browser(address).sit("North").play("S2")
    assert south.shows("North won round 1!")
    south.press("Round 1 to 50 pts")

    assert south.shows("The match goes to 50.")
    assert [row.split() for row in south.tab.locator("#sheet tr").all_inner_texts()] == [
        ["North", "3"],
        ["South", "0"],
    ]


def test_a_turn_makes_a_sound_until_that_is_switched_off(serve, phone):
    address, *_ = serve(**two_with("S2 S3 S5 S4 S6 S7 S9", hand_size=3))
    north, south = Browser(address).sit("North"), phone(address.link).sit("South")
    south.tab.evaluate(COUNT_TONES)
    north.play("S2")
    south.answer("S3")
    assert south.tab.evaluate("tones") == 2
    south.press("More")
    south.tab.get_by_label("Make a sound").tap()
    south.tab.reload()
    south.shows("You played")
    south.press("Rules")  # a browser is silent until the first tap
    south.press("Close")
    south.tab.evaluate(COUNT_TONES)
    north.until(lambda _: north.scene["offer"]).play("S5")
    south.tab.wait_for_selector(READY, state="attached")

    assert south.tab.evaluate("tones") == 0


def test_a_tap_asks_for_the_screen_to_stay_awake(serve, phone):
    address, *_ = serve(**dealt())
    north = phone(address.link)
    north.tab.evaluate("navigator.wakeLock.request = async () => (window.asked = {released: 0}); 0")
    north.sit("North")

    assert north.tab.evaluate("wakeLock === window.asked")


def test_a_lifted_card_says_what_it_does_and_the_rules_show_their_cards(serve, phone):
    address, *_ = serve(**two_with("SQ S3 S5 S4 S9", skip="Q"))
    north = phone(address.link).sit("North")
    north.touch_card("card-SQ")
    assert "the next player loses their turn" in north.tab.inner_text("#prompt")
    north.press("Rules")

    assert north.cards("#sheet li:has-text('loses their turn')") == ["SQ", "HQ", "CQ", "DQ"]


def test_only_whoever_has_asked_is_reminded_of_the_call(serve, phone):
    address, *_ = serve(**two_with("S2 S3 S5 S4 S9", call=2))
    north = phone(address.link).sit("North")
    Browser(address).sit("South").wish("remind", value=True)
    assert north.shows("South has switched on a reminder")
    assert north.tab.locator(".due").count() == 0
    north.press("More")
    north.tab.get_by_role("checkbox", name="Remind me").tap()
    north.press("Close")

    assert north.shows('Do not forget to call "last card"!')
    assert "reminded" in north.tab.inner_text("#others .name")
    north.answer("call")
    north.tab.wait_for_selector(".due", state="detached")


def test_by_keyboard_the_focus_is_seen_and_stays_on_the_controls(serve, phone):
    address, *_ = serve(**two_with("S8 S3 H5 S4 D6 S7 S9", hand_size=3))
    tab = phone(address.link).sit("North").tab

    def press(*keys):
        tab.wait_for_selector("#turn:not([aria-busy=true])")
        for key in keys:
            tab.keyboard.press(key)

    names = tab.locator("#near button").evaluate_all("all => all.map(slot => slot.ariaLabel)")
    assert names[:2] == ["eight of spades, wild: fits", "5 of hearts: does not fit"]
    tab.focus("#stockpile")
    press("Tab")
    assert tab.eval_on_selector(":focus .card", "e => getComputedStyle(e).outlineStyle") == "solid"
    press("Enter", "Enter")
    tab.wait_for_selector("#name-S:focus")
    press("Enter")
    tab.wait_for_selector("#draw:focus")


def test_a_browser_that_is_too_old_is_told_so(serve, chromium):
    address, *_ = serve(**dealt())
    with chromium.new_context() as context:
        context.add_init_script("CSS.supports = () => false")
        (tab := context.new_page()).goto(address.link)

        assert tab.inner_text("body").startswith("The table needs JavaScript, and at least Safari")
        assert "Joining" not in tab.inner_text("body")
