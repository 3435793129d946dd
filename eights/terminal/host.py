"""Serving a room from a terminal: what is checked first, and what is set up around the server."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from socket import socket
from typing import NamedTuple

from eights import BotError, Game, Refusal, SavedGame, Store
from eights.room import games, stored
from eights.room.room import Room
from eights.terminal import screen
from eights.terminal.arguments import Misuse
from eights.terminal.hosts_terminal import HostsTerminal
from eights.terminal.own_bots import read_bots
from eights.terminal.relay import relaying
from eights.web.network import listen, read_address
from eights.web.server import serving

_NEW_PORT = "`port` moves the room to another, and every phone then has to open the new link."


class Host(NamedTuple):
    """It serves the room of a game, or without a game the room that was served last."""

    lan: bool
    port: int | None = None  # None is the room's own, and 0 is any
    address: str | None = None
    new_link: bool = False

    @property
    def flags(self) -> list[str]:
        address = ["--address", self.address] if self.address else []
        return ["--lan" if self.lan else "--web", *address]

    def check(self, store: Store, game: Game | None = None, table: bool = False) -> None:
        """Refuse what cannot be served, before anything is saved."""
        if table:
            raise Misuse(f"--table would cover the link that {self.flags[0]} shows. Leave one out.")
        if game and not game.people:
            raise Refusal("Nobody plays this game but bots, so there is no seat to serve.")
        if self.address is not None:
            read_address(self.address, 1)
        room_id = stored.room_of(store, game.id or 0) if game else stored.last_room(store)
        with self._listening(store, room_id):
            pass

    @contextmanager
    def _listening(self, store: Store, room_id: int | None) -> Iterator[socket]:
        with stored.sole_host(store, room_id) if room_id else nullcontext():
            if room_id and self.port is None:
                listener = listen(stored.read(store, room_id).port, self.lan, _NEW_PORT)
            else:
                listener = listen(self.port or 0, self.lan)
            with listener:
                yield listener

    def serve(
        self,
        store: Store,
        game_id: int | None = None,
        name: str | None = None,
        bots: str | None = None,
    ) -> SavedGame | None:
        """Until the host stops. Returns the game that lay on the table by then."""
        room_id, own = stored.find_or_make(store, game_id), read_bots(bots)
        with relaying() as is_closed, self._listening(store, room_id) as listener:
            port = listener.getsockname()[1]
            address = read_address(self.address, port) if self.address else None
            # The server has its own connection, and sees the prompt's moves through the store.
            room = Room(Store(store.path), room_id, screen.last_word, name, own)
            room.open(port, self.new_link)
            games.begin(room, game_id)
            try:
                with serving(room, listener, address):
                    HostsTerminal(room, store, self.lan, address, is_closed).attend()
            except (KeyboardInterrupt, BotError) as error:
                error.game = room.game  # type: ignore[union-attr]
                raise
        return room.game
