"""House rules, validated once. The defaults are the assignment's game."""

from collections.abc import Mapping, Set
from difflib import get_close_matches
from functools import cached_property
from typing import Any, Literal, get_args

from msgspec import Struct, structs

from eights.engine.arguments import check_type, one_of, whole_number
from eights.engine.cards import DECK, PACKS, RANKS, Card
from eights.engine.effects import Effect, Power, effects_of, fitting
from eights.engine.errors import Refusal, quoted
from eights.engine.powers import check_powers, read_powers, written

EmptyStock = Literal["end", "reshuffle", "pass"]
Starter = Literal["keep", "bury"]

MOST_PLAYERS = 7
MOST_POINTS = 20_000  # keeps the longest matches well within the size of an export

_AT_HOME = {"draw_limit": 1, "empty_stock": "reshuffle", "starter": "bury"}
NAMED_RULES: dict[str, dict[str, Any]] = {
    "assignment": {},
    "family": dict(_AT_HOME, skip="Q", reverse="A", draw_two="2"),
    "mau-mau": dict(_AT_HOME, pack=32, hand_size=5, wild="J", draw="7:2", skip="8", call=2),
    "switch": dict(
        _AT_HOME, hand_size=7, wild="A", draw="2:2", skip="8", reverse="J", must_play=True, call=1
    ),
    "last-card": dict(
        _AT_HOME, hand_size=7, wild="A", draw="2:2,5:5", skip="10", again="J", several=True, call=2
    ),
    "pesten": dict(
        _AT_HOME,
        pack=54,
        hand_size=7,
        wild="J",
        draw="2:2,joker:5",
        skip="8",
        reverse="A",
        again="7,K",
        plain_finish=True,
        call=2,
    ),
}


class Options(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, dict=True):
    """The rules of a game. Each field is the command-line option of the same name."""

    players: int = 4
    hand_size: int = 6
    draw_limit: int | None = None
    empty_stock: EmptyStock = "end"
    skip: str | None = None
    reverse: str | None = None
    draw_two: str | None = None
    to: int | None = None
    starter: Starter = "keep"
    wild: str = "8"
    no_stacking: bool = False
    drawn_only: bool = False
    draw: str | None = None
    again: str | None = None
    several: bool = False
    call: int | None = None
    plain_finish: bool = False
    must_play: bool = False
    pack: int = 52

    @classmethod
    def named(cls, rules: str, **changes: Any) -> "Options":
        """A named set of rules, with any changes: `Options.named("family", players=2)`."""
        name = one_of("rules", rules, [*NAMED_RULES, "standard"])
        return cls(**NAMED_RULES.get(name, {})).changed(**changes)

    def changed(self, /, **changes: Any) -> "Options":
        """These rules, with some options set anew."""
        if unknown := [name for name in changes if name not in self.__struct_fields__]:
            name = unknown[0]
            [nearest] = get_close_matches(name, self.__struct_fields__, n=1, cutoff=0)
            raise Refusal(f"There is no option named {quoted(name)}. The nearest is {nearest}.")
        kept = self.house_rules()
        if self.draw_two in [power.target for power in read_powers("draw", changes.get("draw"))]:
            del kept["draw_two"]
        return Options(**kept | changes)

    @property
    def cards(self) -> tuple[Card, ...]:
        """The pack, in the order from which it is shuffled."""
        return PACKS[self.pack]

    @cached_property
    def effects(self) -> Mapping[Card, Effect]:
        """What each card of the pack does."""
        powers = tuple(power for _, power in self._powers())
        return effects_of(self.pack, self.players, self.wild, powers)

    @cached_property
    def fits(self) -> Mapping[str, Set[Card]]:
        """The cards that fit on whatever the pile shows."""
        return fitting(self.wild)

    @cached_property
    def wild_cards(self) -> Set[Card]:
        return frozenset(card for card, effect in self.effects.items() if effect.wild)

    @cached_property
    def eventful_cards(self) -> Set[Card]:
        """Those after which more may happen than that the turn passes on."""
        every = self.several or self.call
        return frozenset(card for card, effect in self.effects.items() if effect.special or every)

    @cached_property
    def penalty_cards(self) -> Set[Card]:
        return frozenset(card for card, effect in self.effects.items() if effect.draw)

    def house_rules(self) -> dict[str, Any]:
        """The fields that differ from the assignment's game."""
        chosen = structs.asdict(self).items()
        return {name: value for name, value in chosen if value != getattr(STANDARD, name)}

    def phrases(self) -> list[str]:
        """The rules as a player would list them: ["standard"], or ["family", "players 2"]."""
        rules, phrases = self.house_rules(), []
        for title, named in NAMED_RULES.items():
            if named and named.items() <= rules.items():
                phrases.append(title)
                rules = {name: value for name, value in rules.items() if name not in named}
        for name, value in rules.items():
            phrases.append(name.replace("_", "-") + ("" if value is True else f" {value}"))
        return phrases or ["standard"]

    def __str__(self) -> str:
        return ", ".join(self.phrases())

    def __post_init__(self) -> None:
        """Refuse what cannot be played, and put each value into its one plain form."""
        self._check_numbers()
        self._set("empty_stock", one_of("empty_stock", self.empty_stock, _EMPTY_STOCK))
        self._set("starter", one_of("starter", self.starter, _STARTER))
        for name in "no_stacking", "drawn_only", "several", "plain_finish", "must_play":
            check_type(name, getattr(self, name), bool, "True or False")
        self._set("wild", _rank("wild", self.wild))
        if self.draw_two is not None:
            self._set("draw_two", _rank("draw_two", self.draw_two))
        for name in _POWERS:
            if getattr(self, name) is not None:
                self._set(name, written(read_powers(name, getattr(self, name))))
        check_powers(self._powers(), self.wild, self.pack)

    def _check_numbers(self) -> None:
        pack = whole_number("pack", self.pack, 32, 54, "of cards: 32, 52 or 54")
        if pack not in PACKS:
            raise Refusal(f"`pack` is 32, 52 or 54, not {pack}.")
        players = whole_number("players", self.players, 2, MOST_PLAYERS)
        most = (pack - 2) // players
        span = f"from 1 to {most} with {players} players: more would leave no stockpile"
        self._set("pack", pack)
        self._set("players", players)
        self._set("hand_size", whole_number("hand_size", self.hand_size, 1, most, span))
        for name, most in ("draw_limit", len(DECK)), ("call", len(DECK)), ("to", MOST_POINTS):
            if getattr(self, name) is not None:
                self._set(name, whole_number(name, getattr(self, name), 1, most))

    def _powers(self) -> list[tuple[str, Power]]:
        """Each with the name of the option that gives it."""
        given = [name for name in _POWERS if getattr(self, name)]
        powers = [(name, each) for name in given for each in read_powers(name, getattr(self, name))]
        if self.draw_two:
            powers.append(("draw_two", Power(self.draw_two, "draw", 2)))
        return powers

    def _set(self, name: str, value: object) -> None:
        structs.force_setattr(self, name, value)


def _rank(name: str, value: object) -> str:
    if not isinstance(value, str) or value not in RANKS:
        raise Refusal(f"`{name}` takes a rank, such as 'Q' or '2', not {quoted(value)}.")
    return str(value)


_POWERS = "skip", "reverse", "again", "draw"
_EMPTY_STOCK, _STARTER = get_args(EmptyStock), get_args(Starter)
STANDARD = Options()
