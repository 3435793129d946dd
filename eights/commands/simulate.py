"""eights simulate"""

from collections.abc import Iterator
from functools import partial
from typing import Annotated

from eights import MOVE_TIME, Options, Results, simulate
from eights.terminal.arguments import Db, Jobs, Json, Seed, bots_option, number, option
from eights.terminal.bot_runs import BOT_CHOICES, BotRun, Forfeit, MoveTime, Save, figures, row
from eights.terminal.house_rules import with_house_rules
from eights.terminal.own_bots import read_entries
from eights.text.words import counted_as


@with_house_rules
def command(
    options: Options,
    games: Annotated[int | None, number("--games", "N", "How many. Default: 10000.")] = None,
    bots: Annotated[
        str, bots_option(f"One for all seats, or one each: {BOT_CHOICES}. Default: classic.")
    ] = "classic",
    seed: Seed = None,
    deal: Annotated[
        int | None, number("--deal", "SEED", "Play the one game of this seed, to see a failure.")
    ] = None,
    jobs: Jobs = None,
    rotate: Annotated[bool, option("--rotate", None, "Use every order of seats.")] = False,
    move_time: MoveTime = MOVE_TIME,
    forfeit: Forfeit = False,
    save: Save = False,
    as_json: Json = False,
    db: Db = None,
) -> None:
    """Play many games among bots, and show who wins.

    Examples:
      eights simulate --games 100000 --rules family
      eights simulate --bots expert,classic,classic,classic --rotate
      eights simulate --bots mine.py:clever,expert --players 2 --save
    """
    if games is None:
        games = 10_000 if deal is None else 1
    words = bots.split(",")
    players = [bot for _, bot in read_entries(words)]
    seated = words if len(words) > 1 else words * options.players
    run = BotRun(seated, options, move_time, transcript=not (deal is None or as_json))
    series = partial(simulate, players, games, seed=seed, deal=deal, rotate=rotate, jobs=jobs)
    results = run.play(series, forfeit, save, db)
    title = counted_as(games, "game") + (" with rotating seats" if rotate else "")
    table = _table(results, rotate, forfeit)
    run.show(results, as_json, title, table, "Seed" if deal is None else "Deal")


def _table(results: Results, rotate: bool, forfeit: bool) -> Iterator[str]:
    who = "Bot" if rotate else "Seat"
    names = {n: f"{who} {n + rotate}  {bot}" for n, bot in enumerate(results.bots)}
    places, rows = [*names, None], [["", "Wins", "Share", "95% interval"]]
    for place, won in zip(places, [*results.wins, results.no_winner], strict=True):
        name = "No winner" if place is None else names[place]
        rows.append(row(name, f"{won:,}", results.share(place), results.interval(place)))
    yield from figures(rows, list(map(results.share, places)), results.faults if forfeit else ())
