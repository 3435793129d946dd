"""The server runs beside the host's terminal, in threads that never keep the program alive."""

import asyncio
import gc
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Event, Thread

import uvicorn

from eights import Busy, Refusal
from eights.web.guard import LARGEST_HEAD, LimitedConnection, guarded
from eights.web.room import Room
from eights.web.routes import Routes
from eights.web.streams import Streams

_POLL_SECONDS = 0.1
_SECONDS_TO_STOP = 0.4
# How often threads take turns. With Python's usual 5 ms, working out a hint would slow every move.
_SWITCH_SECONDS = 0.0002
_OBJECTS_BETWEEN_SWEEPS = 5_000  # main.py makes the collector rare, but requests leave cycles


@contextmanager
def serving(room: Room, listener: socket.socket) -> Iterator[None]:
    streams, stopped = Streams(room), Event()
    config = uvicorn.Config(
        guarded(Routes(room, streams).app(), room.seats.hosting.secret),
        http=LimitedConnection,
        ws="none",
        lifespan="off",
        backlog=128,
        timeout_graceful_shutdown=0,  # a stream never ends by itself
        h11_max_incomplete_event_size=LARGEST_HEAD,
        proxy_headers=False,
        server_header=False,
        date_header=False,
        access_log=False,  # every path holds the secret
        log_config=None,
        log_level="critical",
    )
    server = uvicorn.Server(config)

    async def serve() -> None:
        loop = asyncio.get_running_loop()
        room.on_change = lambda: stopped.is_set() or loop.call_soon_threadsafe(streams.wake)
        await server.serve([listener])

    thread = Thread(target=lambda: asyncio.run(serve()), daemon=True)
    interval, threshold = sys.getswitchinterval(), gc.get_threshold()
    try:
        sys.setswitchinterval(_SWITCH_SECONDS)
        gc.set_threshold(_OBJECTS_BETWEEN_SWEEPS)
        thread.start()
        Thread(target=_follow, args=(room, stopped), daemon=True).start()
        yield
    finally:
        stopped.set()
        server.should_exit = True
        with suppress(RuntimeError):  # Ctrl-C came before it was started
            thread.join(_SECONDS_TO_STOP)
        sys.setswitchinterval(interval)
        gc.set_threshold(*threshold)


def _follow(room: Room, stopped: Event) -> None:
    """Others may play the game too, through the store."""
    complaint = ""
    while not stopped.wait(_POLL_SECONDS):
        try:
            with suppress(Busy):
                room.catch_up()
        except Refusal as refusal:
            if complaint != str(refusal):
                room.tell(complaint := str(refusal))
    room.close()  # here, since it may have to wait for a store that is busy
