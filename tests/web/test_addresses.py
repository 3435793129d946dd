"""Which address the link has, and which names the host answers to."""

import select
import socket
from contextlib import ExitStack
from ipaddress import IPv4Address

import ifaddr
import pytest

from eights import Refusal
from eights.web import guard, network
from tests.running import eights
from tests.web.hosts import LOOPBACK, Browser, dealt

ROUTES = """Iface\tDestination\tGateway \tFlags\tRefCnt\tUse\tMetric\tMask\t\tMTU\tWindow\tIRTT
tun0\t00000000\t0100080A\t0003\t0\t0\t0\t00000080\t0\t0\t0
wlan0\t00000000\t0138A8C0\t0003\t0\t0\t600\t00000000\t0\t0\t0
eth0\t00000000\t010014AC\t0003\t0\t0\t100\t00000000\t0\t0\t0
eth0\t000014AC\t00000000\t0001\t0\t0\t100\t00FFFFFF\t0\t0\t0
"""
MACOS = b"default            link#20   UCSg  utun3\ndefault            172.20.0.1   UGScg   en0\n"
WINDOWS = b"          0.0.0.0          0.0.0.0       172.20.0.1     172.20.0.7     25\r\n"


def with_adapters(monkeypatch, *addresses, gateways=()):
    adapter = ifaddr.Adapter("net", "net", [ifaddr.IP(each, 24, "net") for each in addresses])
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter])
    monkeypatch.setattr(network, "_gateways", lambda: list(map(IPv4Address, gateways)))


def test_the_default_routes_are_read_from_each_systems_table():
    assert list(map(str, network.gateways_of_linux(ROUTES))) == ["172.20.0.1", "192.168.56.1"]
    for table in MACOS, WINDOWS:
        assert network.gateways_of_netstat(table) == [IPv4Address("172.20.0.1")]


def test_the_default_routes_address_comes_first_and_then_a_home_routers(monkeypatch):
    others = LOOPBACK, "172.17.0.1", "169.254.0.9", ("fe80::1", 0, 0), "10.8.0.2", "192.168.122.1"
    with_adapters(monkeypatch, *others, "172.20.0.7", gateways=["172.20.0.1"])

    assert network.network_addresses() == ["172.20.0.7", "192.168.122.1", "10.8.0.2", "172.17.0.1"]


@pytest.fixture
def bound(monkeypatch):
    """The addresses that the host asks for. It gets loopback, whatever it asks."""
    asked, create = [], socket.create_server
    monkeypatch.setattr(
        socket, "create_server", lambda at: asked.append(at[0]) or create((LOOPBACK, at[1]))
    )
    return asked


@pytest.mark.parametrize("words", [("serve",), ("play", "--humans", "N,S", "--as", "N")])
def test_the_code_and_the_link_come_last_and_link_shows_them_again(monkeypatch, bound, words):
    with_adapters(monkeypatch, "10.8.0.2", "192.168.1.7")
    lines = eights(*words, "--lan", typed="link\nquit\n").err.splitlines()
    first, second = (n for n, line in enumerate(lines) if "http://192.168.1.7:" in line)

    assert (set(bound), second - first) == ({"0.0.0.0"}, 21)
    assert lines[first - 20 : first + 1] == lines[first + 1 : second + 1]
    assert lines[first - 20] == "If no phone gets through, try --address 10.8.0.2."


@pytest.mark.usefixtures("bound")
def test_lan_says_if_the_machine_is_in_no_network(monkeypatch):
    with_adapters(monkeypatch, LOOPBACK)
    assert "is in no network" in eights("serve", "--lan", typed="quit\n").err


@pytest.mark.usefixtures("bound")
def test_a_host_who_forgets_lan_is_told_that_no_phone_can_come():
    assert "Without --lan, no phone" in eights("serve", typed="quit\n").err
    assert "Without --lan" not in eights("serve", "--lan", typed="quit\n").err


def test_an_address_does_not_imply_lan(bound):
    said = eights("serve", "--address", "https://Cards.test/", typed="quit\n").err

    assert (set(bound), "Everybody opens: https://cards.test/" in said) == ({LOOPBACK}, True)
    assert "serve --address https://Cards.test/" in said


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("192.168.1.7", "http://192.168.1.7:8000"),
        ("Table.local", "http://table.local:8000"),
        ("table.local:80", "http://table.local"),
        ("https://cards.test:443", "https://cards.test"),
        ("https://cards.test:8443/", "https://cards.test:8443"),
    ],
)
def test_an_address_is_read_as_a_browser_gives_it(typed, origin):
    assert network.read_address(typed, 8000).origin == origin


@pytest.mark.parametrize("typed", ["", "a b", "ftp://a", "a:0", "a:70000", "u@a", 'a"><', "a\n"])
def test_anything_else_is_no_address(typed):
    with pytest.raises(Refusal, match="`address` takes"):
        network.read_address(typed, 8000)


def test_exactly_the_proxys_host_and_origin_are_accepted_too(serve):
    address, *_ = serve(address="https://cards.test", **dealt())
    north, own = Browser(address).sit("North"), f"{LOOPBACK}:{address.port}"
    forwarded = {"X-Forwarded-Host": "cards.test", "Forwarded": "host=cards.test;proto=https"}
    cases = [
        ("cards.test", "https://cards.test", 200),
        (own, "https://cards.test", 200),
        (own, f"http://{own}", 200),
        ("cards.test", "http://cards.test", 403),
        ("cards.test", "https://cards.test:8443", 403),
        ("cards.test:8443", "https://cards.test", 403),
        ("x.cards.test", "https://cards.test", 403),
    ]
    for host, origin, status in cases:
        assert north.ask("here", {}, {"Host": host, "Origin": origin} | forwarded).status == status
    for host, secure in ("cards.test", True), (own, False):
        with Browser(address)._send("GET", "events", None, {"Host": host}) as stream:
            assert ("Secure" in stream.headers["set-cookie"]) == secure


@pytest.mark.usefixtures("patient")
@pytest.mark.parametrize(("named", "status"), [("https://cards.test", 200), ("cards.test", 503)])
def test_only_a_proxys_one_address_may_use_all_the_connections(serve, named, status):
    address, *_ = serve(address=named, **dealt())
    assert status_past_the_limit(address, LOOPBACK) == status


SIGNS_OF_THE_PROXY = "Host: cards.test", "Host: localhost\r\nOrigin: https://cards.test"


def status_past_the_limit(address, source):
    with ExitStack() as stack:
        for _ in range(guard.MOST_FROM_ONE_ADDRESS + 1):
            last = stack.enter_context(address.connect(source))
        # Connections are taken in order, so once this one is answered, the last has been judged.
        status_of(address.connect("127.0.0.4"), "GET /", "Host: localhost")
        if select.select([last], [], [], 0)[0]:
            return int(last.recv(99).split()[1])
        return status_of(last, f"GET /{address.secret}/", "Host: localhost")


def status_of(line, request, *headers):
    with line:
        line.sendall("\r\n".join([f"{request} HTTP/1.1", *headers, "", ""]).encode())
        return int(line.recv(99).split()[1])


@pytest.mark.usefixtures("patient")
@pytest.mark.parametrize("sign", SIGNS_OF_THE_PROXY)
def test_a_proxy_on_another_machine_may_too_and_no_device_beside_it(serve, sign):
    address, *_ = serve(address="https://cards.test", **dealt())
    proxy, device = "127.0.0.2", "127.0.0.3"
    for source, folder, headers, status in [
        (device, "a-guess", sign, 404),
        (device, address.secret, "Host: localhost", 200),
        (proxy, address.secret, sign, 200),
        (device, address.secret, sign, 200),
    ]:
        assert status_of(address.connect(source), f"GET /{folder}/", headers) == status

    assert [status_past_the_limit(address, each) for each in (proxy, device)] == [200, 503]
