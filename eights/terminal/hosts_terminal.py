"""The host's terminal: it shows the link, says who is there, and takes a few words."""

import io
import sys
import time
import webbrowser
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

import segno

from eights import Busy, Refusal, SavedGame, Store
from eights.engine.errors import quoted
from eights.room import games, seats
from eights.room.room import Room, still_playing
from eights.terminal import keyboard, screen
from eights.terminal.prompt import Prompt
from eights.text import host as said
from eights.text.language import listed
from eights.web.network import LOOPBACK, Address, network_addresses

LINGER = 3600  # seconds for which a room is served with neither a terminal nor a browser
_WORDS = "link", "seats", "bot NAME", "allow NAME", "free NAME", "quit"
_WHITE_ON_BLACK = "\x1b[97;40m{}\x1b[0m"


class HostsTerminal:
    def __init__(
        self,
        room: Room,
        store: Store,
        lan: bool,
        address: Address | None,
        is_closed: Callable[[], bool],
    ) -> None:
        self.room, self._store, self._is_closed = room, store, is_closed
        self._lan, self._address = lan, address
        self._addresses = network_addresses() if lan else []
        own = f"http://{[*self._addresses, LOOPBACK][0]}:{room.record.port}"
        self._link = f"{address.origin if address else own}/{room.record.secret}/"
        self.link_was_shown = False

    def attend(self) -> None:
        """Until the host stops. With a seat, they play each of their games at the prompt."""
        room = self.room
        screen.note(*self._opening())
        while True:
            game_id, table = room.record.game, room.running
            if table and room.host in still_playing(table) and not self._is_closed():
                if not self._play(game_id):
                    return
                screen.note(said.OTHERS_STAY, self._words())
            elif not self.link_was_shown:
                self.show_link()
            elif room.host is None or keyboard.has_line(keyboard.POLL_SECONDS):
                typed = keyboard.read_line()
                # Nobody types, as under nohup, and the phones play on.
                while typed is None and not self._is_forsaken():
                    time.sleep(1)
                if typed is None or typed.lower() in ("quit", "exit"):
                    return
                if not self.obeyed(typed):
                    screen.note(self._words())

    def _is_forsaken(self) -> bool:
        return self._is_closed() and time.monotonic() > self.room.last_watched + LINGER

    def _play(self, game_id: int) -> bool:
        """Returns whether the host stays."""
        prompt = _HostsPrompt(self.room.load(game_id, self._store), self)
        prompt.play(resumed=False)
        time.sleep(keyboard.POLL_SECONDS)  # a closing terminal looks like Ctrl-D at first
        with suppress(Busy):
            self.room.catch_up()
        return not prompt.is_in() or self._is_closed()

    def _opening(self) -> Iterator[str]:
        room = self.room
        if game := room.game:
            yield said.game(game=game.id, code=game.fingerprint)
            yield from said.bots_at(game.seats)
        if aside := list(map(str, room.record.aside)):
            yield said.aside(games=listed(aside))
        yield self._seats()
        yield self._words()
        if room.host and game:
            how = said.HELP_AND_CALL if game.options.call else said.HELP
            yield f"{said.you_play(name=room.host)} {how}"

    def show_link(self) -> None:
        """Nothing follows it, so that the code fits a terminal of 24 rows."""
        if not self._lan:
            screen.note(said.NO_LAN)
        elif not self._addresses:
            screen.note(said.NO_NETWORK)
        elif self._addresses[1:] and not self._address:
            screen.note(said.other_addresses(addresses=listed(self._addresses[1:], "or")))
        if self._address or self._addresses:
            _draw_code(self._link)
        screen.note(said.link(link=self._link))
        if not (self.link_was_shown or self._lan or self._address) and screen.is_interactive():
            Thread(target=_open_in_browser, args=(self._link,), daemon=True).start()
        self.link_was_shown = True

    def obeyed(self, typed: str) -> bool:
        """Whether it is one of the host's words."""
        room, (word, _, rest) = self.room, typed.strip().partition(" ")
        try:
            match word.lower():
                case "link":
                    self.show_link()
                case "seats":
                    screen.note(self._seats())
                case "free":
                    seats.free(room, self._person(rest))
                case "bot":
                    games.stand_in(room, None, self._person(rest), self._running())
                case "allow":
                    self._allow(rest)
                case "back" if room.host:
                    games.come_back(room, room.host, self._running())
                case "again" if room.host:
                    games.deal(room, room.host, room.record.game)
                case _:
                    return False
        except Refusal as refusal:
            screen.note(str(refusal))
        return True

    def _running(self) -> int:
        if not self.room.running:
            raise Refusal(said.NO_GAME)
        return self.room.record.game

    def _allow(self, typed: str) -> None:
        """The request's code may be left out while it is the only one for that seat."""
        asks, find = self.room.record.asks, self.room.record.find
        name, _, code = typed.rpartition(" ")
        named = [ask for ask in asks if (ask.name, str(ask.code)) == (find(name), code)]
        if len(named := named or [ask for ask in asks if ask.name == find(typed)]) != 1:
            ways = [f"allow {ask.name} {ask.code}" for ask in asks]
            raise Refusal(said.what_to_type(ways) if asks else said.NO_ASK)
        seats.allow(self.room, None, named[0].name, named[0].code)

    def _person(self, typed: str) -> str:
        people = list(self.room.people)
        if (name := self.room.record.find(typed)) is None or name not in people:
            which = said.which_name(names=listed(people, "or"), typed=quoted(typed.strip()))
            raise Refusal(which if people else said.NO_NAMES)
        return name

    def _seats(self) -> str:
        room = self.room
        free, there = (list(filter(test, room.people)) for test in (room.is_free, room.is_there))
        gone = [name for name in room.people if name not in free + there]
        return said.who_is_there(there, gone, free)

    def _words(self) -> str:
        own = ["back" if self.room.running else "again"] if self.room.host else []
        return said.what_to_type([*own, *_WORDS])


class _HostsPrompt(Prompt):
    def __init__(self, game: SavedGame, terminal: HostsTerminal) -> None:
        game.sit_apart()
        super().__init__(game, terminal.room.host)
        self._terminal, self._set_aside = terminal, False

    def is_in(self) -> bool:
        self._set_aside |= self._game.id in self._terminal.room.record.aside
        return super().is_in() and not self._set_aside

    def _wait(self) -> bool:
        """A pipe's answers wait for the host's turn, but the host's words do not."""
        if self._early and self._terminal.obeyed(self._early[0] or ""):
            self._early.popleft()
        return super()._wait()

    def _moved_on(self) -> bool:
        return super()._moved_on() or not self.is_in()

    def _show(self, *, echo: bool, status: bool = False) -> None:
        super()._show(echo=echo, status=status)
        if not self._terminal.link_was_shown:
            self._terminal.show_link()

    def _act_on(self, answer: str | None) -> bool:
        if not self._terminal.obeyed(answer or ""):
            return super()._act_on(answer)
        if self._game.refresh():
            self._show(echo=True)
        return True


def _draw_code(link: str) -> None:
    drawn, in_blocks = io.StringIO(), sys.stderr.encoding.lower().startswith("utf")
    segno.make(link, error="l").terminal(drawn, border=2, compact=in_blocks)
    # The blocks are the code's light parts, whatever colours the terminal has.
    painted = _WHITE_ON_BLACK if sys.stderr.isatty() and not screen.is_dumb() else "{}"
    print(*map(painted.format, drawn.getvalue().splitlines()), sep="\n", file=sys.stderr)


def _open_in_browser(link: str) -> None:
    """Every account can read a command line, so the browser gets a private file that leads on.

    It lies in the home folder, unhidden, since a sandboxed browser may read no other place.
    """
    with suppress(OSError), TemporaryDirectory(prefix="eights-", dir=Path.home()) as folder:
        page = Path(folder, "open.html")
        page.write_text(f'<!doctype html><meta http-equiv="refresh" content="0; url={link}">')
        webbrowser.open(page.as_uri())
        time.sleep(60)  # for the browser to start
