"""The mix of rules and opponents that training draws its games from."""

from contextlib import suppress
from random import Random
from typing import TypeVar

from eights.engine.cards import PACKS, RANK
from eights.engine.errors import Refusal
from eights.engine.kinds import Switch
from eights.engine.named_rules import NAMED_RULES
from eights.engine.options import KINDS, MOST_PLAYERS, Options

Choice = TypeVar("Choice")

_PLAYERS = {2: 48, 3: 10, 4: 30, 5: 5, 6: 3, 7: 4}
_RULES = dict.fromkeys(NAMED_RULES, 10) | {"family": 55, "assignment": 16, "house": 12}
_OPPONENTS = {"master": 30, "expert": 50, "classic": 13, "novice": 7}


def some_rules(rng: Random) -> Options:
    while True:
        name, players = _one_of(_RULES, rng), _one_of(_PLAYERS, rng)
        with suppress(Refusal):  # too many players for the pack
            options = house_rules(rng) if name == "house" else Options.named(name, players=players)
            return options.changed(two_packs=rng.random() < 0.3)


def house_rules(rng: Random) -> Options:
    """Any that a family might think up."""
    pack, players = rng.choice([32, 52, 52, 54]), rng.choice([2, *range(2, MOST_PLAYERS + 1)])
    ranks = sorted({RANK[card] for card in PACKS[32]})
    wild, skip, reverse, again, draw = rng.sample(ranks, 5)
    powers = {"skip": skip, "reverse": reverse, "again": again}
    powers["draw"] = f"{draw}:{rng.randint(1, 4)}"
    switches = [name for name, kind in KINDS.items() if isinstance(kind, Switch)]
    return Options().changed(
        pack=pack,
        players=players,
        hand_size=min(rng.randint(4, 8), (pack - 8) // players),
        wild=wild,
        draw_limit=rng.choice([None, 1, 1, 3]),
        empty_stock=rng.choice(["end", "pass", "reshuffle", "reshuffle", "reshuffle"]),
        **{name: rank for name, rank in powers.items() if rng.random() < 0.5},
        **{name: rng.random() < 0.2 for name in switches},
    )


def some_seats(players: int, rng: Random) -> tuple[str, ...]:
    """`master` in at least one of them. Half of the time, its opponents are all the same."""
    seats = [_one_of(_OPPONENTS, rng) for _ in range(players)]
    if rng.random() < 0.5:
        seats = seats[:1] * players
    seats[rng.randrange(players)] = "master"
    return tuple(seats)


def _one_of(weights: dict[Choice, int], rng: Random) -> Choice:
    return rng.choices(list(weights), list(weights.values()))[0]
