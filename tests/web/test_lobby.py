"""The room's requests, through HTTP, and the host's words for them."""

import json
import random
import subprocess
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor

import pytest

from eights import BOTS, Looked, Store
from eights.room import games
from eights.room.room import SECONDS_UNTIL_GONE
from eights.web import streams
from tests.running import eights
from tests.web.hosts import Browser, dealt, first_move


def test_without_a_name_a_browser_only_watches(serve):
    address, room, _ = serve()
    watcher, before = Browser(address), room.record

    assert (watcher.open()["table"], watcher.message["choice"]["rules"]) == (0, "family")
    assert [watcher.wish("rules", "pesten").status, watcher.deal().status] == [403, 403]
    assert list(json.loads(watcher.ask("form").text)["bots"].keys() ^ BOTS.keys()) == []
    assert room.record == before


def test_the_others_see_when_a_phone_falls_silent_and_when_it_is_back(serve, monkeypatch, clock):
    assert SECONDS_UNTIL_GONE + streams.PULSE_SECONDS < 10
    monkeypatch.setattr(streams, "PULSE_SECONDS", 0.05)
    address, *_ = serve(**dealt())
    north, south = (Browser(address).sit(name) for name in ("North", "South"))
    clock(7)

    assert south.until(lambda _: south.message["people"][0]["state"] == "gone")
    assert south.until(lambda _: south.message["people"][0]["may_stand_in"])
    north.ask("here", {})
    assert south.until(lambda _: south.message["people"][0]["state"] == "here")


def test_a_request_and_its_code_are_shown_only_at_its_two_ends_and_no_browser_is_named(serve):
    address, room, _ = serve(**dealt())
    north, south, late = (Browser(address).sit(name) for name in ("North", "South", "Late"))
    (other := Browser(address)).open()
    other.ask("sit", {"name": "North", "ask": True})
    [ask] = room.record.asks
    messages = [each.open() for each in (other, north, south, late)]

    assert [each["asked"] for each in messages] == [["North", ask.code], None, None, None]
    assert [len(each["asks"]) for each in messages] == [0, 1, 1, 0]
    assert other.scene["places"][0]["hand"] is None
    assert [each["you"] for each in messages] == [None, "North", "South", None]
    for mark in ask.browser, room.people["North"].browser:
        assert not any(mark.encode() in each.received for each in (other, north, south, late))


def test_who_only_watches_is_shown_a_request_for_their_own_name(serve):
    address, *_ = serve(**dealt())
    late, other = Browser(address).sit("Late"), Browser(address)
    other.open(), other.ask("sit", {"name": "Late", "ask": True})

    assert [each["name"] for each in late.open()["asks"]] == ["Late"]


@pytest.mark.usefixtures("clock")
def test_a_wish_has_the_rights_of_its_person_and_not_the_hosts_or_anothers(serve):
    address, room, _ = serve(**dealt())
    north, south = (Browser(address).sit(name) for name in ("North", "South"))
    (other := Browser(address)).open()
    other.ask("sit", {"name": "North", "ask": True})

    assert south.wish("allow", "North", room.record.asks[0].code).status == 409
    assert south.wish("stand in", "North", 1).status == 409
    assert north.wish("stand in", "North", 1).status == 200
    assert south.wish("come back", "North", 1).status == 409
    assert south.wish("free", "North").status == 409


@pytest.mark.parametrize(("path", "work"), [("answer", "act"), ("wish", "stand_in")])
def test_no_seat_changes_hands_while_its_request_is_served(serve, monkeypatch, path, work):
    def another_thread_gets_in(room, *_):
        with ThreadPoolExecutor(1) as other:
            got_in.append(other.submit(room.lock.acquire, blocking=False).result())

    north, got_in = Browser(serve(**dealt())[0]).sit("North"), []
    monkeypatch.setattr(games, work, another_thread_gets_in)
    north.answer("resign") if path == "answer" else north.wish("stand in", "North", 1)

    assert got_in == [False]


def test_only_this_rooms_ends_are_given_out_and_only_its_players_are_coached(serve):
    with Store() as store:
        store.new().resign()
    address, *_ = serve(**dealt())
    north, late = (Browser(address).sit(name) for name in ("North", "Late"))
    north.answer("resign")

    assert [late.ask(f"end?game={n}").status for n in (1, 2, 3)] == [409, 200, 409]
    assert late.ask("coach?game=2").status == 409
    assert [each["id"] for each in json.loads(late.ask("games").text)["games"]] == [2]
    assert late.ask("replay?game=2").headers["content-type"].startswith("text/html")


def test_a_rounds_end_shows_nothing_of_the_next_round(serve):
    address, room, _ = serve(
        **dealt("S2 C3 S9", options=dealt()["options"].changed(hand_size=1, to=500))
    )
    north = Browser(address).sit("North").play("S2")
    end = json.loads(north.ask("end?game=1").text)

    assert [place["hand"] for place in end["scene"]["places"]] == [[], ["C3"]]
    assert room.running.round == 2


def test_the_reminder_of_the_call_is_the_persons_and_everybody_is_told(serve):
    address, *_ = serve(**dealt())
    north, south = (Browser(address).sit(name) for name in ("North", "South"))
    north.wish("remind", value=True), north.answer("resign"), north.deal()

    assert (south.open()["reminded"], south.game) == (["North"], 2)
    assert "reminder" in south.message["notices"][-1][1]
    north.wish("remind", value=False)
    assert south.open()["reminded"] == []


@pytest.mark.slow
def test_the_host_allows_a_seat_lets_a_bot_stand_in_and_is_the_only_host(host):
    running = host("serve")
    north, _ = (Browser(running.address).sit(name) for name in ("North", "South"))
    others = [Browser(running.address) for _ in range(2)]
    north.deal()
    for each in others:
        each.open(), each.ask("sit", {"name": "North", "ask": True})
    code = others[1].open()["asked"][1]
    for line, reply in [
        ("allow north", f"or allow North {code}."),
        (f"allow north {code}", "The host allowed another browser to take North's seat."),
        ("bot south", "The host let a bot play for South."),
    ]:
        running.type(line)
        running.until(reply)

    assert [each.open()["you"] for each in (north, *others)] == [None, None, "North"]
    for command in "serve", "resume", "again":
        web = ["--web"] * (command != "serve")
        assert eights(command, *web, "--port", 0).refused("one host at a time")
    with Store() as store:
        assert store.last_id == 1


@pytest.mark.slow
def test_the_hosts_prompt_follows_a_game_that_is_set_aside_and_a_bot_in_its_seat(host):
    running = host("play", "--humans", "North,South", "--seed", 1, "--web", "--as", "North")
    south = Browser(running.address).sit("South")
    south.wish("set aside", number=1)
    running.until("The others may still be")
    south.wish("take up", number=1)
    for line, reply in ("bot North", "let a bot play"), ("back", "North is back."):
        running.type(line)
        running.until(reply)
    with Store() as store:
        south.catch_up(len(store.open(1).events))
    while south.scene["offer"]:
        south.play(first_move(south.scene["offer"]))
    running.type("resign")
    south.until(lambda _: south.scene["places"][0]["resigned"])


@pytest.mark.slow
def test_again_goes_on_in_the_last_room_and_says_what_it_sets_aside(host):
    first = host("play", "--humans", "North,South", "--web")
    north = Browser(first.address).sit("North")
    first.kill()
    with Store() as store:
        store.new()
    second = host("again", "--web", stdin=subprocess.DEVNULL)

    assert (second.link, north.open()["you"], north.game) == (first.link, "North", 3)
    assert "The host set game 1 aside." in second.said


NAMES = ["North", "South", "East", "north", "Player 0", "", "you"]
WISHES = "allow", "turn down", "stand in", "come back", "set aside", "take up", "player", "bots"
WISHES += "deal", "deal", "join", "remind"
WORDS = [*NAMES, *BOTS, "pesten", "../x.toml", "to", "hand_size", "pack", "wild", "Q", "\0"]
VALUES = [None, True, False, 1, 2, 32, 50, 2**70, "J", "skip", "draw:2", "draw:99", [], 1.5]


def any_request(chance, browser, room):
    pick, game = chance.choice, chance.choice([room.record.game] * 5 + [0, 1, 2, 2**60])
    step = browser.step if browser.message["steps"] else None
    do = pick(["sit", "sit", "leave", "get", "choose", "choose", "answer", *WISHES, *["play"] * 6])
    if do == "sit":
        return browser.ask("sit", {"name": pick(NAMES), "ask": chance.random() < 0.4})
    if do == "leave":
        return browser.ask(pick(["leave", "here"]), {})
    if do == "get":
        return browser.ask(
            pick([f"end?game={game}", f"games?before={game}", f"export?game={game}"])
        )
    if do == "choose":
        return browser.wish(pick(["rules", "question", "bots"]), pick(WORDS), 1, pick(VALUES))
    if do in ("allow", "turn down") and room.record.asks:
        return browser.wish(do, (ask := pick(room.record.asks)).name, ask.code)
    if do in WISHES:
        return browser.wish(do, pick(NAMES), pick([game, *room.record.aside]), pick(VALUES))
    if do == "play" and step and step["scene"]["offer"]:
        return browser.answer("move", first_move(step["scene"]["offer"]))
    deed = pick(["resign", "undo", "call"])
    return browser.ask("answer", {"game": game, "seq": step["seq"] if step else 0, "do": deed})


@pytest.mark.parametrize(
    ("seed", "count"), [(0, 100), *(pytest.param(n, 1000, marks=pytest.mark.slow) for n in (1, 2))]
)
def test_no_run_of_requests_fails_the_host_or_shows_anothers_hand(serve, clock, seed, count):
    address, room, told = serve(**dealt())
    chance, browsers = random.Random(seed), [Browser(address) for _ in range(4)]
    shown_to = defaultdict(set)  # the browsers that have seen a hand, by its game and its name
    for _ in range(count):
        clock(chance.choice([0, 0, 7, 60]))
        message = (browser := chance.choice(browsers)).open()
        for scene in (step["scene"] for step in message["steps"] if not step["scene"]["ending"]):
            shown = {place["name"] for place in scene["places"] if place["hand"]}
            assert shown <= {message["me"]}
            if shown and message["running"]:
                shown_to[message["table"], message["me"]].add(browser)
        assert any_request(chance, browser, room).status < 500, told[-1]

    with Store() as store:
        assert all(report.ok for report in store.audit_all())
        for (game_id, _), seen_by in shown_to.items():
            assert store.open(game_id).events.count(Looked("seat")) >= len(seen_by) - 1
