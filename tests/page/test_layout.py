"""A page fits a phone and a desktop, and reads in light and dark."""

import re
from itertools import combinations

import pytest

from eights import Game, Options
from eights.page import render
from tests.chromium import BOXES, COVERED, overlap, resize
from tests.page.pages import among_bots, page_with_a_mistake
from tests.tables import answer

pytestmark = pytest.mark.browser


@pytest.mark.parametrize("players", range(2, 8))
def test_a_hand_of_30_and_long_names_fit_the_table(visit, players):
    people = [letter * 32 for letter in "WMABCD"[: players - 1]]
    game = Game(seed=1, humans=people, options=Options(players=players, hand_size=3))
    answer(game, *["draw"] * 27)
    # The large hand moves round the table with the seat that the page is written for.
    tab = visit(render(game, seat=players // 3, reveal=True))
    for width in 320, 700 if players % 2 else 1280:
        resize(tab, width, 2000)
        cards = tab.locator(".seat .face")
        [table], boxes = tab.locator("#table").evaluate_all(BOXES), cards.evaluate_all(BOXES)
        places = tab.locator(".seat, #centre").evaluate_all(BOXES)

        assert len(boxes) == 27 + 3 * players
        assert cards.evaluate_all(COVERED) == []
        assert all(table["left"] <= box["left"] < box["right"] <= table["right"] for box in boxes)
        assert not any(overlap(*pair) for pair in combinations(places, 2))
        assert tab.evaluate("document.documentElement.scrollWidth") == width


@pytest.mark.parametrize(
    ("width", "height", "text"),
    [(360, 640, 100), (320, 640, 100), (390, 740, 130), (844, 390, 100), (1366, 650, 100)],
)
def test_the_whole_table_of_seven_fits_with_its_sentence_and_no_word_is_cut(
    visit, width, height, text
):
    tab = visit(render(among_bots(players=7, to=200)), "", width, height)
    tab.evaluate(f"document.documentElement.style.fontSize = '{text}%'")
    places = []
    for key in "ArrowRight", "ArrowRight", "End", "ArrowLeft":
        tab.keyboard.press(key)
        [board], [controls] = (
            tab.locator(each).evaluate_all(BOXES) for each in ("#board", "#controls")
        )
        words = tab.locator(".name, .fan, .count, #caption").evaluate_all(BOXES)

        assert board["bottom"] <= controls["top"] < controls["bottom"] <= height
        assert all(board["left"] <= box["left"] < box["right"] <= board["right"] for box in words)
        assert all(box["bottom"] <= board["bottom"] for box in words)
        assert not any(overlap(*pair) for pair in combinations(words, 2))
        places.append(tab.locator("#slider, #next").evaluate_all(BOXES))
    assert places == places[:1] * 4  # or they would jump under a finger


def test_the_controls_stay_in_place_and_in_sight_on_a_phone(visit):
    tab = visit(page_with_a_mistake(), width=360, height=640, is_mobile=True, has_touch=True)
    places = []
    for _ in range(4):
        tab.tap("#next")
        places.append(tab.locator("#next").bounding_box())

    assert tab.inner_text("#link") == "The end"
    assert places == places[:1] * 4
    assert places[0]["height"] >= 44
    assert tab.evaluate("[scrollY, document.documentElement.scrollWidth]") == [0, 360]


def luminance(colour):
    parts = [int(part) / 255 for part in re.findall(r"\d+", colour)]
    linear = [p / 12.92 if p < 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_the_page_follows_the_theme_with_enough_contrast(visit, theme):
    tab = visit(page_with_a_mistake(), "#turn-3", color_scheme=theme)

    def shade(selector, part):
        return luminance(tab.eval_on_selector(selector, f"node => getComputedStyle(node).{part}"))

    assert (shade("body", "backgroundColor") > 0.5) == (theme == "light")
    for text, ground in [
        ("#summary", "body"),
        ("#transcript pre", ".panel"),
        ("#transcript [aria-current]", "#transcript [aria-current]"),
        ("#link", "#controls"),
        (".mistaken h3", "#coach"),
        ("#hands [aria-pressed=true]", "#hands [aria-pressed=true]"),
    ]:
        dark, light = sorted([shade(text, "color"), shade(ground, "backgroundColor")])
        assert (light + 0.05) / (dark + 0.05) >= 4.5, text  # what WCAG asks of text
