"""eights simulate"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from typing import Annotated, Any

from eights import BOTS, Options, Ranking, Results, Store, simulate
from eights.terminal import layout, screen
from eights.terminal.arguments import Db, Jobs, Json, Seed, bots_option, number, option
from eights.terminal.house_rules import rules_line, with_house_rules
from eights.terminal.own_bots import prints_aside, read_bot
from eights.words import counted_as

Save = Annotated[bool, option("--save", None, "Keep the games in the store.")]
BOT_CHOICES = f"{', '.join(BOTS)}, FILE.py:FUNCTION or MODULE:FUNCTION"

_ROOM_FOR_COUNTS = 52  # a narrower screen gets the shares alone


@with_house_rules
def command(
    options: Options,
    games: Annotated[int, number("--games", "N", "How many. Default: 10000.")] = 10_000,
    bots: Annotated[
        str, bots_option(f"One for all seats, or one each: {BOT_CHOICES}. Default: classic.")
    ] = "classic",
    seed: Seed = None,
    jobs: Jobs = None,
    rotate: Annotated[bool, option("--rotate", None, "Use every order of seats.")] = False,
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
    players = [read_bot(word, hushed=False) for word in bots.split(",")]
    with running(save, db) as run:
        results = simulate(
            players, games, seed=seed, options=options, rotate=rotate, jobs=jobs, **run
        )
    if as_json:
        screen.out_json(results)
    else:
        title = counted_as(games, "game") + " with rotating seats" * rotate
        screen.out_lines(framed(title, options, _table(results, rotate), results))
    note_saved(run["save"], games)


@contextmanager
def running(save: bool, db: str | None) -> Iterator[dict[str, Any]]:
    """The arguments `save` and `progress`, for as long as the bots play."""
    with (
        Store(db) if save else nullcontext() as store,
        layout.progress("Playing") as advance,
        prints_aside(),
    ):
        yield {"save": store, "progress": advance}


def note_saved(store: Store | None, games: int) -> None:
    if store is not None:
        screen.note(f"Saved {counted_as(games, 'game')} in {screen.glued(str(store.path))}")


def framed(title: str, options: Options, body: list[str], run: Results | Ranking) -> list[str]:
    """The figures, between what was played and how to play it again."""
    speed = f"{run.decisions:,} decisions in {run.seconds:.1f} s. Seed {run.seed}"
    heading = screen.wrapped(f"{title}. {rules_line(options)}")
    return [*heading, "", *body, "", *screen.wrapped(speed, 0)]


def figures(rows: Sequence[Sequence[str]], shares: Sequence[float | None] = ()) -> list[str]:
    """A table whose second column holds counts, which give way on a narrow screen."""
    if screen.width() < _ROOM_FOR_COUNTS:
        rows = [[label, *rest] for label, _, *rest in rows]
    return layout.table(rows, shares)


def span(interval: tuple[float, float]) -> str:
    return "{:.1%} to {:.1%}".format(*interval)


def _table(results: Results, rotate: bool) -> list[str]:
    who = "Bot" if rotate else "Seat"
    names = [f"{who} {n + rotate}  {bot}" for n, bot in enumerate(results.bots)]
    places = [*range(len(names)), None]
    wins, shares = [*results.wins, results.no_winner], list(map(results.share, places))
    rows = [
        [name, f"{won:,}", f"{share:.1%}", span(results.interval(place))]
        for name, won, share, place in zip([*names, "No winner"], wins, shares, places, strict=True)
    ]
    return figures([["", "Wins", "Share", "95% interval"], *rows], [None, *shares])
