"""The socket that the host listens on, and the addresses at which it is reached."""

import errno
import os
import socket
from ipaddress import IPv4Address

import ifaddr

from eights import Hosting, Refusal

LOOPBACK = "127.0.0.1"


def listen(port: int, lan: bool, if_in_use: str | None = None) -> socket.socket:
    """Port 0 is any free one."""
    try:
        return socket.create_server(("0.0.0.0" if lan else LOOPBACK, port))
    except OSError as error:
        cause = os.strerror(error.errno or 0).lower()
        in_use = error.errno == errno.EADDRINUSE
        advice = if_in_use if in_use and if_in_use else "Choose one with `port`."
        raise Refusal(f"Cannot serve on port {port}: {cause}. {advice}") from None


def links(hosting: Hosting, lan: bool) -> list[str]:
    """The table's link for each address of this machine, the likeliest first."""
    addresses = (_network_addresses() if lan else []) or [LOOPBACK]
    return [f"http://{address}:{hosting.port}/{hosting.secret}/" for address in addresses]


def _network_addresses() -> list[str]:
    found = [IPv4Address(ip.ip) for each in ifaddr.get_adapters() for ip in each.ips if ip.is_IPv4]
    usable = [ip for ip in found if not (ip.is_loopback or ip.is_link_local)]
    # Home routers mostly give out 192.168 and 10. The rest are often containers' or a VPN's.
    usable.sort(key=lambda ip: (ip.packed[0] != 192, ip.packed[0] != 10))
    return list(map(str, usable))
