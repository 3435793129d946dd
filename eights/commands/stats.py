"""eights stats"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated

import eights
from eights.terminal import layout, screen
from eights.terminal.arguments import Db, Json, as_option, option
from eights.text.words import counted_as


def command(
    name: Annotated[str | None, as_option("Count this person's games.")] = None,
    people: Annotated[bool, option("--people", None, "Show the household's table.")] = False,
    as_json: Json = False,
    db: Db = None,
) -> None:
    """Show how you have been doing.

    Examples:
      eights stats
      eights stats --people
      eights stats --as North --json
    """
    with eights.Store(db) as store:
        total = eights.stats(store, name)
    if as_json:
        screen.out_json(total)
        return
    if people:
        screen.out_lines(_household(total))
        return
    screen.out_lines(_lines(total))
    if total.people and name is None:
        others = f"Games played under a name are counted with --as: {', '.join(total.people)}."
        screen.out_lines(["", *screen.wrapped(others)])


def _household(total: eights.Stats) -> Iterator[str]:
    played = {name: tally for name, tally in total.by_person.items() if tally.games}
    if not played:
        yield from screen.wrapped("No named person has finished a game yet. See play --humans.")
        return
    yield from _shares({"Person": played})[1:]
    if total.household:
        yield from ["", "Games won against each other"]
    for rivalry in total.household:
        yield from screen.wrapped(f"{rivalry} (of {counted_as(rivalry.games, 'game')})")


def _lines(total: eights.Stats) -> Iterator[str]:
    waiting = f" {total.unfinished:,} unfinished." if total.unfinished else ""
    if not total.games:
        advice = "`eights resume` goes on" if waiting else "`eights play` starts one"
        yield from screen.wrapped(f"No finished games yet.{waiting} {advice}.")
        return
    games, streaks = counted_as(total.games, "finished game"), total.streaks
    yield from screen.wrapped(f"{games}, {total.average_turns} turns on average.{waiting}")
    yield ""
    counts = {"Won": total.won, "Lost": total.lost, "Undecided": total.undecided}
    yield from layout.table(
        [(name, f"{count:,}", f"{count / total.games:.1%}") for name, count in counts.items()],
        [count / total.games for count in counts.values()],
    )
    yield ""
    yield from screen.wrapped(f"Par, an even share of the wins, is {total.par:,.1f}.")
    yield from screen.wrapped(
        f"Streaks: now {streaks.current} {streaks.current_outcome}; "
        f"longest {streaks.longest_won} won, {streaks.longest_lost} lost."
    )
    sections = {
        "Help": {"without help": total.without_help, "with help": total.with_help},
        "Peeking": {"without peeking": total.without_peeking, "with peeking": total.with_peeking},
        "Rules": total.by_rules,
        "Bots": total.by_bots,
    }
    yield from _shares(sections)


def _shares(sections: dict[str, dict[str, eights.Tally]]) -> list[str]:
    """One table, in which each section begins with an empty line and its title."""
    rows: list[list[str]] = []
    shares: list[float | None] = []
    for title, parts in sections.items():
        rows += [[""] * 6, [title, "Won", "Lost", "Undecided", "Share", "Par"]]
        shares += [None, None]
        for name, tally in sorted(parts.items(), key=lambda part: -part[1].games):
            if tally.games:
                share, counts = tally.won / tally.games, (tally.won, tally.lost, tally.undecided)
                against_par = f"{share:.1%}", f"{tally.par / tally.games:.1%}"
                rows.append([name, *(f"{count:,}" for count in counts), *against_par])
                shares.append(share)
    return layout.table(rows, shares)
