"""Putting the page together: the template, its style and script, and one game."""

import json
from base64 import b64encode
from collections.abc import Callable, Iterator
from hashlib import sha256
from html import escape
from importlib.resources import files
from itertools import groupby
from string import Template
from typing import Any, SupportsIndex

from eights import Game, Moment, Refusal, __version__
from eights.page.chances import chances
from eights.page.facts import facts, summary
from eights.page.frames import SECRETS, Frame, frames, with_open_turn
from eights.rulebook import rules_in_force
from eights.words import SUIT_NAMES

_STYLES = "page.css", "controls.css", "record.css", "cards.css", "table.css", "coach.css"
_SCRIPTS = "elements.js", "cards.js", "table.js", "record.js", "coach.js", "controls.js"


def render(
    game: Game,
    *,
    seat: int | str | None = None,
    round: int | None = None,
    reveal: bool = False,
    jobs: int | None = 1,
    progress: Callable[[int, int], object] | None = None,
) -> str:
    """The game as one HTML document that needs no other file. Save it as UTF-8.

    It holds what `seat` may know, or with `reveal` every hand. The coach takes `round`, by default
    the last finished one, and gets `jobs` and `progress`.
    """
    _check(game, reveal, jobs, progress)
    coaching = chances(game, seat, round, jobs, progress)  # a refusal comes before a recorded look
    every = _frames(game, seat, reveal)
    own = game.viewer(seat).seats
    data = {
        "names": game.names,
        "roles": [_role(game, number) for number in range(len(game.seats))],
        "own": own,
        "reveal": reveal,
        "opening": coaching["round"] if round else 1,
        "suits": SUIT_NAMES,
        "secrets": SECRETS,
        "coach": coaching,
        "frames": [frame.to_dict() for frame in every],
    }
    style, script = _joined("style", _STYLES), _joined("script", _SCRIPTS)
    return Template(_source("template.html")).substitute(
        version=__version__,
        title=f"Crazy Eights: game {game.id}" if game.id else "Crazy Eights",
        summary=escape(summary(game)),
        transcript="".join(_transcript(every)),
        rules="".join(f"<li>{escape(rule)}</li>" for rule in rules_in_force(game.options)),
        facts="".join(
            f"<dt>{name}</dt><dd>{escape(value)}</dd>" for name, value in facts(game, every).items()
        ),
        fingerprint=game.fingerprint,
        data=_json(data),
        style=style,
        style_hash=_hash(style),
        script=script,
        script_hash=_hash(script),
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


def _frames(game: Game, seat: int | str | None, reveal: bool) -> list[Frame]:
    revealed = game.viewer(seat, reveal=True) if reveal else None  # first, since it adds an event
    viewer = game.viewer(seat)
    moments = viewer.moments()
    if revealed:
        pairs = zip(moments, revealed.moments(), strict=True)
        moments = (_with_hands(moment, whole) for moment, whole in pairs)
    done = list(frames(moments))
    return done if game.over else with_open_turn(done, "".join(viewer.turns()))


def _with_hands(moment: Moment, whole: Moment) -> Moment:
    """The hands and what went into them, but neither the seed nor the stockpile's order."""
    event = whole.fact if "seat" in whole.event else moment.fact
    return moment._replace(hands=whole.hands, fact=event)


def _role(game: Game, seat: int) -> str:
    """What stands beside a name: the bot, or the "you" of the transcript."""
    if seat not in game.people:
        return game.seats[seat]
    return "you" if game.people == (seat,) and game.seats[seat] == "human" else ""


def _transcript(every: list[Frame]) -> Iterator[str]:
    """It is written out here, so that a preview that runs no script still shows the game."""
    for _, in_round in groupby(every, lambda frame: frame.shown.table.round):
        turns = (f"<pre>{escape(frame.text, quote=False)}</pre>" for frame in in_round)
        yield f"<div>{''.join(turns)}</div>\n"


def _json(data: dict[str, Any]) -> str:
    """Without a "<", no name can end the element that holds it."""
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")


def _source(path: str) -> str:
    return files("eights.page").joinpath(path).read_text(encoding="utf-8")


def _joined(folder: str, names: tuple[str, ...]) -> str:
    return "".join(f"\n{_source(f'{folder}/{name}')}" for name in names)


def _hash(text: str) -> str:
    """How the content security policy names the one style and the one script that it allows."""
    return f"sha256-{b64encode(sha256(text.encode()).digest()).decode()}"
