"""A grid of cells to draw on, which remembers what a click on each place means."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size, split_graphemes

from eights.table.look import PLAIN, Ink, Look

LEFT_TO_RIGHT = "\N{LEFT-TO-RIGHT MARK}"

Span = tuple[str, Ink]
Line = list[Span]


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height


class Canvas:
    """Text is only ever text here: nothing is read as markup, and what does not fit is cut."""

    def __init__(self, width: int, height: int, look: Look) -> None:
        self.width, self.height, self.look = width, height, look
        # The second cell of a wide character is empty.
        self.cells: list[list[Span]] = [[(" ", PLAIN)] * width for _ in range(height)]
        self.targets: list[tuple[Box, str]] = []
        self.places: dict[int | str, Box] = {}  # where a seat or a pile was drawn
        self.overflow = 0  # lines of a sheet that are out of sight

    def fill(self, box: Box, ink: Ink) -> None:
        left, right = max(0, box.x), min(self.width, box.right)
        for row in self.cells[max(0, box.y) : max(0, box.bottom)] if left < right else ():
            _part(row, left, right)
            row[left:right] = [(" ", ink)] * (right - left)

    def write(self, x: int, y: int, text: str, ink: Ink) -> int:
        """Returns the column after the text."""
        signs = _cells(self.look.spelled(text))
        left, right = max(0, x), min(self.width, x + len(signs))
        if 0 <= y < self.height and left < right:
            row = self.cells[y]
            if ink.paper is None:
                ink = ink._replace(paper=row[left][1].paper)
            _part(row, left, right)
            row[left:right] = [(sign, ink) for sign in signs[left - x : right - x]]
        return x + len(signs)

    def line(self, x: int, y: int, line: Line) -> int:
        for text, ink in line:
            x = self.write(x, y, text, ink)
        return x

    def centre(self, box: Box, y: int, line: Line) -> None:
        line = cut(line, box.width)
        self.line(box.x + (box.width - length(line)) // 2, y, line)

    def frame(self, box: Box, ink: Ink, filling: str = " ") -> None:
        for y, row in enumerate(outline(box.width, box.height, filling), box.y):
            self.write(box.x, y, row, ink)

    def on_click(self, box: Box, command: str) -> None:
        self.targets.append((box, command))

    def command_at(self, x: int, y: int) -> str:
        hit = (
            c for box, c in self.targets[::-1] if box.x <= x < box.right and box.y <= y < box.bottom
        )
        return next(hit, "click")

    def spans(self, y: int) -> Iterator[Span]:
        for ink, cells in groupby(self.cells[y], itemgetter(1)):
            yield "".join(sign for sign, _ in cells), ink

    def __str__(self) -> str:
        return "\n".join("".join(sign for sign, _ in row) for row in self.cells)


def outline(width: int, height: int, filling: str = " ") -> list[str]:
    inner = width - 2
    return [f"╭{'─' * inner}╮", *[f"│{filling * inner}│"] * (height - 2), f"╰{'─' * inner}╯"]


def spaced(items: Iterable[Line]) -> Line:
    """Joined by spaces, each in the colour of what follows it."""
    return [span for item in items for span in [(" ", Ink(item[0][1].colour)), *item]][1:]


def length(line: Iterable[Span]) -> int:
    return sum(cell_len(text) for text, _ in line)


def shorten(text: str, width: int) -> str:
    if cell_len(text) <= width:
        return text
    if width <= 0:
        return ""
    mark = LEFT_TO_RIGHT if text.endswith(LEFT_TO_RIGHT) else ""
    return f"{set_cell_size(text, width - 1).rstrip()}…{mark}"


def cut(line: Line, width: int) -> Line:
    kept = []
    for text, ink in line:
        kept.append((shorten(text, max(0, width)), ink))
        width -= cell_len(text)
    return kept


def pack(items: Iterable[Line], width: int, gap: int = 1) -> list[list[Line]]:
    """As many items to a row as fit."""
    rows: list[list[Line]] = []
    room = -1
    for item in items:
        if length(item) > room:
            rows.append([])
            room = width
        rows[-1].append(cut(item, width))
        room -= length(item) + gap
    return rows


def wrap(line: Line, width: int) -> list[Line]:
    """Break a line between its words."""
    words: list[Line] = [[]]
    for text, ink in line:
        first, *others = text.split(" ")
        words[-1].append((first, ink))
        words += [[(word, ink)] for word in others]
    return [spaced(row) for row in pack(filter(length, words), width)]


def _cells(text: str) -> list[str]:
    if text.isascii():
        return list(text)
    signs: list[str] = []
    for start, end, width in split_graphemes(text)[0]:
        signs += [text[start:end], ""][:width]
    return signs


def _part(row: list[Span], *edges: int) -> None:
    """Blank any wide character that would be cut in two at these columns."""
    for x in edges:
        if 0 < x < len(row) and not row[x][0]:
            row[x - 1] = row[x] = " ", row[x][1]
