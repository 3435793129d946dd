"""A game in a store. Each move is committed before it returns."""

from functools import partial
from threading import RLock

from eights.audit.report import Report, audit_stored
from eights.engine.errors import Refusal
from eights.engine.events import Look, Looked
from eights.engine.seats import is_person
from eights.game import seating
from eights.game.contents import Contents, caught_up, opened
from eights.game.game import Choice, Game, Seat
from eights.game.seating import Bots, Seating
from eights.store import log
from eights.store.errors import MovedOn
from eights.store.file import Database, File
from eights.store.index import index_row, options_text
from eights.store.reading import read, read_with_row


class SavedGame(Game):
    """A Store gives these out. Several threads may use one."""

    id: int

    def __init__(
        self, file: File, game_id: int, contents: Contents, seated: Seating, apart: bool = False
    ) -> None:
        self._set_up(contents, seated)
        self._file, self.id, self.apart = file, game_id, apart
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
        self.apart = stored.apart
        return caught_up(self.id, self._contents, stored.record)

    def _make(self, choice: Choice) -> None:
        """An answer is lost only to another move, and not to somebody's look at the cards."""
        with self._lock:
            while True:
                try:
                    return super()._make(choice)
                except MovedOn:
                    news = self._with_news()
                    events = news.state.events[len(self._state.events) :]
                    if set(map(type, events)) != {Looked}:
                        raise
                    self._contents = news

    def _keep(self, contents: Contents) -> None:
        saved = len(contents.chain.hashes)
        state, chain = contents = contents.sealed()
        self._committing = True
        try:
            log.append(self._file, self.id, log.Whole(chain, index_row(state, chain)), saved)
        except Refusal:
            self._committing = False
            raise
        self._contents = contents
        self._committing = False

    def _current(self) -> Contents:
        if self._committing:  # after Ctrl-C, only the store knows whether the commit went through
            self.refresh()
        return self._contents

    def _note_look(self, through: Look) -> None:
        while True:
            try:
                return super()._note_look(through)
            except MovedOn:
                if not self.refresh():
                    raise

    def sit_apart(self) -> None:
        """Remember that its people sit at screens of their own, so that no hand is shown to all."""
        if len(self.people) > 1 and not self.apart:
            self._file.write(log.mark_apart, self.id)
            self.apart = True

    def audit(self, expect: str | None = None, bots: Bots | None = None) -> Report:
        """Check the game as it lies in the store, and its row in the index."""
        stored = self._file.read(read_with_row, self.id)
        return audit_stored(stored, expect, partial(seating.own_bots, bots))

    def fork(self, turn: int) -> "SavedGame":
        return save(self._file, super().fork(turn))

    def again(self, bots: Bots | None = None, *, seed: int | None = None) -> "SavedGame":
        return save(self._file, super().again(bots, seed=seed))

    def rematch(self, seat: Seat, bots: Bots | None = None) -> "SavedGame":
        """As `again`, for people who sit apart: whoever asks second joins the first one's deal."""
        dealt = super().again(bots)
        state, chain = contents = dealt._sealed()
        whole = log.Whole(chain, index_row(state, chain), apart=len(self.people) > 1)

        def join_or_save(db: Database) -> tuple[int, Contents]:
            waiting = self._waiting(db, seat, None if bots is None else dealt.seats)
            return waiting or (log.insert(db, [whole])[0], contents)

        game_id, contents = self._file.write(join_or_save)
        seats = contents.state.start.seats
        seated = dealt._seating if seats == dealt.seats else seating.seat_again(seats)
        game = SavedGame(self._file, game_id, contents, seated)
        game.sit_apart()
        return game

    def waiting_rematch(self, seat: Seat) -> int | None:
        """The ID of a game that a friend has dealt with `rematch`, and that waits for this seat."""
        waiting = self._file.read(self._waiting, seat, None)
        return waiting[0] if waiting else None

    def _waiting(
        self, db: Database, seat: Seat, wanted: tuple[str, ...] | None
    ) -> tuple[int, Contents] | None:
        """A later game of these people and rules, in which the person has not moved yet."""
        from eights.store.queries import unfinished_after

        moved_up = self._seating.for_next_game().seats
        if (number := self._seating.number_of(seat)) not in self.people:
            raise Refusal(f"Player {number} is a bot, and `seat` takes a person.")
        number = self.people[self.people.index(number) - 1]
        for game_id, found in unfinished_after(db, self.id, options_text(self.options)):
            seats = tuple(str(found).split(","))
            if wanted in (None, seats) and _only_people(seats) == _only_people(moved_up):
                contents = opened(game_id, read(db, game_id).record)
                table = contents.state.table
                if table.round == 1 and number not in (*dict(table.history), *table.resigned):
                    return game_id, contents
        return None


def _only_people(seats: tuple[str, ...]) -> list[str | None]:
    return [seat if is_person(seat) else None for seat in seats]


def save(file: File, game: Game, *, apart: bool = False) -> SavedGame:
    state, chain = contents = game._sealed()
    apart = apart and len(game.people) > 1
    [game_id] = log.add(file, [log.Whole(chain, index_row(state, chain), apart=apart)])
    return SavedGame(file, game_id, contents, game._seating, apart)
