"""eights tournament"""

from collections.abc import Iterator
from functools import partial
from itertools import combinations
from typing import Annotated

import typer

from eights import BOTS, MOVE_TIME, Options, Ranking, tournament
from eights.terminal import screen
from eights.terminal.arguments import Db, Jobs, Json, Seed, number
from eights.terminal.bot_runs import BOT_CHOICES, BotRun, Forfeit, MoveTime, Save, figures, row
from eights.terminal.house_rules import with_house_rules
from eights.terminal.own_bots import entries_in, read_entries
from eights.text.words import counted_as

_BOTS = typer.Argument(
    metavar="BOT...", help=f"Two or more: {BOT_CHOICES}.", autocompletion=lambda: list(BOTS)
)
_GAMES = number("--games", "N", "In all, rounded up to whole deals. Default: 10000 or more.")


@with_house_rules
def command(
    options: Options,
    bots: Annotated[list[str], _BOTS],
    games: Annotated[int | None, _GAMES] = None,
    seed: Seed = None,
    jobs: Jobs = None,
    move_time: MoveTime = MOVE_TIME,
    forfeit: Forfeit = False,
    save: Save = False,
    as_json: Json = False,
    db: Db = None,
) -> None:
    """Rank bots, on the same deals from every order of seats.

    Examples:
      eights tournament expert classic first-fit
      eights tournament mine.py:clever expert --players 2 --rules family
      eights tournament */bot.py --forfeit
    """
    entries = read_entries(entries_in(bots), forfeit)
    run = BotRun([word for word, _ in entries], options, move_time, transcript=False)
    series = partial(tournament, [bot for _, bot in entries], games, seed=seed, jobs=jobs)
    ranking = run.play(series, forfeit, save, db)
    deals, orders = counted_as(ranking.deals, "deal"), ranking.games // ranking.deals
    title = f"{ranking.games:,} games: {deals}, each from {orders:,} orders of seats"
    run.show(ranking, as_json, title, _lines(ranking, forfeit))


def _lines(ranking: Ranking, forfeit: bool) -> Iterator[str]:
    rows, ranked = [["", "Wins", "Score", "95% interval"]], ranking.standings
    rows += [row(f"{n.rank}  {n.bot}", f"{n.wins:,}", n.score, n.interval) for n in ranked]
    faults = [each.faults for each in ranked] if forfeit else ()
    yield from figures(rows, [each.score for each in ranked], faults)
    yield ""
    meaning = "A score is how often a bot's seat won."
    if ranking.no_winner:
        meaning += f" Nobody won {counted_as(ranking.no_winner, 'game')}."
    yield from screen.wrapped(meaning, 0)
    yield from _too_close(ranking)
    yield ""
    yield from _matchups(ranking)


def _too_close(ranking: Ranking) -> Iterator[str]:
    close = [(a.bot, b.bot) for a, b in combinations(ranking.standings, 2) if b.bot in a.too_close]
    if len(close) == len(ranking.matchups):
        yield from screen.wrapped("Every difference is too small to trust. Try more --games.", 0)
    elif close:
        pairs = "; ".join(" and ".join(map(screen.glued, pair)) for pair in close)
        yield from screen.wrapped(f"Too close to rank: {pairs}.", 0)


def _matchups(ranking: Ranking) -> Iterator[str]:
    rows = [["Face to face", "Wins", "Lead", "95% interval"]]
    for each in ranking.matchups:
        pair = f"{each.bot} {'vs' if each.too_close else 'beats'} {each.other}"
        rows.append(row(pair, f"{each.wins:,} to {each.losses:,}", each.lead, each.interval))
    yield from figures(rows)
    if any(each.too_close for each in ranking.matchups):
        yield ""
        yield from screen.wrapped('A lead with "vs" is too small to trust.', 0)
