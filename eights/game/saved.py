"""A game in a store. Each move is committed before it returns."""

from functools import partial
from threading import RLock

from eights.audit.report import Report, audit_stored
from eights.engine.errors import Refusal
from eights.engine.events import Look, Looked
from eights.game import seating
from eights.game.contents import Contents, caught_up
from eights.game.game import Command, Game, Seat
from eights.game.rematch import rematches
from eights.game.seating import Bots, Seating
from eights.store import log
from eights.store.errors import MovedOn
from eights.store.file import Database, File
from eights.store.reading import is_apart, read, read_with_row


class SavedGame(Game):
    """A Store gives these out. Several threads may use one."""

    id: int

    def __init__(self, file: File, game_id: int, contents: Contents, seated: Seating) -> None:
        self._set_up(contents, seated)
        self._file, self.id = file, game_id
        self._lock = RLock()
        self._committing = False

    def refresh(self) -> bool:
        """Catch up with what was played elsewhere. Returns whether there was anything."""
        with self._lock:
            before = self._contents
            self._contents, self._committing = self._with_news(), False
            return self._contents is not before

    def _with_news(self) -> Contents:
        stored = self._file.read(read, self.id, len(self._contents.chain.hashes))
        return caught_up(self.id, self._contents, stored.record)

    def _make(self, command: Command) -> None:
        """If the game has moved on, but only by somebody's look at the cards, try again."""
        with self._lock:
            while True:
                try:
                    return super()._make(command)
                except MovedOn:
                    news = self._with_news()
                    events = news.state.events[len(self._state.events) :]
                    if set(map(type, events)) != {Looked}:
                        raise
                    self._contents = news

    def _keep(self, contents: Contents) -> None:
        saved = len(contents.chain.hashes)
        contents = contents.sealed()
        self._committing = True
        try:
            log.append(self._file, self.id, log.to_save(*contents), saved)
        except Refusal:
            self._committing = False
            raise
        self._contents = contents
        self._committing = False

    def _current(self) -> Contents:
        if self._committing:  # after Ctrl-C, only the store knows whether the commit went through
            self.refresh()
        return self._contents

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
        if len(self.people) > 1 and not self.apart:
            self._file.write(log.set_apart, self.id, True)

    def sit_together(self) -> None:
        """Let people who sat apart share one screen. That is recorded as a look."""
        if self.apart:
            self.note_look("reveal")
            self._file.write(log.set_apart, self.id, False)

    def audit(self, expect: str | None = None, bots: Bots | None = None) -> Report:
        """Check the game as it lies in the store, and its row in the index."""
        stored = self._file.read(read_with_row, self.id)
        return audit_stored(stored, expect, partial(seating.own_bots, bots))

    def fork(self, turn: int) -> "SavedGame":
        return save(self._file, super().fork(turn))

    def again(self, bots: Bots | None = None, *, seed: int | None = None) -> "SavedGame":
        return save(self._file, super().again(bots, seed=seed))

    def rematch(
        self, seat: Seat, bots: Bots | None = None, *, seed: int | None = None
    ) -> "SavedGame":
        """As `again`, for people who sit apart: whoever asks second joins the first one's deal."""
        dealt = super().again(bots, seed=seed)
        contents, apart = dealt._sealed(), len(self.people) > 1

        def join_or_save(db: Database) -> tuple[int, Contents]:
            for game_id, waiting in rematches(db, self.id, self._seating, self.options, seat):
                start, wanted = waiting.state.start, contents.state.start
                same_bots = bots is None or start.seats == wanted.seats
                if same_bots and (seed is None or start.seed == wanted.seed):
                    return game_id, waiting
            return log.insert(db, [log.to_save(*contents, apart=apart)])[0], contents

        game_id, found = self._file.write(join_or_save)
        seats = found.state.start.seats
        seated = dealt._seating if seats == dealt.seats else seating.seat_again(seats)
        return SavedGame(self._file, game_id, found, seated)

    def waiting_rematch(self, seat: Seat) -> int | None:
        """The ID of a game that a friend has dealt with `rematch`, and that waits for this seat."""
        waiting = self._file.read(rematches, self.id, self._seating, self.options, seat)
        return waiting[0][0] if waiting else None


def save(file: File, game: Game, *, apart: bool = False) -> SavedGame:
    contents, apart = game._sealed(), apart and len(game.people) > 1
    [game_id] = log.add(file, [log.to_save(*contents, apart=apart)])
    return SavedGame(file, game_id, contents, game._seating)
