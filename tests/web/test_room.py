"""Sitting down and playing, through HTTP."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from eights import Called, Hinted, Options, Refusal, Store, audit_export
from eights.room import seats, stored
from tests.running import sql
from tests.web.hosts import Browser, dealt


def seated(address):
    return Browser(address).sit("North"), Browser(address).sit("South")


def finished(address):
    north, south = seated(address)
    south.catch_up(north.play("S2").seq).play("S3")
    north.catch_up(south.seq).play("S5")
    return north, south.catch_up(north.seq)


def test_a_seat_belongs_to_the_browser_that_picked_it_until_the_host_frees_it(serve):
    address, room, told = serve(**dealt())
    first, second = Browser(address).sit("North"), Browser(address)

    second.open()
    assert second.free == ["South"]
    assert [second.ask("sit", {"name": name}).status for name in ("North", "a,b")] == [409, 409]
    assert [first.ask("sit", {"name": name}).status for name in ("North", "South")] == [200, 409]
    assert Browser(address).ask("sit", {"name": "South"}).status == 403  # it has no cookie
    seats.free(room, "North")
    second.sit("North")
    first.until(lambda _: len(first.message["notices"]) == 3)

    assert told == [text for _, text, _ in first.message["notices"]]
    assert told[1:] == ["The host freed North's seat.", "North sat down at another browser."]
    assert (first.message["you"], first.scene["places"][0]["hand"]) == (None, None)
    assert first.answer("move", "S2").status == 403
    assert second.scene["places"][0]["hand"] == ["S2", "S5"]


def test_a_move_names_the_event_that_it_answers_and_so_is_never_played_twice(serve):
    address, room, _ = serve(**dealt())
    north = Browser(address).sit("North")
    with ThreadPoolExecutor(6) as taps:
        statuses = taps.map(lambda _: north.answer("move", "draw").status, range(6))

    assert sorted(statuses) == [200, *[409] * 5]
    assert len(room.game.view("North").hand) == 3


def test_nobody_acts_for_another_seat_or_in_another_game(serve):
    address, room, _ = serve(**dealt())
    (north, south), before = seated(address), room.game.events

    assert [south.answer(do, "S2").status for do in ("move", "call", "hint", "undo")] == [409] * 4
    assert south.answer("move", "S2", seat=0).status == 400
    assert [north.answer(do, "S2", game=2).status for do in ("move", "resign")] == [409, 409]
    assert [north.answer("undo").status, north.deal().status] == [409, 409]
    assert room.game.events == before
    assert south.answer("resign", seq=0).status == 200  # out of turn, and for themselves
    assert room.game.result == "South resigned"


def test_what_is_played_through_the_store_reaches_the_browsers(serve):
    address, *_ = serve(**dealt())
    north, south = seated(address)
    with Store() as store:
        (game := store.open(1)).move("S2")

    assert game.apart
    assert north.answer("move", "S5").status == 409
    assert south.catch_up(len(game.events)).scene["offer"]["cards"] == ["S3", "S4"]


def test_a_hint_is_recorded_and_the_next_has_to_wait(serve, monkeypatch):
    monkeypatch.setattr("eights.web.requests.SECONDS_BETWEEN_HINTS", 600)
    address, room, _ = serve(**dealt(humans=None))
    alone = Browser(address).sit("Player 0")
    given = json.loads(alone.answer("hint").text)

    assert (given["lines"][0][:5], room.game.events[-1]) == ("Hint:", Hinted(0))
    assert alone.catch_up(len(room.game.events)).answer("hint").status == 429
    assert alone.play("S2").answer("undo").status == 200
    assert room.game.view().hand == ["S2", "S5"]


def test_last_card_is_called_for_the_seat_that_asks(serve):
    address, room, _ = serve(**dealt(options=Options(players=2, hand_size=2, call=2)))
    north, south = seated(address)

    assert [each.answer("call").status for each in (south, north)] == [409, 200]
    assert room.game.events[-1] == Called(0)


def test_the_end_has_the_tally_the_coach_and_an_export_that_fits_the_deal(serve):
    address, room, _ = serve(**dealt())
    deal = room.game.fingerprint
    north, south = finished(address)

    assert south.until(lambda _: south.message["tally"]).scene["ending"]["title"] == "North won!"
    assert south.message["tally"] == "Games won: North 1, South 0."
    assert "You won" in north.ask("coach").text
    assert "You did not win" in south.ask("coach").text
    assert south.open()["fingerprint"] == deal
    assert audit_export(south.ask("export").text, deal).ok
    page = south.ask("replay").text
    assert page.startswith("<!doctype html>")
    assert ("You did not win" in page, "--as NAME" in page) == (True, False)  # their own chart
    (watcher := Browser(address)).open()
    for browser in watcher, Browser(address):
        assert [browser.ask(path).status for path in ("export", "replay", "coach")] == [403] * 3


def test_a_broken_index_does_not_spoil_the_last_move(serve):
    address, room, _ = serve(**dealt())
    north, _ = seated(address)
    sql("DROP TABLE games")

    assert north.answer("resign").status == 200
    assert (room.game.result, north.open()["tally"]) == ("North resigned", "")


def test_both_ask_for_a_rematch_and_one_is_dealt_in_which_they_keep_their_names(serve):
    address, room, _ = serve(**dealt())
    north, south = finished(address)

    assert "You won game 1" in north.ask("replay").text
    assert north.wish("deal", number=7).status == 409
    assert [each.wish("deal", number=1).status for each in (north, south)] == [200, 200]
    assert sql("SELECT count(*) FROM games") == [(2,)]
    assert north.until(lambda _: north.game == 2).scene["you"] == 1
    assert south.until(lambda _: south.game == 2).scene["offer"]["seat"] == 0
    assert north.ask("coach?game=2").status == 409
    north.answer("resign")
    assert "You won game 1" in north.ask("coach?game=1").text  # whose end may still be on show
    assert "You resigned game 2" in north.ask("coach?game=2").text
    assert "South won" in north.ask("replay").text
    with Store() as store:
        assert stored.room_of(store, 2) == room.id


def test_a_game_that_is_dealt_again_elsewhere_is_saved_in_its_room_or_not_at_all(serve):
    _, room, _ = serve(**dealt())
    with Store() as store:
        game = store.open(1)
        for later in game.again(), game.rematch(0):
            assert stored.room_of(store, later.id) == room.id
        sql("CREATE TRIGGER full BEFORE INSERT ON room_games BEGIN SELECT RAISE(ABORT, 'x'); END")
        with pytest.raises(Refusal):
            game.again()
        assert store.last_id == 3


def test_only_games_of_this_link_are_given_out(serve):
    elsewhere, here = (serve(**dealt())[0] for _ in range(2))
    finished(elsewhere)
    with Store() as store:
        store.new().resign()
    north, _ = finished(here)

    asked = [north.ask(f"export?game={game}").status for game in (1, 2, 3, 4, 2**70, "x")]
    assert asked == [409, 200, 409, 409, 400, 400]
