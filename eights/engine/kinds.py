"""The kinds of option. Flags, the keys of rules files and the forms are all made from these."""

from typing import Any

from msgspec import Struct

from eights.engine.arguments import check_type, one_of, whole_number
from eights.engine.cards import RANKS
from eights.engine.errors import Refusal, quoted
from eights.engine.powers import read_powers, written


class Kind(Struct, frozen=True, kw_only=True):
    since: int = 1  # the format that brought the option

    def checked(self, name: str, value: Any) -> Any:
        """The value in its one plain form. Refuses a value that is not of this kind."""
        raise NotImplementedError


class Switch(Kind, frozen=True):
    def checked(self, name: str, value: Any) -> Any:
        check_type(name, value, bool, "True or False")
        return value


class Number(Kind, frozen=True):
    least: int
    most: int
    usual: tuple[int, ...] = ()  # what a form offers, where the whole range would be too much

    def checked(self, name: str, value: Any) -> int:
        return whole_number(name, value, self.least, self.most)


class Choice(Kind, frozen=True):
    values: tuple[str, ...] | tuple[int, ...]

    def checked(self, name: str, value: Any) -> Any:
        if isinstance(self.values[0], int):
            listed = ", ".join(map(str, self.values))
            value = whole_number(name, value, 0, 10**9, f"among {listed}")
            return int(one_of(name, str(value), list(map(str, self.values))))
        return one_of(name, value, list(map(str, self.values)))


class Rank(Kind, frozen=True):
    def checked(self, name: str, value: Any) -> str:
        if not isinstance(value, str) or value not in RANKS:
            raise Refusal(f"`{name}` takes a rank, such as 'Q' or '2', not {quoted(value)}.")
        return str(value)


class Cards(Kind, frozen=True):
    """Ranks and single cards, which get the power that the option is named after."""

    def checked(self, name: str, value: Any) -> str | None:
        return written(read_powers(name, value))
