"""Turning the `bots` and `humans` that a caller names into seats."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, NoReturn, TypeVar
from unicodedata import category, normalize

from msgspec import Struct

from eights.bots import BOTS
from eights.bots.own import guarded_move, label_of
from eights.engine.arguments import check_type, whole_number
from eights.engine.errors import Refusal, quoted
from eights.engine.seats import (
    HUMAN,
    OWN,
    check_labels,
    comparable,
    is_own_bot,
    is_person,
    label,
    likeness,
    names,
)
from eights.engine.view import Bot, View
from eights.text.words import counted_as

Player = str | Bot  # a built-in bot's name, or a function
Bots = Player | Iterable[Player | None]
T = TypeVar("T")


class Absent(Struct):
    """Sits in for an own bot that was not supplied: a stored name never runs any code."""

    seat: str

    def __call__(self, view: View | None = None) -> NoReturn:
        name = quoted(label(self.seat) or self.seat, 64)
        raise Refusal(f"A game keeps only the name of its bot {name}: supply it with `bots`.")


class Seating(NamedTuple):
    seats: tuple[str, ...]  # as a game stores them
    bots: tuple[Bot | None, ...]  # who replies in each seat: None where the caller moves

    @property
    def people(self) -> tuple[int, ...]:
        return tuple(number for number, bot in enumerate(self.bots) if bot is None)

    def number_of(self, who: int | str) -> int:
        """A seat, by its number or by the name of the person in it."""
        if not isinstance(who, str):
            return whole_number("seat", who, 0, len(self.seats) - 1)
        for form in comparable, likeness:  # a stored game may have two names that look alike
            for number in self.people:
                if form(names(self.seats)[number]) == form(who):
                    return number
        known = ", ".join(filter(None, (label(self.seats[number]) for number in self.people)))
        others = f"Its people are {known}." if known else "Nobody in it has a name."
        raise Refusal(f"This game has nobody named {quoted(who, 40)}. {others}")

    def check_bots(self) -> None:
        for bot in self.bots:
            if isinstance(bot, Absent):
                bot()

    def for_next_game(self, bots: Bots | None = None) -> "Seating":
        """Each person moves up a seat, so that they take turns to begin. `bots` names new bots."""
        seats, replying, people = list(self.seats), list(self.bots), self.people
        for number, earlier in zip(people, people[1:] + people[:1], strict=True):
            seats[number] = self.seats[earlier]
        if bots is not None:
            given = as_list(bots)
            all_own = all(is_own_bot(seat_of(bot)) for bot in given)
            for number, bot in _placed(given, self.seats, prefer_own=all_own).items():
                seats[number], replying[number] = seat_of(bot), bot_of(bot)
        return Seating(tuple(seats), tuple(replying))


def seat_players(bots: Bots, humans: Iterable[str] | None, players: int) -> Seating:
    """People sit first, unless `bots` has an entry for every seat and None where they sit."""
    given = as_list(bots)
    persons = None if humans is None else [_person(name) for name in _several("humans", humans)]
    if not any(each is None for each in given):
        count = 1 if persons is None else len(persons)
        if count > players:
            raise Refusal(f"{count} people were named for {players} seats: change `players`.")
        for bot in given:
            seat_of(bot)  # an unknown name is refused, even where no seat is left for it
        given = [*[None] * count, *one_each(given, players - count)]
    elif len(given) != players:
        raise Refusal(f"With a None in it, `bots` needs an entry for each of the {players} seats.")
    free = sum(each is None for each in given)
    if persons is not None and len(persons) != free:
        raise Refusal(f"`humans` needs a name for each of the {free} seats that `bots` leaves.")
    waiting = iter(persons or [HUMAN] * free)
    seats = tuple(next(waiting) if each is None else seat_of(each) for each in given)
    check_labels(seats, likeness)
    return Seating(seats, tuple(None if each is None else bot_of(each) for each in given))


def seat_again(seats: tuple[str, ...], bots: Bots | None = None) -> Seating:
    """The players of a stored game. `bots` supplies its own bots."""
    supplied = _supplied(bots, seats)
    for number, bot in supplied.items():
        had, given = label(seats[number]), label_of(bot) if callable(bot) else bot
        # A command's "ann/mine.py:clever" is also "mine.py:clever", and in Python plain "clever".
        shorter, longer = sorted([had, given], key=len)
        if not f":{longer}".endswith((f":{shorter}", f"/{shorter}")):
            raise Refusal(
                f"Player {number} is {quoted(had, 64)}, not {quoted(given, 64)}: "
                "a game keeps its bots."
            )
    replying = (
        bot_of(supplied[number]) if number in supplied else _by_name(seat)
        for number, seat in enumerate(seats)
    )
    return Seating(seats, tuple(replying))


def _by_name(seat: str) -> Bot | None:
    return None if is_person(seat) else BOTS.get(seat) or Absent(seat)


def own_bots(bots: Bots | None, seats: Sequence[str]) -> dict[int, Bot]:
    """For the audit, which finds out for itself whether they are the game's."""
    return {number: bot_of(bot) for number, bot in _supplied(bots, seats).items()}


def _supplied(bots: Bots | None, seats: Sequence[str]) -> dict[int, Player]:
    """By seat. `bots` is one for all own bots, one for each of them, or one for every bot."""
    placed = {} if bots is None else _placed(as_list(bots), seats, prefer_own=True)
    for number, bot in placed.items():
        if not is_own_bot(seats[number]) and seat_of(bot) != seats[number]:
            raise Refusal(
                f"Player {number} is {seats[number]}, and a game keeps its built-in bots."
            )
    return {number: bot for number, bot in placed.items() if is_own_bot(seats[number])}


def _placed(given: list[Player], seats: Sequence[str], prefer_own: bool) -> dict[int, Player]:
    """Some bots by seat: in those of the own bots if they fit there, else in every bot's."""
    places = [number for number, seat in enumerate(seats) if is_own_bot(seat)]
    if not (places and prefer_own and len(given) in (1, len(places))):
        places = [number for number, seat in enumerate(seats) if not is_person(seat)]
    return dict(zip(places, one_each(given, len(places)), strict=True))


def as_list(bots: Bots) -> list[Any]:
    return [bots] if callable(bots) else _several("bots", bots)


def one_each(bots: Sequence[T], count: int) -> list[T]:
    """Bots for `count` seats, from one for all or one for each."""
    if len(bots) not in (1, count):
        raise Refusal(
            f"{len(bots)} bots were named for {counted_as(count, 'seat')}: "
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
    seat = seat_of(bot)
    return partial(guarded_move, bot) if callable(bot) and is_own_bot(seat) else BOTS[seat]


def _several(name: str, value: Any) -> list[Any]:
    if isinstance(value, set | frozenset | Mapping | bytes) or not isinstance(value, Iterable):
        raise Refusal(f"`{name}` takes one, or a list in the order of seats, not {quoted(value)}.")
    return [value] if isinstance(value, str) else list(value)


def _person(name: str) -> str:
    check_type("humans", name, str, "names")
    if "Cn" in map(category, name):  # a later Unicode could make it one that no name may hold
        raise Refusal(f"{quoted(name)} holds a character that this Python does not know.")
    name = "".join(" " if category(each) == "Zs" else each for each in name).strip()
    if name and not likeness(name):
        raise Refusal(f"A name has to show something, and {name[:20]!a} does not.")
    return f"{HUMAN}:{normalize('NFC', name)}"
