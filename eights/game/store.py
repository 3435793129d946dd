"""A store of games: making, opening, listing and checking them."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import partial
from math import inf
from typing import TYPE_CHECKING, Self

from eights.audit.report import Report, audit_record, audit_stored
from eights.engine.cards import Card
from eights.engine.errors import Refusal, check_type, quoted, whole_number
from eights.engine.options import STANDARD, Options
from eights.engine.seats import is_own_bot
from eights.game import importing, listing, seating
from eights.game.game import Game
from eights.game.importing import Arrival
from eights.game.listing import Entry
from eights.game.saved import SavedGame, damaged, rebuilt, save
from eights.game.seating import Bots
from eights.store.paths import PathLike, store_path
from eights.store.projection import Row, project
from eights.store.reading import LARGEST_ID, Stored, last_id, lost_ids, read, scan, with_row

if TYPE_CHECKING:
    from eights.store.file import File


class Store:
    """The games in one SQLite file. The file is made when the first game is saved."""

    def __init__(self, path: PathLike | None = None) -> None:
        from eights.store.file import File  # SQLAlchemy loads slowly, and many uses need no store

        self.path = store_path(path)
        self._absolute = self.path.absolute()  # the program may change its folder
        self.file: File = File(self.path)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.file.close()

    def new(
        self,
        bots: Bots = "classic",
        *,
        seed: int | None = None,
        options: Options = STANDARD,
        deck: Iterable[Card] | None = None,
        humans: Iterable[str] | None = None,
    ) -> SavedGame:
        """Deal a game, and save it."""
        return save(self.file, Game(bots, seed=seed, options=options, deck=deck, humans=humans))

    def open(self, game_id: int, bots: Bots | None = None) -> SavedGame:
        """A game whose chain is sound. `bots` supplies its own bots, to play on."""
        stored = self._find(game_id, read)
        state = rebuilt(stored.id, stored.record)
        own = seating.supply(bots, state.start.seats)
        return SavedGame(self.file, stored.id, state, stored.record.chain, own)

    def load(self, game_id: int, bots: Bots | None = None) -> SavedGame:
        """As `open`, for a game that passes the whole audit. A wrong index does not matter."""
        stored = self._find(game_id, read)
        report = audit_record(stored.record)
        if report.state is None:
            raise damaged(stored.id, report.fault)
        own = seating.supply(bots, report.state.start.seats)
        return SavedGame(self.file, stored.id, report.state, stored.record.chain, own)

    def __iter__(self) -> Iterator[SavedGame]:
        """Every game, opened, by ID. If one is damaged, that is raised after all the others."""
        first_refusal = None
        for stored in scan(self.file):
            try:
                state = rebuilt(stored.id, stored.record)
            except Refusal as refusal:
                first_refusal = first_refusal or refusal
            else:
                yield SavedGame(self.file, stored.id, state, stored.record.chain, {})
        if first_refusal:
            raise first_refusal

    @property
    def last_id(self) -> int:
        """The highest ID that was ever given out."""
        return last_id(self.file)

    def entries(
        self, *, unfinished: bool = False, mine: bool = False, simulated: bool = True
    ) -> Iterator[Entry]:
        """The index, newest game first. `mine` leaves out simulated and imported games."""
        return listing.entries(self.file, unfinished, simulated and not mine, not mine)

    def import_game(self, export: str | bytes, *, mine: bool = False) -> Arrival:
        """Audit an export and store it. Only with `mine` does it count in your statistics."""
        check_type("mine", mine, bool, "True or False")
        return importing.import_game(self.file, export, mine)

    def audit(self, game_id: int, expect: str | None = None, bots: Bots | None = None) -> Report:
        """Check a game, even one that is too damaged to open."""
        return audit_stored(self._find(game_id, with_row), expect, partial(seating.supply, bots))

    def audit_all(self, bots: Bots | None = None) -> Iterator[Report]:
        """Check the file and every game. An own bot is checked if one of `bots` has its name."""
        from eights.audit.whole_store import audit_file

        listed = [] if bots is None else seating.listed(bots)
        given = {seating.seat_of(bot): seating.bot_of(bot) for bot in listed}
        own = {seat: bot for seat, bot in given.items() if is_own_bot(seat)}
        return audit_file(self.file, partial(seating.by_name, own) if own else None)

    def reindex(self) -> list[int]:
        """Make the index anew from the events. Returns the IDs of games too damaged for it."""
        from eights.store.file import File
        from eights.store.upkeep import replace_projection

        left_out = set()

        def row_of(stored: Stored) -> Row | None:
            try:
                return project(rebuilt(stored.id, stored.record), stored.record.chain)
            except Refusal:
                left_out.add(stored.id)
                return None

        with closing(File(self._absolute)) as file:
            if not file.exists:
                raise Refusal(f"There is no store at {self.path}.")
            replace_projection(file, scan(file), row_of)
        return sorted(left_out)

    def _find(self, game_id: int, reader: Callable[["File", int], Stored]) -> Stored:
        """An ID that was given out and holds nothing is a removed game, which the audit names."""
        number = whole_number("game_id", game_id, -inf, inf, "such as 1")
        if 0 < number <= LARGEST_ID:
            stored = reader(self.file, number)
            if stored.record.seqs or stored.torn:
                return stored
            if number <= self.last_id and not any(number in ids for ids in lost_ids(self.file)):
                return stored
        raise Refusal(f"There is no game {quoted(number)} in {self.path}.")


def load(game_id: int, db: PathLike | None = None) -> SavedGame:
    """An audited game, from the store that the commands use unless `db` names another."""
    with Store(store_path(db, "db")) as store:
        return store.load(game_id)
