"""eights events"""

from collections.abc import Iterator
from typing import Annotated

from eights import Game, Moment, Refusal, Store
from eights.terminal import screen
from eights.terminal.arguments import As, Db, GameId, Misuse, chosen_or_newest, option

_WHAT = 36  # columns


def command(
    game_id: GameId = None,
    every: Annotated[bool, option("--all", None, "Every game in the store.")] = False,
    seat: As = None,
    as_json: Annotated[bool, option("--json", None, "Print JSON Lines.")] = False,
    db: Db = None,
) -> None:
    """Print a game's events, beside the lines that they give.

    \b
    Examples:
      eights events
      eights events --all --json > events.jsonl
    """
    if every and (game_id is not None or seat is not None):
        raise Misuse("--all takes every game, so it cannot go with an ID or --as.")
    with Store(db) as store:
        games = _audited(store) if every else [store.load(chosen_or_newest(store, game_id, seat))]
        for game in games:
            moments = game.viewer(seat).moments()
            if as_json:
                screen.out("".join([_as_json(game, each) + "\n" for each in moments]))
            else:
                screen.out_lines(_as_text(each, f"{game.id:>6} " * every) for each in moments)


def _audited(store: Store) -> Iterator[Game]:
    """A damaged game does not stop the others, but is named at the end."""
    if not store.path.exists():
        raise Refusal(f"There is no store at {store.path}.")
    unsound = None
    for game in store:
        if game.audit().state:
            yield game
        else:
            unsound = unsound or game.id
    if unsound:
        store.load(unsound)


def _as_json(game: Game, moment: Moment) -> str:
    at = moment.at.isoformat(timespec="milliseconds").replace("+00:00", "Z")
    place = {"game": game.id, "seq": moment.seq, "turn": moment.turn, "at": at}
    return screen.as_json(place | moment.event | {"line": moment.line.strip() or None})


def _as_text(moment: Moment, margin: str) -> str:
    fields = dict(moment.event)
    if "options" in fields:
        fields["options"] = str(moment.table.options).split(", ")
    words = [fields.pop("type")]
    for name, value in fields.items():
        shown = ",".join(map(str, value)) if isinstance(value, list) else value
        missing = "nobody" if name == "winner" else "hidden"
        words.append(f"{name}={missing if shown is None else shown}")
    what = " ".join(words)
    return (
        f"{margin}{moment.seq:>4} {moment.turn:>4}  {what:<{_WHAT}}  {moment.line.strip()}".rstrip()
    )
