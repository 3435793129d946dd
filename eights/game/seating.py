"""Turning the `bots` and `humans` that a caller names into seats."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, NoReturn, TypeVar
from unicodedata import category, normalize

from eights.bots import BOTS
from eights.bots.own import Guarded, label_of
from eights.engine.errors import Refusal, check_type, quoted
from eights.engine.seats import HUMAN, OWN, check_labels, is_own_bot, is_person, label
from eights.engine.view import Bot, View

Player = str | Bot  # a built-in bot's name, or a function
Bots = Player | Iterable[Player | None]
T = TypeVar("T")


class Seating(NamedTuple):
    seats: tuple[str, ...]  # as a game stores them
    own: dict[int, Bot]  # the functions behind the seats of own bots


def seat_players(bots: Bots, humans: Iterable[str] | None, players: int) -> Seating:
    """People sit first, unless `bots` has an entry for every seat and None where they sit."""
    given = listed(bots)
    called = None if humans is None else [_person(name) for name in _several("humans", humans)]
    if not any(each is None for each in given):
        count = 1 if called is None else len(called)
        if count > players:
            raise Refusal(f"{count} people were named for {players} seats: change `players`.")
        for bot in given:  # even where no seat is left for it
            seat_of(bot)
        given = [*[None] * count, *one_each(given, players - count)]
    elif len(given) != players:
        raise Refusal(f"With a None in it, `bots` needs an entry for each of the {players} seats.")
    free = sum(each is None for each in given)
    if called is not None and len(called) != free:
        raise Refusal(f"`humans` needs a name for each of the {free} seats that `bots` leaves.")
    waiting = iter(called or [HUMAN] * free)
    seats = tuple(next(waiting) if each is None else seat_of(each) for each in given)
    check_labels(seats)
    return Seating(seats, {n: bot_of(given[n]) for n, seat in enumerate(seats) if is_own_bot(seat)})


def supply(bots: Bots | None, seats: Sequence[str]) -> dict[int, Bot]:
    """The functions for a stored game's own bots: one for all, each of them, or every bot."""
    if bots is None:
        return {}
    given = listed(bots)
    places = _places(given, seats, own_only=True)
    supplied = dict(zip(places, one_each(given, len(places)), strict=True))
    for number, bot in supplied.items():
        if not is_own_bot(seats[number]) and seat_of(bot) != seats[number]:
            raise Refusal(
                f"Player {number} is {seats[number]}, and a game keeps its built-in bots."
            )
    return {number: bot_of(bot) for number, bot in supplied.items() if is_own_bot(seats[number])}


def reseat(bots: Bots, seats: Sequence[str]) -> Seating:
    """The same people with other bots. Own bots alone take the seats of own bots, if any."""
    given = listed(bots)
    places = _places(given, seats, own_only=all(is_own_bot(seat_of(bot)) for bot in given))
    new = dict(zip(places, one_each(given, len(places)), strict=True))
    changed = tuple(seat_of(new[n]) if n in new else seat for n, seat in enumerate(seats))
    return Seating(changed, {number: bot_of(bot) for number, bot in new.items()})


def _places(given: list[Player], seats: Sequence[str], own_only: bool) -> list[int]:
    """The seats that some bots are meant for: the own bots' if they fit there, else every bot's."""
    own = [number for number, seat in enumerate(seats) if is_own_bot(seat)]
    if own and own_only and len(given) in (1, len(own)):
        return own
    return [number for number, seat in enumerate(seats) if not is_person(seat)]


def by_name(own: Mapping[str, Bot], seats: Sequence[str]) -> dict[int, Bot]:
    return {number: own[seat] for number, seat in enumerate(seats) if seat in own}


def replying(seats: Sequence[str], own: Mapping[int, Bot]) -> list[Bot | None]:
    """Who answers in each seat: None for a person. A stored name never runs any code."""
    return [
        None if is_person(seat) else own.get(number) or BOTS.get(seat) or partial(absent, seat)
        for number, seat in enumerate(seats)
    ]


def absent(seat: str, view: View | None = None) -> NoReturn:
    name = quoted(label(seat) or seat, 64)
    raise Refusal(f"A game keeps only the name of its bot {name}: supply it with `bots`.")


def listed(bots: Bots) -> list[Any]:
    return [bots] if callable(bots) else _several("bots", bots)


def one_each(bots: Sequence[T], count: int) -> list[T]:
    """Bots for `count` seats, from one for all or one for each."""
    if len(bots) not in (1, count):
        raise Refusal(
            f"{len(bots)} bots were named for {count} seat{'s' * (count != 1)}: "
            "name one for all or one for each, or change `players`."
        )
    return list(bots) if len(bots) == count else [bots[0]] * count


def seat_of(bot: Player) -> str:
    """The name that a game stores. Only a built-in bot itself can have a built-in bot's."""
    if callable(bot):
        built_in = (name for name in BOTS if BOTS[name] is bot)
        return next(built_in, f"{OWN}:{label_of(bot)}")
    check_type("bots", bot, str, "names and functions")
    if bot not in BOTS:
        raise Refusal(f"There is no bot named {quoted(bot)}. The bots are {', '.join(BOTS)}.")
    return str(bot)


def bot_of(bot: Player) -> Bot:
    """The bot of that name, or someone's own function made safe to seat."""
    return Guarded(bot) if callable(bot) and is_own_bot(seat_of(bot)) else BOTS[seat_of(bot)]


def _several(name: str, value: Any) -> list[Any]:
    if isinstance(value, set | frozenset | Mapping | bytes) or not isinstance(value, Iterable):
        raise Refusal(f"`{name}` takes one, or a list in the order of seats, not {quoted(value)}.")
    return [value] if isinstance(value, str) else list(value)


def _person(name: str) -> str:
    check_type("humans", name, str, "names")
    if "Cn" in map(category, name):  # a later Unicode could make it one that no name may hold
        raise Refusal(f"{quoted(name)} holds a character that this Python does not know.")
    return f"{HUMAN}:{normalize('NFC', name.strip())}"
