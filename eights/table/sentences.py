"""The story's sentences, set in a row or as the list of recent moves."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from eights import Sentence
from eights.table.canvas import Line, cut, length, shorten, wrap
from eights.table.cards import with_suits
from eights.table.frame import Frame
from eights.table.look import BRIGHT, QUIET, TEXT


def in_a_row(frame: Frame, sentences: Iterable[Sentence]) -> Line:
    line: Line = []
    for each in sentences:
        if who := _subject(frame, each):
            line.append((f"{who} ", TEXT._replace(bold=True)))
        line += [*with_suits(each.text, BRIGHT if each.result else TEXT), (". ", TEXT)]
    return line


def recent_moves(frame: Frame, width: int, height: int) -> list[Line]:
    """A line for all that one player did in a row."""
    everything = _runs(frame.recent)[-height:]
    if height > 2 * len(frame.names) + 4:  # there is room to leave nothing out
        return [line for run in everything for line in _in_full(frame, run, width)][-height:]
    only_players = _runs([each for each in frame.recent if each.who])[-height:]
    # A reshuffle's line must not push a player's out of sight.
    runs = max(everything, only_players, key=lambda runs: len({r[0].seat for r in runs} - {None}))
    return [_line(frame, run, width) for run in runs]


def _runs(sentences: Sequence[Sentence]) -> list[list[Sentence]]:
    runs = groupby(enumerate(sentences), lambda n_each: n_each[1].who or n_each[0])
    return [[each for _, each in run] for _, run in runs]


def _in_full(frame: Frame, run: list[Sentence], width: int) -> list[Line]:
    deeds = ", ".join(each.text for each in run)
    first, *more = wrap(_said(run, f"{_subject(frame, run[0])} ", deeds), width - 1)
    return [first, *([(" ", QUIET), *line] for line in more)]


def _line(frame: Frame, run: list[Sentence], width: int) -> Line:
    """The fullest wording that fits. At worst it has only the last deeds."""
    who, briefs = _subject(frame, run[0]), [each.brief for each in run]
    wordings = [", ".join(each.text for each in run), ", ".join(briefs)]
    wordings += [f"… {', '.join(briefs[first:])}" for first in range(1, len(run))]
    room = width - min(length([(who, TEXT)]), 9) - bool(who)
    deeds = next((each for each in wordings if len(each) <= room), briefs[-1])
    subject = f"{shorten(who, max(6, width - len(deeds) - 1))} " if who else ""
    return cut(_said(run, subject, deeds), width)


def _said(run: list[Sentence], subject: str, deeds: str) -> Line:
    ink = BRIGHT if any(each.result for each in run) else QUIET
    return [(subject, QUIET._replace(bold=True)), *with_suits(deeds, ink)]


def _subject(frame: Frame, sentence: Sentence) -> str:
    return sentence.who if sentence.seat is None else frame.name(sentence.seat)
