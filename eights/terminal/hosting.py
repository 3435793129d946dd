"""Serving a room from a terminal: the options for it, and what is set up around the server."""

from __future__ import annotations

from contextlib import ExitStack
from socket import socket
from typing import Annotated, NamedTuple

import eights
from eights import BotError, Game, Refusal
from eights.terminal import screen
from eights.terminal.arguments import Misuse, number, option
from eights.terminal.own_bots import read_bots
from eights.terminal.relay import relaying

# The room and the server's libraries are imported where they are used, so that they load only
# for a game that is served.

OnWeb = Annotated[bool, option("--web", None, "Play in browsers on this machine.")]
OnLan = Annotated[bool, option("--lan", None, "Play on phones in the home network, too.")]
Port = Annotated[int | None, number("--port", "N", "To serve on. Default: as before, or any.")]
AtAddress = Annotated[
    str | None,
    option("--address", "ADDRESS", "For the link: an address, a name, or a proxy's https:// URL."),
]

_NEW_PORT = "`port` moves the room to another, and every phone then has to open the new link."


class Host(NamedTuple):
    lan: bool
    port: int | None = None  # None is the room's own, and 0 is any
    address: str | None = None
    room: int | None = None  # None until there is one
    new_link: bool = False

    @property
    def flags(self) -> list[str]:
        address = ["--address", self.address] if self.address else []
        return ["--lan" if self.lan else "--web", *address]

    def for_game(self, store: eights.Store, game: eights.SavedGame) -> Host:
        """In that game's room, if it has one."""
        from eights.room.stored import room_of

        return self._replace(room=room_of(store, game.id))

    def check(self, store: eights.Store, game: Game | None = None, table: bool = False) -> None:
        """Refuse what cannot be served, before anything is saved."""
        from eights.room.record import HIGHEST_PORT
        from eights.room.stored import sole_host
        from eights.web.network import read_address

        if table:
            raise Misuse(f"--table would cover the link that {self.flags[0]} shows. Leave one out.")
        if game and not game.people:
            raise Refusal("Nobody plays this game but bots, so there is no seat to serve.")
        if not 0 <= (self.port or 0) <= HIGHEST_PORT:
            raise Refusal(f"`port` is a whole number from 0 to {HIGHEST_PORT:,}.")
        if self.address is not None:
            read_address(self.address, 1)
        with ExitStack() as stack:
            if self.room:
                stack.enter_context(sole_host(store, self.room))
            self._listen(store).close()

    def _listen(self, store: eights.Store) -> socket:
        from eights.room.stored import read
        from eights.web.network import listen

        if self.port is None and self.room:
            return listen(read(store, self.room).port, self.lan, _NEW_PORT)
        return listen(self.port or 0, self.lan)

    def serve(
        self,
        store: eights.Store,
        game_id: int | None = None,
        name: str | None = None,
        bots: str | None = None,
    ) -> eights.SavedGame | None:
        """Until the host stops. Returns the game that lay on the table by then."""
        from eights.room import games, stored
        from eights.room.room import Room
        from eights.terminal.hosts_terminal import HostsTerminal
        from eights.web.network import read_address
        from eights.web.server import serving

        room_id, own = self.room or stored.make_room(store, game_id), read_bots(bots)
        with (
            relaying() as is_closed,
            stored.sole_host(store, room_id),
            self._listen(store) as listener,
        ):
            port = listener.getsockname()[1]
            address = read_address(self.address, port) if self.address else None
            # The server has its own connection, and sees the prompt's moves through the store.
            room = Room(eights.Store(store.path), room_id, screen.last_word, name, own)
            room.open(port, self.new_link)
            games.begin(room, game_id)
            try:
                with serving(room, listener, address):
                    HostsTerminal(room, store, self.lan, address, is_closed).attend()
            except (KeyboardInterrupt, BotError) as error:
                error.game = room.game  # type: ignore[union-attr]
                raise
        return room.game


def chosen_host(web: bool, lan: bool, port: int | None, address: str | None) -> Host | None:
    for flag, value in ("--port", port), ("--address", address):
        if value is not None and not (web or lan):
            raise Misuse(f"{flag} goes with --web or --lan.")
    return Host(lan, port, address) if web or lan else None


def served_last(store: eights.Store) -> int | None:
    """The last room's game."""
    from eights.room.stored import last_game

    return last_game(store)
