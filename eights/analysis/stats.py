"""The human's results. Forks and simulated games do not count."""

from bisect import bisect
from collections import defaultdict
from typing import TYPE_CHECKING

from msgspec import Struct, field

from eights.engine.errors import Refusal
from eights.store.summary import read_options

if TYPE_CHECKING:
    from eights.store.games import Store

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
    """Games in a row with the same outcome, in the order of their IDs."""

    longest_won: int = 0
    longest_lost: int = 0
    current: int = 0
    current_outcome: str | None = None


class Stats(Tally):
    unfinished: int = 0
    streaks: Streaks = field(default_factory=Streaks)
    with_peeking: Tally = field(default_factory=Tally)
    without_peeking: Tally = field(default_factory=Tally)
    by_rules: dict[str, Tally] = field(default_factory=lambda: defaultdict(Tally))
    by_bots: dict[str, Tally] = field(default_factory=lambda: defaultdict(Tally))


def stats(store: "Store") -> Stats:
    total = Stats(unfinished=store.index.unfinished(), streaks=_streaks(store.index.outcomes()))
    for options, bots, outcome, peeked, games, turns in store.index.tallies():
        try:
            parts = total.by_rules[str(read_options(options))], total.by_bots[bots_label(bots)]
        except (ValueError, TypeError):
            raise Refusal("The index is damaged. `eights audit --all` shows where.") from None
        for tally in total, total.with_peeking if peeked else total.without_peeking, *parts:
            tally.add(_OUTCOMES[outcome], games, turns)
    return total


def bots_label(bots: str) -> str:
    """One name where all the bots are the same."""
    names = bots.split(",")
    return names[0] if len(set(names)) == 1 else ", ".join(names)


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
