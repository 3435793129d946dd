"""A game in a store. Each move is committed before it returns."""

from collections.abc import Callable
from functools import partial
from threading import RLock

from eights.audit.report import Report, audit_stored
from eights.engine.errors import Refusal
from eights.engine.events import Look, Looked
from eights.game import seating
from eights.game.game import Decider, Game, Seat
from eights.game.rematch import rematches
from eights.game.seating import Bots, Seating
from eights.game.stream import Stream, caught_up, rebuilt
from eights.store import log
from eights.store.database import Database
from eights.store.errors import MovedOn
from eights.store.file import File
from eights.store.index import to_save
from eights.store.queries import room_of
from eights.store.reading import is_apart, read, read_with_row


class SavedGame(Game):
    """A Store gives these out. Several threads may use one."""

    id: int

    def __init__(self, file: File, game_id: int, stream: Stream, seated: Seating) -> None:
        self._set_up(stream, seated)
        self._file, self.id = file, game_id
        self._lock = RLock()
        self._committing = False
        self._at_own_screen = False  # this copy of the game serves people who sit apart

    def refresh(self) -> bool:
        """Catch up with what was played elsewhere. Returns whether there was anything."""
        with self._lock:
            before = self._stream
            self._stream, self._committing = self._with_news(), False
            if self._stream is not before and self._at_own_screen:
                self.sit_apart()  # even if somebody has called them to one keyboard
            return self._stream is not before

    def _with_news(self) -> Stream:
        stored = self._file.read(read, self.id, len(self._stream.chain.hashes))
        return caught_up(self.id, self._stream, stored.record)

    def _make(self, decider: Decider) -> None:
        """If the game has moved on, but only by somebody's look at the cards, try again."""
        with self._lock:
            while True:
                try:
                    return super()._make(decider)
                except MovedOn:
                    news = self._with_news()
                    events = news.state.events[self._state.seq :]
                    if set(map(type, events)) != {Looked}:
                        raise
                    self._stream = news

    def _keep(self, stream: Stream) -> None:
        saved = len(stream.chain.hashes)
        stream = stream.sealed()
        self._committing = True
        try:
            log.append(self._file, self.id, to_save(*stream, apart=self._at_own_screen), saved)
        except Refusal:
            self._committing = False
            raise
        self._stream = stream
        self._committing = False

    def _current(self) -> Stream:
        if self._committing:  # after Ctrl-C, only the store knows whether the commit went through
            self.refresh()
        return self._stream

    def note_look(self, through: Look) -> None:
        while True:
            try:
                return super().note_look(through)
            except MovedOn:
                if not self.refresh():
                    raise

    @property
    def apart(self) -> bool:
        """Somebody may sit down elsewhere at any time, so the store is asked."""
        return len(self.people) > 1 and self._file.read(is_apart, self.id)

    def sit_apart(self) -> None:
        """Remember that its people sit at screens of their own, so that no hand is shown to all."""
        self._at_own_screen = len(self.people) > 1
        if self._at_own_screen and not self.apart:
            self._file.write(log.set_apart, self.id, True)

    def sit_together(self) -> None:
        """Let people who sat apart share one screen. That is recorded as a look."""
        self._at_own_screen = False
        if self.apart:
            # In one transaction: whoever plays on apart learns of this through the look.
            self._file.write(self._end_sitting_apart)
            self.refresh()

    def _end_sitting_apart(self, db: Database) -> None:
        before = rebuilt(self.id, read(db, self.id).record)
        (game := Game.holding(before, self._seating)).note_look("reveal")
        if not game.over:
            log.extend(db, self.id, to_save(*game._sealed()), len(before.chain.hashes))
        log.set_apart(db, self.id, False)

    def audit(self, expect: str | None = None, bots: Bots | None = None) -> Report:
        """Check the game as it lies in the store, and its row in the index."""
        stored = self._file.read(read_with_row, self.id)
        return audit_stored(stored, expect, partial(seating.own_bots, bots))

    def fork(self, turn: int) -> "SavedGame":
        return save(self._file, super().fork(turn))

    def again(self, bots: Bots | None = None, *, seed: int | None = None) -> "SavedGame":
        return save(self._file, super().again(bots, seed=seed), also=self._share_room)

    def _share_room(self, db: Database, next_game: int) -> None:
        log.place(db, next_game, room_of(db, self.id))

    def rematch(
        self, seat: Seat, bots: Bots | None = None, *, seed: int | None = None
    ) -> "SavedGame":
        """As `again`, for people who sit apart: whoever asks second joins the first one's deal."""
        dealt = super().again(bots, seed=seed)
        stream, apart = dealt._sealed(), len(self.people) > 1

        def join_or_save(db: Database) -> tuple[int, Stream]:
            for game_id, waiting in rematches(db, self.id, self._seating, self.options, seat):
                start, wanted = waiting.state.start, stream.state.start
                same_bots = bots is None or start.seats == wanted.seats
                if same_bots and (seed is None or start.seed == wanted.seed):
                    return game_id, waiting
            [game_id] = log.insert(db, [to_save(*stream, apart=apart)])
            self._share_room(db, game_id)
            return game_id, stream

        game_id, found = self._file.write(join_or_save)
        seats = found.state.start.seats
        seated = dealt._seating if seats == dealt.seats else seating.seat_again(seats)
        return SavedGame(self._file, game_id, found, seated)

    def waiting_rematch(self, seat: Seat) -> int | None:
        """The ID of a game that a friend has dealt with `rematch`, and that waits for this seat."""
        waiting = self._file.read(rematches, self.id, self._seating, self.options, seat)
        return waiting[0][0] if waiting else None


def save(
    file: File,
    game: Game,
    *,
    apart: bool = False,
    also: Callable[[Database, int], None] | None = None,
) -> SavedGame:
    """`also` is given the new ID, to write more in the same transaction."""
    stream, apart = game._sealed(), apart and len(game.people) > 1

    def work(db: Database, indexed: bool) -> int:
        [game_id] = log.insert(db, [to_save(*stream, apart=apart)], indexed)
        if also:
            also(db, game_id)
        return game_id

    return SavedGame(file, log.commit(file, work), stream, game._seating)
