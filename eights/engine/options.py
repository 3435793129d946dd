"""House rules, validated once. The defaults are the assignment's game."""

from typing import Any, Literal, get_args

from msgspec import Struct, structs

from eights.engine.cards import DECK, RANKS
from eights.engine.errors import Refusal, check_type, quoted, whole

EmptyStock = Literal["end", "reshuffle", "pass"]
Starter = Literal["keep", "bury"]

MOST_PLAYERS = 7
MOST_POINTS = 20_000  # keeps the longest matches well within the size of an export

NAMED_RULES: dict[str, dict[str, Any]] = {
    "assignment": {},
    "family": {
        "draw_limit": 1,
        "empty_stock": "reshuffle",
        "skip": "Q",
        "reverse": "A",
        "draw_two": "2",
        "starter": "bury",
    },
}


class Options(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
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

    @classmethod
    def named(cls, rules: str, **changes: Any) -> "Options":
        """A named set of rules, with any changes: `Options.named("family", players=2)`."""
        for name in changes.keys() - cls.__struct_fields__:
            raise Refusal(f"There is no option named {quoted(name)}.")
        return cls(**NAMED_RULES[_chosen("rules", rules, tuple(NAMED_RULES))] | changes)

    def __post_init__(self) -> None:
        self._check_number("players", 2, MOST_PLAYERS)
        most = (len(DECK) - 2) // self.players
        span = f"from 1 to {most} with {self.players} players: more would leave no stockpile"
        self._check_number("hand_size", 1, most, span)
        if self.draw_limit is not None:
            self._check_number("draw_limit", 1, len(DECK))
        if self.to is not None:
            self._check_number("to", 1, MOST_POINTS)
        for name, choices in _CHOICES.items():
            structs.force_setattr(self, name, _chosen(name, getattr(self, name), choices))
        for name in "no_stacking", "drawn_only":
            check_type(name, getattr(self, name), bool, "True or False")
        self._check_ranks()

    def _check_number(self, name: str, least: int, most: int, span: str = "") -> None:
        structs.force_setattr(self, name, whole(name, getattr(self, name), least, most, span))

    def _check_ranks(self) -> None:
        taken: dict[str, str] = {}
        for name in "wild", "skip", "reverse", "draw_two":
            rank = getattr(self, name)
            if rank is None and name != "wild":
                continue
            if not isinstance(rank, str) or rank not in RANKS:
                raise Refusal(f"`{name}` takes a rank, such as 'Q' or '2', not {quoted(rank)}.")
            if rank in taken:
                raise Refusal(
                    f"`{name}` cannot be {rank}: `{taken[rank]}` has that rank, "
                    "and wild and special ranks must differ. Give one of them another."
                )
            structs.force_setattr(self, name, str(rank))
            taken[rank] = name

    def house_rules(self) -> dict[str, Any]:
        """The fields that differ from the assignment's game."""
        chosen = structs.asdict(self).items()
        return {name: value for name, value in chosen if value != getattr(STANDARD, name)}

    def __str__(self) -> str:
        """The rules as a player would list them: "standard", "skip Q" or "family, players 2"."""
        rules, words = self.house_rules(), []
        for title, named in NAMED_RULES.items():
            if named and named.items() <= rules.items():
                words.append(title)
                rules = {name: value for name, value in rules.items() if name not in named}
        for name, value in rules.items():
            words.append(name.replace("_", "-") + ("" if value is True else f" {value}"))
        return ", ".join(words) or "standard"


def _chosen(name: str, value: object, choices: tuple[str, ...]) -> str:
    if not isinstance(value, str) or value not in choices:
        listed = f"{', '.join(choices[:-1])} or {choices[-1]}"
        raise Refusal(f"`{name}` is {listed}, not {quoted(value)}.")
    return str(value)


_CHOICES = {"empty_stock": get_args(EmptyStock), "starter": get_args(Starter)}
STANDARD = Options()
