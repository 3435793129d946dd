"""eights events"""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Annotated

import eights
from eights import Busy, Event, Line, Refusal, Started, Viewer, iso_time
from eights.terminal import screen
from eights.terminal.arguments import As, Db, GameId, Misuse, chosen_or_newest, number, option
from eights.terminal.keyboard import POLL_SECONDS

_WHAT = 36  # columns
_GAMES_AT_HAND = 100  # games whose lines are kept, since the commits of several games alternate


def command(
    game_id: GameId = None,
    every: Annotated[bool, option("--all", None, "Every game, in the order of commits.")] = False,
    after: Annotated[
        int | None, number("--after", "POSITION", "With --all: only later events.")
    ] = None,
    follow: Annotated[bool, option("--follow", None, "With --all: wait for more.")] = False,
    seat: As = None,
    as_json: Annotated[bool, option("--json", None, "Print JSON Lines.")] = False,
    db: Db = None,
) -> None:
    """Print a game's events, beside the lines that they give.

    Examples:
      eights events
      eights events --all --json > events.jsonl
      eights events --all --json --after 1200 --follow
    """
    if every and (game_id is not None or seat is not None):
        raise Misuse("--all takes every game, so it cannot go with an ID or --as.")
    if not every and (after is not None or follow):
        raise Misuse("--after and --follow go with --all. For one game, see replay --follow.")
    if after is not None and after < 0:
        raise Misuse("--after takes a position, and 0 is the beginning.")
    with eights.Store(db) as store:
        if every:
            _print_log(store, after or 0, follow, as_json)
            return
        game = store.load(chosen_or_newest(store, game_id, seat))
    lines = game.viewer(seat).lines()
    if as_json:
        screen.out("".join(_as_json(game.id, lines)))
    else:
        screen.out_lines(map(_as_text, lines))


def _print_log(store: eights.Store, position: int, follow: bool, as_json: bool) -> None:
    """A damaged game does not stop the others, but is named at the end."""
    if not store.path.exists():
        raise Refusal(f"There is no store at {store.path}.")
    lines_of, damage = _reader(store), None
    for commit in _commits(store, position, follow):
        try:
            lines = lines_of(commit)
        except Refusal as refusal:
            if follow or isinstance(refusal, Busy):  # a follower has no end at which to name it
                raise
            damage = damage or refusal
            continue
        if as_json:
            screen.out("".join(_as_json(commit.game, lines, commit.position - commit.last_seq)))
        else:
            screen.out_lines(f"{commit.game:>6} {_as_text(line)}" for line in lines)
    if damage:
        raise damage


def _commits(store: eights.Store, position: int, follow: bool) -> Iterator[eights.Commit]:
    if not follow:
        yield from store.commits(position)
    while follow:
        with suppress(Busy):
            for commit in store.commits(position):
                yield commit
                position = commit.position
        time.sleep(POLL_SECONDS)


def _reader(store: eights.Store) -> Callable[[eights.Commit], list[Line]]:
    """Gives a commit's lines. A game is audited when it is first met, and when it has ended."""
    at_hand: dict[int, tuple[eights.SavedGame, Viewer, list[Line]]] = {}

    def audited(game_id: int) -> tuple[eights.SavedGame, Viewer, list[Line]]:
        viewer = (game := store.load(game_id)).viewer()
        return game, viewer, list(viewer.lines())

    def lines_of(commit: eights.Commit) -> list[Line]:
        game, viewer, lines = at_hand.get(commit.game) or audited(commit.game)
        at_hand.pop(commit.game, None)
        if len(lines) < commit.last_seq:
            if game.over or (game.refresh() and game.over):
                game, viewer, lines = audited(commit.game)
            lines += viewer.lines()
        if len(lines) > commit.last_seq or not game.over:
            at_hand[commit.game] = game, viewer, lines
        if len(at_hand) > _GAMES_AT_HAND:
            del at_hand[next(iter(at_hand))]
        return lines[commit.first_seq - 1 : commit.last_seq]

    return lines_of


def _as_json(game_id: int, lines: Iterable[Line], offset: int | None = None) -> Iterator[str]:
    """With the `offset` of their commit in the log, the events get their positions too."""
    for line in lines:
        end = "" if offset is None else f',"position":{offset + line.seq}'
        yield (
            f'{{"game":{game_id},"seq":{line.seq},"turn":{line.turn},"at":"{iso_time(line.at)}",'
            f"{_json_fields(line.fact, line.line)}{end}}}\n"
        )


@lru_cache(maxsize=4096)  # plays and draws recur in every game
def _json_fields(event: Event, line: str) -> str:
    fields = screen.as_json(event.to_dict() if type(event) is Started else event)[1:-1]
    return f'{fields},"line":{screen.as_json(line.strip() or None)}'


def _as_text(line: Line) -> str:
    fields = line.fact.to_dict()
    if type(line.fact) is Started:
        fields["options"] = line.fact.options.phrases()
    words = [fields.pop("type")]
    for name, value in fields.items():
        shown = ",".join(map(str, value)) if isinstance(value, list) else value
        missing = "nobody" if name == "winner" else "hidden"
        words.append(f"{name}={missing if shown is None else shown}")
    return f"{line.seq:>4} {line.turn:>4}  {' '.join(words):<{_WHAT}}  {line.line.strip()}".rstrip()
