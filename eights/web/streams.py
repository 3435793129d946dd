"""Server-sent events: each browser is sent what it has not seen, whenever something changes."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any

import msgspec
from starlette.concurrency import run_in_threadpool

from eights.room import stored
from eights.room.room import Room
from eights.text.language import language
from eights.web.feed import Feed, Reader
from eights.web.lobby import about_room

# A browser answers each pulse. So each side soon knows when the other has gone.
PULSE_SECONDS = 2


class Streams:
    """Nothing is queued for a browser, so one that does not read costs nothing."""

    def __init__(self, room: Room) -> None:
        self._room, self._changed = room, asyncio.Event()
        self._feed: Feed | None = None
        self.closing = self.link_is_lost = False
        self.read_on()

    def read_on(self) -> None:
        """After each change, by the thread that holds the room's lock."""
        room, feed = self._room, self._feed
        if room.game is not (feed and feed.game):
            feed = Feed(room.game) if room.game else None
        if feed:
            for reader in feed.readers.values():
                reader.read_on()
            if feed.wins is None and feed.game.over:
                feed.wins = stored.wins(room.store, room.id)
        self._feed = feed

    def wake(self) -> None:
        changed, self._changed = self._changed, asyncio.Event()
        changed.set()

    async def stream(self, browser: str) -> AsyncIterator[bytes]:
        following, seen, told, next_pulse = None, 0, None, time.monotonic() + PULSE_SECONDS
        self._room.see(browser)
        self.wake()  # the others may have taken this browser for gone
        while not (self.closing or self.link_is_lost):
            changed, feed, room = self._changed, self._feed, about_room(self._room, browser)
            if room["table"] != (feed.game.id if feed else 0):  # the feed is about to follow
                await _wait(changed, PULSE_SECONDS)
                continue
            message: dict[str, Any] = {"you": None, "steps": []}
            if feed:
                you = room["me"] if room["me"] in feed.people else None
                if (reader := feed.readers.get((you, language()))) is None:
                    await run_in_threadpool(self._add_reader, feed, you)
                    continue  # the seat may have changed hands meanwhile
                if reader is not following:
                    following, seen = reader, 0
                    message |= feed.opening()
                message |= feed.news(reader, seen) | {"you": you}
                seen = max((step["seq"] for step in message["steps"]), default=seen)
            if message["steps"] or told != (room, message.get("tally")):
                told = room, message.get("tally")
                yield b"data: " + msgspec.json.encode(room | message) + b"\n\n"
            await _wait(changed, next_pulse - time.monotonic())
            if time.monotonic() >= next_pulse:
                next_pulse = time.monotonic() + PULSE_SECONDS
                yield b"event: pulse\ndata:\n\n"
        if not self.link_is_lost:
            yield b"event: quit\ndata:\n\n"

    def _add_reader(self, feed: Feed, name: str | None) -> None:
        with self._room.lock:
            if (key := (name, language())) not in feed.readers:
                feed.readers[key] = Reader(feed.game, name)


async def _wait(event: asyncio.Event, seconds: float) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
