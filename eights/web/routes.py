"""All that a browser with the link can ask for. Only a POST changes anything."""

import asyncio
import json
import time
from collections.abc import Callable

import msgspec
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response, StreamingResponse
from starlette.routing import Route

from eights import BotError, Game, IllegalMove, Refusal, hint
from eights.page import render
from eights.page.chances import chances
from eights.text.cards import with_symbol
from eights.text.hosting import hint_too_soon, refused
from eights.web.browsers import Declined, new_secret
from eights.web.phone import phone_page
from eights.web.room import Action, GameId, Room
from eights.web.streams import Streams

SECONDS_BETWEEN_HINTS = 2

_COOKIE, _COOKIE_SECONDS = "browser", 365 * 24 * 3600
_UNREADABLE = msgspec.DecodeError, UnicodeError, ClientDisconnect


class Sit(msgspec.Struct, forbid_unknown_fields=True):
    name: str


class Routes:
    def __init__(self, room: Room, streams: Streams) -> None:
        self._room, self._streams = room, streams
        self._folder = f"/{room.seats.hosting.secret}/"
        self._page, policy = phone_page()
        self._policy = f"{policy}; frame-ancestors 'none'"
        self._next_hint: dict[str, float] = {}
        # Only one hint and one study run at a time, so that moves stay quick.
        self._hinting, self._studying = asyncio.Lock(), asyncio.Lock()
        self._studies: dict[tuple[int | None, str], str] = {}

    def app(self) -> Starlette:
        gets = {"": self.page, "events": self.events, "coach": self.coach}
        gets |= {"export": self.export, "replay": self.replay}
        posts = {"sit": self.sit, "answer": self.answer}
        routes = [Route(self._folder + path, gets[path]) for path in gets]
        routes += [Route(self._folder + path, posts[path], methods=["POST"]) for path in posts]
        handlers = dict.fromkeys([*_UNREADABLE, Refusal, Exception], self._refuse)
        return Starlette(routes=routes, exception_handlers=handlers)

    async def page(self, request: Request) -> Response:
        return Response(self._page, 200, {"content-security-policy": self._policy}, "text/html")

    async def events(self, request: Request) -> Response:
        """A browser gets its cookie before it sits down, or a lost reply would lose its seat."""
        known = request.cookies.get(_COOKIE)
        browser = known or new_secret()
        response = StreamingResponse(self._streams.stream(browser), media_type="text/event-stream")
        if not known:  # cookies ignore the port: the path keeps this one from other servers
            response.set_cookie(
                _COOKIE,
                browser,
                _COOKIE_SECONDS,
                path=self._folder,
                httponly=True,
                samesite="strict",
            )
        return response

    async def sit(self, request: Request) -> Response:
        name = msgspec.json.decode(await request.body(), type=Sit).name
        if not (browser := request.cookies.get(_COOKIE)):
            raise HTTPException(403, refused("cookies"))
        await run_in_threadpool(self._room.sit, name, browser)
        return JSONResponse({})

    async def answer(self, request: Request) -> Response:
        name = self._person(request)
        action = msgspec.json.decode(await request.body(), type=Action)
        if action.do == "hint":
            return await self._hint(name, action)
        if action.do == "rematch":
            await run_in_threadpool(self._room.rematch, name, action.game)
        elif action.do == "join":
            await run_in_threadpool(self._room.join, name, action.game)
        else:
            await run_in_threadpool(self._room.act, name, action)
        return JSONResponse({})

    async def _hint(self, name: str, action: Action) -> Response:
        if time.monotonic() < self._next_hint.get(name, 0):
            raise HTTPException(429, hint_too_soon(SECONDS_BETWEEN_HINTS))
        self._next_hint[name] = float("inf")
        try:
            game = await run_in_threadpool(self._room.act, name, action)
            async with self._hinting:
                given = await run_in_threadpool(hint, game)
        finally:
            self._next_hint[name] = time.monotonic() + SECONDS_BETWEEN_HINTS
        return JSONResponse({"move": given.move, "lines": given.lines(with_symbol)})

    async def coach(self, request: Request) -> Response:
        name, game = self._person(request), await self._finished(request)
        text = await self._studied(game, f"coach {name}", lambda _: json.dumps(chances(game, name)))
        return Response(text, media_type="application/json")

    async def export(self, request: Request) -> Response:
        game = await self._finished(request)
        return _download(await self._studied(game, "export", Game.export), f"game-{game.id}.json")

    async def replay(self, request: Request) -> Response:
        game = await self._finished(request)
        return _download(await self._studied(game, "replay", render), f"game-{game.id}.html")

    def _person(self, request: Request) -> str:
        name = self._room.seats.name_of(request.cookies.get(_COOKIE, ""))
        if name is None:
            raise HTTPException(403, refused("no seat"))
        return name

    async def _finished(self, request: Request) -> Game:
        """The game that the browser names, or else the present one."""
        self._person(request)
        named = request.query_params.get("game", self._room.game.id)
        game_id = msgspec.convert(named, GameId, strict=False)
        return await run_in_threadpool(self._room.finished, game_id)

    async def _studied(self, game: Game, what: str, work: Callable[[Game], str]) -> str:
        """Each is worked out once, however often it is asked for."""
        if (key := (game.id, what)) not in self._studies:
            async with self._studying:
                if key not in self._studies:
                    text = await run_in_threadpool(work, game)
                    same_game = {k: each for k, each in self._studies.items() if k[0] == game.id}
                    self._studies = same_game | {key: text}
        return self._studies[key]

    async def _refuse(self, request: Request, error: Exception) -> Response:
        if isinstance(error, Declined | IllegalMove) and not isinstance(error, BotError):
            return PlainTextResponse(str(error), 409)
        if isinstance(error, _UNREADABLE):
            return PlainTextResponse(refused("unreadable"), 400)
        self._room.tell(str(error) if isinstance(error, Refusal) else f"Failed: {error!r}")
        return PlainTextResponse(refused("failed"), 503)


def _download(text: str, name: str) -> Response:
    headers = {"content-disposition": f'attachment; filename="{name}"'}
    return Response(text, 200, headers, "application/octet-stream")
