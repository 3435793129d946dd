"""eights coach"""

import re
from typing import Annotated

from msgspec import to_builtins

import eights
from eights import Game, Refusal, coach
from eights.commands.review import PastGame
from eights.terminal import layout, screen
from eights.terminal.arguments import Db, Jobs, Json, Round, as_option, chosen_or_newest


def command(
    game_id: PastGame = None,
    round: Round = None,
    seat: Annotated[
        str | None, as_option("Coach this person, or the seat with this number.")
    ] = None,
    jobs: Jobs = None,
    as_json: Json = False,
    db: Db = None,
) -> None:
    """Find out whether it was your play or the cards.

    \b
    Examples:
      eights coach
      eights coach 3 --round 2 --json
      eights coach 4 --as North
      eights coach 5 --as 2
    """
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
    else:
        screen.out_lines(found.lines(screen.width() - 1, screen.ascii_only()))


def _seat(game: Game, typed: str | None) -> int | str | None:
    """A number is a seat's, unless it is somebody's name."""
    if typed is None or typed in game.names or not re.fullmatch("[0-9]{1,9}", typed):
        return typed
    return int(typed)
