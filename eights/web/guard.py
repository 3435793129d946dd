"""What is refused before a request reaches the room, and what a browser is told of a failure."""

import asyncio
import re
from secrets import compare_digest

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.types import Receive, Scope, Send
from uvicorn.protocols.http.h11_impl import H11Protocol

from eights import BotError, IllegalMove, Refusal
from eights.room.room import Declined
from eights.text.language import ENGLISH, languages, speaking
from eights.text.room import refused
from eights.web.network import LOOPBACK, Address
from eights.web.requests import LANGUAGE_COOKIE, POSTS, Requests

LARGEST_HEAD = 16_384  # bytes
LARGEST_BODY = 1_024
MOST_CONNECTIONS = 200
MOST_FROM_ONE_ADDRESS = 40
SECONDS_TO_ASK = 5

HEADERS = {
    "cache-control": "no-store",
    "connection": "close",  # one request each, so that one timer finds a stalled client
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "no-referrer",
    "x-content-type-options": "nosniff",
    "x-frame-options": "DENY",
}
_TOO_MANY = b"HTTP/1.1 503 Too Many Connections\r\nconnection: close\r\ncontent-length: 0\r\n\r\n"


class Guard:
    """The ASGI application."""

    def __init__(self, requests: Requests, address: Address | None) -> None:
        self._requests, self._address = requests, address
        self.secret = requests.room.record.secret
        # All browsers behind a proxy come from its address. It is this machine's, or else the
        # first one that brings a request of the proxy's site.
        self.proxies = [LOOPBACK] if address and address.scheme == "https" else []

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        with speaking(_language_of(request)):
            try:
                response = await self._requests.respond(self._admit(request), request)
                await response(scope, receive, send)
            except Exception as error:
                await self._refusal(error)(scope, receive, send)

    def _admit(self, request: Request) -> str:
        """Returns the path within the link."""
        scope, headers = request.scope, request.headers
        folder, _, path = scope["raw_path"].decode().removeprefix("/").partition("/")
        if not compare_digest(folder, self.secret):
            raise HTTPException(404, refused("link"))
        head = [path, scope["query_string"], *(name + value for name, value in headers.raw)]
        if sum(map(len, head)) > LARGEST_HEAD:
            raise HTTPException(431, f"A request's head has at most {LARGEST_HEAD:,} bytes.")
        self._check_site(request)
        if headers.get("sec-fetch-site") in ("cross-site", "same-site") and path:
            raise HTTPException(403, "Another site may link to the table, and do nothing else.")
        if request.method != ("POST" if path in POSTS else "GET"):
            raise HTTPException(405)
        if "transfer-encoding" in headers or int(headers.get("content-length", 0)) > LARGEST_BODY:
            raise HTTPException(413, f"A body states its size, at most {LARGEST_BODY:,} bytes.")
        if path in POSTS and headers.get("content-type", "").split(";")[0] != "application/json":
            raise HTTPException(415, "A request is sent as JSON.")
        return str(path)

    def _check_site(self, request: Request) -> None:
        """Any other name could be another site's, which has pointed it at this machine."""
        host, origin = request.headers.get("host", ""), request.headers.get("origin")
        named = self._address.origin if self._address else None
        if host.partition(":")[0] in ("localhost", LOOPBACK, request.scope["server"][0]):
            site = f"http://{host}"
        elif self._address and host == self._address.host:
            site, request.scope["scheme"] = self._address.origin, self._address.scheme
        else:
            raise HTTPException(403, refused("address"))
        if origin not in (None, site, named):
            raise HTTPException(403, "Another site cannot ask this.")
        if self.proxies == [LOOPBACK] and named in (site, origin):
            self.proxies.append(request.scope["client"][0])

    def _refusal(self, error: Exception) -> Response:
        match error:
            case HTTPException():
                return PlainTextResponse(error.detail, error.status_code)
            case Declined():
                return PlainTextResponse(str(error), 409)
            case IllegalMove() if not isinstance(error, BotError):
                return PlainTextResponse(refused("illegal"), 409)
            case msgspec.DecodeError() | UnicodeError() | ClientDisconnect():
                return PlainTextResponse(refused("unreadable"), 400)
        self._requests.room.tell(str(error) if isinstance(error, Refusal) else f"Failed: {error!r}")
        return PlainTextResponse(refused("failed"), 503)


def _language_of(request: Request) -> str:
    """The one that its person chose, or else the first that the browser lists: "de-AT,en;q=0.5"."""
    listed = re.findall(r"(?:^|,)\s*([a-z]+)", request.headers.get("accept-language", "").lower())
    wanted = [request.cookies.get(LANGUAGE_COOKIE, ""), *listed]
    return next((code for code in wanted if code in languages()), ENGLISH)


class LimitedConnection(H11Protocol):
    """No device can use up the connections, or keep one without asking for anything."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._timer = self.loop.call_later(SECONDS_TO_ASK, self._drop_if_stalled)
        self.address = self.client and self.client[0]
        addresses = [each.address for each in self.connections]  # type: ignore[union-attr]
        is_proxy = self.address in self.config.app.proxies  # type: ignore[union-attr]
        is_greedy = addresses.count(self.address) > MOST_FROM_ONE_ADDRESS and not is_proxy
        if is_greedy or len(addresses) > MOST_CONNECTIONS:
            self.connections.discard(self)
            transport.write(_TOO_MANY)
            transport.close()

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        super().connection_lost(exc)

    def _drop_if_stalled(self) -> None:
        if self.cycle is None or self.cycle.more_body:
            self.transport.abort()
