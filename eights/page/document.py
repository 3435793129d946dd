"""Putting the page together: the template, its style and script, and one game."""

from collections.abc import Iterable, Iterator
from html import escape
from importlib.resources import files
from itertools import groupby, repeat
from string import Template
from typing import Any, SupportsIndex, get_args

import msgspec

from eights import Event, Game, Progress, Refusal, __version__
from eights.page.chances import chances
from eights.page.facts import facts, summary
from eights.page.frames import Frame, frames
from eights.page.parts import faces_in, parts
from eights.text.rules import rules_in_force
from eights.text.words import SUIT_NAMES

_PAGE = files("eights.page")
_STYLES = [_PAGE / "style" / f"{name}.css" for name in ("page", "controls", "record", "coach")]
_SCRIPTS = [_PAGE / "script" / f"{name}.js" for name in ("game", "record", "coach", "controls")]
# For each type of event, the field that the list of events hides along with the hands.
_SECRETS = {kind.__struct_config__.tag: kind.secret for kind in get_args(Event) if kind.secret}


def render(
    game: Game,
    *,
    seat: int | str | None = None,
    round: int | None = None,
    reveal: bool = False,
    jobs: int | None = 1,
    progress: Progress | None = None,
) -> str:
    """The game as one HTML document that needs no other file. Save it as UTF-8.

    It holds what `seat` may know, or with `reveal` every hand. The coach takes `round`, by default
    the last finished one, and gets `jobs` and `progress`.
    """
    _check(game, reveal, jobs, progress)
    coaching = chances(game, seat, round, jobs, progress)  # a refusal comes before a recorded look
    told = list(frames(game, seat, reveal))
    own = game.viewer(seat).seats
    data = {
        "own": own,
        "reveal": reveal,
        "opening": coaching["round"] if round else 1,
        "suits": SUIT_NAMES,
        "faces": faces_in((frame.scene for frame, _ in told), game.options),
        "secrets": _SECRETS,
        "coach": coaching,
        "frames": list(_as_changes(frame for frame, _ in told)),
    }
    return Template((_PAGE / "template.html").read_text(encoding="utf-8")).substitute(
        parts(_STYLES, _SCRIPTS),
        version=__version__,
        title=f"Crazy Eights: game {game.id}" if game.id else "Crazy Eights",
        summary=escape(summary(game)),
        you=f"“You” are <bdi>{escape(game.names[own[0]])}</bdi>" if len(own) == 1 else "",
        transcript="".join(_transcript(told)),
        rules="".join(f"<li>{escape(rule)}</li>" for rule in rules_in_force(game.options)),
        facts="".join(
            f"<dt>{name}</dt><dd>{escape(value)}</dd>" for name, value in facts(game, seat).items()
        ),
        fingerprint=game.fingerprint,
        data=_json(data),
    )


def _check(game: object, reveal: object, jobs: object, progress: object) -> None:
    if not isinstance(game, Game):
        raise Refusal(f"`game` takes an eights.Game, not {type(game).__name__}.")
    if not isinstance(reveal, bool):
        raise Refusal("`reveal` takes True or False.")
    # The coach checks these two as well, but not every game gets as far as the coach.
    if jobs is not None and not (isinstance(jobs, SupportsIndex) and jobs.__index__() > 0):
        raise Refusal("`jobs` is a whole number from 1.")
    if progress is not None and not callable(progress):
        raise Refusal("`progress` takes a function.")


def _transcript(told: list[tuple[Frame, str]]) -> Iterator[str]:
    """It is written out here, so that a preview that runs no script still shows the game."""
    for _, in_round in groupby(told, lambda each: each[0].scene.round):
        turns = (f"<pre>{escape(text, quote=False)}</pre>" for _, text in in_round)
        yield f"<div>{''.join(turns)}</div>\n"


def _as_changes(every: Iterable[Frame]) -> Iterator[dict[str, Any]]:
    """Each scene holds only what differs from the one before, which halves a long match's page."""
    before: dict[str, Any] = {"places": repeat({})}
    for frame in map(msgspec.to_builtins, every):
        scene = frame["scene"]
        places = list(map(_changes, before["places"], scene["places"]))
        yield frame | {"scene": _changes(before, scene) | {"places": places}}
        before = scene


def _changes(before: dict[str, Any], now: dict[str, Any]) -> dict[str, Any]:
    return {key: now[key] for key in now if key not in before or before[key] != now[key]}


def _json(data: dict[str, Any]) -> str:
    """Without a "<", no name can end the element that holds it."""
    return msgspec.json.encode(data).decode().replace("<", "\\u003c")
