"""The story's sentences, set in a row or as the list of recent moves."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from rich.cells import cell_len
from rich.text import Text

from eights import Sentence
from eights.table.canvas import cut, shorten, wrap
from eights.table.cards import with_suits
from eights.table.look import BRIGHT, QUIET, STRONG, TEXT
from eights.table.picture import Picture


def in_a_row(picture: Picture, sentences: Iterable[Sentence]) -> Text:
    lines = []
    for each in sentences:
        who = _subject(picture, each).rstrip(" ")  # as this terminal can spell it
        style = BRIGHT if each.result or each.alert else TEXT
        lines.append(with_suits(each.whole.replace(each.who, who, 1), style))
        lines[-1].highlight_words([who], STRONG)
    return Text(" ").join(lines)


def recent_moves(picture: Picture, width: int, height: int) -> list[Text]:
    """A line for all that one player did in a row."""
    everything = _runs(picture.recent)[-height:]
    if height > 2 * len(picture.names) + 4:  # there is room to leave nothing out
        return [line for run in everything for line in _in_full(picture, run, width)][-height:]
    only_players = _runs([each for each in picture.recent if each.who])[-height:]
    # A reshuffle's line must not push a player's out of sight.
    runs = max(everything, only_players, key=lambda runs: len({r[0].seat for r in runs} - {None}))
    return [_in_a_line(picture, run, width) for run in runs]


def _runs(sentences: Sequence[Sentence]) -> list[list[Sentence]]:
    """The sentences of one player in a row are a run. One about nobody is a run by itself."""
    runs = groupby(sentences, lambda each: each.who or object())
    return [list(run) for _, run in runs]


def _in_full(picture: Picture, run: list[Sentence], width: int) -> list[Text]:
    deeds = ", ".join(each.text for each in run)
    first, *more = wrap(_styled(run, _subject(picture, run[0]), deeds), width - 1)
    return [first, *(Text.assemble(" ", line) for line in more)]


def _in_a_line(picture: Picture, run: list[Sentence], width: int) -> Text:
    """The fullest wording that fits. At worst it has only the last deeds."""
    who, briefs = _subject(picture, run[0]), [each.brief for each in run]
    wordings = [", ".join(each.text for each in run), ", ".join(briefs)]
    wordings += [f"… {', '.join(briefs[first:])}" for first in range(1, len(run))]
    room = width - min(cell_len(who), 10)
    deeds = next((each for each in wordings if len(each) <= room), briefs[-1])
    subject = who and f"{shorten(who[:-1], max(6, width - len(deeds) - 1))} "
    return cut(_styled(run, subject, deeds), width)


def _styled(run: list[Sentence], subject: str, deeds: str) -> Text:
    ink = BRIGHT if any(each.result for each in run) else QUIET
    return Text.assemble((subject, QUIET + STRONG), with_suits(deeds, ink))


def _subject(picture: Picture, sentence: Sentence) -> str:
    """With a space after it, if there is one."""
    seat = sentence.seat
    who = sentence.who if seat is None or seat == picture.scene.you else picture.names[seat]
    return who and f"{who} "
