"""What the host refuses, and that it goes on serving the others meanwhile."""

import asyncio
import json
import socket
from contextlib import ExitStack, suppress
from threading import Event, Thread

import pytest
from hypothesis import given, strategies as st

from eights import DECK, Store, hint
from eights.room import games, seats
from eights.web import guard, requests
from eights.web.streams import Streams
from tests.running import ROOT
from tests.web.hosts import LOOPBACK, Browser, dealt, opened, served

PATHS = "", "events", "export", "replay", "coach", "sit", "answer", "wish", "here", "games"


def test_without_the_secret_every_path_is_the_same_404(serve):
    address, *_ = serve(**dealt())
    north, secret = Browser(address).sit("North"), address.secret
    folders = "/", f"/{secret[:-1]}/", f"/{secret}0/", f"/x/{secret}/", f"//{secret}/", "/%ff/"
    replies = [
        north.ask(f"{folder}{path}", body, {"Host": host})
        for folder in folders
        for path in PATHS
        for body, host in ((None, LOOPBACK), ("{}", "example.invalid"))
    ]

    assert (replies[0].status, replies) == (404, replies[:1] * len(replies))


REFUSED = [
    ({"Host": "example.invalid"}, 403),
    ({"Host": "127.0.0.1.example.invalid"}, 403),
    ({"Host": "example.invalid", "Origin": "http://example.invalid"}, 403),
    ({"Origin": "http://example.invalid"}, 403),
    ({"Origin": "http://127.0.0.1:1"}, 403),
    ({"Origin": "null"}, 403),
    ({"Sec-Fetch-Site": "cross-site"}, 403),
    ({"Sec-Fetch-Site": "same-site"}, 403),
    ({"Content-Type": "text/plain"}, 415),
    ({"Content-Length": str(10**9)}, 413),
    ({"Content-Length": str(guard.LARGEST_BODY + 1)}, 413),
    ({"Transfer-Encoding": "chunked"}, 413),
    ({"Padding": "x" * guard.LARGEST_HEAD}, 431),
]


def test_only_a_small_request_of_the_tables_own_page_is_obeyed(serve):
    address, room, _ = serve(**dealt())
    north = Browser(address).sit("North")
    resign = {"game": 1, "seq": north.seq, "do": "resign"}

    assert [(sent, north.ask("answer", resign, sent).status) for sent, _ in REFUSED] == REFUSED
    for long in "x" * guard.LARGEST_HEAD, "answer?" + "x" * guard.LARGEST_HEAD:
        assert north.ask(long, resign).status == 431
    assert not room.game.over
    through_a_tunnel = {"Host": "localhost:80", "Origin": "http://localhost:80"}
    assert north.ask("answer", resign, through_a_tunnel).status == 200


@pytest.mark.parametrize(("host", "status"), [("192.168.1.7:80", 200), ("192.168.1.8:80", 403)])
def test_in_a_network_the_host_is_the_address_at_which_a_request_arrived(host, status):
    sent, headers = [], [(b"host", host.encode())]

    async def receive():
        return {"type": "http.request"}

    async def send(message):
        sent.append(message)

    with Store() as store:
        room = opened(store)
        app = guard.Guard(requests.Requests(room, Streams(room)), None)
    request = {"type": "http", "method": "GET", "query_string": b"", "headers": headers}
    scope = request | {"raw_path": f"/{app.secret}/".encode(), "server": ("192.168.1.7", 80)}
    asyncio.run(app(scope, receive, send))
    assert sent[0]["status"] == status


def test_a_get_changes_nothing_and_names_no_file(serve, db):
    address, *_ = serve(**dealt())
    north = Browser(address).sit("North")
    before = db.read_bytes()
    paths = "sit?name=South", "answer?do=resign", "export", "export?game=2", "../cli.py", "link.js"

    assert [north.ask(path).status for path in paths] == [405, 405, 409, 409, 404, 404]
    assert [north.ask(path).status for path in ("leave", "wish?do=bots", "here")] == [405] * 3
    assert [north.ask(path).status for path in ("games", "form", "end?game=1")] == [200, 200, 409]
    assert north.ask("events", method="HEAD").status == 405
    north.open()
    assert north.free == ["South"]
    assert db.read_bytes() == before


def test_the_page_is_small_may_be_linked_to_and_allows_nothing_from_elsewhere(serve):
    address, *_ = serve(**dealt())
    status, page, headers = Browser(address).ask("", headers={"Sec-Fetch-Site": "cross-site"})
    policy = headers["content-security-policy"]

    assert (status, len(page.encode()) < 100_000, "://" in page) == (200, True, False)
    assert policy.startswith("default-src 'none';")
    assert ("unsafe" in policy, "frame-ancestors 'none'" in policy) == (False, True)
    assert (headers["referrer-policy"], headers["cache-control"]) == ("no-referrer", "no-store")
    assert (headers["x-content-type-options"], headers["connection"]) == ("nosniff", "close")
    assert headers["x-frame-options"] == "DENY"
    assert headers["cross-origin-resource-policy"] == "same-origin"


def test_a_browsers_secret_is_kept_from_scripts_other_sites_and_other_ports(serve):
    address, *_ = serve(**dealt())
    with address.connect() as line:
        line.sendall(f"GET /{address.secret}/events HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        head = line.recv(1000).decode()

    assert all(part in head for part in ("HttpOnly", "SameSite=strict", f"Path=/{address.secret}/"))


def test_the_streams_end_with_the_host_and_say_so():
    with served(**dealt()) as (address, *_):
        north = Browser(address).sit("North")

    with pytest.raises(AssertionError, match="has ended"):
        north.until(lambda _: False)
    assert north.last_event == b"quit"


@pytest.mark.usefixtures("patient")
def test_one_device_cannot_use_up_the_connections_and_all_together_have_a_limit(serve, monkeypatch):
    monkeypatch.setattr(guard, "MOST_CONNECTIONS", guard.MOST_FROM_ONE_ADDRESS + 10)
    address, *_ = serve(**dealt())
    with ExitStack() as stack:

        def connections(source, count):
            return [stack.enter_context(address.connect(source)) for _ in range(count)]

        assert b" 503 " in connections("127.0.0.2", guard.MOST_FROM_ONE_ADDRESS + 1)[-1].recv(99)
        assert Browser(address).sit("North").play("S2").scene["pile"][-1] == "S2"
        assert b" 503 " in connections("127.0.0.3", 11)[-1].recv(99)


def test_a_client_that_stalls_is_dropped_and_a_stream_is_not(serve, monkeypatch):
    address, _, told = serve(**dealt())
    north, stream = Browser(address).sit("North"), None
    post = f"POST /{address.secret}/sit HTTP/1.1\r\nHost: localhost\r\n"
    body = "Content-Type: application/json\r\nContent-Length: 50\r\n\r\n{"
    with monkeypatch.context() as patch:
        patch.setattr(guard, "SECONDS_TO_ASK", 0.1)
        while not stream:
            with suppress(ConnectionError):  # on a busy machine, this test can stall too
                stream = north.open()
        for sent in "", post, post + body:
            with address.connect() as line, suppress(ConnectionError):
                line.sendall(sent.encode())
                assert line.recv(99) == b""

    assert north.play("S2").scene["pile"][-1] == "S2"
    assert told == ["North sat down."]


def test_a_stream_that_nobody_reads_holds_nobody_up(serve):
    address, room, _ = serve(**dealt(humans=None))
    with socket.socket() as deaf:
        deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
        deaf.connect((LOOPBACK, address.port))
        deaf.sendall(f"GET /{address.secret}/events HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        alone = Browser(address).sit("Player 0")
        for _ in range(20):
            assert alone.play("S2").answer("undo").status == 200
            alone.catch_up(len(room.game.events))


def test_a_hint_that_is_being_worked_out_holds_no_move_up(serve, monkeypatch):
    thinking, done = Event(), Event()

    def slow(game):
        thinking.set()
        assert done.wait(10)
        return hint(game)

    monkeypatch.setattr("eights.web.requests.hint", slow)
    address, room, _ = serve(**dealt())
    north = Browser(address).sit("North")
    (asking := Thread(target=north.answer, args=("hint",))).start()
    assert thinking.wait(10)

    assert north.catch_up(len(room.game.events)).answer("hint").status == 429
    assert north.play("S2").scene["pile"][-1] == "S2"
    assert asking.is_alive()
    done.set()
    asking.join()


VALUES = st.sampled_from(
    [*DECK[:6], "draw", "North", "\ud800", "", -1, 1, 2**70, 1.5, None, [], {}]
)
FIELDS = {"game": st.just(1) | VALUES, "seq": st.just(5) | VALUES}
FIELDS["do"] = st.sampled_from(["move", "call", "undo"]) | VALUES
BODIES = st.one_of(
    st.binary(max_size=40),
    st.just(b"[" * 1000),
    st.just(b'{"name":"\xff"}'),
    st.fixed_dictionaries(FIELDS, optional={"move": VALUES | st.text()}).map(json.dumps),
    st.fixed_dictionaries(
        {"do": st.sampled_from(["deal", "allow", "player", "question"]) | VALUES},
        optional=dict.fromkeys(["name", "number", "value"], VALUES),
    ).map(json.dumps),
    st.fixed_dictionaries({"name": VALUES | st.text()}).map(json.dumps),
)
HEADERS = st.dictionaries(
    st.sampled_from(["Cookie", "Host", "Origin", "Content-Type", "Upgrade", "Expect", "Range"]),
    st.text(st.characters(min_codepoint=33, max_codepoint=255), max_size=20),
    max_size=1,
)


def test_no_request_makes_the_host_fail(serve):
    address, room, told = serve(**dealt())
    north = Browser(address).sit("North")

    @given(
        st.sampled_from(["sit", "answer", "wish", "export", "%00", "sit/"]),
        BODIES,
        HEADERS,
    )
    def any_request(path, body, headers):
        assert north.ask(path, body, headers).status < 500

    any_request()
    assert told == ["North sat down."]
    assert room.game.audit().ok


def test_the_manual_states_the_limits():
    manual = (ROOT / "docs" / "safety.md").read_text(encoding="utf-8")
    stated = [
        f"head of {guard.LARGEST_HEAD:,} bytes and a body of {guard.LARGEST_BODY:,} bytes",
        f"within {guard.SECONDS_TO_ASK} seconds",
        f"{guard.MOST_CONNECTIONS} connections, and {guard.MOST_FROM_ONE_ADDRESS} from one",
        f"waits {requests.SECONDS_BETWEEN_HINTS} seconds",
        f"{seats.MOST_PEOPLE} people",
        f"{seats.MOST_ASKS} requests for a seat",
        f"{games.MOST_DEALS} deals a minute",
        f"{games.MOST_ASIDE} games set aside",
    ]
    assert [each for each in stated if each not in manual] == []
