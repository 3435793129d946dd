"""Bots are functions from a view to a move. Their names are stored in games."""

from collections.abc import Sequence
from typing import TypeVar

from eights.bots.classic import classic, first_fit
from eights.engine.errors import Refusal, quoted
from eights.engine.events import HUMAN
from eights.engine.view import Bot

BOTS: dict[str, Bot] = {"classic": classic, "first-fit": first_fit}

T = TypeVar("T")


def named(name: str) -> Bot:
    if name not in BOTS:
        raise Refusal(f"There is no bot named {quoted(name)}. The bots are {', '.join(BOTS)}.")
    return BOTS[name]


def seated(seats: Sequence[str]) -> list[Bot | None]:
    """Each seat's bot, or None for the human, who can only sit in seat 0."""
    return [None if (seat, name) == (0, HUMAN) else named(name) for seat, name in enumerate(seats)]


def one_each(bots: Sequence[T], count: int) -> tuple[T, ...]:
    """Bots for `count` seats, from one for all or one for each."""
    if len(bots) not in (1, count):
        raise Refusal(
            f"{len(bots)} bots were named for {count} seat{'s' * (count > 1)}: "
            "name one for all or one for each, or change --players."
        )
    return tuple(bots) * (count // len(bots))
