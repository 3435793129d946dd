"""The Store that users get: the plain one, and what it takes to look after a file."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import partial
from typing import TypeVar

from eights.audit.report import Report
from eights.engine.arguments import check_type
from eights.engine.errors import Refusal
from eights.engine.seats import is_own_bot
from eights.engine.view import Bot
from eights.game import seating, store
from eights.game.contents import rebuilt
from eights.game.saved import SavedGame
from eights.game.seating import Bots
from eights.store.file import File
from eights.store.paths import PathLike, store_path
from eights.store.reading import Stored
from eights.upkeep import salvage
from eights.upkeep.whole_store import audit_file, audit_salvaged
from eights.workers.pool import checked_jobs

T = TypeVar("T")


class Store(store.Store):
    """The games in one SQLite file. Damage to a part of it locks no other game away."""

    def __iter__(self) -> Iterator[SavedGame]:
        """Every game, opened, by ID. If one is damaged, that is raised after all the others."""
        first_refusal = None
        for stored, _ in salvage.scan(self.file):
            try:
                contents = rebuilt(stored.id, stored.record)
            except Refusal as refusal:
                first_refusal = first_refusal or refusal
            else:
                yield self._game(stored, contents)
        if first_refusal:
            raise first_refusal

    def audit(self, game_id: int, expect: str | None = None, bots: Bots | None = None) -> Report:
        """Check a game, even one that is too damaged to open."""
        game = salvage.read(self.file, self._find(game_id).id)
        return audit_salvaged(game, expect, partial(seating.own_bots, bots))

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
        from eights.upkeep.reindex import reindex  # it needs SQLAlchemy, which loads slowly

        with closing(File(self.file.absolute, name=self.path)) as file:
            return reindex(file)

    @property
    def last_id(self) -> int:
        """The highest ID that was ever given out."""
        return salvage.last_id(self.file)

    def _read(self, game_id: int) -> Stored | None:
        """An ID that was given out and holds nothing is a removed game, which the audit names."""
        stored, torn = salvage.read(self.file, game_id, with_row=False)
        there = stored.record.seqs or torn or salvage.was_removed(self.file, game_id)
        return stored if there else None


def load(game_id: int, db: PathLike | None = None) -> SavedGame:
    """An audited game, from the store that the commands use unless `db` names another."""
    with Store(store_path(db, "db")) as games:
        return games.load(game_id)
