"""A game in a store. Each move is committed before it returns."""

from functools import partial
from itertools import takewhile
from typing import TYPE_CHECKING

from eights.audit.report import Report, audit_stored
from eights.engine.errors import Impossible, Refusal
from eights.engine.events import Event, Look, Looked
from eights.engine.reducer import evolve, fold
from eights.engine.state import State
from eights.engine.view import Bot
from eights.game import seating
from eights.game.game import Game, Seat
from eights.game.listing import entries
from eights.game.seating import Bots
from eights.store import log
from eights.store.chain import Chain, Record, verify
from eights.store.codec import decode
from eights.store.errors import NEWER, Fault, MovedOn
from eights.store.projection import project
from eights.store.reading import read, with_row

if TYPE_CHECKING:
    from eights.store.file import File


class SavedGame(Game):
    """A Store gives these out."""

    id: int

    def __init__(
        self, file: "File", game_id: int, state: State, chain: Chain, own: dict[int, Bot]
    ) -> None:
        self._file, self.id = file, game_id
        self._take_up(state, chain, own)

    def refresh(self) -> bool:
        """Catch up with what was played elsewhere. Returns whether there was anything."""
        count, chain = len(self._state.events), self._chain
        record = read(self._file, self.id, after=count).record
        try:
            news = verify(record, count, chain.hashes[-1])
            for event in news:
                evolve(self._state, event)
        except (Fault, Impossible) as fault:
            raise damaged(self.id, fault) from None
        chain.times.extend(record.chain.times)
        chain.texts.extend(record.chain.texts)
        chain.hashes.extend(record.chain.hashes)
        return bool(news)

    def audit(self, expect: str | None = None, bots: Bots | None = None) -> Report:
        """Check the game as it lies in the store, and its row in the index."""
        return audit_stored(with_row(self._file, self.id), expect, partial(seating.supply, bots))

    def fork(self, turn: int) -> "SavedGame":
        return save(self._file, super().fork(turn))

    def again(self, bots: Bots | None = None, *, seed: int | None = None) -> "SavedGame":
        return save(self._file, super().again(bots, seed=seed))

    def rematch(self, seat: Seat, bots: Bots | None = None) -> "SavedGame":
        """As `again`, for one of several people: whoever asks second joins the first one's deal."""
        number, file = self.seat(seat), self._file
        dealt = super().again(bots)
        with file.transaction(write=True):
            yours = entries(file, unfinished=True, simulated=False, imported=False)
            for entry in takewhile(lambda entry: entry.id > self.id, yours):
                if (entry.seats, entry.options, entry.fork) == (dealt.seats, dealt.options, None):
                    record = read(file, entry.id).record
                    state = rebuilt(entry.id, record)
                    if state.table.round == 1 and number not in dict(state.table.history):
                        return SavedGame(file, entry.id, state, record.chain, dealt._own)
            return save(file, dealt)

    def _keep(self, saved: int) -> None:
        chain = self._sealed()
        log.append(self._file, self.id, chain, saved, project(self._state, chain))

    def _happen(self, event: Event) -> None:
        """An answer is lost only to another move, and not to somebody's look at the cards."""
        while True:
            try:
                return super()._happen(event)
            except MovedOn:
                news = read(self._file, self.id, after=len(self._state.events)).record.chain.texts
                if {type(decode(text)) for text in news} != {Looked}:
                    raise
                self.refresh()

    def _note_look(self, through: Look) -> None:
        while True:
            try:
                return super()._note_look(through)
            except MovedOn:
                if not self.refresh():
                    raise


def save(file: "File", game: Game) -> SavedGame:
    state, chain = game._state, game._sealed()
    [game_id] = log.add(file, [log.New(chain, project(state, chain))])
    return SavedGame(file, game_id, state, chain, game._own)


def rebuilt(game_id: int, record: Record) -> State:
    """Verify the chain and fold its events: this needs no bot and no shuffle."""
    try:
        state = fold(verify(record))
    except (Fault, Impossible) as fault:
        raise damaged(game_id, fault) from None
    if not (state.in_play or state.table.over):
        raise damaged(game_id, None)
    return state


def damaged(game_id: int, fault: Exception | None) -> Refusal:
    if isinstance(fault, Fault) and fault.message == NEWER:
        return Refusal(f"Cannot open game {game_id}: {NEWER}.")
    return Refusal(f"Game {game_id} is damaged. `eights audit {game_id}` shows where.")
