"""A phone that lies on the table while the others play on."""

import pytest

from eights import Options
from eights.room import games
from tests.web.hosts import Browser, dealt
from tests.web.phones import READY

pytestmark = pytest.mark.browser


def play_on_without_the_phone(room, until):
    while not until(table := room.tables[room.record.game]):
        name, game = room.game.names[table.seat], room.game
        games.act(room, name, game.id, len(game.events), "move", game.view(name).moves[0])


def left_at_the_first_rounds_end(serve, phone, deed):
    """East's phone lies on the table, and its time stands still."""
    options = Options.named("family", players=3, hand_size=3, to=300, call=None)
    address, room, _ = serve(seed=1, humans=["North", "South", "East"], options=options)
    east = phone(address.link, clock=True).sit("East")
    deed(room)
    play_on_without_the_phone(room, lambda table: table.round == 2)
    while not east.tab.is_visible("#next-round"):
        east.tab.clock.run_for(2000)
    return room, east


def comes_true(phone, condition):
    """Playwright's own waiting would stand still with the phone's time."""
    for _ in range(1000):
        if phone.evaluate(condition):
            return True
        phone.tab.wait_for_timeout(20)
    return False


def until_it_has_heard_all(phone, room):
    newest, events = "(next ?? game)", len(room.game.events)
    assert comes_true(phone, f"{newest}.id === {room.game.id} && {newest}.seq === {events}")


def test_a_phone_whose_stand_in_has_played_on_skips_the_rounds_that_it_missed(serve, phone):
    room, east = left_at_the_first_rounds_end(
        serve, phone, lambda room: games.stand_in(room, "East", "East", 1)
    )
    play_on_without_the_phone(room, lambda table: table.round == 4 and table.turns_over > 3)
    until_it_has_heard_all(east, room)

    assert east.tab.inner_text("#scores").startswith("Round 3")
    east.touch("#next-round")
    assert comes_true(east, "game.coming.length === 0")
    assert sorted(east.cards("#near")) == sorted(room.game.view("East").hand)
    assert east.tab.is_visible("#come-back")


def test_who_has_resigned_from_a_match_is_one_tap_from_the_next_game(serve, phone):
    def resign_with_a_stand_in(room):
        games.stand_in(room, "East", "East", 1)
        games.act(room, "East", 1, 0, "resign", "")

    room, east = left_at_the_first_rounds_end(serve, phone, resign_with_a_stand_in)
    assert "bot plays" not in east.tab.inner_text("#near")
    play_on_without_the_phone(room, lambda table: table.over)
    until_it_has_heard_all(east, room)
    games.deal(room, "North", 1)
    until_it_has_heard_all(east, room)

    east.touch("#rematch")
    assert comes_true(east, "game.id === 2")


def test_a_phone_skips_what_its_person_has_played_elsewhere(serve, phone):
    room, east = left_at_the_first_rounds_end(serve, phone, lambda room: None)
    play_on_without_the_phone(room, lambda table: table.round == 4)
    until_it_has_heard_all(east, room)

    assert east.tab.inner_text("#scores").startswith("Round 3")


@pytest.mark.parametrize("plays", ["the second", "the first", "both, but through a stand-in"])
def test_who_is_not_awaited_sees_the_end_and_then_the_next_game_without_a_tap(serve, phone, plays):
    people = ["North", "South"] if plays == "the second" else ["North", "East"]
    address, room, _ = serve(**dealt(humans=people))
    east = phone(address.link, clock=True)
    east.tab.evaluate("ask('sit', {name: 'East'})")
    assert comes_true(east, "room.me && !sheet.open")
    north = Browser(address).sit("North").play("S2")
    north.answer("resign")
    until_it_has_heard_all(east, room)
    north.wish("player", "East", value=plays != "the first"), north.deal()
    if plays.startswith("both"):
        games.stand_in(room, None, "East", 2)
    until_it_has_heard_all(east, room)

    assert east.evaluate("[game.id, game.step.scene.ending.final]") == [1, True]
    east.tab.clock.run_for(7000)
    north.wish("remind", value=True)
    assert comes_true(east, "game.id === 2 && room.reminded.length")
    assert not east.tab.is_visible("#sheet")


def test_a_forgotten_call_that_was_taken_back_is_no_longer_told(serve, phone):
    options = Options(players=2, hand_size=2, call=1)
    alone = phone(serve(**dealt(humans=None, options=options))[0].link).sit("Player 0")
    alone.answer("S2")
    alone.tab.wait_for_selector(f"{READY}:has(#play)")
    assert alone.evaluate("Boolean(game.alert)")
    alone.press("Undo")

    alone.tab.wait_for_function("() => game.step.kind === 'takeback'")
    assert alone.evaluate("game.alert") is None


def at_the_end(serve, phone, name=None):
    """Game 1 was set aside after a few moves, and game 2 has just ended on a phone."""
    address, room, _ = serve(seed=1, humans=["North", "South"])
    north = Browser(address).sit("North")
    play_on_without_the_phone(room, lambda table: table.turn > 6)
    north.wish("set aside", number=1), north.wish("bots", "", 0), north.deal()
    lying = phone(address.link, clock=True)
    if name:
        lying.sit(name)
    games.act(room, "North", 2, 0, "resign", "")
    until_it_has_heard_all(lying, room)
    while not lying.evaluate("game.step.scene.ending"):
        lying.tab.clock.run_for(500)
    return room, north, lying


def test_a_game_that_is_taken_up_waits_for_a_tap_too(serve, phone):
    room, north, south = at_the_end(serve, phone, "South")
    north.wish("take up", number=1)
    until_it_has_heard_all(south, room)
    south.tab.clock.run_for(7000)

    assert (south.evaluate("game.id"), south.tab.inner_text("#rematch")) == (2, "Join in")


def test_a_name_that_is_being_typed_outlasts_a_deal(serve, phone):
    room, north, newcomer = at_the_end(serve, phone)
    newcomer.tab.fill("#name", "Grandm")
    north.deal()
    until_it_has_heard_all(newcomer, room)
    newcomer.tab.clock.run_for(7000)

    assert newcomer.evaluate("[game.id, sheet.open, byId('name').value]") == [3, True, "Grandm"]


@pytest.mark.parametrize("why", ["sits out", "leaves"])
def test_nobody_is_asked_to_join_a_game_that_they_do_not_play(serve, phone, why):
    room, north, south = at_the_end(serve, phone, "South")
    if why == "leaves":
        south.evaluate("ask('leave', {})")
        assert comes_true(south, "!room.me")
    else:
        north.wish("player", "South", value=False), north.deal()
        until_it_has_heard_all(south, room)

    panel = south.tab.inner_text("#turn")
    assert ("won" in panel, "Join in" in panel) == (True, False)


def test_who_deals_after_the_next_game_was_set_aside_is_not_held_at_the_old_end(serve, phone):
    room, north, south = at_the_end(serve, phone, "South")
    north.deal()
    until_it_has_heard_all(south, room)
    north.wish("set aside", number=3)
    assert comes_true(south, "!room.table")
    south.touch("#lobby-deal button")

    assert comes_true(south, "game.id === 4 && !sheet.open")


def test_an_end_of_the_next_match_that_is_still_to_be_shown_opens_no_sheet(serve, phone):
    room, north, south = at_the_end(serve, phone, "South")
    north.wish("rules", "family")
    north.wish("question", "hand_size", value=1), north.wish("question", "to", value=500)
    north.deal()
    until_it_has_heard_all(south, room)
    play_on_without_the_phone(room, lambda table: table.round == 2)
    until_it_has_heard_all(south, room)

    assert south.evaluate("[game.id, sheet.open]") == [2, False]
