"""The socket that the host listens on, and the addresses at which it is reached."""

import os
import re
import socket
import subprocess
import sys
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Interface
from pathlib import Path
from typing import NamedTuple

import ifaddr

from eights import Refusal
from eights.engine.errors import quoted
from eights.room.record import HIGHEST_PORT

LOOPBACK = "127.0.0.1"

_ADDRESS = r"(?:(https?)://)?([a-z0-9](?:[a-z0-9._-]*[a-z0-9])?)(?::([0-9]{1,5}))?/?"
_USUAL_PORTS = {"http": 80, "https": 443}


class Address(NamedTuple):
    """As a browser gives it in a request."""

    scheme: str
    host: str  # with the port, unless that is the scheme's usual one

    @property
    def origin(self) -> str:
        return f"{self.scheme}://{self.host}"


def read_address(typed: str, port: int) -> Address:
    """A bare name or address leads to the host's own port."""
    found = re.fullmatch(_ADDRESS, typed.lower(), re.ASCII)
    if not found or not 0 < int(found[3] or 1) <= HIGHEST_PORT:
        raise Refusal(
            "`address` takes an IPv4 address, a host name, or the https:// URL of a proxy without "
            f"a path, not {quoted(typed, 64)}."
        )
    scheme = found[1] or "http"
    port = int(found[3] or (_USUAL_PORTS[scheme] if found[1] else port))
    return Address(scheme, found[2] if port == _USUAL_PORTS[scheme] else f"{found[2]}:{port}")


def listen(port: int, lan: bool, advice: str = "Choose one with `port`.") -> socket.socket:
    """Port 0 is any free one."""
    if not 0 <= port <= HIGHEST_PORT:
        raise Refusal(f"`port` is a whole number from 0 to {HIGHEST_PORT:,}.")
    try:
        return socket.create_server(("0.0.0.0" if lan else LOOPBACK, port))
    except OSError as error:
        cause = os.strerror(error.errno or 0).lower()
        raise Refusal(f"Cannot serve on port {port}: {cause}. {advice}") from None


def network_addresses() -> list[str]:
    """This machine's, the likeliest first: that of the default route, and then a home router's."""
    ips = [ip for each in ifaddr.get_adapters() for ip in each.ips if ip.is_IPv4]
    found = [IPv4Interface((ip.ip, ip.network_prefix)) for ip in ips]
    usable = [ip for ip in found if not (ip.is_loopback or ip.is_link_local)]
    gateways = _gateways()
    usable.sort(key=lambda ip: (ip.packed[0] != 192, ip.packed[0] != 10))
    usable.sort(key=lambda ip: [gateway not in ip.network for gateway in gateways])
    return [str(each.ip) for each in usable]


def _gateways() -> list[IPv4Address]:
    """Those of the default routes, the preferred one first. It only reads the routing table."""
    with suppress(OSError, subprocess.SubprocessError):
        if sys.platform == "linux":
            return gateways_of_linux(Path("/proc/net/route").read_text())
        return gateways_of_netstat(subprocess.check_output(["netstat", "-rn"], timeout=5))
    return []


def gateways_of_linux(table: str) -> list[IPv4Address]:
    rows = [row.split() for row in table.splitlines()[1:]]
    defaults = sorted((int(row[6]), row[2]) for row in rows if row[1] == row[7] == "00000000")
    return [IPv4Address(int(gateway, 16).to_bytes(4, sys.byteorder)) for _, gateway in defaults]


def gateways_of_netstat(table: bytes) -> list[IPv4Address]:
    """As macOS and Windows print it."""
    found = re.findall(rb"(?m)^ *(?:default|0\.0\.0\.0 +0\.0\.0\.0) +(\d+(?:\.\d+){3})\s", table)
    return [IPv4Address(each.decode()) for each in found]
