"""Server-sent events: each browser is sent what it has not seen, whenever something changes."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import suppress

import msgspec

from eights.web.room import Room

PULSE_SECONDS = 4  # a phone that hears nothing for longer knows that it is cut off


class Streams:
    """Nothing is queued for a browser, so one that does not read costs nothing."""

    def __init__(self, room: Room) -> None:
        self._room, self._changed = room, asyncio.Event()

    def wake(self) -> None:
        changed, self._changed = self._changed, asyncio.Event()
        changed.set()

    async def stream(self, browser: str) -> AsyncIterator[bytes]:
        following, seen = None, 0
        while True:
            changed, seats, feed = self._changed, self._room.seats, self._room.feed
            name = seats.name_of(browser)
            free = list(filter(seats.is_free, seats.names))
            message = {"you": name, "free": free, "notices": seats.notices}
            if following != (feed, name):
                following, seen = (feed, name), 0
                message |= feed.opening()
            news = feed.news(name, seen)
            seen = max((step["seq"] for step in news["steps"]), default=seen)
            yield b"data: " + msgspec.json.encode(message | news) + b"\n\n"
            self._room.last_watched = time.monotonic()
            while not await _is_set_soon(changed):
                self._room.last_watched = time.monotonic()
                yield b"event: pulse\ndata:\n\n"


async def _is_set_soon(event: asyncio.Event) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(PULSE_SECONDS):
            await event.wait()
    return event.is_set()
