"""Putting the page together: the template, its style and script, and one game."""

from collections.abc import Callable, Iterable, Iterator
from html import escape
from itertools import groupby, repeat
from math import inf
from typing import Any, get_args

import msgspec

from eights import Event, Game, Progress
from eights.engine.arguments import check_type, whole_number
from eights.page.chances import chances
from eights.page.frames import Frame, frames
from eights.page.parts import PAGE, as_json, assembled, faces_in
from eights.text.language import ENGLISH, speaking
from eights.text.page import facts, page_words, summary
from eights.text.rules import rules_in_force

_STYLES = "style/page.css", "style/coach.css"
_SCRIPTS = "script/record.js", "script/coach.js", "script/controls.js"
# For each type of event, the field that the list of events hides along with the hands.
_SECRETS = {kind.__struct_config__.tag: kind.secret for kind in get_args(Event) if kind.secret}


def render(
    game: Game,
    *,
    seat: int | str | None = None,
    round: int | None = None,
    reveal: bool = False,
    language: str = ENGLISH,
    jobs: int | None = 1,
    progress: Progress | None = None,
) -> str:
    """The game as one HTML document that needs no other file. Save it as UTF-8.

    It holds what `seat` may know, or with `reveal` every hand. The coach takes `round`, by default
    the last finished one, and gets `jobs` and `progress`.
    """
    check_type("game", game, Game, "an eights.Game")
    check_type("reveal", reveal, bool, "True or False")
    # The coach checks these two as well, but not every game gets as far as the coach.
    whole_number("jobs", 1 if jobs is None else jobs, 1, inf, "from 1")
    check_type("progress", progress, Callable | None, "a function")
    with speaking(language):
        coaching = chances(game, seat, round, jobs, progress)  # it refuses before a recorded look
        told = list(frames(game, seat, reveal))
        viewer, table = game.viewer(seat), game.view(0).table
        lines = list(viewer.lines())
        known = facts(table, [line.fact for line in lines], lines[0].at.date()).items()
        data = {
            "own": viewer.seats,
            "reveal": reveal,
            "opening": coaching["round"] if round else 1,
            "faces": faces_in((frame.scene for frame, _ in told), game.options),
            "secrets": _SECRETS,
            "coach": coaching,
            "frames": list(_as_changes(frame for frame, _ in told)),
        }
        markup = {
            "summary": escape(summary(table)),
            "turn_by_turn": "".join(_transcript(told)),
            "events_open": "open" if language == ENGLISH else "",  # they are stored in English
            "rules": "".join(f"<li>{escape(rule)}</li>" for rule in rules_in_force(game.options)),
            "facts": "".join(f"<dt>{escape(k)}</dt><dd>{escape(v)}</dd>" for k, v in known),
            "hash": game.fingerprint,
            "data": as_json(data),
        }
        sources = [PAGE / name for name in ("template.html", *_STYLES, *_SCRIPTS)]
        return assembled(sources, page_words(game.id), markup).html


def _transcript(told: list[tuple[Frame, str]]) -> Iterator[str]:
    """It is written out here, so that a preview that runs no script still shows the game."""
    for _, in_round in groupby(told, lambda each: each[0].scene.round):
        yield "<div>"
        for frame, text in in_round:
            number = "" if frame.scene.ending else frame.turn
            kind = ' class="taken-back"' if frame.taken_back else ""
            # No line breaks at the space in this span, so "(a)" in a menu stays beside its card.
            lines = escape(text, quote=False).replace(") ", ")<span> </span>")
            yield f'<pre data-number="{number}"{kind}>{lines}</pre>'
        yield "</div>\n"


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
