"""Arguments and options that several commands share."""

from __future__ import annotations

import os
import shlex
import shutil
import sys
from collections.abc import Callable
from itertools import chain, islice
from subprocess import list2cmdline
from typing import Annotated, Any

import typer

import eights
from eights import BOTS, Refusal
from eights.engine.errors import quoted
from eights.engine.seats import is_person, label
from eights.terminal import screen

ON_WINDOWS = sys.platform == "win32"
_NEWEST = 1000  # games that are offered as completions


class Misuse(typer.TyperException):
    """Options that make no sense together."""

    exit_code = 2


def option(name: str, metavar: str | None, about: str, **more: Any) -> Any:
    return typer.Option(name, metavar=metavar, help=about, show_default=False, **more)


def number(name: str, metavar: str, about: str, **more: Any) -> Any:
    """An option that takes a whole number."""
    return option(name, metavar, about, parser=whole_number, **more)


def whole_number(text: str) -> int:
    """Typer's own check of an int loads pydantic, which takes a tenth of a second."""
    try:
        return int(text)
    except ValueError:
        raise typer.BadParameter(f"{quoted(text)} is not a whole number") from None


def id_argument(about: str, fits: Callable[[eights.Entry], bool] = lambda entry: True) -> Any:
    """A game's ID. The shell is offered the newest games that the command would take."""

    def complete(context: typer.Context) -> list[str]:
        return [str(entry.id) for entry in _newest(context) if fits(entry)]

    return typer.Argument(metavar="ID", help=about, parser=whole_number, autocompletion=complete)


def _newest(context: typer.Context) -> list[eights.Entry]:
    try:
        with eights.Store(context.params.get("db")) as store:
            yours = list(islice(store.entries(simulated=False), _NEWEST))
            return list({e.id: e for e in (*yours, *islice(store.entries(), _NEWEST))}.values())
    except Refusal:
        return []


def _complete_bots(incomplete: str) -> list[str]:
    chosen, comma, _ = incomplete.rpartition(",")
    return [chosen + comma + name for name in BOTS]


def _complete_names(context: typer.Context) -> list[str]:
    names = {label(seat) for entry in _newest(context) for seat in entry.seats if is_person(seat)}
    return sorted(name for name in names if name and name.isprintable())


def bots_option(about: str) -> Any:
    return option("--bots", "NAMES", about, autocompletion=_complete_bots)


def as_option(about: str) -> Any:
    return option("--as", "NAME", about, autocompletion=_complete_names)


def is_unfinished(entry: eights.Entry) -> bool:
    return entry.status == "unfinished"


def _has_a_past(game: eights.Entry) -> bool:
    """Whether a person may have finished a round of it."""
    return bool(game.people) and (game.status == "finished" or game.options.to is not None)


PastGame = Annotated[int | None, id_argument("The game. Default: the newest.", _has_a_past)]
GameId = Annotated[int | None, id_argument("The game. Default: the newest.")]
Db = Annotated[
    str | None, option("--db", "PATH", "The store. Default: $EIGHTS_DB, else your data folder.")
]
Json = Annotated[bool, option("--json", None, "Print JSON.")]
Seed = Annotated[int | None, number("--seed", "N", "From 0 to 2^128 - 1. Default: unguessable.")]
Round = Annotated[int | None, number("--round", "N", "The round of a match. Default: the last.")]
Jobs = Annotated[int | None, number("--jobs", "N", "Processes. Default: one for each core.")]
As = Annotated[str | None, as_option("Show only what this person may know.")]
AtTable = Annotated[bool, option("--table", None, "Sit at the full-screen table.")]
Bots = Annotated[
    str | None,
    bots_option(
        f"One for all bots, or one each with commas: {', '.join(BOTS)} or FILE.py:FUNCTION. "
        "Default: classic."
    ),
]
OwnBots = Annotated[str | None, bots_option("The game's own bots, as FILE.py:FUNCTION.")]


def chosen_or_newest(store: eights.Store, game_id: int | None, seat: str | None = None) -> int:
    """The ID that was given, or else that of the newest game with a person in it."""
    chosen = newest(store, seat, simulated=False) if game_id is None else game_id
    if chosen is None:
        raise Refusal(f"You have no games in {store.path} yet. `eights play` starts one.")
    return chosen


def newest(store: eights.Store, seat: str | None, **kind: Any) -> int | None:
    """The newest such game's ID. If a person is named, one of theirs comes before any other."""
    theirs = [] if seat is None else store.entries(person=seat, **kind)
    return next((game.id for game in chain(theirs, store.entries(**kind))), None)


def command_line(store: eights.Store | None, db: str | None, *words: object) -> str:
    """A command that can be pasted: this program as it was run, on this store."""
    program = sys.argv[0]
    if program.endswith(".py"):
        launch = [sys.orig_argv[0], program]
    else:
        launch = ["eights" if shutil.which("eights") == program else program]
    chosen = db or os.environ.get("EIGHTS_DB")
    where = ["--db", str(store.path.absolute())] if store is not None and chosen else []
    join = list2cmdline if ON_WINDOWS else shlex.join
    return screen.glued(join([*launch, *map(str, words), *where]))
