"""Arguments and options that several commands share."""

from collections.abc import Callable
from functools import wraps
from inspect import Signature, signature
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from eights.bots import BOTS, named
from eights.engine.cards import read_rank
from eights.engine.errors import Refusal
from eights.engine.options import EmptyStock, Options
from eights.store import open_store

if TYPE_CHECKING:
    from eights.store.games import Store


class Misuse(typer.TyperException):
    """Options that make no sense together."""

    exit_code = 2


def _complete_id(context: typer.Context, incomplete: str) -> list[str]:
    try:
        with open_store(context.params.get("db")) as store:
            return store.index.ids_beginning(incomplete)
    except Refusal:
        return []


def _complete_bots(incomplete: str) -> list[str]:
    chosen, comma, _ = incomplete.rpartition(",")
    return [chosen + comma + name for name in BOTS]


def id_argument(about: str) -> Any:
    return typer.Argument(metavar="ID", help=about, autocompletion=_complete_id, show_default=False)


def option(name: str, metavar: str | None, about: str, **more: Any) -> Any:
    return typer.Option(name, metavar=metavar, help=about, show_default=False, **more)


GameId = Annotated[int | None, id_argument("The game. Default: the newest.")]
Db = Annotated[
    Path | None,
    option(
        "--db", "PATH", "The store. Default: $EIGHTS_DB, else your data folder.", readable=False
    ),
]
Json = Annotated[bool, option("--json", None, "Print JSON.")]
Seed = Annotated[int | None, option("--seed", "N", "From 0 to 2^128 - 1. Default: unguessable.")]
Bots = Annotated[
    str | None,
    option(
        "--bots",
        "NAMES",
        f"One name for all bots, or one each with commas: {', '.join(BOTS)}. Default: classic.",
        autocompletion=_complete_bots,
    ),
]


def bot_names(text: str | None) -> list[str]:
    names = ["classic"] if text is None else [name.strip().lower() for name in text.split(",")]
    for name in names:
        named(name)
    return names


def chosen_or_newest(store: "Store", game_id: int | None) -> int:
    chosen = store.index.newest() if game_id is None else game_id
    if chosen is None:
        raise Refusal(f"You have no games in {store.path} yet. `eights play` starts one.")
    return chosen


Number = int | None
Word = str | None


def _house_rules(
    *,
    players: Annotated[Number, option("--players", "N", "2 to 7 players. Default: 4.")] = None,
    hand_size: Annotated[Number, option("--hand-size", "N", "Cards each. Default: 6.")] = None,
    draw_limit: Annotated[Number, option("--draw-limit", "N", "Pass after N draws.")] = None,
    empty_stock: Annotated[
        EmptyStock | None,
        option(
            "--empty-stock",
            "end|reshuffle|pass",
            "When the stockpile runs out. Default: end.",
            case_sensitive=False,
        ),
    ] = None,
    skip: Annotated[Word, option("--skip", "RANK", "It skips the next player.")] = None,
    reverse: Annotated[Word, option("--reverse", "RANK", "It reverses the order of play.")] = None,
    draw_two: Annotated[Word, option("--draw-two", "RANK", "The next player draws two.")] = None,
    to: Annotated[Number, option("--to", "POINTS", "Play a match to this score.")] = None,
) -> None:
    """Only its signature is used: one option for each field of Options."""


def with_house_rules(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the house-rule options in place of its parameter `options`."""
    rules = signature(_house_rules).parameters

    @wraps(command)
    def with_options(**given: Any) -> None:
        chosen = {name: value for name in rules if (value := given.pop(name)) is not None}
        for name in chosen.keys() & {"skip", "reverse", "draw_two"}:
            chosen[name] = read_rank(chosen[name].strip()) or chosen[name]
        command(Options(**chosen), **given)

    own = list(signature(command).parameters.values())[1:]
    with_options.__signature__ = Signature([*own, *rules.values()])  # type: ignore[attr-defined]
    with_options.__annotations__ = command.__annotations__ | _house_rules.__annotations__
    return with_options
