"""House rules, validated once. The defaults are the standard game."""

from typing import Literal, get_args

from msgspec import Struct, structs

from eights.engine.cards import DECK, RANKS
from eights.engine.errors import Refusal

EmptyStock = Literal["end", "reshuffle", "pass"]

MOST_PLAYERS = 7
MOST_POINTS = 20_000  # keeps the longest matches well within the size of an export
TURN_LIMIT = 1000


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

    def __post_init__(self) -> None:
        check_range("--players", self.players, 2, MOST_PLAYERS)
        largest_hand = (len(DECK) - 2) // self.players
        if self.hand_size > largest_hand:
            raise Refusal(
                f"That deal would leave no stockpile: with {self.players} players, "
                f"--hand-size is at most {largest_hand}."
            )
        check_range("--hand-size", self.hand_size, 1, largest_hand)
        if self.draw_limit is not None:
            check_range("--draw-limit", self.draw_limit, 1, len(DECK))
        if self.to is not None:
            check_range("--to", self.to, 1, MOST_POINTS)
        if self.empty_stock not in get_args(EmptyStock):
            raise Refusal(f"--empty-stock is end, reshuffle or pass, not {self.empty_stock!r}.")
        self._check_special_ranks()

    def _check_special_ranks(self) -> None:
        taken = {"8": "eights are wild"}
        ranks = {"--skip": self.skip, "--reverse": self.reverse, "--draw-two": self.draw_two}
        for flag, rank in ranks.items():
            if rank is None:
                continue
            if rank not in RANKS:
                raise Refusal(f"{flag} takes a rank, such as 'Q' or '2', not {rank!r}.")
            if rank in taken:
                raise Refusal(f"{flag} cannot be {rank}: {taken[rank]}.")
            taken[rank] = f"{flag} has that rank, and special ranks must differ"

    def house_rules(self) -> dict[str, object]:
        """The fields that differ from the standard game's."""
        chosen = structs.asdict(self).items()
        return {name: value for name, value in chosen if value != getattr(STANDARD, name)}

    def __str__(self) -> str:
        """The rules as a player would list them: "players 2, skip Q", or "standard"."""
        rules = self.house_rules().items()
        return ", ".join(f"{name.replace('_', '-')} {value}" for name, value in rules) or "standard"


def check_range(flag: str, value: int, least: int, most: int) -> None:
    if type(value) is not int or not least <= value <= most:
        raise Refusal(f"{flag} is a whole number from {least} to {most:,}.")


STANDARD = Options()
