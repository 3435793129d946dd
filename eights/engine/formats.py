"""How the formats differ. A game keeps the rules of the format that its first event names."""

from collections.abc import Sequence
from functools import lru_cache
from typing import get_args

from eights.engine.cards import RANKS
from eights.engine.events import Event, Looked, Started
from eights.engine.options import KINDS, Options
from eights.engine.seats import HUMAN, people

_BOTS_SINCE = {"novice": 3, "master": 3}
_LOOKS_SINCE = {"export": 3, "seat": 4}

# The newest format that this release knows.
FORMAT: int = max(
    *(each.since for each in (*KINDS.values(), *get_args(Event))), *_BOTS_SINCE.values()
)


def forced_pass_counts(format: int) -> bool:
    """Whether a pass under a penalty counts toward "everyone passed"."""
    return format == 1


def others_play_on(format: int) -> bool:
    """Whether a game can go on after a resignation."""
    return format >= 3


@lru_cache  # the audit asks for every game
def first_format(seats: tuple[str, ...], options: Options) -> int:
    """The first format that had all of these seats and options."""
    needs = [KINDS[name].since for name in options.house_rules()]
    needs += [_BOTS_SINCE.get(seat, 2 if ":" in seat else 1) for seat in seats]
    if HUMAN in seats[1:]:
        needs.append(2)
    if options.skip not in (None, *RANKS) or options.reverse not in (None, *RANKS):
        needs.append(3)
    return max(needs)


@lru_cache
def format_of_new_game(seats: tuple[str, ...], options: Options) -> int:
    """The lowest that plays it by today's rules, so that an earlier release can read it too."""
    could_play_on = len(people(seats)) > 1 and len(seats) > 2
    return max(3 if could_play_on else 2, first_format(seats, options))


def format_of_record(events: Sequence[Event]) -> int:
    """The first format that holds all of a game. An old game may have gone on with new events."""
    return max(map(_format_of_event, events))


def _format_of_event(event: Event) -> int:
    if type(event) is Started:
        return event.format
    if type(event) is Looked:
        return _LOOKS_SINCE.get(event.through, event.since)
    return event.since
