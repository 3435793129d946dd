"""A room that is being served: its record, its open games, and who is there.

It is one more client of the store. A change may wait for the store, and so runs in a thread.
`record` and `tables` are replaced and never altered, so that others may read them at any time.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from copy import deepcopy
from threading import RLock

from eights.engine.errors import Refusal
from eights.engine.seats import is_own_bot, names, people
from eights.engine.table import Table
from eights.game.saved import SavedGame
from eights.game.seating import Bots
from eights.game.store import Store
from eights.room import stored
from eights.room.record import Person, Record, new_secret
from eights.store.errors import Busy
from eights.text import host as said
from eights.text.language import ENGLISH, speaking
from eights.text.room import Why, notice, refused

SECONDS_UNTIL_GONE = 7  # without a sign of life
SECONDS_FOR_A_TURN = 60  # after which the others may let a bot stand in


class Declined(Refusal):
    """A refusal that a browser may read. Others may name the store's path, or a bot's cards."""


def require(holds: object, why: Why, **places: object) -> None:
    if not holds:
        raise Declined(refused(why, **places))


def people_at(table: Table) -> list[str]:
    return [names(table.seats)[seat] for seat in people(table.seats)]


def still_playing(table: Table) -> list[str]:
    gone = [names(table.seats)[seat] for seat in table.resigned]
    return [] if table.over else [name for name in people_at(table) if name not in gone]


class Room:
    def __init__(
        self,
        store: Store,
        room_id: int,
        tell: Callable[[str], None],
        host: str | None = None,
        own_bots: Bots | None = None,
    ) -> None:
        """`tell` writes a line at the terminal, and `host` is the person who plays there."""
        self.store, self.id, self.tell, self.host = store, room_id, tell, host
        self.on_change: Callable[[], object] = lambda: None  # called with the lock held
        self.lock = RLock()
        self.record = stored.read(store, room_id)
        self.games: dict[int, SavedGame] = {}  # the one on the table, and those set aside
        self.tables: dict[int, Table] = {}  # what everybody may know of these
        self.awaited: list[str] = []  # whose browsers still show the last game's end
        self.deals: list[float] = []  # the times of the last minute's
        self.last_watched = self._opened = self._turn_began = time.monotonic()
        self._own_bots, self._turn = own_bots, tuple[object, ...]()
        self._seen: dict[str, float] = {}

    def open(self, port: int, new_link: bool = False) -> None:
        """A game that can no longer be opened must not lock the room."""
        for game_id in filter(None, [self.record.game, *self.record.aside]):
            try:
                self.games[game_id] = self.load(game_id)
            except Busy:
                raise
            except Refusal as refusal:
                self.tell(str(refusal))
        with self.changing() as record:
            record.port = port
            record.game = record.game if record.game in self.games else 0
            if new_link:
                record.secret, record.asks = new_secret(), []
                record.people = {
                    name: Person(vacated=each.vacated or bool(each.browser))
                    for name, each in record.people.items()
                }
        stored.keep(self.store, self.id, self.record)  # it is the one served last

    def load(self, game_id: int, store: Store | None = None) -> SavedGame:
        game = (store := store or self.store).load(game_id)
        if self._own_bots and any(map(is_own_bot, game.seats)):
            with suppress(Refusal):  # they may be another game's
                return store.open(game_id, self._own_bots)
        return game

    # How things stand

    @property
    def game(self) -> SavedGame | None:
        return self.games.get(self.record.game)

    @property
    def running(self) -> Table | None:
        """The game on the table, unless it is over."""
        table = self.tables.get(self.record.game)
        return None if table is None or table.over else table

    @property
    def people(self) -> dict[str, Person]:
        everybody = self.record.people.items()
        return {name: each for name, each in everybody if not each.left or self.games_of(name)}

    def games_of(self, name: str) -> list[int]:
        """Those in which this person holds cards, as they do even after resigning."""
        return [
            n for n, table in self.tables.items() if not table.over and name in people_at(table)
        ]

    def is_seated(self, name: str | None) -> bool:
        """During a game, only its people are. Between games, everybody who has a name is."""
        table = self.running
        return name is not None and (table is None or name in people_at(table))

    def is_free(self, name: str) -> bool:
        return name != self.host and not self.record.people.get(name, Person()).browser

    def is_there(self, name: str) -> bool:
        """When the host starts, every browser has the usual time to show itself."""
        person = self.record.people.get(name, Person())
        silence = time.monotonic() - self._seen.get(name, self._opened)
        at_a_browser = bool(person.browser) and not person.left and silence < SECONDS_UNTIL_GONE
        return at_a_browser or name == self.host

    def is_slow(self, name: str) -> bool:
        table, lasted = self.running, time.monotonic() - self._turn_began
        return bool(
            table and names(table.seats)[table.seat] == name and lasted >= SECONDS_FOR_A_TURN
        )

    def see(self, browser: str) -> None:
        """A browser has shown a sign of life."""
        self.last_watched = time.monotonic()
        if name := self.record.name_of(browser):
            self._seen[name] = self.last_watched

    # Changes

    def catch_up(self) -> None:
        """With what was played elsewhere, such as at the host's terminal."""
        with self.lock:
            if not self.game:
                stored.last_room(self.store)  # which refuses if the store has been restored
            elif self.game.refresh():
                self._show()

    @contextmanager
    def playing(self) -> Iterator[None]:
        """Around a change of a game."""
        with self.lock:
            try:
                yield
            finally:
                self._show()

    @contextmanager
    def changing(self) -> Iterator[Record]:
        """Gives a draft of the record, which is committed as a whole before anybody sees it."""
        with self.playing():
            for game in self.games.values():
                game.refresh()
            self._note_tables()
            draft, before = deepcopy(self.record), self.record
            # The store may know of somebody who has sat down at a terminal.
            known = draft.people | stored.read(self.store, self.id).people
            draft.people = {name: known[name] for name in self.people}
            yield draft
            draft.aside = [n for n in draft.aside if n in self.games and not self.games[n].over]
            draft.asks = [ask for ask in draft.asks if ask.name in draft.people]
            # Until somebody sits down, the game may go on at one keyboard.
            if draft.game and any(person.browser for person in draft.people.values()):
                self.games[draft.game].sit_apart()
            if draft != before:
                stored.keep(self.store, self.id, draft)
            self.record = draft
            for new in (each for each in draft.notices if each not in before.notices):
                with speaking(ENGLISH):  # and not as the browser that asked
                    self.tell(notice(new.news, new.name, new.by, new.game))

    def _note_tables(self) -> None:
        kept, before = [self.record.game, *self.record.aside], self.tables
        self.games = {n: game for n, game in self.games.items() if n in kept}
        self.tables = {n: game.view(0).table for n, game in self.games.items()}
        for game_id, table in self.tables.items():
            if table.over and game_id in before and not before[game_id].over:
                with speaking(ENGLISH):
                    self.tell(said.over(game=game_id, result=self.games[game_id].result))

    def _show(self) -> None:
        self._note_tables()
        if table := self.running:
            turn = self.record.game, table.round, table.turn, table.seat in table.in_person
            if turn != self._turn:
                self._turn, self._turn_began = turn, time.monotonic()
        self.on_change()
