"""Moments in the table's short words, and which of them are shown together."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any
from unicodedata import bidirectional

from eights import Moment
from eights.table.canvas import Line, shorten
from eights.table.cards import in_text, named
from eights.table.look import BRIGHT, TEXT, Ink, Look
from eights.table.scene import Scene
from eights.words import SUIT_NAMES, SUIT_SYMBOLS, counted_as

MOVES = ("played", "drew", "declared", "passed")
ENDS = ("round_ended", "ended")
PACE = 0.8  # seconds from one move to the next
RECENT = 200  # moments: enough to fill the tallest pane

_STEPS = (*MOVES, *ENDS, "shuffled", "reshuffled", "took_back", "resigned")
_NO_WINNER = {
    "empty_stockpile": "The stockpile is empty",
    "all_passed": "Everyone passed",
    "turn_limit": "The turn limit is reached",
}


def kind(moment: Moment) -> str:
    return str(moment.event["type"])


def starts_step(moment: Moment, before: Moment) -> bool:
    """A step is a move, a deal or an end, together with what follows from it at once."""
    return kind(moment) in _STEPS and (kind(before), kind(moment)) != ENDS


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
            name += "\N{LEFT-TO-RIGHT MARK}"  # or the number beside it would change sides
        shown.append(name)
    return shown


def told(scene: Scene, moments: Sequence[Moment], room: int = 99, ink: Ink = TEXT) -> list[Line]:
    """A line for each thing that happened. Names get `room` columns, and draws are added up."""
    lines = []
    telling = (moment for moment in moments if kind(moment) not in ("hinted", "looked"))
    for _, run in groupby(telling, lambda m: (m.event["seat"],) if kind(m) == "drew" else m.seq):
        *earlier, moment = run
        seat = moment.event.get("seat", moment.event.get("winner"))
        who = "Nobody" if seat is None else "You" if seat == scene.you else scene.names[seat]
        subject = [(shorten(who, room), ink._replace(bold=True))]
        if line := _line(moment, subject, seat == scene.you, len(earlier) + 1, ink):
            lines.append(line)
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


def _line(moment: Moment, who: Line, you: bool, count: int, ink: Ink) -> Line:
    event: dict[str, Any] = moment.event
    card = [in_text(named(event["card"]), event["card"][0], ink)] if event.get("card") else []
    match event["type"]:
        case "played":
            return [*who, (" played ", ink), *card]
        case "drew" if card and count == 1:
            return [*who, (" drew ", ink), *card]
        case "drew":
            return [*who, (f" drew {'a card' if count == 1 else counted_as(count, 'card')}", ink)]
        case "declared":
            suit = event["suit"]
            return [
                *who,
                (" chose ", ink),
                in_text(f"{SUIT_SYMBOLS[suit]} {SUIT_NAMES[suit]}", suit, ink),
            ]
        case "turned_up":
            start = f"Round {moment.table.round}" if moment.table.options.to else "The pile"
            return [(f"{start} starts: ", ink), *card]
        case "buried":
            return [*card, (" is buried", ink)]
        case "reshuffled":
            return [("Pile reshuffled", ink)]
        case "round_ended":
            return [*who, (f" won round {moment.table.round}", BRIGHT)]
        case "ended" if event["winner"] is not None or event["why"] != "resigned":
            return [*who, (" won the match" if moment.table.options.to else " won", BRIGHT)]
    deed = {
        "passed": "passed",
        "skipped": "are skipped" if you else "is skipped",
        "reversed": "reversed play",
        "penalised": f"{'owe' if you else 'owes'} {event.get('owed')} cards",
        "took_back": "took a move back",
        "resigned": "resigned",
        "peeked": "peeked",
    }.get(event["type"])
    return [*who, (f" {deed}", ink)] if deed else []
