"""No byte that is sent to a browser holds what its seat may not know."""

import re

import pytest

from eights import DECK, Store
from eights.web.feed import Reader
from tests.running import sql
from tests.web.hosts import Browser, dealt

SEED = 271828182845904523536028747135


def all_that_is_sent(serve, path, viewer, seed, unseen):
    """North plays S2, South draws and plays S3, and North draws. Each game has its own store."""
    a, b, c, d = unseen
    top = {"North": f"S2 S3 S5 {a} S9 {b} HK", "South": f"S2 S3 {a} S4 S9 HK {b}"}
    deal = dealt(top.get(viewer, f"S2 S3 {a} {b} S9 {c} {d}"), seed=seed)
    address, room, _ = serve(path, **deal)
    browsers = {name: Browser(address).sit(name) for name in ("North", "South")}
    browser = browsers.get(viewer) or Browser(address)
    browser.received = b""
    browser.open()
    for name, move in ("North", "S2"), ("South", "draw"), ("South", "S3"), ("North", "draw"):
        browsers[name].catch_up(len(room.game.events)).play(move)
        browser.catch_up(len(room.game.events))
    for page in "", "export", "replay", "coach", "end?game=1", "games", "form":
        browser.ask(page)
    for move in DECK:
        if move not in ("S5", "HK"):
            browser.answer("move", move)
    browser.answer("hint")
    # How often a browser is woken depends on the threads, so a message with no step is left out.
    sent = re.sub(rb'"fingerprint":"\w+"', b"", browser.received)
    return [line for line in sent.splitlines() if b'"steps":[]' not in line]


@pytest.mark.usefixtures("clock")
@pytest.mark.parametrize("viewer", ["North", "South", None])
def test_games_that_differ_only_in_unseen_cards_send_the_same_bytes(serve, tmp_path, viewer):
    one = all_that_is_sent(serve, tmp_path / "one.db", viewer, SEED, ["D4", "C7", "HQ", "D10"])
    other = all_that_is_sent(serve, tmp_path / "other.db", viewer, 5, ["CK", "H8", "DA", "C3"])

    assert one == other
    assert (b'"hand":["S' in b"".join(one)) == (viewer is not None)


def test_who_watches_a_game_of_one_person_sees_no_hand(serve):
    address, *_ = serve(seed=1)
    places = Browser(address).open()["steps"][-1]["scene"]["places"]

    assert [place["hand"] for place in places] == [None] * 4


def test_who_watches_a_finished_game_sees_only_the_hands_that_were_left():
    with Store() as store:
        game = store.new(**dealt())
        game.resign()
        reader = Reader(game, None)

    assert [place.hand for place in reader.steps[0].scene.places] == [None, None]


def test_a_bot_that_fails_gives_none_of_its_cards_away(serve):
    def tells_all(view):
        raise ValueError(view.hand)

    address, _, told = serve(**dealt(humans=["North"], bots=tells_all))
    reply = Browser(address).sit("North").answer("move", "S2")

    assert (reply.status, reply.text) == (503, "That failed. The host's terminal says why.")
    assert "tells_all" in told[-1]


def test_a_store_that_fails_is_named_to_the_host_alone_and_the_move_can_be_made_again(serve, db):
    address, room, told = serve(**dealt())
    north = Browser(address).sit("North")
    sql("CREATE TRIGGER fails BEFORE INSERT ON events BEGIN SELECT RAISE(ABORT, 'no'); END")
    reply = north.answer("move", "S2")
    sql("DROP TRIGGER fails")

    assert (reply.status, db.name in reply.text, db.name in told[-1]) == (503, False, True)
    assert north.play("S2").seq == len(room.game.events)


def test_the_secrets_are_long_and_in_no_export_and_the_store_has_no_browsers_own(serve, db):
    address, _, told = serve(**dealt())
    north = Browser(address).sit("North")
    north.answer("resign")
    own = north.cookie.partition("=")[2]
    public = "".join(
        [*told, *(north.ask(path).text for path in ("", "export", "replay", "nothing"))]
    )

    assert all(re.fullmatch("[0-9a-f]{32}", secret) for secret in (own, address.secret))
    assert (own in public, address.secret in public) == (False, False)
    assert own.encode() not in db.read_bytes()
