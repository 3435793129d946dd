"""All that a browser with the link can ask for. Only a POST changes anything."""

import asyncio
import json
import time
from collections.abc import Callable
from typing import Any, TypeVar

import msgspec
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response, StreamingResponse
from starlette.routing import Route

from eights import BotError, Game, IllegalMove, Refusal, hint
from eights.page import render
from eights.page.chances import chances
from eights.room import games, seats
from eights.room.record import mark_of, new_secret
from eights.room.room import Declined, Room, require
from eights.text.cards import with_symbol
from eights.text.language import language, languages
from eights.text.room import refused
from eights.web import lobby
from eights.web.feed import last_end
from eights.web.languages import LANGUAGE_COOKIE
from eights.web.network import Address
from eights.web.phone import phone_page
from eights.web.requests import Action, Language, Number, Sit, Wish, answer, grant
from eights.web.streams import Streams

SECONDS_BETWEEN_HINTS = 2

_COOKIE, _COOKIE_SECONDS = "browser", 365 * 24 * 3600
_UNREADABLE = msgspec.DecodeError, UnicodeError, ClientDisconnect
_STUDIES_KEPT = 20

T = TypeVar("T")


class Routes:
    def __init__(self, room: Room, streams: Streams, address: Address | None) -> None:
        self._room, self._streams, self._address = room, streams, address
        self._folder = f"/{room.record.secret}/"
        self._next_hint: dict[str, float] = {}
        # Only one hint and one study run at a time, so that moves stay quick.
        self._hinting, self._studying = asyncio.Lock(), asyncio.Lock()
        self._studies: dict[tuple[int | None, str, str], str] = {}

    def app(self) -> Starlette:
        gets = self.events, self.form, self.games, self.end, self.coach, self.export, self.replay
        posts = self.here, self.language, self.sit, self.leave, self.answer, self.wish
        routes = [Route(self._folder, self.page)]
        routes += [Route(self._folder + each.__name__, each) for each in gets]
        routes += [Route(self._folder + each.__name__, each, methods=["POST"]) for each in posts]
        handlers = dict.fromkeys([*_UNREADABLE, Refusal, Exception], self._refuse)
        app = Starlette(routes=routes, exception_handlers=handlers)
        app.router.redirect_slashes = False  # behind a proxy it would name the wrong address
        return app

    # For anybody with the link

    async def page(self, request: Request) -> Response:
        page, policy = phone_page(language())
        headers = {"content-security-policy": f"{policy}; frame-ancestors 'none'"}
        return Response(page, 200, headers, "text/html")

    async def language(self, request: Request) -> Response:
        """The cookie also comes along when the link is opened from another site, such as a chat."""
        code, response = msgspec.json.decode(await request.body(), type=Language).code, _json({})
        require(code in languages(), "unreadable")
        response.set_cookie(LANGUAGE_COOKIE, code, _COOKIE_SECONDS, path=self._folder)
        return response

    async def events(self, request: Request) -> Response:
        """A browser gets its cookie before it sits down, or a lost reply would lose its seat."""
        known = request.cookies.get(_COOKIE)
        secret, unbuffered = known or new_secret(), {"x-accel-buffering": "no"}
        stream = self._streams.stream(mark_of(secret))
        response = StreamingResponse(stream, 200, unbuffered, "text/event-stream")
        if not known:  # cookies ignore the port: the path keeps this one from other servers
            response.set_cookie(
                _COOKIE,
                secret,
                _COOKIE_SECONDS,
                path=self._folder,
                secure=self._address == Address("https", request.headers["host"]),
                httponly=True,
                samesite="strict",
            )
        return response

    async def here(self, request: Request) -> Response:
        self._room.see(_browser(request))
        return _json({})

    async def sit(self, request: Request) -> Response:
        sent = msgspec.json.decode(await request.body(), type=Sit)
        take = seats.ask_for if sent.ask else seats.sit
        return await self._reply(take, _browser(request), sent.name)

    async def leave(self, request: Request) -> Response:
        return await self._reply(seats.leave, _browser(request))

    async def form(self, request: Request) -> Response:
        return await self._reply(lobby.form)

    async def games(self, request: Request) -> Response:
        return await self._reply(lobby.games_so_far, _number(request, "before", 2**53 - 1))

    async def end(self, request: Request) -> Response:
        name = self._room.record.name_of(_browser(request))
        async with self._studying:
            game = await run_in_threadpool(games.game_of, self._room, _number(request, "game", 0))
            return _json(await run_in_threadpool(last_end, game, name))

    # For those who have a name

    async def wish(self, request: Request) -> Response:
        await self._as_person(request, grant, Wish)
        return _json({})

    async def answer(self, request: Request) -> Response:
        name = self._person(request)
        if msgspec.json.decode(await request.body(), type=Action).do != "hint":
            await self._as_person(request, answer, Action)
            return _json({})
        if time.monotonic() < self._next_hint.get(name, 0):
            raise HTTPException(429, refused("hint", number=SECONDS_BETWEEN_HINTS))
        self._next_hint[name] = float("inf")
        try:
            game = await self._as_person(request, answer, Action)
            async with self._hinting:
                given = await run_in_threadpool(hint, game)
        finally:
            self._next_hint[name] = time.monotonic() + SECONDS_BETWEEN_HINTS
        return _json({"move": given.move, "lines": given.lines(with_symbol)})

    async def coach(self, request: Request) -> Response:
        name, game = self._person(request), await self._finished(request)
        require(name in (game.names[seat] for seat in game.people), "players only")
        text = await self._studied(game, f"coach {name}", lambda _: json.dumps(chances(game, name)))
        return Response(text, media_type="application/json")

    async def export(self, request: Request) -> Response:
        game = await self._finished(request)
        headers = {"content-disposition": f'attachment; filename="game-{game.id}.json"'}
        text = await self._studied(game, "export", Game.export)
        return Response(text, 200, headers, "application/octet-stream")

    async def replay(self, request: Request) -> Response:
        """As a page, since Chrome blocks the download of one over plain HTTP."""
        game = await self._finished(request)
        text = await self._studied(game, "replay", lambda _: render(game, language=language()))
        return Response(text, media_type="text/html")

    async def _reply(self, work: Callable[..., object], *arguments: object) -> Response:
        return _json(await run_in_threadpool(work, self._room, *arguments) or {})

    def _person(self, request: Request) -> str:
        name = self._room.record.name_of(_browser(request))
        if name is None:
            raise HTTPException(403, refused("no seat"))
        return name

    async def _as_person(
        self, request: Request, work: Callable[[Room, str, T], Any], kind: type[T]
    ) -> Any:
        """The name is looked up under the lock, since a seat can change hands meanwhile."""
        sent = msgspec.json.decode(await request.body(), type=kind)

        def locked() -> Any:
            with self._room.lock:
                return work(self._room, self._person(request), sent)

        self._room.see(_browser(request))
        return await run_in_threadpool(locked)

    async def _finished(self, request: Request) -> Game:
        """The game that the browser names, or else the one on the table."""
        self._person(request)
        game_id = _number(request, "game", self._room.record.game)
        return await run_in_threadpool(games.finished, self._room, game_id)

    async def _studied(self, game: Game, what: str, work: Callable[[Game], str]) -> str:
        """The last few are kept, so that asking again costs nothing."""
        async with self._studying:
            if (key := (game.id, what, language())) not in self._studies:
                text = await run_in_threadpool(work, game)
                self._studies = dict([*self._studies.items(), (key, text)][-_STUDIES_KEPT:])
            return self._studies[key]

    async def _refuse(self, request: Request, error: Exception) -> Response:
        if isinstance(error, Declined | IllegalMove) and not isinstance(error, BotError):
            why = str(error) if isinstance(error, Declined) else refused("illegal")
            return PlainTextResponse(why, 409)
        if isinstance(error, _UNREADABLE):
            return PlainTextResponse(refused("unreadable"), 400)
        self._room.tell(str(error) if isinstance(error, Refusal) else f"Failed: {error!r}")
        return PlainTextResponse(refused("failed"), 503)


def _browser(request: Request) -> str:
    if not (secret := request.cookies.get(_COOKIE)):
        raise HTTPException(403, refused("cookies"))
    return mark_of(secret)


def _number(request: Request, name: str, default: int) -> int:
    return int(msgspec.convert(request.query_params.get(name, default), Number, strict=False))


def _json(data: object) -> Response:
    return Response(msgspec.json.encode(data), media_type="application/json")
