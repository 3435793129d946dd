"""A grid of cells to draw on, which remembers what a click on each place means."""

from functools import cache
from itertools import groupby
from operator import itemgetter

from rich.cells import cell_len, set_cell_size, split_graphemes
from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual.geometry import Region

from eights.table.look import PLAIN, Look
from eights.text.words import LEFT_TO_RIGHT

_CONSOLE = Console()  # rich asks for one to lay a text out. Nothing is printed on it.

Cell = tuple[str, Style]


class Canvas:
    """Nothing that is written here is read as markup, and what does not fit is cut."""

    def __init__(self, width: int, height: int, look: Look) -> None:
        self.width, self.height, self.look = width, height, look
        # The second cell of a wide character is empty.
        self.cells: list[list[Cell]] = [[(" ", PLAIN)] * width for _ in range(height)]
        self.targets: list[tuple[Region, str]] = []
        self.places: dict[int | str, Region] = {}  # where a seat or a pile was drawn

    def fill(self, box: Region, ink: Style) -> None:
        for y in box.line_range:
            self.write(box.x, y, " " * box.width, ink)

    def write(self, x: int, y: int, text: str | Text, ink: Style = PLAIN) -> int:
        """Returns the column after the text. An ink without a background keeps the one there."""
        if isinstance(text, Text):
            for part, style, _ in Text.assemble(text).render(_CONSOLE):
                x = self.write(x, y, part, ink + style)
            return x
        signs = _cells(self.look.spelled(text))
        left, right = max(0, x), min(self.width, x + len(signs))
        if 0 <= y < self.height and left < right:
            row = self.cells[y]
            ink = _on_background(row[left][1], ink)
            _blank_split_characters(row, left, right)
            row[left:right] = [(sign, ink) for sign in signs[left - x : right - x]]
        return x + len(signs)

    def centre(self, box: Region, y: int, text: str | Text, ink: Style = PLAIN) -> None:
        line = cut(text, box.width)
        self.write(box.x + (box.width - line.cell_len) // 2, y, line, ink)

    def outline(self, box: Region, ink: Style, filling: str = " ") -> None:
        for y, row in enumerate(outline(box.width, box.height, filling), box.y):
            self.write(box.x, y, row, ink)

    def on_click(self, box: Region, command: str) -> None:
        self.targets.append((box, command))

    def command_at(self, x: int, y: int) -> str:
        return next((each for box, each in self.targets[::-1] if box.contains(x, y)), "click")

    def segments(self, y: int) -> list[Segment]:
        runs = groupby(self.cells[y], itemgetter(1))
        return [Segment("".join(sign for sign, _ in cells), ink) for ink, cells in runs]

    def __str__(self) -> str:
        return "\n".join("".join(sign for sign, _ in row) for row in self.cells)


def outline(width: int, height: int, filling: str = " ") -> list[str]:
    inner = width - 2
    return [f"╭{'─' * inner}╮", *[f"│{filling * inner}│"] * (height - 2), f"╰{'─' * inner}╯"]


def shorten(name: str, width: int) -> str:
    """The mark that ends a right-to-left name stays."""
    if cell_len(name) <= width:
        return name
    mark = LEFT_TO_RIGHT if name.endswith(LEFT_TO_RIGHT) else ""
    return f"{set_cell_size(name, width - 1).rstrip()}…{mark}" if width > 0 else ""


def cut(text: str | Text, width: int, *, pad: bool = False) -> Text:
    line = Text.assemble(text if width > 0 else "")
    line.truncate(width, overflow="ellipsis", pad=pad)
    return line


def wrap(text: Text, width: int) -> list[Text]:
    lines = list(text.wrap(_CONSOLE, max(1, width))) if text else []
    for line in lines:
        line.rstrip()
    return lines


@cache
def _on_background(below: Style, ink: Style) -> Style:
    return below.background_style + ink


def _cells(text: str) -> list[str]:
    if text.isascii():
        return list(text)
    signs: list[str] = []
    for start, end, width in split_graphemes(text)[0]:
        signs += [text[start:end], ""][:width]
    return signs


def _blank_split_characters(row: list[Cell], *edges: int) -> None:
    """Blank any wide character that would be cut in two at these columns."""
    for x in edges:
        if 0 < x < len(row) and not row[x][0]:
            row[x - 1] = row[x] = " ", row[x][1]
