"""What each card does in a game. The rules, the bots and the screens all read it from here."""

from collections.abc import Mapping, Set
from functools import lru_cache
from types import MappingProxyType

from msgspec import Struct

from eights.engine.cards import JOKER, PACKS, RANK, RANKS, SUITS, Card, suit_of

WILD_POINTS = 50


class Effect(Struct, frozen=True):
    """Of one card. It has at most one of skip, reverse, again and draw."""

    points: int  # in a match, if it is left in a hand
    wild: bool  # it fits on anything, and a suit is named after it
    special: bool  # a house rule names it, though a reverse card does nothing between two players
    skip: bool
    reverse: bool
    again: bool
    draw: int  # the cards that the next player owes

    @property
    def plain(self) -> bool:
        return not (self.wild or self.special)


class Power(Struct, frozen=True):
    """What one house rule gives to a rank, such as "Q", or to a single card, such as "SQ"."""

    target: str
    rule: str  # "skip", "reverse", "again" or "draw"
    draw: int = 0


@lru_cache
def effects_of(
    pack: int, players: int, wild: str, powers: tuple[Power, ...]
) -> Mapping[Card, Effect]:
    """For each card of the pack. A power of the card itself comes before its rank's."""
    by_target = {power.target: power for power in powers}

    def effect(card: Card) -> Effect:
        power = by_target.get(card) or by_target.get(RANK[card]) or Power(card, "")
        is_wild = RANK[card] in (wild, JOKER)
        return Effect(
            points=WILD_POINTS if is_wild else min(10, RANKS.index(RANK[card]) + 1),
            wild=is_wild,
            special=bool(power.rule),
            skip=power.rule == "skip",
            reverse=power.rule == "reverse" and players > 2,
            again=power.rule == "again",
            draw=power.draw,
        )

    return MappingProxyType({card: effect(card) for card in PACKS[pack]})


@lru_cache
def fitting(wild: str) -> Mapping[str, Set[Card]]:
    """The cards that fit on all that a pile can show: a card, or a named suit such as "C*"."""

    def fits(card: Card, top: str) -> bool:
        same_suit = suit_of(top) in (suit_of(card), "")  # any fits on a joker without a suit
        return same_suit or RANK[card] in (RANK.get(top), wild, JOKER)

    tops = [*RANK, *(suit + "*" for suit in SUITS)]
    return {top: frozenset(card for card in RANK if fits(card, top)) for top in tops}
