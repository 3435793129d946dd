"""Server-sent events: each browser is sent what it has not seen, whenever something changes."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any

import msgspec
from starlette.concurrency import run_in_threadpool

from eights.room.room import Room
from eights.text.language import language
from eights.web.feed import Feed
from eights.web.lobby import about_room

# A browser answers each pulse. So each side soon knows when the other has gone.
PULSE_SECONDS = 2


class Streams:
    """Nothing is queued for a browser, so one that does not read costs nothing."""

    def __init__(self, room: Room) -> None:
        self._room, self._changed = room, asyncio.Event()
        self._loop: asyncio.AbstractEventLoop | None = None  # that of the streams, once any is open
        self._feed: Feed | None = None
        self._last_word: bytes | None = None
        room.on_change = self._read_on
        self._read_on()

    def _read_on(self) -> None:
        """After each change, by the thread that holds the room's lock."""
        room, feed = self._room, self._feed
        if room.game is not (feed and feed.game):
            feed = Feed(room, room.game) if room.game else None
        if feed:
            feed.read_on()
        self._feed = feed
        self._wake()

    def end(self, last_word: bytes) -> None:
        self._last_word = last_word
        self._wake()

    def _wake(self) -> None:
        """From any thread."""

        def wake() -> None:
            self._changed.set()
            self._changed = asyncio.Event()

        if self._loop:
            with suppress(RuntimeError):  # the loop has ended
                self._loop.call_soon_threadsafe(wake)

    async def stream(self, browser: str) -> AsyncIterator[bytes]:
        following, seen, told, next_pulse = None, 0, None, time.monotonic() + PULSE_SECONDS
        self._loop = asyncio.get_running_loop()
        self._room.see(browser)
        self._wake()  # the others may have taken this browser for gone
        while self._last_word is None:
            changed, feed, room = self._changed, self._feed, about_room(self._room, browser)
            if room["table"] != (feed.game.id if feed else 0):  # the feed is about to follow
                await _wait(changed, PULSE_SECONDS)
                continue
            message: dict[str, Any] = {"you": None, "steps": []}
            if feed:
                you = room["me"] if room["me"] in feed.people else None
                if (reader := feed.readers.get((you, language()))) is None:
                    await run_in_threadpool(feed.add_reader, you)
                    continue  # the seat may have changed hands meanwhile
                if reader is not following:
                    following, seen = reader, 0
                    message |= feed.opening()
                message |= reader.news(seen) | {"you": you, "tally": feed.tally()}
                seen = max((step["seq"] for step in message["steps"]), default=seen)
            if message["steps"] or told != (room, message.get("tally")):
                told = room, message.get("tally")
                yield b"data: " + msgspec.json.encode(room | message) + b"\n\n"
            await _wait(changed, next_pulse - time.monotonic())
            if time.monotonic() >= next_pulse:
                next_pulse = time.monotonic() + PULSE_SECONDS
                yield b"event: pulse\ndata:\n\n"
        yield self._last_word


async def _wait(event: asyncio.Event, seconds: float) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
