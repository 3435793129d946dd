"""A small column chart of chances, in text."""

from collections.abc import Sequence
from typing import NamedTuple

from eights.text.language import say

_ROWS = 5
_BLOCKS = " ▁▂▃▄▅▆▇█"
_ASCII = " ___===##"
_MARGIN = len("100% |")


class Column(NamedTuple):
    turn: int | None  # None for the result
    chance: float
    mark: str = ""


def chart(columns: Sequence[Column], width: int, ascii_only: bool) -> list[str]:
    """Columns from 0% to 100%, with the turns beneath and their marks under those."""
    room = max(2, width - _MARGIN)
    columns = _at_most(room, columns)
    each = min(4, room // len(columns))
    bar = max(1, each - 1)
    levels, axis = (_ASCII, "|") if ascii_only else (_BLOCKS, "│")
    heights = [max(1, round(column.chance * 8 * _ROWS)) for column in columns]
    lines = []
    for row in reversed(range(_ROWS)):
        scale = {_ROWS - 1: "100%", _ROWS // 2: "50%", 0: "0%"}.get(row, "")
        cells = (levels[min(8, max(0, height - 8 * row))] * bar for height in heights)
        lines.append(f"{scale:>4} {axis}" + "".join(cell.ljust(each) for cell in cells))
    lines.append(say("turn").ljust(_MARGIN) + _labels(columns, each, room))
    if any(column.mark for column in columns):
        lines.append(" " * _MARGIN + "".join(column.mark[:each].ljust(each) for column in columns))
    return [line.rstrip() for line in lines]


def _at_most(room: int, columns: Sequence[Column]) -> Sequence[Column]:
    """Where there is no room for all, one stands for its neighbours: a marked one, if any is."""
    if len(columns) <= room:
        return columns
    *turns, last = columns
    size = -(-len(turns) // (room - 1))
    groups = (turns[start : start + size] for start in range(0, len(turns), size))
    return [*(max(group, key=lambda column: column.mark) for group in groups), last]


def _labels(columns: Sequence[Column], each: int, room: int) -> str:
    """As many turns as fit, each starting under its column, and "end" under the last."""
    end = min(each * (len(columns) - 1), room - len(say("end")))
    line, last = "", None
    for place, column in enumerate(columns[:-1]):
        start, text = place * each, str(column.turn)
        if column.turn != last and len(line) <= start and start + len(text) < end:
            line, last = line.ljust(start) + text + " ", column.turn
    return line.ljust(end) + say("end")
