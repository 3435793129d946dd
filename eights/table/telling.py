"""Moments in the table's short words, and which of them are shown together."""

from collections.abc import Container, Sequence
from itertools import groupby
from typing import Any
from unicodedata import bidirectional

from eights import Moment
from eights.table.canvas import LEFT_TO_RIGHT, Line, length, shorten
from eights.table.cards import in_text, named
from eights.table.look import BRIGHT, TEXT, Ink, Look
from eights.table.scene import Scene
from eights.words import SUIT_NAMES, SUIT_SYMBOLS, counted_as

ASIDES = ("hinted", "looked", "peeked", "forked")  # these move no card
ENDS = ("round_ended", "ended")
PACE = 0.8  # seconds from one move to the next
RECENT = 200  # moments: enough to fill the tallest pane

_CHOICES = ("played", "drew", "declared", "passed", "took_back", "resigned")
_STEPS = (*_CHOICES, *ENDS, "shuffled", "reshuffled")
_NO_WINNER = {
    "empty_stockpile": "The stockpile is empty",
    "all_passed": "Everyone passed",
    "turn_limit": "The turn limit is reached",
}


def kind(moment: Moment) -> str:
    return str(moment.event["type"])


def is_by(seats: Container[int], moment: Moment) -> bool:
    """Whether it is the choice of somebody in these seats."""
    return kind(moment) in _CHOICES and moment.event["seat"] in seats


def starts_step(moment: Moment, before: Moment) -> bool:
    """A step is a move, a deal or an end, together with what follows from it at once."""
    at_once = kind(moment) == "ended" and kind(before) in ("round_ended", "resigned")
    return kind(moment) in _STEPS and not at_once


def pause_before(moment: Moment, before: Moment) -> float:
    """The seconds for which the last step stays, to be taken in."""
    if kind(moment) in ENDS:
        return PACE * 1.5
    return PACE / 2 if kind(before) in ("drew", "reshuffled") else PACE


def fit_to_show(names: Sequence[str], look: Look) -> list[str]:
    """A name that the terminal cannot spell gives way to its seat's number."""
    shown = []
    for seat, name in enumerate(names):
        if look.ascii and look.spelled(name) != name:
            name = f"Player {seat}"
        elif {"R", "AL"}.intersection(map(bidirectional, name)):
            name += LEFT_TO_RIGHT  # or the number beside it would change sides
        shown.append(name)
    return shown


def told(scene: Scene, moments: Sequence[Moment], width: int = 99, ink: Ink = TEXT) -> list[Line]:
    """A line for each thing that happened. Draws are added up. A narrow line is brief."""
    lines = []
    telling = (moment for moment in moments if kind(moment) not in ASIDES)
    for _, run in groupby(telling, lambda m: (m.event["seat"],) if kind(m) == "drew" else m.seq):
        *earlier, moment = run
        seat = moment.event.get("seat", moment.event.get("winner"))
        who = "Nobody" if seat is None else "You" if seat == scene.you else scene.names[seat]
        if deed := _deed(moment, seat == scene.you, len(earlier) + 1, ink, brief=width < 24):
            subject = shorten(who, max(6, width - length(deed))) if deed[0][0][0] == " " else ""
            lines.append([(subject, ink._replace(bold=True)), *deed])
    return lines


def last_step(scene: Scene) -> Line:
    """What has just happened, as sentences."""
    past, start = scene.past, len(scene.past) - 1
    while start and not starts_step(past[start], past[start - 1]):
        start -= 1
    while start and kind(past[start]) == kind(past[start - 1]) == "drew":
        if past[start].event["seat"] != past[start - 1].event["seat"]:
            break
        start -= 1
    return [span for line in told(scene, past[start:]) for span in [*line, (". ", TEXT)]]


def why_it_ended(moment: Moment) -> str:
    return _NO_WINNER.get(moment.event["why"], "")


def _deed(moment: Moment, you: bool, count: int, ink: Ink, *, brief: bool) -> Line:
    """It begins with a space where a name goes before it."""
    event: dict[str, Any] = moment.event
    card = [in_text(named(event["card"]), event["card"][0], ink)] if event.get("card") else []
    match event["type"]:
        case "played":
            return [(" played ", ink), *card]
        case "drew" if card and count == 1:
            return [(" drew ", ink), *card]
        case "drew" if brief:
            return [(f" drew {count}", ink)]
        case "drew":
            return [(f" drew {'a card' if count == 1 else counted_as(count, 'card')}", ink)]
        case "declared":
            suit = event["suit"]
            name = SUIT_SYMBOLS[suit] + ("" if brief else f" {SUIT_NAMES[suit]}")
            return [
                (" chose ", ink),
                in_text(name, suit, ink),
            ]
        case "turned_up":
            start = f"Round {moment.table.round}" if moment.table.options.to else "The pile"
            return [("Start: " if brief else f"{start} starts with ", ink), *card]
        case "buried":
            return [*card, (" is buried", ink)]
        case "reshuffled":
            return [("Pile reshuffled", ink)]
        case "round_ended":
            return [(f" won round {moment.table.round}", BRIGHT)]
        case "ended" if event["winner"] is not None or event["why"] != "resigned":
            return [(" won the match" if moment.table.options.to else " won", BRIGHT)]
    did = {
        "passed": "passed",
        "skipped": "skipped" if brief else "are skipped" if you else "is skipped",
        "reversed": "reversed" if brief else "reversed play",
        "penalised": f"{'owe' if you else 'owes'} {event.get('owed')}" + " cards" * (not brief),
        "took_back": "took back" if brief else "took a move back",
        "resigned": "resigned",
    }.get(event["type"])
    return [(f" {did}", ink)] if did else []
