"""The server runs beside the host's terminal, in threads that never keep the program alive."""

import gc
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Event, Thread

import uvicorn

from eights import Busy, Refusal, Replaced
from eights.room.record import new_secret
from eights.room.room import Room
from eights.text import host as said
from eights.web.guard import HEADERS, LARGEST_HEAD, Guard, LimitedConnection
from eights.web.network import Address
from eights.web.requests import Requests
from eights.web.streams import Streams

_POLL_SECONDS = 0.1
_SECONDS_TO_STOP = 0.4
# How often threads take turns. With Python's usual 5 ms, working out a hint would slow every move.
_SWITCH_SECONDS = 0.0002
_OBJECTS_BETWEEN_SWEEPS = 5_000  # main.py makes the collector rare, but requests leave cycles


@contextmanager
def serving(room: Room, listener: socket.socket, address: Address | None = None) -> Iterator[None]:
    streams, stopped = Streams(room), Event()
    guard = Guard(Requests(room, streams), address)
    config = uvicorn.Config(
        guard,
        http=LimitedConnection,
        loop="asyncio",
        ws="none",
        lifespan="off",
        backlog=128,
        timeout_graceful_shutdown=0,  # the streams have had their last word by then
        h11_max_incomplete_event_size=LARGEST_HEAD,
        headers=list(HEADERS.items()),
        proxy_headers=False,
        server_header=False,
        date_header=False,
        access_log=False,  # every path holds the secret
        log_config=None,
        log_level="critical",
    )
    server = uvicorn.Server(config)
    thread = Thread(target=server.run, args=([listener],), daemon=True)
    interval, threshold = sys.getswitchinterval(), gc.get_threshold()
    try:
        sys.setswitchinterval(_SWITCH_SECONDS)
        gc.set_threshold(_OBJECTS_BETWEEN_SWEEPS)
        thread.start()
        Thread(target=_follow, args=(room, guard, streams, stopped), daemon=True).start()
        yield
    finally:
        stopped.set()
        streams.end(b"event: quit\ndata:\n\n")
        server.should_exit = True
        with suppress(RuntimeError):  # Ctrl-C came before it was started
            thread.join(_SECONDS_TO_STOP)
        sys.setswitchinterval(interval)
        gc.set_threshold(*threshold)


def _follow(room: Room, guard: Guard, streams: Streams, stopped: Event) -> None:
    """Others may play the game too, through the store."""
    complaint = ""
    while not stopped.wait(_POLL_SECONDS):
        try:
            with suppress(Busy):
                room.catch_up()
        except Replaced as refusal:  # no backup holds a link
            guard.secret = new_secret()
            streams.end(b"")
            room.tell(f"{refusal} {said.RESTORED}")
            break
        except Refusal as refusal:
            if complaint != str(refusal):
                room.tell(complaint := str(refusal))
    room.store.close()  # here, since it may have to wait for a store that is busy
