"""Many games among bots, each on a deal of its own, and who won how often."""

from collections.abc import Callable, Sequence
from itertools import permutations
from random import Random
from typing import TYPE_CHECKING

from eights.arena.move_clock import MOVE_TIME
from eights.arena.series import (
    Forfeit,
    Order,
    Outcome,
    Results,
    Series,
    checked_games,
    name_of,
    run,
)
from eights.engine.arguments import check_type
from eights.engine.errors import Refusal
from eights.engine.options import STANDARD, Options
from eights.engine.shuffle import checked_seed
from eights.game import seating
from eights.game.dealing import seed_or_random
from eights.game.seating import Bots
from eights.workers.pool import Progress

if TYPE_CHECKING:  # SQLAlchemy loads slowly
    from eights.game.store import Store


def simulate(
    bots: Bots = "classic",
    games: int = 10_000,
    *,
    seed: int | None = None,
    options: Options = STANDARD,
    rotate: bool = False,
    jobs: int | None = 1,
    save: "Store | None" = None,
    each: Callable[[Outcome], object] | None = None,
    progress: Progress | None = None,
    move_time: float | None = MOVE_TIME,
    forfeit: Forfeit = False,
    deal: int | None = None,
) -> Results:
    """Play games among bots: one for all seats, or one for each. A bot is a name or a function.

    With `rotate` they take every order of seats in turn. `save` is a store to keep the games in,
    and `each` is called with every game's Outcome. A bot that fails, or takes longer than
    `move_time` seconds, stops the run, or with `forfeit` loses that game. In place of `seed`,
    `deal` is the seed of every game.
    """
    check_type("options", options, Options, "an eights.Options")
    check_type("rotate", rotate, bool, "True or False")
    players = seating.one_each(seating.as_list(bots), options.players)
    if seed is not None and deal is not None:
        raise Refusal("`deal` cannot go with `seed`: it is the seed of every game.")
    if deal is not None:
        seed = checked_seed(deal, "deal")
    seed = seed_or_random(seed)
    names, games = list(map(name_of, players)), checked_games(games)
    orders = _every_order(names, seed) if rotate else [tuple(range(len(names)))]
    series = Series(players, names, orders, 1, games, options, seed, move_time, deal is not None)
    return run(series, jobs, save, each, progress, forfeit)


def _every_order(names: Sequence[str], seed: int) -> list[Order]:
    """Each order is followed by its rotations, so that even a short run gives all the same seats.

    The bots are sorted by name first, so the order in which they were given changes no game.
    """
    first, *others = sorted(range(len(names)), key=names.__getitem__)
    rings = [(first, *rest) for rest in permutations(others)]
    draw = Random(seed).random  # unlike `shuffle`, it is the same in every version of Python
    rings.sort(key=lambda ring: draw())
    return [ring[turned:] + ring[:turned] for ring in rings for turned in range(len(names))]
