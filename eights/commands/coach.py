"""eights coach"""

import re
from typing import Annotated

from msgspec import to_builtins

import eights
from eights import Game, Refusal, coach
from eights.terminal import layout, screen
from eights.terminal.arguments import (
    Db,
    Jobs,
    Json,
    Misuse,
    PastGame,
    Round,
    as_option,
    chosen_or_newest,
    command_line,
    number,
)


def command(
    game_id: PastGame = None,
    round: Round = None,
    seat: Annotated[
        str | None, as_option("Coach this person, or the seat with this number.")
    ] = None,
    last: Annotated[int | None, number("--last", "N", "Add up your last N finished games.")] = None,
    jobs: Jobs = None,
    as_json: Json = False,
    db: Db = None,
) -> None:
    """Find out whether it was your play or the cards.

    Examples:
      eights coach
      eights coach 3 --round 2 --json
      eights coach 4 --as North
      eights coach 5 --as 2
      eights coach --last 20
    """
    if last is not None:
        if game_id is not None or round is not None:
            raise Misuse("--last takes no ID and no --round.")
        _add_up(db, last, seat, jobs, as_json)
        return
    with eights.Store(db) as store:
        game = store.load(chosen_or_newest(store, game_id, seat))
    with layout.progress("Coaching") as advance:
        try:
            found = coach(game, round, seat=_seat(game, seat), jobs=jobs, progress=advance)
        except Refusal as refusal:
            raise Refusal(f"Cannot coach game {game.id}. {refusal}") from None
    if as_json:
        fields = to_builtins(found)
        for each, decision in zip(fields["decisions"], found.decisions, strict=True):
            del each["grounds"]
            each["reason"] = decision.reason
        screen.out_json(fields)
        return
    lines = found.lines(screen.width() - 1, screen.ascii_only())
    if found.shown and not found.bot:
        turn = max(found.shown, key=lambda each: each.cost).turn
        person = ["--as", game.names[found.seat]] if game.people[1:] else []
        fork = command_line(store, db, "fork", game.id, "--turn", turn, *person)
        lines.insert(-1 - len(found.account), f"Try again: {fork}")  # above the sum
    screen.out_lines(lines)


def _add_up(db: str | None, last: int, name: str | None, jobs: int | None, as_json: bool) -> None:
    from eights.coaching.trend import trend  # it loads SQLAlchemy

    with eights.Store(db) as store, layout.progress("Coaching") as advance:
        found = trend(store, last, name, jobs, advance)
    if as_json:
        screen.out_json(found)
    else:
        screen.out_lines(part for line in found.lines() for part in screen.wrapped(line))


def _seat(game: Game, typed: str | None) -> int | str | None:
    """A number is a seat's, unless it is somebody's name."""
    if typed is None or typed in game.names or not re.fullmatch("[0-9]{1,9}", typed):
        return typed
    return int(typed)
