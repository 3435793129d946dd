"""Names, absence, and seats that change hands."""

import pytest

from eights import Looked
from eights.room import games, seats
from eights.room.room import Declined
from tests.running import eights
from tests.web.hosts import dealt, opened


def declined(why):
    return pytest.raises(Declined, match=why)


def looks(room, game_id=1):
    return room.store.open(game_id).events.count(Looked("seat"))


def asked(room, browser="new", name="North"):
    seats.ask_for(room, browser, name)
    return room.record.asks[-1].code


def only_there(room, clock, *browsers):
    clock(7)
    for browser in browsers:
        room.see(browser)


@pytest.mark.parametrize("name", ["", " ", "x" * 33, "a,b", "you", "Player 3", "a\nb", "\u3164"])
def test_a_name_that_no_game_could_have_is_refused(room, name):
    with declined("A name has 1 to 32"):
        seats.sit(room, "new", name)


@pytest.mark.parametrize("name", ["North", " north", "North\u3164", "N\u043erth"])
def test_a_name_that_looks_like_a_taken_one_is_taken(room, name):
    with declined("taken"):
        seats.sit(room, "new", name)


def test_a_browser_has_one_name_and_the_hosts_is_no_browsers(room, store):
    for take in seats.sit, seats.ask_for:
        with declined("North's already"):
            take(room, "n", "South")
    room = opened(store, host="North", **dealt())
    for take, name in (seats.sit, "North"), (seats.ask_for, "North"), (seats.ask_for, "South"):
        with pytest.raises(Declined):
            take(room, "new", name)


def test_a_full_room_gives_up_only_a_free_name_without_cards(room):
    for number in range(seats.MOST_PEOPLE - 3):
        seats.sit(room, str(number), f"Guest {number}")
    seats.free(room, "North")
    with declined("at most 20 people"):
        seats.sit(room, "new", "West")
    seats.free(room, "Late")
    seats.sit(room, "new", "West")

    assert ("North" in room.people, "Late" in room.people) == (True, False)
    assert "Late" not in room.record.choice.players


@pytest.mark.parametrize("aside", [False, True])
def test_a_name_that_holds_cards_does_not_become_free_by_leaving(room, store, aside):
    if aside:
        games.set_aside(room, "North", 1)
    seats.leave(room, "n"), seats.leave(room, "l")
    room = opened(store)

    assert (room.record.name_of("n"), room.is_there("North")) == (None, False)
    with declined("taken"):
        seats.sit(room, "new", "North")
    seats.sit(room, "new", "Late")
    seats.sit(room, "n", "North")
    assert (looks(room), room.record.choice.players) == (0, ["South", "Late", "North"])


def test_the_cards_of_somebody_who_has_resigned_and_left_stay_hidden_too(store):
    room = opened(store, seed=1, humans=["North", "South"])
    seats.sit(room, "n", "North")
    games.act(room, "North", 1, 0, "resign", "")
    seats.leave(room, "n")

    with declined("taken"):
        seats.sit(room, "new", "North")


def test_a_name_that_has_left_is_gone_with_its_game(room):
    seats.leave(room, "n")
    games.act(room, "South", 1, 0, "resign", "")

    assert list(room.people) == ["South", "Late"]
    seats.sit(room, "new", "North")


@pytest.mark.parametrize("how", ["left", "replaced"])
def test_a_browser_that_has_seen_one_hand_and_picks_another_has_looked(store, how):
    seats.sit(room := opened(store, **dealt()), "n", "North")
    seats.leave(room, "n") if how == "left" else seats.allow(room, None, "North", asked(room))
    before = looks(room)
    seats.sit(room, "n", "South")

    assert looks(room) == before + 1


def test_a_phone_is_gone_after_seven_seconds_of_silence_and_not_because_the_host_restarted(
    room, store, clock
):
    clock(6.9)
    room.see("s")
    assert room.is_there("North")
    clock(0.1)
    assert [room.is_there(name) for name in ("North", "South")] == [False, True]
    assert opened(store).is_there("North")


def test_another_player_allows_a_seat_only_while_its_own_browser_is_gone(room, clock):
    code = asked(room)
    with declined("Only the host"):
        seats.allow(room, "South", "North", code)
    only_there(room, clock, "s", "l")
    for by in "Late", "North":
        with declined("Only the host"):
            seats.allow(room, by, "North", code)
    for name, wrong in ("North", code + 1), ("South", code):
        with declined("Nobody asks"):
            seats.allow(room, "South", name, wrong)
    assert (looks(room), room.record.name_of("new")) == (0, None)
    seats.allow(room, "South", "North", code)

    assert [room.record.name_of(each) for each in ("n", "new")] == [None, "North"]
    assert (looks(room), room.record.asks, room.is_there("North")) == (1, [], True)


def test_the_host_allows_at_any_time_and_it_is_a_look_in_a_game_set_aside_too(room):
    games.set_aside(room, "North", 1)
    seats.allow(room, None, "North", asked(room))
    seats.allow(room, None, "Late", asked(room, "other", "Late"))

    assert looks(room) == 1


def test_the_old_browser_takes_the_seat_back_however_far_it_went_and_keeps_it(room):
    for browser in "x", "y":
        seats.allow(room, None, "North", asked(room, browser))
    seats.sit(room, "n", "North")

    assert (room.record.name_of("n"), looks(room)) == ("North", 3)
    for browser in "x", "y":
        with declined("taken"):
            seats.sit(room, browser, "North")


def test_a_browser_that_left_or_was_freed_takes_nothing_back(room):
    seats.leave(room, "s")
    for browser, name in ("x", "South"), ("y", "North"):
        seats.allow(room, None, name, asked(room, browser, name))
    asked(room, "asks")
    seats.free(room, "North")
    seats.sit(room, "z", "North")

    assert room.record.asks == []
    for browser, name in ("s", "South"), ("n", "North"), ("y", "North"):
        with declined("taken"):
            seats.sit(room, browser, name)


def test_who_allowed_it_is_still_told_after_a_flood_of_other_news_and_a_restart(room, store, clock):
    only_there(room, clock, "s")
    seats.allow(room, "South", "North", asked(room))
    for _ in range(10):
        seats.leave(room, "l"), seats.sit(room, "l", "Late")
    notices = opened(store).record.notices

    assert (notices[0].news, notices[0].by, len(notices)) == ("allowed", "South", 9)


def test_requests_are_few_and_end_when_turned_down_or_withdrawn_or_with_another_name(room):
    codes = [asked(room, browser) for browser in "abcdeff"]
    assert [ask.browser for ask in room.record.asks] == [*"bcdef"]
    with declined("those who play"):
        seats.turn_down(room, "Late", "North", codes[1])
    seats.turn_down(room, "North", "North", codes[1])
    seats.leave(room, "c"), seats.sit(room, "d", "West")

    assert [ask.browser for ask in room.record.asks] == [*"ef"]


def test_who_only_watches_may_turn_down_a_request_for_their_own_name(room):
    seats.turn_down(room, "Late", "Late", asked(room, name="Late"))
    assert room.record.asks == []


def test_a_request_ends_with_the_name_that_it_asks_for(room):
    code = asked(room, name="Late")
    seats.leave(room, "l"), seats.sit(room, "w", "West")

    with declined("Nobody asks"):
        seats.allow(room, None, "Late", code)


def test_a_new_link_shuts_every_browser_out(room):
    old = room.record.secret
    seats.allow(room, None, "North", asked(room)), asked(room, "other")
    room.open(0, new_link=True)

    assert (room.record.secret != old, room.record.asks) == (True, [])
    assert all(room.is_free(name) and not each.earlier for name, each in room.people.items())


@pytest.mark.parametrize("how", ["free", "new link", "free and new link"])
def test_a_hand_that_goes_to_another_browser_through_a_vacant_name_is_a_look(how, room):
    if "free" in how:
        seats.free(room, "North")
    if "new link" in how:
        room.open(0, new_link=True)
    seats.sit(room, "new", "North")
    assert looks(room) == 1


@pytest.mark.parametrize("served_first", [True, False])
def test_a_browser_that_picks_the_name_of_somebody_at_a_terminal_has_looked(store, served_first):
    room = opened(store, **dealt()) if served_first else store.new(**dealt())
    eights("resume", "--as", "north", typed="quit\n")
    if not served_first:
        eights("resume", "--web", typed="quit\n")
        room = opened(store)
    seats.sit(room, "late", "Late")
    seats.sit(room, "new", "North")

    assert looks(room) == 1


def test_only_the_name_that_the_host_played_under_is_a_look_afterwards(store):
    eights("play", "--humans", "North,South", "--as", "North", "--web", typed="quit\n")
    seats.sit(room := opened(store), "s", "South")
    assert looks(room) == 0
    seats.sit(room, "n", "North")
    assert looks(room) == 1


def test_the_host_can_sit_down_under_a_name_that_has_left_the_room(room, store):
    games.act(room, "North", 1, 0, "resign", ""), seats.leave(room, "n")

    assert opened(store, host="North").is_there("North")


def test_somebody_who_sits_down_at_a_terminal_while_the_room_changes_is_not_forgotten(store):
    room = opened(store, **dealt())
    with room.changing() as record:
        eights("resume", "--as", "north", typed="quit\n")
        record.announce("sat", "Late")
    seats.sit(room, "new", "North")

    assert looks(room) == 1
