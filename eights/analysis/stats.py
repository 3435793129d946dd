"""A person's results. Forks, simulated games and imported games do not count."""

from bisect import bisect
from collections import defaultdict
from typing import Any

from msgspec import Struct, field

from eights.engine.errors import Refusal, check_type, quoted
from eights.engine.seats import HUMAN, folded, label, people
from eights.game.store import Store
from eights.store.file import Database
from eights.store.index import read_options
from eights.words import bots_label

_OUTCOMES = {"w": "won", "l": "lost", "u": "undecided"}


class Tally(Struct):
    """Finished games. Undecided ones ended with no winner."""

    games: int = 0
    won: int = 0
    lost: int = 0
    undecided: int = 0
    turns: int = 0
    average_turns: float | None = None

    def add(self, outcome: str, games: int, turns: int) -> None:
        setattr(self, outcome, getattr(self, outcome) + games)
        self.games += games
        self.turns += turns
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
    by_rules: dict[str, Tally] = field(default_factory=lambda: defaultdict(Tally))
    by_bots: dict[str, Tally] = field(default_factory=lambda: defaultdict(Tally))
    people: list[str] = []  # all who have games that count under a name


def stats(store: Store, name: str | None = None) -> Stats:
    """The results of the person with that name: by default, of games played alone and unnamed."""
    check_type("store", store, Store, "a Store")
    check_type("name", name, str | None, "a person's name")
    return store.file.read(_stats, name)


def _stats(db: Database, name: str | None) -> Stats:
    from eights.store import queries

    tallies, waiting = queries.tallies(db), queries.open_games(db)
    try:
        tables = {row[0]: tuple(row[0].split(",")) for row in (*tallies, *waiting)}
        seat_in = {key: n for key in tables for n in _seat_of(name, tables[key])}
        total = Stats(unfinished=sum(count for seats, count in waiting if seats in seat_in))
        for key, *row in tallies:
            if key in seat_in:
                _count(total, tables[key], seat_in[key], *row)
    except (ValueError, TypeError, AttributeError):
        raise queries.broken_index(db) from None
    total.streaks = _streaks(queries.outcomes(db, seat_in))
    named = {label(seats[number]) for seats in tables.values() for number in people(seats)}
    total.people = sorted({folded(each): each for each in sorted(named) if each}.values())
    total.by_rules, total.by_bots = dict(total.by_rules), dict(total.by_bots)
    if name is not None and not seat_in:
        known = f" Those who have: {', '.join(total.people)}." if total.people else ""
        raise Refusal(f"Nobody named {quoted(name, 40)} has a game that counts.{known}")
    return total


def _seat_of(name: str | None, seats: tuple[str, ...]) -> list[int]:
    """The person's seat at a table, if they have one."""
    sitting = people(seats)
    if name is None:
        return [n for n in sitting if len(sitting) == 1 and seats[n] == HUMAN]
    return [
        n for n in sitting if label(seats[n]) and folded(label(seats[n])) == folded(name.strip())
    ]


def _count(total: Stats, seats: tuple[str, ...], seat: int, *row: Any) -> None:
    options, winner, resigned, withdrew, helped, peeks, games, turns = row
    undecided = winner is None and resigned != seat and str(seat) not in withdrew
    outcome = "won" if winner == seat else "undecided" if undecided else "lost"
    for tally in (
        total,
        total.with_peeking if peeks else total.without_peeking,
        total.with_help if str(seat) in helped else total.without_help,
        total.by_rules[str(read_options(options))],
        total.by_bots[bots_label(seats)],
    ):
        tally.add(outcome, games, turns)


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
