"""What is refused before a request reaches the game."""

import asyncio
from secrets import compare_digest

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from uvicorn.protocols.http.h11_impl import H11Protocol

from eights.text.language import speaking
from eights.text.room import refused
from eights.web.languages import language_of
from eights.web.network import Address

LARGEST_HEAD = 16_384  # bytes
LARGEST_BODY = 1_024
MOST_CONNECTIONS = 200
MOST_FROM_ONE_ADDRESS = 40
SECONDS_TO_ASK = 5

_HEADERS = {
    "cache-control": "no-store",
    "connection": "close",  # one request each, so that one timer finds a stalled client
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "no-referrer",
    "x-content-type-options": "nosniff",
    "x-frame-options": "DENY",
}
_TOO_MANY = b"HTTP/1.1 503 Too Many Connections\r\nconnection: close\r\ncontent-length: 0\r\n\r\n"


class LimitedConnection(H11Protocol):
    """No device can use up the connections, or keep one without asking for anything."""

    most_from_one_address = MOST_FROM_ONE_ADDRESS

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.address = self.client[0] if self.client else None
        addresses = [
            each.address for each in self.connections if isinstance(each, LimitedConnection)
        ]
        from_here = addresses.count(self.address)
        self._timer = self.loop.call_later(SECONDS_TO_ASK, self._drop_if_stalled)
        if len(addresses) > MOST_CONNECTIONS or from_here > self.most_from_one_address:
            self.connections.discard(self)
            transport.write(_TOO_MANY)
            transport.close()

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        super().connection_lost(exc)

    def _drop_if_stalled(self) -> None:
        if self.cycle is None or self.cycle.more_body:
            self.transport.abort()


class ProxiedConnection(LimitedConnection):
    """Behind a proxy, every browser comes from one address."""

    most_from_one_address = MOST_CONNECTIONS


def guarded(app: ASGIApp, secret: str, address: Address | None = None) -> ASGIApp:
    async def guard(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        with speaking(language_of(HTTPConnection(scope))):
            refusal = _refusal(scope, secret, address)
            answer = PlainTextResponse(refusal[1], refusal[0]) if refusal else app
            await answer(scope, receive, send_with_headers)

    return guard


def _refusal(scope: Scope, secret: str, address: Address | None) -> tuple[int, str] | None:
    headers, posts = Headers(scope=scope), scope["method"] == "POST"
    folder, _, rest = scope["raw_path"].removeprefix(b"/").partition(b"/")
    if not compare_digest(folder, secret.encode()):
        return 404, refused("link")
    head = [rest, scope["query_string"], *(name + value for name, value in scope["headers"])]
    if sum(map(len, head)) > LARGEST_HEAD:
        return 431, f"A request's head has at most {LARGEST_HEAD:,} bytes."
    # Any other name could be another site's, which has pointed it at this machine.
    host, origins = headers.get("host", ""), [address.origin] if address else []
    if host.partition(":")[0] in ("localhost", "127.0.0.1", scope["server"][0]):
        origins.append(f"http://{host}")
    elif not address or host != address.host:
        return 403, refused("address")
    # Another site may link to the table's page, and do nothing else.
    foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site") and bool(rest)
    if foreign or headers.get("origin", origins[0]) not in origins:
        return 403, "Another site cannot ask this."
    if scope["method"] not in ("GET", "POST"):
        return 405, "Method Not Allowed"
    if "transfer-encoding" in headers or int(headers.get("content-length", 0)) > LARGEST_BODY:
        return 413, f"A request states its length, which is at most {LARGEST_BODY:,} bytes."
    if posts and headers.get("content-type", "").partition(";")[0] != "application/json":
        return 415, "A request is sent as JSON."
    return None
