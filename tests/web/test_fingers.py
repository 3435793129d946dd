"""Nothing moves under a finger, and nothing lies over what a finger needs."""

import random
from collections import Counter
from itertools import combinations

import pytest

from eights import Options, Store
from tests.chromium import BOXES, overlap, resize
from tests.tables import answer
from tests.web.hosts import Browser, dealt
from tests.web.phones import READY

pytestmark = pytest.mark.browser

SCREENS = [(320, 568), (360, 640), (390, 844), (568, 320), (844, 390)]
NAMES = [
    f"{place} of the long kitchen table"
    for place in ("North", "South", "East", "West", "Head", "Foot", "Side")
]
RULES = {"hand_size": 1, "to": 100, "call": 2, "skip": "Q", "draw_two": "2", "two_packs": True}
PLACES = "#near button, #centre .stack, #others .fan, #caption, #turn, #screen button"
# The controls that are cut off, or with something else at their middle or at one of their sides.
COVERED_CONTROLS = """() => [...document.querySelectorAll("#screen button:not(.slot, [hidden])")]
    .filter(control => {
        const {x, y, width, height} = control.getBoundingClientRect();
        const points = [[.5, .5], [.1, .5], [.9, .5], [.5, .1], [.5, .9]];
        const at = ([a, b]) => document.elementFromPoint(x + a * width, y + b * height);
        return points.some(point => !control.contains(at(point)));
    }).map(control => control.id)"""
# Texts in German and Dutch are up to a third longer.
LONGER = """() => {
    const longer = text =>
        text.replace(/{\\w+}|([a-z]{3})/g, (all, word) => all + (word ? "e" : ""));
    for (const [key, each] of Object.entries(words))
        if (typeof each === "string") words[key] = longer(each);
    drawStep();
}"""


def holding(serve, phone, cards, players=4, seed=1, people=7):
    """The first person's phone, once they have drawn up to so many cards."""
    address, room, _ = serve(
        seed=seed, humans=NAMES[: min(people, players)], options=Options(players=players, **RULES)
    )
    with Store() as store:
        game = answer(store.open(room.game.id), *["draw"] * (cards - 1))
    first = phone(address.link).sit(NAMES[0])
    first.tab.wait_for_selector(f"#near .slot:nth-child({cards})")
    first.tab.wait_for_selector(READY)
    return first, game, address


@pytest.mark.parametrize(("cards", "players"), [(3, 2), (6, 4), (10, 7), (13, 3), (25, 7), (70, 5)])
def test_each_card_that_is_tapped_is_lifted_or_refused_and_nothing_moves(
    serve, phone, cards, players
):
    first, game, _ = holding(serve, phone, cards, players, seed=cards)
    tab, rng, playable = first.tab, random.Random(cards), game.view().playable
    hand = tab.locator("#near button").evaluate_all("all => all.map(slot => slot.id)")
    assert Counter(slot.split("-")[1] for slot in hand) == Counter(game.view().hand)
    for screen in SCREENS:
        resize(tab, *screen)
        tab.keyboard.press("Escape")
        places = tab.locator(PLACES).evaluate_all(BOXES)
        for slot in rng.sample(hand, len(hand)):
            first.touch_card(slot)
            seen = tab.evaluate(
                "[[...document.querySelectorAll('.played')].map(e => e.id), remark]"
            )
            if slot.split("-")[1] in playable:
                assert seen[0] == [slot]
            else:
                assert (seen[0], "does not fit" in seen[1]) == ([], True)
            tab.evaluate("document.querySelector('#near .fan').scrollTop = 0")
            assert tab.locator(PLACES).evaluate_all(BOXES) == places
            assert tab.evaluate(COVERED_CONTROLS) == []
    assert tab.evaluate("game.seq") == len(game.events)  # no tap has played a card


@pytest.mark.parametrize(("cards", "rows"), [(6, [6]), (10, [10]), (11, [6, 5]), (25, [9, 8, 8])])
def test_up_to_ten_cards_lie_in_one_row_and_more_in_even_rows(serve, phone, cards, rows):
    tab = holding(serve, phone, cards)[0].tab
    resize(tab, 360, 640)
    boxes = tab.locator("#near button").evaluate_all(BOXES)

    assert list(Counter(box["top"] for box in boxes).values()) == rows


@pytest.mark.parametrize(("players", "people"), [(2, 2), (4, 1), (5, 5), (7, 7)])
def test_long_names_and_longer_words_fit_every_screen(serve, phone, players, people):
    tab = holding(serve, phone, 25, players, people=people)[0].tab
    tab.evaluate(LONGER)
    for width, height in [*SCREENS, (768, 1024), (1366, 650)]:
        resize(tab, width, height)
        parts = ".name, .fan, .count, #centre, #caption, #prompt, #actions button, header button"
        boxes = tab.locator(parts).evaluate_all(BOXES)
        too_wide = "all => all.filter(node => node.scrollWidth > node.clientWidth).map(e => e.id)"

        assert all(0 <= box["left"] < box["right"] <= width for box in boxes)
        assert max(box["bottom"] for box in boxes) <= height
        assert not any(overlap(*pair) for pair in combinations(boxes, 2))
        assert tab.locator("header button, #actions button").evaluate_all(too_wide) == []


def test_the_first_load_of_a_large_game_stays_under_150_kb(serve):
    address, room, _ = serve(seed=1, humans=NAMES, options=Options(players=7, **RULES))
    with Store() as store:
        answer(store.open(1), *["draw"] * 40)
    room.catch_up()
    north = Browser(address).sit(NAMES[0])
    north.received = b""
    north.ask("")
    north.open()

    assert 50_000 < len(north.received) < 150_000


def test_larger_text_leaves_the_cards_their_size(serve, phone):
    tab = holding(serve, phone, 14)[0].tab
    sizes = "all => all.map(card => Math.round(card.getBoundingClientRect().width))"
    before = tab.locator(".card").evaluate_all(sizes)
    tab.evaluate("document.documentElement.style.fontSize = '150%'; layOutFans()")

    assert tab.locator(".card").evaluate_all(sizes) == before


def test_a_call_and_anothers_resignation_move_nothing(serve, phone):
    first, game, address = holding(serve, phone, 12)
    cards = first.tab.locator("#near button, #centre .stack, #actions button")
    places = cards.evaluate_all(BOXES)
    Browser(address).sit(NAMES[1]).answer("resign")
    assert first.shows(f"{NAMES[1]} resigned.")
    first.answer("call")

    assert first.shows("Called!")
    assert (cards.evaluate_all(BOXES), game.over) == (places, False)


def test_the_stockpile_draws_and_a_tap_that_can_do_nothing_says_why(serve, phone):
    options = Options(players=2, hand_size=2, draw_limit=1)
    address, room, _ = serve(**dealt("S8 S3 S5 S4 S9 HK", options=options))
    north, south = (phone(address.link).sit(name) for name in ("North", "South"))
    for control in "#card-S3", "#stockpile", "#draw", "#play", "#hint":
        south.tab.keyboard.press("Escape")
        south.touch(control)
        assert south.shows("It is not your turn.")
    north.touch("#play")
    assert north.shows("First tap the card")
    north.touch("#stockpile")
    assert north.shows("You drew K♥.")
    north.touch("#stockpile")
    assert north.shows("You cannot draw")
    north.answer("S8")
    north.tab.wait_for_selector("#name-S")
    north.touch_card("card-S5")

    assert north.shows("The suit has to be named first.")
    assert sorted(room.game.view("North").hand) == ["HK", "S5"]


def test_a_forced_dark_mode_leaves_the_cards_as_they_are(serve, phone):
    address, *_ = serve(**dealt())
    north = phone(address.link, width=320, height=568).sit("North")
    north.tab.evaluate("send('resign')")  # so that small cards lie open too
    north.tab.wait_for_selector("#rematch")
    boxes = north.tab.locator("#others .card, #pile .card").evaluate_all(BOXES)
    corners = [{"x": box["x"] + 3, "y": box["y"] + 3, "width": 12, "height": 30} for box in boxes]

    def pictures():
        return [north.tab.screenshot(clip=clip) for clip in [None, *corners]]

    screen, *cards = pictures()
    forced = "Emulation.setAutoDarkModeOverride", {"enabled": True}
    north.context.new_cdp_session(north.tab).send(*forced)
    dark_screen, *dark_cards = pictures()

    assert (dark_screen != screen, len(cards), dark_cards == cards) == (True, 3, True)


@pytest.mark.parametrize("below", ["#card-S2", "#stockpile", "#draw", "#play"])
def test_a_second_tap_on_close_reaches_nothing_below_the_sheet(serve, phone, below):
    address, room, _ = serve(**dealt("S2 S3 H5 S4 S9"))
    north = phone(address.link, width=320, height=568, clock=True).sit("North")
    north.touch("#card-S2")
    north.press("Rules")
    north.press("Close")
    north.tab.wait_for_selector("#board #banners", state="attached")
    for gap in 150, 400:
        north.tab.clock.run_for(gap)
        north.touch(below)
        assert north.tab.get_attribute("#turn", "aria-busy") is None  # no move is on its way
        assert north.cards(".played") == ["S2"]
    north.tab.clock.run_for(200)
    north.touch("#play")

    assert north.shows("You played 2♠.")
    assert room.game.view("North").hand == ["H5"]


def test_a_slow_double_tap_on_draw_does_not_pass(serve, phone):
    address, *_ = serve(**dealt(options=Options(players=2, hand_size=2, draw_limit=1)))
    north = phone(address.link, clock=True).sit("North")
    north.touch("#draw")
    north.tab.wait_for_selector("#pass")
    for gap in 550, 350:
        north.tab.clock.run_for(gap)
        north.tab.wait_for_selector("#turn[aria-busy=false]")  # the host has answered the draw
        north.touch("#pass")
        assert north.tab.get_attribute("#turn", "aria-busy") == "false"
    north.tab.clock.run_for(200)
    north.touch("#pass")

    assert north.shows("You passed.")
