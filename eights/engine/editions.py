"""How the editions of the rules differ. A game follows the one that its first event names."""

from collections.abc import Sequence

from eights.engine.events import Event, Started
from eights.engine.seats import HUMAN

_OPTIONS_SINCE_2 = {"starter", "wild", "no_stacking", "drawn_only"}


def forced_pass_counts(edition: int) -> bool:
    """Whether a pass under a penalty counts toward "everyone passed"."""
    return edition == 1


def least_edition(start: Started) -> int:
    """The first edition that had all of these seats and options."""
    new_seats = HUMAN in start.seats[1:] or any(":" in seat for seat in start.seats)
    return 2 if new_seats or _OPTIONS_SINCE_2 & start.options.house_rules().keys() else 1


def format_needed(events: Sequence[Event]) -> int:
    """The first format that holds all of a game. An old game may have gone on with new answers."""
    return max(event.format if type(event) is Started else event.since for event in events)
