"""What each card does in a game. The rules, the bots and the screens all read it from here."""

from collections.abc import Mapping, Set
from functools import lru_cache
from types import MappingProxyType
from typing import TYPE_CHECKING

from msgspec import Struct

from eights.engine.cards import JOKER, PACKS, RANK, RANKS, SUITS, Card, suit_of

if TYPE_CHECKING:
    from eights.engine.options import Options


class Effect(Struct, frozen=True):
    """Of one card. It has at most one of skip, reverse, again and draw."""

    points: int  # in a match, if it is left in a hand
    wild: bool  # it needs neither the pile's suit nor its number
    names_suit: bool  # its player names the suit to follow
    special: bool  # a house rule names it, though a reverse card does nothing between two players
    skip: bool
    reverse: bool
    again: bool
    again_for_two: bool  # it gives another turn once only two players are left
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
def effects_of(options: "Options") -> Mapping[Card, Effect]:
    """For each card of the pack. A power of the card itself comes before its rank's."""
    by_target = {power.target: power for _, power in options.powers()}

    def effect(card: Card) -> Effect:
        rank = RANK[card]
        power = by_target.get(card) or by_target.get(rank) or Power(card, "")
        wild = rank in (options.wild, JOKER)
        again_for_two = power.rule == "reverse" and options.reverse_again
        return Effect(
            points=options.wild_points if wild else min(10, RANKS.index(rank) + 1),
            wild=wild,
            names_suit=wild and not (rank == JOKER and options.free_joker),
            special=bool(power.rule),
            skip=power.rule == "skip",
            reverse=power.rule == "reverse" and options.players > 2,
            again=power.rule == "again" or (again_for_two and options.players == 2),
            again_for_two=again_for_two,
            draw=power.draw,
        )

    return MappingProxyType({card: effect(card) for card in PACKS[options.pack]})


@lru_cache
def fitting(wild: str) -> Mapping[str, Set[Card]]:
    """The cards that fit on all that a pile can show: a card, or a named suit such as "C*"."""

    def fits(card: Card, top: str) -> bool:
        same_suit = suit_of(top) in (suit_of(card), "")  # any fits on a joker without a suit
        return same_suit or RANK[card] in (RANK.get(top), wild, JOKER)

    tops = [*RANK, *(suit + "*" for suit in SUITS)]
    return {top: frozenset(card for card in RANK if fits(card, top)) for top in tops}
