"""The room: one link, the people who sit there, and the game that they are playing now.

It is one more client of a saved game. Its methods may wait for the store, so they run in threads.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from threading import Lock
from typing import Annotated, Literal

from msgspec import Meta, Struct

from eights import Game, Hosting, MovedOn, SavedGame, Store, games_won
from eights.text.hosting import refused
from eights.web.browsers import Declined, Seats
from eights.web.feed import Feed

GameId = Annotated[int, Meta(ge=1, lt=2**53)]


class Action(Struct, forbid_unknown_fields=True):
    """What a browser asks to do. It names no seat, since a browser can act only for its own."""

    game: GameId
    seq: int  # the last event that the person has seen
    do: Literal["move", "call", "undo", "resign", "rematch", "join", "hint"]
    move: str = ""


class Room:
    def __init__(
        self,
        store: Store,
        game: SavedGame,
        hosting: Hosting,
        host: str | None,
        tell: Callable[[str], None],
    ) -> None:
        """`host` plays at the terminal, and `tell` writes a line there."""
        self._store, self._lock, self.tell = store, Lock(), tell
        self.on_change: Callable[[], object] = lambda: None
        self.last_watched = time.monotonic()  # by any browser
        self.seats = Seats([game.names[seat] for seat in game.people], hosting, host, tell)
        self._begin(game, [])
        if host in hosting.browsers:
            self.free(host)

    @property
    def game(self) -> SavedGame:
        return self.feed.game

    def sit(self, name: str, browser: str) -> None:
        with self._changing():
            self.seats.sit(name, browser, partial(self._keep, self.game))

    def free(self, name: str) -> None:
        with self._changing():
            self.seats.free(name, partial(self._keep, self.game))

    def catch_up(self) -> None:
        """With what was played elsewhere, such as at the host's terminal."""
        with self._lock:
            if self.game.refresh():
                self._read_on(self.feed)
                self.on_change()

    def act(self, name: str, action: Action) -> Game:
        """Do what a person asks. Returns a copy of the game as that leaves it."""
        with self._changing():
            try:
                self._play(name, action)
            except MovedOn:
                self.game.refresh()
                raise Declined(refused("moved on")) from None
            finally:
                self._read_on(self.feed)
            return self.game.copy()

    def _play(self, name: str, action: Action) -> None:
        game, step = self.game, self.feed.steps[name][-1]
        # An action from a stale screen is refused, but a person may resign whatever has happened.
        if action.game != game.id or (action.seq != step.seq and action.do != "resign"):
            raise Declined(refused("moved on"))
        seat = game.names.index(name)
        if action.do == "resign":
            game.resign(seat)
        elif step.scene.offer is None:
            raise Declined(refused("turn"))
        elif action.do == "move":
            game.move(action.move, seat)
        elif action.do == "call":
            game.call(seat)
        elif action.do == "undo":
            game.undo()
        else:
            game.note_hint()

    def finished(self, game_id: int) -> Game:
        """A game at this link that is over. Its end may be on a screen long after a rematch."""
        hosting = self._store.hosting(game_id)
        is_ours = hosting is not None and hosting.secret == self.seats.hosting.secret
        if is_ours and (game := self._store.open(game_id)).over:
            return game
        raise Declined(refused("not over"))

    def rematch(self, name: str, after: int) -> None:
        """Whoever asks second finds it dealt."""
        self.finished(after)
        self.catch_up()
        with self._changing():
            if self.game.id == after:
                dealt = self.game.rematch(self.game.names.index(name))
                self._begin(dealt, [each for each in self.seats.hosting.browsers if each != name])
                self.tell(f"{name} dealt game {self.game.id}, fingerprint {self.game.fingerprint}.")

    def join(self, name: str, game_id: int) -> None:
        """This person has left the last game's end for the rematch."""
        with self._changing():
            if game_id == self.game.id:
                self.feed.awaited = [each for each in self.feed.awaited if each != name]

    def close(self) -> None:
        self._store.close()

    def _keep(self, game: SavedGame, hosting: Hosting) -> None:
        if hosting.browsers:  # until somebody sits down, the game may go on at one keyboard
            game.sit_apart()
        self._store.keep_hosting(game.id, hosting)

    def _begin(self, game: SavedGame, awaited: list[str]) -> None:
        self._keep(game, self.seats.hosting)
        feed = Feed(game, awaited)
        self._read_on(feed)
        self.feed = feed

    def _read_on(self, feed: Feed) -> None:
        game = feed.game
        feed.read_on()
        if game.over and not feed.ended:
            feed.ended, feed.tally = True, games_won(self._store, game)
            self.tell(f"Game {game.id} is over: {game.result}.")

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with self._lock:
            try:
                yield
            finally:
                self.on_change()
