"""All that a browser with the link can ask. Who asks is known by the cookie, and is never named."""

import asyncio
import json
import time
from collections.abc import Callable
from functools import lru_cache
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.json import decode
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response, StreamingResponse

from eights import Game, hint
from eights.page import render
from eights.page.chances import chances
from eights.room import choosing, games, seats
from eights.room.record import mark_of, new_secret
from eights.room.room import Room, require
from eights.text.cards import with_symbol
from eights.text.language import language, languages
from eights.text.room import refused
from eights.web import lobby
from eights.web.feed import last_end
from eights.web.phone import phone_page
from eights.web.streams import Streams

POSTS = "here", "language", "sit", "leave", "answer", "wish"  # only these change anything
SECONDS_BETWEEN_HINTS = 2
LANGUAGE_COOKIE = "language"

_COOKIE, _COOKIE_SECONDS = "browser", 365 * 24 * 3600
_STUDIES_KEPT = 10  # of each kind, so that asking again costs nothing
_LARGEST = 2**53 - 1

Number = Annotated[int, Meta(ge=0, le=_LARGEST)]


class Sit(Struct, forbid_unknown_fields=True):
    name: str
    ask: bool = False  # for a seat that is not free


class Language(Struct, forbid_unknown_fields=True):
    code: str


class Answer(Struct, forbid_unknown_fields=True):
    """Something that a person does in a game."""

    game: Number
    seq: int  # the last event that the person has seen
    do: games.Deed
    move: str = ""


class Wish(Struct, forbid_unknown_fields=True):
    """Something that a person wants of the room."""

    do: str
    name: str = ""  # of a person, a bot, a set of rules or a question
    number: Number = 0  # a game's ID, a request's code, or how many bots
    value: bool | int | str | None = None


class Requests:
    """Whatever may wait for the store runs in a thread."""

    def __init__(self, room: Room, streams: Streams) -> None:
        self.room, self._streams, self._folder = room, streams, f"/{room.record.secret}/"
        self._next_hint: dict[str, float] = {}
        # Only one hint and one study run at a time, so that moves stay quick.
        self._hinting, self._studying = asyncio.Lock(), asyncio.Lock()

    async def respond(self, path: str, request: Request) -> Response:
        room, body, reply = self.room, await request.body(), None
        match path:
            case "":
                page, policy = phone_page(language())
                headers = {"content-security-policy": f"{policy}; frame-ancestors 'none'"}
                return HTMLResponse(page, headers=headers)
            case "events":
                return self._events(request)
            case "language":
                return self._choose_language(decode(body, type=Language).code)
            case "end" | "coach" | "export" | "replay":
                async with self._studying:
                    return await run_in_threadpool(_study, room, path, request)
            case "form":
                reply = await run_in_threadpool(lobby.form, room)
            case "games":
                before = _number(request, "before", _LARGEST)
                reply = await run_in_threadpool(lobby.games_so_far, room, before)
            case "here":
                room.see(_browser(request))
            case "sit":
                sent = decode(body, type=Sit)
                take = seats.ask_for if sent.ask else seats.sit
                await run_in_threadpool(take, room, _browser(request), sent.name)
            case "leave":
                await run_in_threadpool(seats.leave, room, _browser(request))
            case "wish":
                await run_in_threadpool(_grant, room, request, decode(body, type=Wish))
            case "answer":
                if (answer := decode(body, type=Answer)).do == "hint":
                    return _json(await self._hint(request, answer))
                await run_in_threadpool(_act, room, request, answer)
            case _:
                raise HTTPException(404)
        return _json(reply or {})

    def _events(self, request: Request) -> Response:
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
                secure=request.scope["scheme"] == "https",
                httponly=True,
                samesite="strict",
            )
        return response

    def _choose_language(self, code: str) -> Response:
        """The cookie also comes along when the link is opened from another site, such as a chat."""
        require(code in languages(), "unreadable")
        response = _json({})
        response.set_cookie(LANGUAGE_COOKIE, code, _COOKIE_SECONDS, path=self._folder)
        return response

    async def _hint(self, request: Request, answer: Answer) -> dict[str, object]:
        name = _person(self.room, request)
        if time.monotonic() < self._next_hint.get(name, 0):
            raise HTTPException(429, refused("hint", number=SECONDS_BETWEEN_HINTS))
        self._next_hint[name] = float("inf")
        try:
            game = await run_in_threadpool(_act, self.room, request, answer)
            async with self._hinting:
                given = await run_in_threadpool(hint, game)
        finally:
            self._next_hint[name] = time.monotonic() + SECONDS_BETWEEN_HINTS
        return {"move": given.move, "lines": given.lines(with_symbol)}


def _act(room: Room, request: Request, answer: Answer) -> Game:
    with room.lock:  # or the seat could change hands meanwhile
        me = _person(room, request)
        return games.act(room, me, answer.game, answer.seq, answer.do, answer.move)


def _grant(room: Room, request: Request, wish: Wish) -> None:
    with room.lock:
        me, name, number = _person(room, request), wish.name, wish.number
        wishes: dict[str, Callable[[], None]] = {
            "allow": lambda: seats.allow(room, me, name, number),
            "turn down": lambda: seats.turn_down(room, me, name, number),
            "remind": lambda: seats.remind(room, me, bool(wish.value)),
            "stand in": lambda: games.stand_in(room, me, name, number),
            "come back": lambda: games.come_back(room, me, number),
            "deal": lambda: games.deal(room, me, number),
            "join": lambda: games.join(room, me, number),
            "set aside": lambda: games.set_aside(room, me, number),
            "take up": lambda: games.take_up(room, me, number),
            "player": lambda: choosing.choose_player(room, name, bool(wish.value)),
            "bots": lambda: choosing.choose_bots(room, name, number),
            "rules": lambda: choosing.choose_rules(room, name),
            "question": lambda: choosing.answer_question(room, name, wish.value),
        }
        require(wish.do in wishes, "unreadable")
        wishes[wish.do]()


def _study(room: Room, path: str, request: Request) -> Response:
    """Of the game that the browser names, or else of the one on the table."""
    game_id = _number(request, "game", room.record.game)
    if path == "end":  # for those who watch, too
        return _json(last_end(games.game_of(room, game_id), room.record.name_of(_browser(request))))
    name = _person(room, request)
    if path == "coach":
        return Response(_coach(room, game_id, name, language()), media_type="application/json")
    if path == "replay":  # as a page, since Chrome blocks the download of one over plain HTTP
        return HTMLResponse(_replay(room, game_id, name, language()))
    headers = {"content-disposition": f'attachment; filename="game-{game_id}.json"'}
    export = games.finished(room, game_id).export()
    return Response(export, 200, headers, "application/octet-stream")


@lru_cache(_STUDIES_KEPT)
def _coach(room: Room, game_id: int, name: str, in_language: str) -> str:
    """It speaks the request's language, which is an argument only for the cache's sake."""
    game = games.finished(room, game_id)
    require(name in (game.names[seat] for seat in game.people), "players only")
    return json.dumps(chances(game, name))


@lru_cache(_STUDIES_KEPT)
def _replay(room: Room, game_id: int, name: str, in_language: str) -> str:
    """Each of several people gets the game from their own seat, and so with their own chart."""
    game = games.finished(room, game_id)
    if game.people[1:] and name in (game.names[seat] for seat in game.people):
        return render(game, seat=name, reveal=True, language=in_language)
    return render(game, language=in_language)


def _browser(request: Request) -> str:
    if not (secret := request.cookies.get(_COOKIE)):
        raise HTTPException(403, refused("cookies"))
    return mark_of(secret)


def _person(room: Room, request: Request) -> str:
    room.see(browser := _browser(request))
    if (name := room.record.name_of(browser)) is None:
        raise HTTPException(403, refused("no seat"))
    return name


def _number(request: Request, name: str, default: int) -> int:
    return int(msgspec.convert(request.query_params.get(name, default), Number, strict=False))


def _json(data: object) -> Response:
    return Response(msgspec.json.encode(data), media_type="application/json")
