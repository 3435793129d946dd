"""Pages that lie over the table: the rules, a question, the coach, a round's end."""

from collections.abc import Callable
from typing import NamedTuple

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text
from textual.containers import VerticalScroll
from textual.geometry import Size
from textual.widgets import Static

from eights.table.look import BRIGHT

_WIDEST = 84


class Sheet(NamedTuple):
    title: str
    content: Callable[[int], RenderableType]  # for a width
    won_at: float | None = None  # by the monotonic clock, if it tells of a win at this keyboard
    muted: bool = False  # it tells of a loss


class SheetView(VerticalScroll):
    """A sheet in a frame that is no larger than it needs, and scrolls if it has to."""

    def __init__(self) -> None:
        self._content, self._title = Static(), ""
        super().__init__(self._content)

    def show(self, sheet: Sheet, room: Size) -> int:
        """Returns the width that it takes."""
        if sheet.title != self._title or not self.display:
            self.scroll_home(immediate=True)
        self._title, self.border_title = sheet.title, Text(sheet.title)
        widest = min(_WIDEST, room.width - 6)
        content, console = Group(sheet.content(widest)), self.app.console
        options = console.options.update_width(widest)
        needed = max(console.measure(content, options=options).maximum, len(sheet.title) + 4, 28)
        self.styles.width = width = min(room.width, needed + 7)
        self.styles.max_height = room.height
        self.set_class(len(console.render_lines(content, options)) + 4 <= room.height, "airy")
        self.set_class(sheet.muted, "muted")
        self._content.update(content)
        return width


def prose(title: str, *paragraphs: str, bullet: str = "") -> Sheet:
    grid = Table.grid()
    for paragraph in paragraphs:
        grid.add_row(*[Text(bullet, BRIGHT)] * bool(bullet), Text(paragraph))
    return Sheet(title, lambda width: grid)
