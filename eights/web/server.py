"""The server runs beside the host's terminal, in threads that never keep the program alive."""

import asyncio
import gc
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Event, Thread

import uvicorn
from starlette.types import Receive, Scope, Send

from eights import Busy, Refusal, Replaced
from eights.room.record import new_secret
from eights.room.room import Room
from eights.web.guard import LARGEST_HEAD, LimitedConnection, ProxiedConnection, guarded
from eights.web.network import Address
from eights.web.routes import Routes
from eights.web.streams import Streams

_AFTER_A_RESTORE = "This link has ended. Type quit: `eights resume --lan` then gives a new one."
_POLL_SECONDS = 0.1
_SECONDS_TO_STOP = 0.4
# How often threads take turns. With Python's usual 5 ms, working out a hint would slow every move.
_SWITCH_SECONDS = 0.0002
_OBJECTS_BETWEEN_SWEEPS = 5_000  # main.py makes the collector rare, but requests leave cycles


@contextmanager
def serving(room: Room, listener: socket.socket, address: Address | None = None) -> Iterator[None]:
    streams, stopped = Streams(room), Event()
    routes = Routes(room, streams, address).app()

    async def app(scope: Scope, receive: Receive, send: Send) -> None:
        secret = new_secret() if streams.link_is_lost else room.record.secret
        await guarded(routes, secret, address)(scope, receive, send)

    config = uvicorn.Config(
        app,
        http=ProxiedConnection if address and address.scheme == "https" else LimitedConnection,
        ws="none",
        lifespan="off",
        backlog=128,
        timeout_graceful_shutdown=0,  # the streams have had their last word by then
        h11_max_incomplete_event_size=LARGEST_HEAD,
        proxy_headers=False,
        server_header=False,
        date_header=False,
        access_log=False,  # every path holds the secret
        log_config=None,
        log_level="critical",
    )
    server = uvicorn.Server(config)

    runner = asyncio.Runner(loop_factory=asyncio.new_event_loop)
    loop = runner.get_loop()

    def wake_streams() -> None:
        with suppress(RuntimeError):  # the loop has ended
            loop.call_soon_threadsafe(streams.wake)

    def on_change() -> None:
        streams.read_on()
        wake_streams()

    def serve() -> None:
        with runner:
            runner.run(server.serve([listener]))

    room.on_change, thread = on_change, Thread(target=serve, daemon=True)
    interval, threshold = sys.getswitchinterval(), gc.get_threshold()
    try:
        sys.setswitchinterval(_SWITCH_SECONDS)
        gc.set_threshold(_OBJECTS_BETWEEN_SWEEPS)
        thread.start()
        Thread(target=_follow, args=(room, streams, stopped), daemon=True).start()
        yield
    finally:
        stopped.set()
        streams.closing = True
        wake_streams()
        server.should_exit = True
        with suppress(RuntimeError):  # Ctrl-C came before it was started
            thread.join(_SECONDS_TO_STOP)
        sys.setswitchinterval(interval)
        gc.set_threshold(*threshold)


def _follow(room: Room, streams: Streams, stopped: Event) -> None:
    """Others may play the game too, through the store."""
    complaint = ""
    while not stopped.wait(_POLL_SECONDS):
        try:
            with suppress(Busy):
                room.catch_up()
        except Replaced as refusal:  # no backup holds a link
            streams.link_is_lost = True
            room.tell(f"{refusal} {_AFTER_A_RESTORE}")
            break
        except Refusal as refusal:
            if complaint != str(refusal):
                room.tell(complaint := str(refusal))
    room.store.close()  # here, since it may have to wait for a store that is busy
