"""An evening in Chromium, with the terminal untouched."""

import os
import shlex
import subprocess

import pytest

from eights import Looked, Options, StoodIn, Store
from eights.room import choosing
from tests.running import eights
from tests.web.hosts import Browser, dealt

pytestmark = pytest.mark.browser


def picture(phone, name):
    """Set EIGHTS_PICTURES to a folder, to look at each screen in three sizes."""
    if folder := os.environ.get("EIGHTS_PICTURES"):
        usual = phone.tab.viewport_size
        for width, height in (320, 568), (390, 844), (844, 390):
            phone.tab.set_viewport_size({"width": width, "height": height})
            phone.tab.wait_for_timeout(100)
            phone.tab.screenshot(path=f"{folder}/{name}-{width}.png")
        phone.tab.set_viewport_size(usual)


def join(phone, name):
    phone.tab.get_by_label("Type your name").fill(name)
    phone.press(f"Sit down as {name}")
    phone.tab.wait_for_function("() => room.me")
    return phone


def choose(phone, label, answer):
    with phone.tab.expect_response("**/wish") as wished:
        phone.tab.get_by_role("combobox", name=label).last.select_option(label=answer)
    assert wished.value.status == 200


def from_the_menu(phone, *labels):
    for label in "More", *labels:
        phone.tab.get_by_role("button", name=label, exact=True).last.tap()


def stored(game_id):
    with Store() as store:
        return store.load(game_id)


def test_an_evening_goes_on_though_the_host_is_killed_at_each_step(host, phone):
    hosts, phones = [host("serve", stdin=subprocess.DEVNULL)], []
    link = hosts[0].link

    def arrives():
        phones.append(phone(link))
        return phones[-1]

    def kill_the_host():
        hosts[-1].kill()
        assert all(each.shows("Cut off from the host") for each in phones)
        hosts.append(host("serve", stdin=subprocess.DEVNULL))
        for each in phones:
            each.tab.wait_for_selector("#cut-off", state="hidden")
        assert hosts[-1].link == link

    # People join.
    north = join(arrives(), "North")
    picture(south := arrives(), "join")
    join(south, "South")
    kill_the_host()
    assert north.shows("South")

    # They change the rules, and deal.
    choose(north, "Rules", "mau-mau")
    choose(south, "How many", "1")
    picture(north, "lobby")
    south.press("Change")
    picture(south, "questions")
    with south.tab.expect_response("**/wish"):
        south.tab.select_option("#question-hand_size", label="9")
    south.press("Done")
    kill_the_host()
    north.press("Deal")
    north.tab.wait_for_selector(".your-turn")
    assert stored(1).options == Options.named("mau-mau", players=3, hand_size=9)
    assert stored(1).seats == ("human:North", "human:South", "expert")

    # Somebody comes late.
    east = join(arrives(), "East")
    kill_the_host()
    assert east.shows("You are watching, and play in the next game.")
    assert east.cards(".seat") == []
    picture(east, "watching")

    # North walks away, and a bot stands in.
    phones.remove(north)
    north.context.set_offline(True)
    south.tab.get_by_text("whose phone has gone").wait_for(timeout=60_000)
    picture(south, "gone")
    south.press("Let a bot play for North")
    south.press("Yes")
    south.tab.get_by_text("bot plays").wait_for(state="attached")
    kill_the_host()
    assert StoodIn(0) in stored(1).events

    # North comes back on another phone.
    other = arrives()
    other.press("North")
    other.press("Ask for North's seat")
    code = other.tab.inner_text(".code")
    picture(other, "asking")
    kill_the_host()
    assert other.cards(".seat") == []
    south.tab.wait_for_function("() => room.asks[0].may_allow")
    from_the_menu(south)
    picture(south, "more")
    south.tab.locator("#sheet").get_by_text("Somebody asks").first.tap()
    picture(south, "allowing")
    assert south.tab.inner_text(".code") == code
    south.press("Allow it")
    other.tab.wait_for_selector("#come-back")
    picture(other, "stood-in")
    other.press("Take my seat back")
    other.tab.wait_for_selector("#play")
    assert sorted(other.cards("#near")) == sorted(stored(1).view("North").hand)
    assert Looked("seat") in stored(1).events
    north.context.set_offline(False)
    assert north.shows("South allowed another browser to take North's seat.")
    assert north.cards(".seat") == []

    # The game ends, and the latecomer plays in the rematch, in the bot's place.
    for each in other, south:
        from_the_menu(each, "Resign", "Yes, resign")
    south.tab.wait_for_selector("#rematch")
    picture(south, "end")
    kill_the_host()
    south.press("Rematch")
    east.tab.wait_for_selector("#play")
    assert stored(2).seats == ("human:South", "human:North", "human:East")

    # They look at the first game.
    kill_the_host()
    from_the_menu(south, "Games")
    assert south.shows("Games won: ")
    picture(south, "games")
    south.tab.get_by_role("button", name="Game 1").tap()
    south.tab.wait_for_selector("#sheet .card")
    picture(south, "past")
    south.press("Save")
    with south.context.expect_page() as opened:
        south.tab.get_by_role("link", name="Open the replay page").tap()
    opened.value.wait_for_selector("#pile .card")
    with south.tab.expect_download() as download:
        south.tab.get_by_role("link", name="Save the export").tap()
    *_, flag, fingerprint = shlex.split(south.tab.inner_text("#sheet code"))
    assert eights("audit", "--file", download.value.path(), flag, fingerprint).status == 0
    assert [len(each.loads) for each in phones] == [1] * 3


def test_no_hand_shows_before_a_name_is_confirmed_and_no_name_moves(serve, phone):
    address, room, _ = serve(**dealt())
    first = phone(address.link)
    south = first.tab.get_by_role("button", name="South", exact=True)
    place = south.bounding_box()
    Browser(address).sit("North"), Browser(address).sit("West")
    first.tab.get_by_role("button", name="West", exact=True).wait_for()
    south.tap(), south.tap()

    assert (south.bounding_box(), first.cards(".seat"), room.is_free("South")) == (place, [], True)
    first.press("Sit down as South")
    first.tab.wait_for_selector("#card-S3")


def test_a_request_can_be_shown_again_and_its_browser_is_told_when_it_is_turned_down(serve, phone):
    address, room, _ = serve(**dealt())
    north, other = Browser(address).sit("North"), phone(address.link)
    for label in "North", "Ask for North's seat", "Close", "Sit down":
        other.press(label)
    north.wish("turn down", "North", int(other.tab.inner_text(".code")))

    assert other.shows("North turned down the request")
    assert (other.shows("Who are you?"), room.record.asks) == (True, [])


def test_a_game_is_set_aside_with_a_word_and_taken_up_again(serve, phone):
    address, room, _ = serve(**dealt())
    north, south = (phone(address.link).sit(name) for name in ("North", "South"))
    from_the_menu(north, "Set this game aside", "Yes")

    assert south.shows("North set game 1 aside.")
    assert south.shows("Game 1 is set aside.")
    picture(south, "aside")
    south.press("Take it up")
    north.answer("S2")
    assert room.game.turn == 2


def test_the_lobby_opens_from_a_games_end_and_its_deal_takes_everybody_along(serve, phone):
    address, room, _ = serve(**dealt())
    north, south = (phone(address.link).sit(name) for name in ("North", "South"))
    from_the_menu(north, "Resign", "Yes, resign")
    for each in north, south:
        each.press("Next game")
    south.tab.get_by_role("checkbox", name="South").tap()
    north.tab.wait_for_function("() => !personNamed('South').plays")
    north.press("Deal")

    assert south.shows("You are watching.")
    assert room.game.seats == ("human:North", "expert")
    assert not south.tab.is_visible("#sheet")


@pytest.mark.parametrize("to", [None, 500])
@pytest.mark.parametrize("how", ["slept", "reloaded"])
def test_nobody_misses_who_won(serve, phone, how, to):
    options = Options(players=2, hand_size=1, to=to)
    address, room, _ = serve(**dealt("S2 C3 S9", options=options))
    north, south = Browser(address).sit("North"), phone(address.link).sit("South")
    if how == "slept":
        south.context.set_offline(True)
        assert south.shows("Cut off from the host")
    north.play("S2")
    if to is None:
        north.deal()
    for _ in range(10):  # the end is then long past
        north.wish("stand in", "North", room.record.game)
        room.game.note_look("reveal"), room.game.note_look("reveal")
    south.context.set_offline(False) if how == "slept" else south.tab.reload()

    south.tab.locator("#sheet").get_by_text("North won").wait_for()
    south.press("Close")
    south.tab.wait_for_function("() => !endOnShow")
    south.tab.reload()
    south.tab.wait_for_selector("#near")
    assert not south.tab.is_visible("#sheet")


def test_a_past_end_says_who_resigned(serve, phone):
    address, room, _ = serve(**dealt())
    north, south = Browser(address).sit("North"), phone(address.link).sit("South")
    north.answer("resign")
    south.tab.evaluate("id => showEnd(id)", room.game.id)

    south.tab.locator("#sheet").get_by_text("North · resigned").wait_for()


def test_a_phone_says_when_the_host_has_quit_and_when_the_link_was_replaced(host, phone):
    running = host("serve")
    north = join(phone(running.link), "North")
    running.type("quit")

    assert north.shows("The host has quit.")
    picture(north, "quit")
    running.process.wait(10)
    host("serve", "--new-link")
    assert north.shows("This link was replaced.")


def test_a_phone_says_when_the_host_is_back_without_the_address_of_its_link(host, phone):
    running = host("serve", "--address", "family.localhost")
    north = join(phone(running.link), "North")
    running.kill()
    host("serve")

    assert north.shows("This link was replaced.")


def test_own_rules_can_be_chosen_again_after_a_set_was_picked(serve, phone):
    address, room, _ = serve()
    north = join(phone(address.link), "North")
    choosing.answer_question(room, "Q", "draw:3")
    own = room.record.choice.options
    north.tab.wait_for_function("() => !room.choice.rules")
    choose(north, "Rules", "mau-mau")
    north.tab.wait_for_function("() => room.choice.rules")
    choose(north, "Rules", "Own rules")

    assert (room.record.choice.options, room.record.choice.rules) == (own, "")


def test_the_questions_stay_where_they_were_scrolled_to_after_an_answer(serve, phone):
    north = join(phone(serve()[0].link), "North")
    north.tab.wait_for_function("() => form.questions")
    north.press("Change")
    (queen := north.tab.locator("#question-Q")).scroll_into_view_if_needed()
    place = queen.bounding_box()
    queen.select_option(label="The next player draws 3")
    north.tab.wait_for_function("() => form.options.includes('Q:3') && form.sets.includes('')")

    assert (queen.bounding_box(), north.evaluate("byId('questions').scrollTop > 0")) == (
        place,
        True,
    )


def test_a_name_without_a_phone_is_not_dealt_in_unasked(serve, phone):
    address, room, _ = serve(**dealt())
    north = phone(address.link).sit("North")
    from_the_menu(north, "Resign", "Yes, resign")
    north.press("Rematch")

    assert north.shows("Deal anyway?")
    assert room.game.id == 1


def test_the_winners_badge_is_nearer_to_their_own_name_than_to_the_next_row(serve, phone):
    people = ["North", "South", "East", "West", "Fifth", "Sixth"]
    deal = dealt("S2 C3 C4 C5 C6 C7 S9", people, options=Options(players=6, hand_size=1))
    address, *_ = serve(**deal)
    sixth = phone(address.link, width=360, height=640).sit("Sixth")
    Browser(address).sit("North").play("S2")
    sixth.tab.wait_for_selector(".badge.good")
    name, badge = (
        sixth.tab.locator(f'[data-seat="0"] {part}').bounding_box() for part in (".name", ".badge")
    )
    picture(sixth, "six")

    assert 0 <= badge["y"] - name["y"] - name["height"] < 5


@pytest.mark.parametrize(("width", "height"), [(360, 640), (740, 360)])
@pytest.mark.parametrize("language", ["en", "de", "nl"])
def test_the_offer_of_a_stand_in_fits_with_the_longest_name(serve, phone, language, width, height):
    long = "Wolfgang-Maximilian Müller-Lüden"
    address, *_ = serve(**dealt(humans=[long, "South"]))
    south = phone(address.link, width=width, height=height, locale=language)
    south.tab.evaluate("ask('sit', {name: 'South'})")
    Browser(address).sit(long).ask("leave", {})
    south.tab.wait_for_selector("#prompt button")
    picture(south, f"long-{language}-{width}")

    overflow = "all => all.map(node => node.scrollHeight - node.clientHeight)"
    assert max(south.tab.locator("#prompt, #prompt button").evaluate_all(overflow)) <= 1
