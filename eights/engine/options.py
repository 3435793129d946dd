"""House rules, each declared once. The defaults are the assignment's game."""

from collections.abc import Callable, Mapping, Set
from difflib import get_close_matches
from functools import cached_property
from typing import Annotated, Any, get_type_hints

from msgspec import Struct, structs

from eights.engine.arguments import one_of, whole_number
from eights.engine.cards import PACKS, Card
from eights.engine.effects import Effect, Power, effects_of, fitting
from eights.engine.errors import Refusal, quoted
from eights.engine.kinds import Cards, Choice, Kind, Number, Rank, Switch
from eights.engine.named_rules import NAMED_RULES
from eights.engine.powers import check_powers, read_powers

MOST_PLAYERS = 7
MOST_POINTS = 20_000  # keeps the longest matches well within the size of an export

_FEW = 1, 2, 3, 4, 5
_TARGETS = 50, 100, 150, 200, 250, 300, 500, 1000


class Options(
    Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, dict=True, cache_hash=True
):
    """The rules of a game. Each field is the command-line option of the same name."""

    players: Annotated[int, Number(2, MOST_PLAYERS)] = 4
    hand_size: Annotated[int, Number(1, 53, usual=tuple(range(1, 14)))] = 6
    draw_limit: Annotated[int | None, Number(1, 52, usual=_FEW)] = None
    empty_stock: Annotated[str, Choice(("end", "reshuffle", "pass"))] = "end"
    skip: Annotated[str | None, Cards()] = None
    reverse: Annotated[str | None, Cards()] = None
    draw_two: Annotated[str | None, Rank()] = None
    to: Annotated[int | None, Number(1, MOST_POINTS, usual=_TARGETS)] = None
    starter: Annotated[str, Choice(("keep", "bury"), since=2)] = "keep"
    wild: Annotated[str, Rank(since=2)] = "8"
    no_stacking: Annotated[bool, Switch(since=2)] = False
    drawn_only: Annotated[bool, Switch(since=2)] = False
    draw: Annotated[str | None, Cards(since=3)] = None
    again: Annotated[str | None, Cards(since=3)] = None
    several: Annotated[bool, Switch(since=3)] = False
    call: Annotated[int | None, Number(1, 52, usual=_FEW, since=3)] = None
    plain_finish: Annotated[bool, Switch(since=3)] = False
    must_play: Annotated[bool, Switch(since=3)] = False
    pack: Annotated[int, Choice((32, 52, 54), since=3)] = 52
    two_packs: Annotated[bool, Switch(since=4)] = False
    no_wild_on_wild: Annotated[bool, Switch(since=4)] = False
    free_joker: Annotated[bool, Switch(since=4)] = False
    play_after_penalty: Annotated[bool, Switch(since=4)] = False
    reverse_again: Annotated[bool, Switch(since=4)] = False
    wild_points: Annotated[int, Number(1, 100, usual=(10, 20, 25, 30, 40, 50), since=4)] = 50

    def __post_init__(self) -> None:
        """Refuse what cannot be played, and put each value into its one plain form."""
        for name, kind in KINDS.items():
            value = getattr(self, name)
            if name != "hand_size" and not (value is None and DEFAULTS[name] is None):
                structs.force_setattr(self, name, kind.checked(name, value))
        most = self.largest_hand(self.players)
        span = f"from 1 to {most} with {self.players} players: more would leave no stockpile"
        span += "" if self.two_packs else " (`two_packs` adds cards)"
        hand_size = whole_number("hand_size", self.hand_size, 1, most, span)
        structs.force_setattr(self, "hand_size", hand_size)
        check_powers(self.powers(), self.wild, self.pack)

    @classmethod
    def named(cls, rules: str, **changes: Any) -> "Options":
        """A named set of rules, with any changes: `Options.named("family", players=2)`."""
        name = one_of("rules", rules, [*NAMED_RULES, "standard"])
        return cls(**NAMED_RULES.get(name, {})).changed(**changes)

    def changed(self, /, **changes: Any) -> "Options":
        """These rules, with some options set anew."""
        if unknown := [name for name in changes if name not in KINDS]:
            [nearest] = get_close_matches(name := unknown[0], KINDS, n=1, cutoff=0)
            raise Refusal(f"There is no option named {quoted(name)}. The nearest is {nearest}.")
        kept = self.house_rules()
        if self.draw_two in [power.target for power in read_powers("draw", changes.get("draw"))]:
            del kept["draw_two"]
        return Options(**kept | changes)

    # What the options mean for the cards

    @property
    def copies(self) -> int:
        """How often each card is there."""
        return 2 if self.two_packs else 1

    @property
    def cards(self) -> tuple[Card, ...]:
        """All the cards, in the order from which they are shuffled."""
        return PACKS[self.pack] * self.copies

    def largest_hand(self, players: int) -> int:
        """The deal has to leave a starter, and one card for the stockpile."""
        return (len(self.cards) - 2) // players

    def powers(self) -> list[tuple[str, Power]]:
        """Each with the name of the option that gives it."""
        given = [name for name in POWERS if getattr(self, name)]
        powers = [(name, each) for name in given for each in read_powers(name, getattr(self, name))]
        if self.draw_two:
            powers.append(("draw_two", Power(self.draw_two, "draw", 2)))
        return powers

    @cached_property
    def effects(self) -> Mapping[Card, Effect]:
        """What each card of the pack does."""
        return effects_of(self)

    @cached_property
    def fits(self) -> Mapping[str, Set[Card]]:
        """The cards that go by suit or number, or as wild ones, on whatever the pile shows."""
        return fitting(self.wild)

    @cached_property
    def wild_cards(self) -> Set[Card]:
        return self._cards_that(lambda effect: effect.wild)

    @cached_property
    def suit_cards(self) -> Set[Card]:
        """Those after which a suit is named."""
        return self._cards_that(lambda effect: effect.names_suit)

    @cached_property
    def penalty_cards(self) -> Set[Card]:
        return self._cards_that(lambda effect: effect.draw)

    @cached_property
    def plain_cards(self) -> Set[Card]:
        return self._cards_that(lambda effect: effect.plain)

    @cached_property
    def eventful_cards(self) -> Set[Card]:
        """Those after which the dealer may have something to add."""
        return self._cards_that(lambda effect: effect.special or self.several or self.call)

    def _cards_that(self, test: Callable[[Effect], object]) -> Set[Card]:
        return frozenset(card for card, effect in self.effects.items() if test(effect))

    # What the rules are called

    def house_rules(self) -> dict[str, Any]:
        """The fields that differ from the assignment's game."""
        return self._differences(DEFAULTS)

    def phrases(self) -> list[str]:
        """The rules in as few words as possible: ["standard"], or ["family", "players 2"]."""
        listings = [self._phrases(DEFAULTS)]
        listings += ([name, *self._phrases(DEFAULTS | each)] for name, each in NAMED_RULES.items())
        return min(listings, key=len) or ["standard"]

    def __str__(self) -> str:
        return ", ".join(self.phrases())

    def _differences(self, base: Mapping[str, Any]) -> dict[str, Any]:
        return {name: value for name, value in structs.asdict(self).items() if value != base[name]}

    def _phrases(self, base: Mapping[str, Any]) -> list[str]:
        return [as_typed(name, value) for name, value in self._differences(base).items()]


def opposite(switch: str) -> str:
    return switch.removeprefix("no_") if switch.startswith("no_") else f"no_{switch}"


def as_typed(name: str, value: object) -> str:
    """An option as its flag has it, without the dashes in front: "hand-size 5", "no-several"."""
    word = (opposite(name) if value is False else name).replace("_", "-")
    return word if isinstance(value, bool) else f"{word} {'none' if value is None else value}"


KINDS: dict[str, Kind] = {
    name: hint.__metadata__[0]
    for name, hint in get_type_hints(Options, include_extras=True).items()
}
DEFAULTS: dict[str, Any] = dict(zip(KINDS, Options.__struct_defaults__, strict=True))
POWERS = [name for name, kind in KINDS.items() if isinstance(kind, Cards)]
STANDARD = Options()
