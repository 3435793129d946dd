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
from eights.web.seats import Declined, Seats
from eights.web.showing import Showing

GameId = Annotated[int, Meta(ge=1, lt=2**53)]

_MOVED_ON = "The game has moved on, so that was not applied."


class Answer(Struct, forbid_unknown_fields=True):
    """It names no seat: that is the seat of the browser that sends it."""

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
        return self.showing.game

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
                self._read_on(self.showing)
                self.on_change()

    def answer(self, name: str, answer: Answer) -> Game:
        """Do what a person asks. Returns a copy of the game as that leaves it."""
        with self._changing():
            try:
                self._play(name, answer)
            except MovedOn:
                self.game.refresh()
                raise Declined(_MOVED_ON) from None
            finally:
                self._read_on(self.showing)
            return self.game.copy()

    def _play(self, name: str, answer: Answer) -> None:
        game, step = self.game, self.showing.steps[name][-1]
        # A person may resign while others move, so that answers no event.
        if answer.game != game.id or (answer.seq != step.seq and answer.do != "resign"):
            raise Declined(_MOVED_ON)
        seat = game.names.index(name)
        if answer.do == "resign":
            game.resign(seat)
        elif step.scene.offer is None:
            raise Declined("It is not your turn.")
        elif answer.do == "move":
            game.move(answer.move, seat)
        elif answer.do == "call":
            game.call(seat)
        elif answer.do == "undo":
            game.undo()
        else:
            game.note_hint()

    def finished(self, game_id: int) -> Game:
        """A game at this link that is over. Its end may be on a screen long after a rematch."""
        hosting = self._store.hosting(game_id)
        is_ours = hosting is not None and hosting.secret == self.seats.hosting.secret
        if is_ours and (game := self._store.open(game_id)).over:
            return game
        raise Declined("That waits for the end of the game.")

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
                self.showing.awaited = [each for each in self.showing.awaited if each != name]

    def close(self) -> None:
        self._store.close()

    def _keep(self, game: SavedGame, hosting: Hosting) -> None:
        if hosting.browsers:  # until somebody sits down, the game may go on at one keyboard
            game.sit_apart()
        self._store.keep_hosting(game.id, hosting)

    def _begin(self, game: SavedGame, awaited: list[str]) -> None:
        self._keep(game, self.seats.hosting)
        showing = Showing(game, awaited)
        self._read_on(showing)
        self.showing = showing

    def _read_on(self, showing: Showing) -> None:
        game = showing.game
        showing.read_on()
        if game.over and not showing.ended:
            showing.ended, showing.tally = True, games_won(self._store, game)
            self.tell(f"Game {game.id} is over: {game.result}.")

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with self._lock:
            try:
                yield
            finally:
                self.on_change()
