"""A person's results. Forks, simulated games and imported games do not count."""

from bisect import bisect
from functools import partial

from msgspec import Struct, field

from eights.engine.arguments import check_type
from eights.engine.errors import Refusal, quoted
from eights.engine.seats import likeness, people, same_name
from eights.game.store import Store
from eights.statistics.household import Rivalry, rivalries, usual_spellings
from eights.store import queries
from eights.store.database import Database
from eights.store.index import named_people, read_options
from eights.store.queries import Alike
from eights.text.words import bots_label

_OUTCOMES = {"w": "won", "l": "lost", "u": "undecided"}


class Tally(Struct):
    """Finished games. Undecided ones ended with no winner."""

    games: int = 0
    won: int = 0
    lost: int = 0
    undecided: int = 0
    turns: int = 0
    average_turns: float | None = None
    par: float = 0  # the wins that an even share would be

    def add(self, outcome: str, kind: Alike) -> None:
        setattr(self, outcome, getattr(self, outcome) + kind.games)
        self.games += kind.games
        self.turns += kind.turns
        self.par = round(self.par + kind.games / len(kind.seats.split(",")), 4)
        self.average_turns = round(self.turns / self.games, 1)


class Streaks(Struct):
    """Games in a row with the same outcome, in the order in which they were begun."""

    longest_won: int = 0
    longest_lost: int = 0
    current: int = 0
    current_outcome: str | None = None


class Stats(Tally):
    unfinished: int = 0
    streaks: Streaks = field(default_factory=Streaks)
    with_peeking: Tally = field(default_factory=Tally)
    without_peeking: Tally = field(default_factory=Tally)
    with_help: Tally = field(default_factory=Tally)
    without_help: Tally = field(default_factory=Tally)
    by_rules: dict[str, Tally] = {}
    by_bots: dict[str, Tally] = {}
    people: list[str] = []  # all who have games that count under a name
    by_person: dict[str, Tally] = {}  # of each of them
    household: list[Rivalry] = []


def stats(store: Store, name: str | None = None) -> Stats:
    """The results of the person with that name: by default, of games played alone and unnamed."""
    check_type("store", store, Store, "a Store")
    check_type("name", name, str | None, "a person's name")
    return store.file.read(lambda db: queries.with_counted_games(db, partial(_stats, db, name)))


def _stats(db: Database, name: str | None, kinds: list[Alike]) -> Stats:
    waiting = dict(queries.open_games(db))
    tables = {*waiting, *(kind.seats for kind in kinds)}
    seat_in = {seats: n for seats in tables if (n := _seat_of(name, seats)) is not None}
    total = Stats(unfinished=sum(waiting[seats] for seats in waiting.keys() & seat_in))
    for kind in kinds:
        if kind.seats in seat_in:
            _count(total, kind, seat_in[kind.seats])
    total.streaks = _streaks(queries.outcomes(db, seat_in))
    played = [*((kind.seats, kind.games) for kind in kinds), *waiting.items()]
    total.people = sorted(usual_spellings(played).values())
    total.by_person, total.household = _by_person(total.people, kinds), rivalries(kinds)
    if name is not None and not seat_in:
        known = f" Those who have: {', '.join(total.people)}." if total.people else ""
        raise Refusal(f"Nobody named {quoted(name, 40)} has a game that counts.{known}")
    return total


def _seat_of(name: str | None, seats: str) -> int | None:
    """The person's seat at a table, if they have one."""
    if name is not None:
        return next((n for n, each in named_people(seats).items() if same_name(each, name)), None)
    sitting = people(seats.split(","))
    return sitting[0] if len(sitting) == 1 and not named_people(seats) else None


def _count(total: Stats, kind: Alike, seat: int) -> None:
    rules = str(read_options(kind.options) or "of a newer release")
    for tally in (
        total,
        total.with_peeking if kind.peeks else total.without_peeking,
        total.with_help if str(seat) in kind.helped else total.without_help,
        total.by_rules.setdefault(rules, Tally()),
        total.by_bots.setdefault(bots_label(kind.seats.split(",")), Tally()),
    ):
        tally.add(_outcome(kind, seat), kind)


def _by_person(names: list[str], kinds: list[Alike]) -> dict[str, Tally]:
    tallies = {likeness(name): Tally() for name in names}
    for kind in kinds:
        for seat, name in named_people(kind.seats).items():
            tallies[likeness(name)].add(_outcome(kind, seat), kind)
    return {name: tallies[likeness(name)] for name in names}


def _outcome(kind: Alike, seat: int) -> str:
    gave_up = kind.resigned == seat or str(seat) in kind.withdrew
    if kind.winner is None and not gave_up:
        return "undecided"
    return "won" if kind.winner == seat else "lost"


def _streaks(outcomes: str) -> Streaks:
    if not outcomes:
        return Streaks()
    latest = outcomes[-1]
    return Streaks(
        _longest(outcomes, "w"),
        _longest(outcomes, "l"),
        len(outcomes) - len(outcomes.rstrip(latest)),
        _OUTCOMES[latest],
    )


def _longest(outcomes: str, letter: str) -> int:
    """A binary search for the longest run: a loop over 100,000 games would show."""
    return bisect(range(1, len(outcomes) + 1), False, key=lambda n: letter * n not in outcomes)
