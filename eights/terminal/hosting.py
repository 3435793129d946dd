"""The host's terminal: it gives the link, says who sat down, and frees seats."""

from __future__ import annotations

import io
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, Annotated, NamedTuple

import eights
from eights import BotError, Game, Refusal
from eights.engine.errors import quoted
from eights.engine.seats import comparable, is_own_bot
from eights.terminal import keyboard, screen
from eights.terminal.arguments import Misuse, number, option
from eights.terminal.own_bots import read_bots
from eights.terminal.prompt import Prompt
from eights.terminal.relay import relaying
from eights.text.language import listed

if TYPE_CHECKING:  # the server's libraries load only for a game that is served
    from eights.web import Room

OnWeb = Annotated[bool, option("--web", None, "Play in browsers on this machine.")]
OnLan = Annotated[bool, option("--lan", None, "Play on phones in the home network, too.")]
Port = Annotated[
    int | None, number("--port", "N", "For --web or --lan. Default: as before, or any.")
]

LINGER = 3600  # seconds for which a game is served with neither a terminal nor a browser
_HIGHEST_PORT = 65_535
_SERVED_ALREADY = (
    "This game is probably being served already, from another terminal. If it is not, `port` "
    "moves it to a new link, which every phone then has to open."
)
_WHITE_ON_BLACK = "\x1b[97;40m{}\x1b[0m"


class Host(NamedTuple):
    lan: bool
    port: int  # 0 is any
    earlier: eights.Hosting | None  # an earlier hosting of this game, whose link and seats are kept

    @property
    def flag(self) -> str:
        return "--lan" if self.lan else "--web"

    def check(self, game: Game, table: bool) -> None:
        from eights.web import listen

        if table:
            raise Misuse(f"--table would cover the link that {self.flag} shows. Leave one out.")
        if not game.people:
            raise Refusal("Nobody plays this game but bots, so there is no seat to serve.")
        its_own_port = self.earlier is not None and self.earlier.port == self.port
        listen(self.port, self.lan, _SERVED_ALREADY if its_own_port else None).close()

    def serve(
        self, store: eights.Store, game: eights.SavedGame, seat: str | None, bots: str | None
    ) -> eights.SavedGame:
        """Until the host stops. Returns the game that was being played by then."""
        from eights.web import Room, links, listen, new_secret, serving

        name = None if seat is None else game.names[game.seat(seat)]
        own = read_bots(bots) if any(map(is_own_bot, game.seats)) else None
        with relaying() as is_closed, listen(self.port, self.lan) as listener:
            earlier = self.earlier or eights.Hosting(new_secret(), 0)
            hosting = eights.Hosting(earlier.secret, listener.getsockname()[1], earlier.browsers)
            # The server has its own connection, and sees the prompt's moves through the store.
            its_store = eights.Store(store.path)
            room = Room(its_store, its_store.open(game.id, own), hosting, name, screen.last_word)
            try:
                with serving(room, listener):
                    self._invite(room, links(hosting, self.lan))
                    _attend(room, lambda: store.open(room.game.id, own), is_closed)
            except (KeyboardInterrupt, BotError) as error:
                error.game = room.game  # type: ignore[union-attr]
                raise
        return room.game

    def _invite(self, room: Room, links: list[str]) -> None:
        game, (link, *others) = room.game, links
        screen.note(f"Game {game.id}, fingerprint {game.fingerprint}. Everybody opens:", link)
        if self.lan:
            _draw_code(link)
        elif screen.is_interactive():
            Thread(target=_open_in_browser, args=(link,), daemon=True).start()
        elsewhere = [f"In another of this machine's networks: {other}" for other in others]
        screen.note(*elsewhere, _seats(room), *_bots(room), _words(room))
        if room.seats.host is not None:
            call = ', and call to call "last card"' if game.options.call else ""
            screen.note(f"You play {room.seats.host} here. Type help to learn how{call}.")


def chosen_host(
    web: bool, lan: bool, port: int | None, earlier: eights.Hosting | None
) -> Host | None:
    if not (web or lan):
        if port is not None:
            raise Misuse("--port goes with --web or --lan.")
        return None
    if port is None:
        return Host(lan, earlier.port if earlier else 0, earlier)
    if not 0 <= port <= _HIGHEST_PORT:
        raise Refusal(f"`port` is a whole number from 0 to {_HIGHEST_PORT:,}.")
    return Host(lan, port, earlier)


def served_last(store: eights.Store) -> int | None:
    """A finished game counts until another is dealt: its people may want a rematch."""
    if (game_id := store.hosted_last()) is None:
        return None
    game, newest = store.open(game_id), next(store.entries(simulated=False), None)
    if not game.over or newest is None or newest.id == game_id:
        return game_id
    # The host may have been killed between dealing a rematch and keeping its link.
    return game_id if game.waiting_rematch(game.people[0]) == newest.id else None


def _draw_code(link: str) -> None:
    import segno

    drawn, in_blocks = io.StringIO(), sys.stderr.encoding.lower().startswith("utf")
    segno.make(link, error="l").terminal(drawn, border=2, compact=in_blocks)
    # The blocks are the code's light parts, whatever colours the terminal has.
    painted = _WHITE_ON_BLACK if sys.stderr.isatty() and not screen.is_dumb() else "{}"
    print(*map(painted.format, drawn.getvalue().splitlines()), sep="\n", file=sys.stderr)


def _open_in_browser(link: str) -> None:
    """Every account can read a command line, so the browser gets a private file that leads on.

    It lies in the home folder, unhidden, since a sandboxed browser may read no other place.
    """
    import webbrowser
    from tempfile import TemporaryDirectory

    with suppress(OSError), TemporaryDirectory(prefix="eights-", dir=Path.home()) as folder:
        page = Path(folder, "open.html")
        page.write_text(f'<!doctype html><meta http-equiv="refresh" content="0; url={link}">')
        webbrowser.open(page.as_uri())
        time.sleep(60)  # for the browser to start


def _attend(
    room: Room, open_game: Callable[[], eights.SavedGame], is_closed: Callable[[], bool]
) -> None:
    """With a seat, the host plays each game at the prompt."""
    name, played = room.seats.host, None
    while True:
        if name is not None and played != room.game.id:
            game = open_game()
            game.sit_apart()
            _HostsPrompt(game, name, room).play(resumed=False)
            time.sleep(keyboard.POLL_SECONDS)  # a closing terminal looks like Ctrl-D at first
            if not (game.over or game.seat(name) in game.view().table.resigned or is_closed()):
                return
            played = game.id
            screen.note("The others may still be at the table.", _words(room))
        elif name is None or keyboard.has_line(keyboard.POLL_SECONDS):
            line = keyboard.read_line()
            # Nobody types, as under nohup, and the phones play on.
            while line is None and not (
                is_closed() and time.monotonic() > room.last_watched + LINGER
            ):
                time.sleep(1)
            if line is None or line.lower() in ("quit", "exit"):
                return
            if not _obeyed(room, line):
                screen.note(_words(room))


class _HostsPrompt(Prompt):
    def __init__(self, game: eights.SavedGame, name: str, room: Room) -> None:
        super().__init__(game, name)
        self._room = room

    def _act_on(self, answer: str | None) -> bool:
        return _obeyed(self._room, answer or "") or super()._act_on(answer)


def _obeyed(room: Room, line: str) -> bool:
    """Whether the line is one of the host's words."""
    word, _, rest = comparable(line).partition(" ")
    try:
        if word == "seats":
            screen.note(_seats(room))
        elif word == "free":
            room.free(_person(room, rest))
        elif word == "again" and room.seats.host is not None:
            room.rematch(room.seats.host, room.game.id)
        else:
            return False
    except Refusal as refusal:
        screen.note(str(refusal))
    return True


def _person(room: Room, typed: str) -> str:
    names = {comparable(name): name for name in room.seats.names}
    if typed not in names:
        raise Refusal(f"Name {listed(room.seats.names, 'or')}, not {quoted(typed)}.")
    return names[typed]


def _seats(room: Room) -> str:
    seats = room.seats
    free = list(filter(seats.is_free, seats.names))
    seated = [name for name in seats.names if name not in free]
    return f"Seated: {listed(seated) or 'nobody yet'}. Free: {listed(free) or 'no seat'}."


def _bots(room: Room) -> list[str]:
    places = room.feed.steps[None][-1].scene.places
    bots = [f"{place.name} ({place.bot})" for place in places if place.bot]
    filled = "A bot fills the other seat" if len(bots) == 1 else "Bots fill the other seats"
    return [f"{filled}: {listed(bots)}."] if bots else []


def _words(room: Room) -> str:
    again = "again, " if room.seats.host is not None and room.game.over else ""
    return f"Type {again}seats, free NAME (if their phone has died) or quit."
