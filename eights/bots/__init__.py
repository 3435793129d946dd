"""Bots are functions from a view to a move. Their names are stored in games."""

from collections.abc import Sequence
from functools import partial
from typing import TypeVar

from eights.bots.classic import classic, first_fit
from eights.bots.expert import expert
from eights.engine.errors import Refusal, quoted
from eights.engine.events import HUMAN
from eights.engine.view import Bot, Move, View

BOTS: dict[str, Bot] = {"classic": classic, "first-fit": first_fit, "expert": expert}

# Bots that look only at their hand and the top of the pile, which shortens a review.
FORGETFUL = frozenset({"classic", "first-fit"})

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


def player(bot: str | Bot) -> Bot:
    """The bot of that name, or someone's own function made safe to seat."""
    return named(bot) if isinstance(bot, str) else partial(_at_arms_length, bot)


def name_of(bot: str | Bot) -> str:
    return bot if isinstance(bot, str) else getattr(bot, "__name__", type(bot).__name__)


def _at_arms_length(bot: Bot, view: View) -> Move:
    """It gets a copy, so that it cannot change the game even by mistake."""
    return str(bot(view.copy()))
