"""A store of games: making, opening, listing, following and auditing them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from math import inf
from typing import Self, TypeVar

from eights.audit.report import Report, audit_record, audit_stored
from eights.engine.arguments import check_type, whole_number
from eights.engine.cards import Card
from eights.engine.errors import Refusal, quoted
from eights.engine.options import STANDARD, Options
from eights.engine.seats import is_own_bot
from eights.engine.view import Bot
from eights.game import importing, listing, seating
from eights.game.game import Game
from eights.game.importing import Arrival
from eights.game.listing import Entry
from eights.game.saved import SavedGame, save
from eights.game.seating import Bots
from eights.game.since import Follower, Logged
from eights.game.stream import Stream, damaged, rebuilt
from eights.store.chain import Stored
from eights.store.file import File
from eights.store.paths import PathLike, store_path
from eights.store.positions import Commit
from eights.store.reading import LARGEST_ID
from eights.upkeep import reindex, salvage
from eights.upkeep.whole_store import audit_file
from eights.workers.pool import checked_jobs

T = TypeVar("T")


class Store:
    """The games in one SQLite file. It is made when the first game is saved.

    Damage to a part of the file locks no other game away.
    """

    def __init__(self, path: PathLike | None = None) -> None:
        self.path = store_path(path)
        self.file = File(self.path)
        self._follower = Follower(self.file)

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
        apart: bool = False,
    ) -> SavedGame:
        """Deal a game, and save it. With `apart`, its people sit at screens of their own."""
        game = Game(bots, seed=seed, options=options, deck=deck, humans=humans)
        return save(self.file, game, apart=apart)

    def open(self, game_id: int, bots: Bots | None = None) -> SavedGame:
        """A game whose chain is sound. `bots` supplies its own bots, to play on."""
        stored = self._find(game_id)
        return self._game(stored, rebuilt(stored.id, stored.record), bots)

    def load(self, game_id: int, bots: Bots | None = None) -> SavedGame:
        """As `open`, for a game that passes the whole audit. A wrong index does not matter."""
        stored = self._find(game_id)
        report = audit_record(stored.record)
        if report.state is None:
            raise damaged(stored.id, report.fault)
        return self._game(stored, Stream(report.state, stored.record.chain), bots)

    def __iter__(self) -> Iterator[SavedGame]:
        """Every game, opened, by ID. If one is damaged, that is raised after all the others."""
        first_refusal = None
        for stored in salvage.scan(self.file):
            try:
                stream = rebuilt(stored.id, stored.record)
            except Refusal as refusal:
                first_refusal = first_refusal or refusal
            else:
                yield self._game(stored, stream)
        if first_refusal:
            raise first_refusal

    @property
    def last_id(self) -> int:
        """The highest ID that was ever given out."""
        return salvage.last_id(self.file)

    def since(self, position: int = 0) -> Iterator[Logged]:
        """Every event after a position, in the order of their commits. 0 is the beginning."""
        return self._follower.events(_checked_position(position))

    def commits(self, position: int = 0) -> Iterator[Commit]:
        """The same without reading any event: which events of which game come next."""
        return self._follower.commits(_checked_position(position))

    def entries(
        self,
        *,
        unfinished: bool = False,
        mine: bool = False,
        simulated: bool = True,
        person: str | None = None,
    ) -> Iterator[Entry]:
        """The index, newest game first. `mine` leaves out simulated and imported games."""
        check_type("person", person, str | None, "a person's name")
        return listing.entries(self.file, unfinished, simulated and not mine, not mine, person)

    def import_game(self, export: str | bytes, *, mine: bool = False) -> Arrival:
        """Audit an export and store it. Only with `mine` does it count in your statistics."""
        check_type("mine", mine, bool, "True or False")
        return importing.import_game(self.file, export, mine)

    def audit(self, game_id: int, expect: str | None = None, bots: Bots | None = None) -> Report:
        """Check a game, even one that is too damaged to open."""
        game = salvage.read(self.file, self._find(game_id).id)
        return audit_stored(game, expect, partial(seating.own_bots, bots))

    def audit_all(self, bots: Bots | None = None) -> Iterator[Report]:
        """Check the file and every game. An own bot is checked if one of `bots` has its name."""
        return self.summarise_audits(lambda report: report, bots)

    def summarise_audits(
        self, summary: Callable[[Report], T], bots: Bots | None = None, *, jobs: int | None = 1
    ) -> Iterator[T]:
        """As `audit_all` on several processes, each of which hands back only `summary(report)`."""
        check_type("summary", summary, Callable, "a function")
        jobs = checked_jobs(jobs)
        listed = [] if bots is None else seating.as_list(bots)
        given = {seating.seat_of(bot): seating.bot_of(bot) for bot in listed}

        def own_bots(seats: Sequence[str]) -> dict[int, Bot]:
            return {n: given[s] for n, s in enumerate(seats) if s in given and is_own_bot(s)}

        if given:  # own bots stay in this process
            return audit_file(self.file, summary, own_bots)
        return audit_file(self.file, summary, jobs=jobs)

    def reindex(self) -> list[int]:
        """Make the index anew from the events. Returns the IDs of games too damaged for it."""
        with closing(File(self.file.absolute, name=self.path)) as file:
            return reindex.reindex(file)

    def _game(self, stored: Stored, stream: Stream, bots: Bots | None = None) -> SavedGame:
        seated = seating.seat_again(stream.state.start.seats, bots)
        return SavedGame(self.file, stored.id, stream, seated)

    def _find(self, game_id: int) -> Stored:
        number = whole_number("game_id", game_id, -inf, inf, "such as 1")
        if 0 < number <= LARGEST_ID and (stored := salvage.find(self.file, number)):
            return stored
        raise Refusal(f"There is no game {quoted(number)} in {self.path}.")


def load(game_id: int, db: PathLike | None = None) -> SavedGame:
    """An audited game, from the store that the commands use unless `db` names another."""
    with Store(store_path(db, "db")) as games:
        return games.load(game_id)


def _checked_position(position: int) -> int:
    return whole_number("position", position, 0, LARGEST_ID, "from 0")
