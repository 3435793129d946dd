"""The host's terminal: it shows the link, says who is there, and takes a few words."""

import io
import sys
import time
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

import segno

from eights import Busy, Refusal, SavedGame, Store
from eights.engine.errors import quoted
from eights.engine.seats import is_person, label
from eights.room import games, seats
from eights.room.room import Room, still_playing
from eights.terminal import keyboard, screen
from eights.terminal.prompt import Prompt
from eights.text.language import listed
from eights.web.network import LOOPBACK, Address, network_addresses

LINGER = 3600  # seconds for which a room is served with neither a terminal nor a browser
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
                screen.note("The others may still be at the table.", self._words())
            elif not self.link_was_shown:
                self.show_link()
            elif room.host is None or keyboard.has_line(keyboard.POLL_SECONDS):
                line = keyboard.read_line()
                # Nobody types, as under nohup, and the phones play on.
                while line is None and not self._is_forsaken():
                    time.sleep(1)
                if line is None or line.lower() in ("quit", "exit"):
                    return
                if not self.obeyed(line):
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

    def _opening(self) -> list[str]:
        room, lines = self.room, []
        if game := room.game:
            lines.append(f"Game {game.id}, fingerprint {game.fingerprint}.")
            named = zip(game.names, game.seats, strict=True)
            if bots := [f"{n} ({label(seat) or seat})" for n, seat in named if not is_person(seat)]:
                filled = "Bots fill the other seats" if bots[1:] else "A bot fills the other seat"
                lines.append(f"{filled}: {listed(bots)}.")
        if aside := list(map(str, room.record.aside)):
            lines.append(f"Set aside, and unfinished: game {listed(aside)}.")
        lines += [self._seats(), self._words()]
        if room.host is not None and game:
            call = ', and call to call "last card"' if game.options.call else ""
            lines.append(f"You play {room.host} here. Type help to learn how{call}.")
        return lines

    def show_link(self) -> None:
        """Nothing follows it, so that the code fits a terminal of 24 rows."""
        if self._address and not self._lan:
            screen.note("Without --lan, only a proxy or a tunnel on this machine reaches the room.")
        elif self._lan and not self._addresses:
            screen.note("This machine is in no network, so no phone can reach it.")
        elif self._addresses[1:] and not self._address:
            others = listed(self._addresses[1:], "or")
            screen.note(f"If no phone gets through, try --address {others}.")
        if self._address or self._addresses:
            _draw_code(self._link)
        screen.note(f"Everybody opens: {self._link}")
        if not (self.link_was_shown or self._lan or self._address) and screen.is_interactive():
            Thread(target=_open_in_browser, args=(self._link,), daemon=True).start()
        self.link_was_shown = True

    def obeyed(self, line: str) -> bool:
        """Whether the line is one of the host's words."""
        room, (word, _, rest) = self.room, line.strip().partition(" ")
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
            raise Refusal("No game is being played.")
        return self.room.record.game

    def _allow(self, typed: str) -> None:
        """The request's code may be left out while it is the only one for that seat."""
        asks = self.room.record.asks
        name, _, code = typed.rpartition(" ")
        named = [a for a in asks if (a.name, str(a.code)) == (self.room.record.find(name), code)]
        if len(named := named or [a for a in asks if a.name == self.room.record.find(typed)]) != 1:
            ways = listed([f"allow {ask.name} {ask.code}" for ask in asks], "or")
            raise Refusal(f"Type {ways}." if asks else "Nobody asks for a seat.")
        seats.allow(self.room, None, named[0].name, named[0].code)

    def _person(self, typed: str) -> str:
        people = list(self.room.people)
        if (name := self.room.record.find(typed)) is None or name not in people:
            known = f"Name {listed(people, 'or')}, not {quoted(typed.strip())}."
            raise Refusal(known if people else "Nobody has sat down yet.")
        return name

    def _seats(self) -> str:
        room = self.room
        free, there = (list(filter(test, room.people)) for test in (room.is_free, room.is_there))
        gone = [name for name in room.people if name not in free + there]
        others = [f" {label}: {listed(n)}." for label, n in (("Gone", gone), ("Free", free)) if n]
        return f"Seated: {listed(there) or 'nobody yet'}.{''.join(others)}"

    def _words(self) -> str:
        own = ("back, " if self.room.running else "again, ") * bool(self.room.host)
        return f"Type {own}link, seats, bot NAME, allow NAME, free NAME or quit."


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
