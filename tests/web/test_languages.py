"""Each browser reads its own language."""

import json
import re

import pytest

from eights import Options
from eights.text.language import languages
from tests.chromium import resize
from tests.made_up import NAMES, english_in, made_up as made_up
from tests.web.hosts import Browser, dealt
from tests.web.phones import READY
from tests.web.test_fingers import COVERED_CONTROLS, SCREENS

# Gathers all that a page ever shows or reads out, but for commands, keys and languages' names.
GATHER = """{
    window.gathered = new Set();
    const gather = () => {
        const left = "script, style, code, kbd, [lang=en], .language option";
        for (const node of document.querySelectorAll(`*:not(:is(${left}), :is(${left}) *)`)) {
            for (const child of node.childNodes) if (child.nodeType === 3) gathered.add(child.data);
            for (const name of ["aria-label", "aria-valuetext", "title", "placeholder"])
                gathered.add(node.getAttribute(name) ?? "");
        }
    };
    const changes = {subtree: true, childList: true, attributes: true};
    new MutationObserver(gather).observe(document, changes);
}"""
# The buttons in which a word is broken or cut off.
CRAMPED = """() => [...document.querySelectorAll("#screen button:not(.slot, .stack, #caption)")]
    .filter(button => {
        const texts = document.createTreeWalker(button, NodeFilter.SHOW_TEXT), range = new Range();
        while (texts.nextNode())
            for (const word of texts.currentNode.data.matchAll(/\\S+/g)) {
                range.setStart(texts.currentNode, word.index);
                range.setEnd(texts.currentNode, word.index + word[0].length);
                if (range.getClientRects().length > 1) return true;
            }
        return button.scrollWidth > button.clientWidth + 1;
    }).map(button => button.textContent)"""


def language_of(page):
    return re.search('<html lang="(.*?)">', page.text)[1]


def test_a_browser_gets_the_first_of_its_languages_that_is_known(serve):
    address, _, _ = serve(**dealt())
    wishes = {"de-AT,en;q=0.5": "de", "fr, NL-be;q=0.8, de;q=0.5": "nl", "en-GB,de": "en"}
    wishes |= dict.fromkeys(["", "*", "fr", "den", ";;,../de"], "en")

    assert {each: language_of(Browser(address, each).ask("")) for each in wishes} == wishes
    assert "keinem Tisch" in Browser(address, "de").ask("/old-link/").text


def test_a_choice_outweighs_the_browsers_list_and_an_unknown_one_is_refused(serve):
    browser = Browser(serve(**dealt())[0], "de")

    assert browser.ask("language", {"code": "xx"}).status == 409
    browser.cookie = browser.ask("language", {"code": "nl"}).headers["set-cookie"].partition(";")[0]
    assert language_of(browser.ask("")) == "nl"
    browser.cookie = "language=xx"
    assert language_of(browser.ask("")) == "de"


def test_nobody_gets_anothers_words_and_the_terminal_stays_english(serve):
    address, _, told = serve(**dealt())
    north, south = Browser(address, "de").sit("North"), Browser(address, "nl").sit("South")
    watchers = [Browser(address, code) for code in ("nl", "en", "de")]
    for each in watchers:
        each.open()

    assert south.answer("move", "S3").text == "Je bent niet aan de beurt."
    assert north.answer("move", "HK").text == "Das geht gerade nicht."
    assert north.answer("undo").text.startswith("Es gibt keinen Zug von dir")
    north.play("S2")
    said = [each.catch_up(north.seq).step["sentences"][0]["whole"] for each in [north, *watchers]]
    assert said == ["Du legst 2♠.", "North speelt 2♠.", "North played 2♠.", "North legt 2♠."]
    assert north.message["notices"][-1][1] == "South hat Platz genommen."

    south.catch_up(north.seq).play("S3")
    north.catch_up(south.seq).play("S5")
    assert [language_of(each.ask("replay")) for each in (north, south)] == ["de", "nl"]
    assert north.ask("export").text == south.ask("export").text
    assert told == ["North sat down.", "South sat down.", "Game 1 is over: North won."]

    outcomes = []
    for north.accepts in ("de", "nl"):
        outcomes.append(json.loads(north.ask("coach").text)["outcome"])
    assert outcomes == ["Du hast Spiel 1 gewonnen.", "Je hebt spel 1 gewonnen."]
    assert north.open()["steps"][-1]["scene"]["ending"]["title"] == "Jij wint!"


@pytest.mark.parametrize("code", languages())
def test_the_first_load_stays_under_150_kb(serve, code):
    options = Options.named("pesten").changed(players=7, two_packs=True)
    browser = Browser(serve(seed=1, options=options, humans=list("ABCDEFG"))[0], code).sit("A")
    browser.received = b""
    browser.ask("")
    browser.open()

    assert 50_000 < len(browser.received) < 150_000


@pytest.mark.browser
def test_a_choice_on_the_joining_screen_reaches_every_tab_and_is_kept(serve, phone):
    north = phone(serve(**dealt())[0].link, locale="de-DE")
    first, second = north.tab, north.open_tab()
    second.locator("#sheet").get_by_label("Sprache").select_option(label="Nederlands")
    for tab in first, second:
        tab.get_by_text("Wie ben jij?").wait_for()

    north.open_tab()
    north.press("North")
    north.press("Aanschuiven als North")
    assert north.shows("Jouw beurt: speel schoppen, een 9 of een acht")


@pytest.mark.browser
@pytest.mark.parametrize("code", languages()[1:])
def test_every_label_fits_its_button_on_every_screen(serve, phone, code):
    options = Options(players=2, hand_size=2, call=2, to=1)
    address, _, _ = serve(**dealt("S8 S3 S5 H4 S9 HK", humans=None, options=options))
    own = phone(address.link, locale=code)
    own.tab.tap("#names button")
    own.tab.tap("#take-name")

    for move in "call", "S8", "S", "S5", None:
        own.tab.wait_for_selector(READY if move else "#rematch", state="attached")
        for screen in SCREENS:
            resize(own.tab, *screen)
            assert own.evaluate(CRAMPED) == [], screen
            assert own.evaluate(COVERED_CONTROLS) == (
                [] if move else ["stockpile"]
            )  # a win hides it
        if move:
            own.answer(move)


@pytest.mark.browser
def test_no_english_is_left_on_a_phone_or_on_the_page_that_it_opens(made_up, serve, phone):
    options = Options(players=2, hand_size=2, call=2, to=1)
    address, _, _ = serve(**dealt("S8 D3 D5 H4 S9 HK", humans=None, options=options))
    own = phone(address.link, locale=made_up)
    own.context.add_init_script(GATHER)
    tab = own.tab
    tab.reload()

    def look_at(button, shown):
        tab.tap(button)
        tab.wait_for_selector(f"#sheet[open] {shown}")
        tab.keyboard.press("Escape")

    tab.tap("#names button")
    tab.tap("#take-name")
    tab.wait_for_selector(READY)
    own.touch_card("card-D5")
    with tab.expect_response("**/answer"):
        tab.tap("#undo")
    for each in "#rules", "#more", "#scores", "#caption":
        look_at(each, "h2")
    tab.wait_for_selector(READY)
    look_at("#hint", "details")
    tab.keyboard.press("Escape")  # which puts the hint's card back
    for move in "call", "S8", "D", "D5":
        own.answer(move)
    look_at("#coach", "h3")
    look_at("#record", "code")
    tab.tap("#to-lobby")
    look_at("#lobby-choice button", ".picker")
    look_at("#lobby-tools :nth-child(2)", ".game")
    look_at("#lobby-tools :nth-child(3)", ".main")
    Browser(address, made_up).sit(NAMES[0])
    own.shows(NAMES[0])
    on_the_phone = own.evaluate("[...gathered]")

    tab.goto(f"{address.link}replay")
    for _ in range(4):
        tab.keyboard.press("ArrowRight")
    on_the_page = own.evaluate("[...gathered]")

    assert min(len(on_the_phone), len(on_the_page)) > 50
    assert english_in(on_the_phone) == set()
    assert english_in(on_the_page) == {"UTC"}
