"""Using a phone: what it shows, and what a finger can do."""

import pytest

from eights import Options, Store, scene_of
from eights.room import seats
from tests.chromium import BOXES, overlap, resize
from tests.page.pages import AWKWARD_NAMES
from tests.web.firefox import until
from tests.web.hosts import Browser, dealt
from tests.web.phones import READY

pytestmark = pytest.mark.browser


def test_a_card_is_lifted_first_and_one_that_does_not_fit_says_why(serve, phone):
    address, room, _ = serve(**dealt("S2 S3 H5 S4 S9"))
    north = phone(address.link).sit("North")
    south = phone(address.link, reduced_motion="no-preference").sit("South")  # its cards fly
    assert (north.tab.title()[:11], south.tab.title()) == ("▶ Your turn", "Crazy Eights")
    assert north.shows("South sat down.")
    draw = north.tab.query_selector("#draw")
    north.tab.evaluate("new Promise(done => connect() || stream.addEventListener('message', done))")
    assert draw.is_visible()  # had it been drawn anew, a tap under way would be lost

    north.tab.tap("#card-S2")
    assert (north.cards(".played"), north.tab.inner_text("#play")) == (["S2"], "Play 2♠")
    north.tab.tap("#card-H5")
    assert north.shows("5♥ does not fit the pile")
    assert (north.cards(".played"), room.game.turn) == ([], 1)
    north.tab.tap("#card-S2")
    north.tab.tap("#card-S2")
    assert (south.shows("North played 2♠."), north.shows("You played 2♠.")) == (True, True)
    assert (north.tab.title(), south.tab.title()[:11]) == ("Crazy Eights", "▶ Your turn")
    south.answer("draw")
    assert (north.shows("South drew a card."), south.shows("You drew")) == (True, True)
    assert south.cards(".drawn") == room.game.view("South").hand[-1:]


def test_a_double_tap_draws_once_and_the_bots_moves_come_one_at_a_time(serve, phone):
    address, room, _ = serve(
        **dealt("S2 S3 S4 S5 S6 S7 S10 SJ S9", None, options=Options(hand_size=2))
    )
    alone = phone(address.link, clock=True).sit("Player 0")
    alone.tab.wait_for_selector(READY)
    alone.tab.tap("#draw")
    assert alone.shows("You drew")
    alone.tab.tap("#draw")
    alone.tab.clock.run_for(1000)
    alone.answer("S2")
    assert alone.shows("You played")

    tops = []
    for _ in range(4):
        tops.append(alone.cards("#pile")[-1])
        alone.tab.clock.run_for(800)
    assert tops == room.game.view().table.pile[1:]
    assert len(room.game.view().hand) == 2


def test_a_browser_that_may_store_nothing_can_play(serve, phone):
    north = phone(serve(**dealt())[0].link).sit("North")
    refusing = "Object.defineProperty(window, 'localStorage', {get() { throw new Error() }})"
    north.context.add_init_script(refusing)
    north.tab.reload()
    north.answer("S2")

    assert north.shows("You played 2♠.")


def test_a_second_refusal_stays_as_long_as_the_first(serve, phone):
    south = phone(serve(**dealt())[0].link, clock=True).sit("South")
    for _ in range(2):
        south.touch("#draw")
        south.tab.clock.run_for(2000)

    assert south.tab.inner_text("#prompt") == "It is not your turn."
    south.tab.clock.run_for(1000)
    assert south.shows("Waiting for North")


def with_a_jack():
    """North holds J♣ and 9♥, and the pile starts with 10♥."""
    return dealt("CJ SK H9 CK H10", options=Options(players=2, hand_size=2, wild="J", call=2))


def test_the_call_is_offered_while_a_suit_is_being_named(serve, phone):
    address, room, _ = serve(**with_a_jack())
    north = phone(address.link).sit("North")
    for move in "CJ", "call", "H":
        north.answer(move)

    assert room.game.view("North").hand == ["H9"]


@pytest.mark.parametrize(
    ("taps", "events"),
    [(["draw", "call"], ["drew", "called"]), (["call", "draw"], ["called", "drew"])],
)
def test_a_call_and_a_move_are_both_taken_however_quickly_they_follow(serve, phone, taps, events):
    address, room, _ = serve(**with_a_jack())
    north = phone(address.link, clock=True).sit("North")
    north.tab.evaluate("taps => taps.forEach(id => byId(id).click())", taps)

    assert (north.shows("You drew"), north.shows("You called")) == (True, True)
    assert [event.to_dict()["type"] for event in room.game.events[-2:]] == events


def test_eight_tabs_share_one_stream_and_each_of_them_can_play(serve, phone):
    address, *_ = serve(**dealt())
    north = phone(address.link).sit("North")
    tabs = [north.tab, *(north.open_tab() for _ in range(7))]
    north.tab = tabs[0]
    north.answer("S2")
    for north.tab in tabs:
        assert north.shows("You played 2♠.")
    assert [tab.evaluate("stream.readyState") for tab in tabs] == [2] * 7 + [1]  # 1 is open

    tabs.pop().close(run_before_unload=True)
    Browser(address).sit("South").play("S3")
    for north.tab in tabs:
        assert north.shows("South played 3♠.")
    assert until(lambda: sum(tab.evaluate("stream.readyState < 2") for tab in tabs) == 1)


def test_alone_there_are_a_hint_undo_the_rules_resigning_and_the_coach(serve, phone):
    address, room, _ = serve(**dealt(humans=None))
    alone = phone(address.link).sit("Player 0")
    assert alone.tab.inner_text("#others .count").split() == ["2", "cards", "classic"]
    alone.answer("S2")
    alone.answer("undo")
    assert alone.shows("You took a move back.")
    alone.answer("hint")
    assert alone.shows("Hint: ")
    assert "%" not in alone.tab.inner_text("#sheet")
    alone.touch("summary")
    assert alone.shows("Chance to win")
    alone.press("Close")
    assert len(alone.cards(".played")) == 1
    alone.press("Rules")
    assert alone.shows("The first to play their last card wins.")
    alone.press("Close")
    alone.press("More")
    alone.press("Resign")
    assert alone.shows(scene_of(room.game.view()).places[0].if_resigning)
    alone.press("Play on")
    assert not room.game.over
    alone.press("More")
    alone.press("Resign")
    alone.press("Yes, resign")
    alone.press("Coach")
    assert alone.shows("You resigned game 1.")
    assert alone.shows("Resigning gave up a chance of")


def test_a_rematch_waits_for_whoever_still_reads_the_end_and_names_stay_text(serve, phone):
    address, room, _ = serve(**dealt(humans=AWKWARD_NAMES[:2]))
    first, second = (phone(address.link).sit(name) for name in AWKWARD_NAMES[:2])
    watcher = phone(address.link)
    assert watcher.shows(f"Waiting for {AWKWARD_NAMES[0]}")
    assert watcher.cards(".seat") == []
    for each, move in (first, "S2"), (second, "S3"), (first, "S5"):
        each.answer(move)
    first.tab.wait_for_selector("#turn[aria-busy=false]")
    assert (first.tab.inner_text("#cheer"), second.tab.locator("#cheer").count()) == ("You won!", 0)
    first.press("Rematch")

    assert first.shows(f"Waiting for {AWKWARD_NAMES[1]}, who is still at the last game")
    assert second.shows(f"{AWKWARD_NAMES[0]} won.")
    assert second.shows("Your turn in the next game")
    second.press("Coach")
    assert second.shows("You did not win game 1.")
    second.press("Close")
    second.press("Save")
    with second.tab.expect_download() as download:
        second.tab.get_by_role("link", name="Save the export").tap()
    assert download.value.suggested_filename == "game-1.json"
    second.press("Close")
    second.press("Join in")
    assert first.shows(f"Waiting for {AWKWARD_NAMES[1]}…")
    assert sorted(second.cards(".seat")) == sorted(room.game.view(0).hand)
    assert watcher.shows(f"Waiting for {AWKWARD_NAMES[1]}")
    assert [each.tab.locator("img").count() for each in (first, second, watcher)] == [0] * 3


def test_a_rounds_end_stays_until_it_has_been_read(serve, phone):
    address, *_ = serve(**dealt("S2 C3 S9", options=Options(players=2, hand_size=1, to=50)))
    north = phone(address.link).sit("North")
    north.answer("S2")

    assert north.shows("You won round 1!")
    assert (north.cards("#others"), north.shows("3 pts (+3)")) == (["C3"], True)
    north.tab.wait_for_selector("#turn[aria-busy=false]")
    north.press("Next round")
    assert north.shows("Round 2 starts")


def test_open_hands_of_six_lie_in_one_row_and_a_notice_covers_no_name_or_button(serve, phone):
    address, *_ = serve(seed=1, humans=["North", "South"], options=Options(hand_size=6))
    north = phone(address.link).sit("North")
    Browser(address).sit("South")
    assert north.shows("South sat down.")
    for width, height in (844, 390), (390, 664), (320, 568):
        resize(north.tab, width, height)
        [notice] = north.tab.locator("#notice").evaluate_all(BOXES)
        others = north.tab.locator(".name, .card, #screen button:not(#caption)").evaluate_all(BOXES)
        assert not any(overlap(notice, box) for box in others)

    with Store() as store:
        for name in "South", "North":
            store.open(1).resign(name)
    north.tab.wait_for_selector("#rematch")
    for seat in 1, 2, 3:
        cards = north.tab.locator(f"[data-seat='{seat}'] .face").evaluate_all(BOXES)
        assert (len(cards), len({card["top"] for card in cards})) == (6, 1)


def test_a_phone_whose_seat_is_freed_loses_the_hand_and_is_asked_who_it_is(serve, phone):
    address, room, _ = serve(**dealt())
    north = phone(address.link).sit("North")
    seats.free(room, "North")

    assert north.shows("Who are you?")
    assert north.cards(".seat") == []
    Browser(address).sit("North")
    assert north.shows("North sat down at another browser.")


def test_a_stream_that_falls_silent_is_opened_again(serve, phone):
    address, *_ = serve(**dealt())
    south = phone(address.link, clock=True).sit("South")
    south.tab.evaluate("stream.close()")  # as a locked screen does, with no error
    Browser(address).sit("North").play("S2")
    south.tab.clock.run_for(11_000)

    assert south.shows("North played 2♠.")


def test_without_the_host_no_move_is_offered(serve, phone):
    address, *_ = serve(**dealt())
    north = phone(address.link).sit("North")
    north.context.set_offline(True)

    assert north.shows("You can play on once the connection is back.")
    assert north.tab.locator(":is(#draw, #hint)[aria-disabled=true]").count() == 2
    north.context.set_offline(False)
    north.answer("S2")


def test_a_deal_asks_first_if_a_players_phone_has_gone(serve, phone, monkeypatch):
    monkeypatch.setattr("eights.web.streams.PULSE_SECONDS", 0.1)
    monkeypatch.setattr("eights.room.room.SECONDS_UNTIL_GONE", 1)
    address, room, _ = serve(**dealt())
    north = phone(address.link).sit("North")
    Browser(address).sit("South").answer("resign")
    north.tab.wait_for_function("() => personNamed('South').state === 'gone'")
    for labels in ["Rematch"], ["Cancel", "Next game", "Deal"]:
        north.tab.wait_for_selector("#turn:not([aria-busy=true])")
        for label in labels:
            north.press(label)
        assert (north.shows("South is not here"), room.game.id) == (True, 1)
    north.press("Yes")
    north.tab.wait_for_function("() => game.id === 2")
