"""A store of games: making, opening, listing and following them."""

from collections.abc import Iterable, Iterator
from math import inf
from typing import Self

from eights.audit.report import audit_record
from eights.engine.arguments import check_type, whole_number
from eights.engine.cards import Card
from eights.engine.errors import Refusal, quoted
from eights.engine.options import STANDARD, Options
from eights.game import importing, listing, seating, since
from eights.game.contents import Contents, damaged, rebuilt
from eights.game.game import Game
from eights.game.importing import Arrival
from eights.game.listing import Entry
from eights.game.saved import SavedGame, save
from eights.game.seating import Bots
from eights.game.since import Logged
from eights.store import hosting, reading
from eights.store.file import File
from eights.store.hosting import Hosting
from eights.store.paths import PathLike, store_path
from eights.store.reading import LARGEST_ID, Commit, Stored


class Store:
    """The games in one SQLite file. The file is made when the first game is saved."""

    def __init__(self, path: PathLike | None = None) -> None:
        self.path = store_path(path)
        self.file = File(self.path)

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
        return self._game(stored, Contents(report.state, stored.record.chain), bots)

    def since(self, position: int = 0) -> Iterator[Logged]:
        """Every event after a position, in the order of their commits. 0 is the beginning."""
        return since.logged_events(self.file, _checked_position(position))

    def commits(self, position: int = 0) -> Iterator[Commit]:
        """The same without reading any event: which events of which game come next."""
        return since.commits(self.file, _checked_position(position))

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

    def hosting(self, game_id: int) -> Hosting | None:
        """How browsers reach a game, if it was ever served to any."""
        return self.file.read(hosting.read, game_id)

    def keep_hosting(self, game_id: int, how: Hosting) -> None:
        self.file.write(hosting.keep, game_id, how)

    def hosted_last(self) -> int | None:
        """The ID of the game whose hosting was kept last."""
        return self.file.read(hosting.kept_last)

    def _game(self, stored: Stored, contents: Contents, bots: Bots | None = None) -> SavedGame:
        seated = seating.seat_again(contents.state.start.seats, bots)
        return SavedGame(self.file, stored.id, contents, seated)

    def _find(self, game_id: int) -> Stored:
        number = whole_number("game_id", game_id, -inf, inf, "such as 1")
        if 0 < number <= LARGEST_ID and (stored := self._read(number)):
            return stored
        raise Refusal(f"There is no game {quoted(number)} in {self.path}.")

    def _read(self, game_id: int) -> Stored | None:
        stored = self.file.read(reading.read, game_id)
        return stored if stored.record.seqs else None


def _checked_position(position: int) -> int:
    return whole_number("position", position, 0, LARGEST_ID, "from 0")
