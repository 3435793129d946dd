"""eights simulate"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from itertools import zip_longest
from typing import Annotated, Any

import typer

import eights
from eights import BOTS, MOVE_TIME, FailedGame, Options, Ranking, Results, simulate
from eights.terminal import layout, screen
from eights.terminal.arguments import Db, Jobs, Json, Seed, bots_option, number, option
from eights.terminal.failures import Failures, Forfeit, MoveTime
from eights.terminal.house_rules import rules_line, with_house_rules
from eights.terminal.own_bots import prints_aside, read_entries
from eights.text.words import counted_as

Save = Annotated[bool, option("--save", None, "Keep the games in the store.")]
BOT_CHOICES = f"{', '.join(BOTS)}, FILE.py:FUNCTION or MODULE:FUNCTION"

_ROOM_FOR_COUNTS = 52  # a narrower screen gets the shares alone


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

    \b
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
    failures = Failures(seated, options, move_time, with_transcript=not (deal is None or as_json))
    with running(save, db, failures, forfeit) as run:
        run |= {"seed": seed, "deal": deal, "move_time": move_time}
        results = simulate(players, games, options=options, rotate=rotate, jobs=jobs, **run)
    if as_json:
        screen.out_json(results)
    else:
        title = counted_as(games, "game") + (" with rotating seats" if rotate else "")
        source = "Seed" if deal is None else "Deal"
        screen.out_lines(framed(title, options, _table(results, rotate, forfeit), results, source))
    note_saved(run["save"], results)


@contextmanager
def running(
    save: bool, db: str | None, failures: Failures, forfeit: bool
) -> Iterator[dict[str, Any]]:
    """The arguments `save`, `progress` and `forfeit`, for as long as the bots play."""
    try:
        with (
            eights.Store(db) if save else nullcontext() as store,
            layout.progress("Playing") as advance,
            prints_aside(),
        ):
            yield {"save": store, "progress": advance, "forfeit": forfeit and failures.tell}
    except FailedGame as failure:
        failures.tell(failure)
        raise typer.Exit(1) from None


def note_saved(store: eights.Store | None, run: Results | Ranking) -> None:
    if store is not None:
        saved = counted_as(run.games - run.forfeited, "game")
        screen.note(f"Saved {saved} in {screen.glued(str(store.path))}")
        if run.forfeited:
            screen.note(f"Left out {counted_as(run.forfeited, 'game')} in which a bot failed.")


def framed(
    title: str, options: Options, body: list[str], run: Results | Ranking, source: str = "Seed"
) -> list[str]:
    """The figures, between what was played and how to play it again."""
    speed = f"{run.decisions:,} decisions in {run.seconds:.1f} s. {source} {run.seed}"
    heading = screen.wrapped(f"{title}. {rules_line(options)}")
    return [*heading, "", *body, "", *screen.wrapped(speed, 0)]


def figures(rows: Sequence[Sequence[str]], shares: Sequence[float | None] = ()) -> list[str]:
    """A table whose second column holds counts, which give way on a narrow screen."""
    if screen.width() < _ROOM_FOR_COUNTS:
        rows = [[label, *rest] for label, _, *rest in rows]
    return layout.table(rows, shares)


def with_faults(rows: list[list[str]], faults: Sequence[int]) -> list[list[str]]:
    column = ["Faults", *(f"{count:,}" for count in faults)]
    return [[*row, cell] for row, cell in zip_longest(rows, column, fillvalue="")]


def span(interval: tuple[float, float]) -> str:
    return "{:.1%} to {:.1%}".format(*interval)


def _table(results: Results, rotate: bool, forfeit: bool) -> list[str]:
    who = "Bot" if rotate else "Seat"
    names = [f"{who} {n + rotate}  {bot}" for n, bot in enumerate(results.bots)]
    places = [*range(len(names)), None]
    wins, shares = [*results.wins, results.no_winner], list(map(results.share, places))
    rows = [
        [name, f"{won:,}", f"{share:.1%}", span(results.interval(place))]
        for name, won, share, place in zip([*names, "No winner"], wins, shares, places, strict=True)
    ]
    rows.insert(0, ["", "Wins", "Share", "95% interval"])
    return figures(with_faults(rows, results.faults) if forfeit else rows, [None, *shares])
