"""Dealing a new game. This is the one place where chance comes in."""

import secrets
from collections.abc import Iterable
from itertools import islice
from typing import Any

from eights.engine.cards import Card, deck_flaws
from eights.engine.errors import Refusal, quoted
from eights.engine.options import Options
from eights.engine.play import play, start
from eights.engine.shuffle import SEED_BITS, checked_seed
from eights.game.seating import Seating
from eights.game.stream import Stream


def deal(seated: Seating, options: Options, seed: int | None, deck: Any = None) -> Stream:
    """The game up to a person's first turn. `deck` takes the place of the first shuffle."""
    seated.check_bots()
    cards = None if deck is None else _checked_deck(deck, options)
    state = start(seed_or_random(seed), seated.seats, options, cards)
    play(state, None, seated.bots)
    return Stream(state)


def seed_or_random(seed: int | None) -> int:
    return secrets.randbits(SEED_BITS) if seed is None else checked_seed(seed)


def _checked_deck(deck: Any, options: Options) -> list[Card]:
    size = len(options.cards)
    if isinstance(deck, str | set | frozenset) or not isinstance(deck, Iterable):
        raise Refusal(f"`deck` takes a list of {size} cards, top first, not {quoted(deck)}.")
    cards = list(map(str, islice(deck, 1000)))
    if flaws := deck_flaws(cards, options.cards):
        raise Refusal(f"That is not a deck of {size} cards. {flaws}")
    return cards
