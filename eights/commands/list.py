"""eights list"""

from __future__ import annotations

import sys
from collections.abc import Iterator
from itertools import chain, islice
from typing import Annotated

from msgspec.structs import asdict

import eights
from eights import Refusal
from eights.engine.seats import is_person, label
from eights.terminal import screen
from eights.terminal.arguments import Db, Json, number, option
from eights.text.rule_sets import saved_names


def command(
    unfinished: Annotated[bool, option("--unfinished", None, "Only unfinished games.")] = False,
    mine: Annotated[bool, option("--mine", None, "No simulated or imported games.")] = False,
    limit: Annotated[int, number("--limit", "N", "How many. Default: 20.")] = 20,
    as_json: Json = False,
    db: Db = None,
) -> None:
    """List the newest games.

    Examples:
      eights list
      eights list --unfinished --mine
      eights list --limit 100 --json
    """
    if limit < 1:
        raise Refusal("--limit is at least 1.")
    with eights.Store(db) as store:
        games = islice(store.entries(unfinished=unfinished, mine=mine), min(limit, sys.maxsize))
        if as_json:
            screen.out_json_array(map(_as_json, games))
        elif first := list(islice(games, 100)):
            screen.out_lines(_as_table(first, games))
        else:
            kind = f"{'unfinished ' if unfinished else ''}games{' of yours' if mine else ''}"
            screen.out_lines([f"No {kind} in {store.path} yet. `eights play` starts one."])


def _as_json(game: eights.Entry) -> dict[str, object]:
    if not game.seats:  # damaged, or newer
        return {"id": game.id, "status": game.status}
    return {
        "id": game.id,
        "status": game.status,
        "started": game.started.astimezone().isoformat(timespec="seconds"),
        "turns": game.turns,
        "result": game.result,
        "winner": game.winner,
        "rules": asdict(game.options),
        "rules_name": str(game.options),
        "bots": game.bots,
        "people": game.people,
        "simulated": not game.people,
        "imported": game.imported,
        "fork": game.fork and game.fork._asdict(),
        "fingerprint": game.fingerprint,
    }


def _as_table(first: list[eights.Entry], rest: Iterator[eights.Entry]) -> Iterator[str]:
    """The first games set the widths, so that any number of others can follow as they are read."""
    ids = max(2, len(str(first[0].id)))
    results = max(12, *(screen.columns(game.result) for game in first))
    margin, room, saved = ids + results + 29, screen.width(), saved_names()
    beside = room - margin >= 20  # whether the rules have room for a column
    titles = f"{'ID':>{ids}}  {'Started':<16}  Turns  {'Result':<{results}}"
    yield f"{titles}  Rules" if beside else titles.rstrip()
    for game in chain(first, rest):
        if game.status == "damaged":
            yield f"{game.id:>{ids}}  damaged: see `eights audit {game.id}`"
            continue
        if game.status == "newer":
            yield f"{game.id:>{ids}}  from a newer release of eights"
            continue
        started = f"{game.started.astimezone():%Y-%m-%d %H:%M}"
        result = game.result + " " * (results - screen.columns(game.result))
        row = f"{game.id:>{ids}}  {started}  {game.turns:>5}  {result}  "
        said = ", ".join(map(screen.glued, remarks(game, saved)))
        if beside:
            yield from screen.wrapped(screen.glued(row) + said, margin, room)
        else:
            yield row.rstrip()
            yield from screen.wrapped(" " * (ids + 2) + said, ids + 2, room)


def remarks(game: eights.Entry, saved: dict[str, list[str]]) -> list[str]:
    rules = game.options.phrases()
    phrases = [*saved.get(", ".join(rules), rules)]
    if any(is_person(seat) and label(seat) for seat in game.seats):
        phrases += [f"with {game.people[0]}", *game.people[1:]]
    if not game.people:
        phrases.append("simulated")
    if game.imported:
        phrases.append("imported")
    if fork := game.fork:
        phrases.append(f"fork {f'of {fork.parent} ' if fork.parent else ''}at turn {fork.turn}")
    if set(game.bots) - {"classic"}:
        first, *others = game.bots if len(set(game.bots)) > 1 else game.bots[:1]
        phrases += [f"bots {first}", *others]
    return phrases
