"""The terminal: it shows the pictures that a script gives it, and hands back keys and clicks."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from time import monotonic
from typing import NamedTuple

from rich.columns import Columns
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets import Input, Static

from eights.table.canvas import Canvas
from eights.table.fullscreen import STYLES, FullScreen
from eights.table.layout import SMALLEST, draw, is_too_small
from eights.table.look import BARE_KEY, KEY, Look
from eights.table.picture import Picture
from eights.table.sheets import SheetView
from eights.text.keys import QUIT, Key

_SAME_KEYS = {"space": "enter", "question_mark": "?"}
_MODIFIERS = ("shift", "control", "alt", "super", "meta", "hyper", "lock")


class Press(NamedTuple):
    command: str  # a key's name, or what was clicked on
    at: float
    click: bool


class Cloth(Widget):
    """Shows a canvas, and repaints only the rows that change."""

    canvas = Canvas(0, 0, Look())

    def lay(self, canvas: Canvas) -> None:
        before, self.canvas = self.canvas.cells, canvas
        changed = [y for y, row in enumerate(canvas.cells) if before[y : y + 1] != [row]]
        if changed:
            self.refresh(*(Region(0, y, canvas.width, 1) for y in changed))

    def render_line(self, y: int) -> Strip:
        return Strip(self.canvas.segments(y) if y < self.canvas.height else [])


class NumberInput(Input):
    def on_key(self, event: events.Key) -> None:
        if event.key == "q":  # an Input keeps letters to itself
            self.app.exit()


class KeyBar(Static):
    """Textual's own Footer has only one row, in which a narrow terminal would lose keys."""

    def show(self, keys: Sequence[Key], width: int) -> None:
        pad, style = (" ", KEY) if width >= 96 else ("", BARE_KEY)
        entries = [
            Text.assemble((f"{pad}{cap or name}{pad}", style), f" {does}", meta={"key": name})
            for name, does, cap in [*keys, QUIT]
        ]
        gap = 2 if sum(len(entry) + 2 for entry in entries) <= width else 1
        # The height goes by the width alone, so that the cards stay put when the keys change.
        self.styles.height = 1 if width >= 78 else 2 if width >= 50 else 3
        self.display = width >= SMALLEST.width
        self.update(Columns(entries, padding=(0, gap)), layout=False)


class TableView(Cloth):
    """Shows a picture: on its own canvas, in the widgets that lie over it, and in the footer."""

    picture: Picture | None = None

    def __init__(self, look: Look) -> None:
        self.look, self.sheet, self.footer = look, SheetView(), KeyBar()
        self.number = NumberInput(restrict="[0-9]{0,9}", select_on_focus=False)
        super().__init__(self.sheet, self.number)

    def show(self, picture: Picture) -> None:
        before, self.picture, (width, height) = self.picture, picture, self.size
        if not before or before.footer != picture.footer or width != self.canvas.width:
            self.footer.show(picture.footer, width)
        room = Size(width - (4 if width >= 60 else 2), height - 3)  # within the table's rail
        taken = self.sheet.show(picture.sheet, room) if picture.sheet and height > 3 else 0
        self.sheet.display, self.number.display = bool(taken), bool(picture.asking)
        self.number.border_title = picture.asking
        self.screen.set_focus(self.sheet if taken else self.number if picture.asking else None)
        self.lay(draw(picture, self.look, width, height, taken))

    def on_resize(self) -> None:
        if self.picture:
            self.show(self.picture)


class TableApp(FullScreen[None]):
    CSS_PATH = STYLES
    AUTO_FOCUS = None

    def __init__(self, *tasks: Callable[[], Awaitable[None]]) -> None:
        """It ends with the first of these tasks that ends."""
        super().__init__()
        self.presses: asyncio.Queue[Press] = asyncio.Queue()
        self.table, self._tasks = TableView(self.look), tasks

    def compose(self) -> ComposeResult:
        yield Vertical(self.table, self.table.footer, id="table")

    def press(self, command: str, *, click: bool = False) -> None:
        if command == "q":
            self.exit()
        else:
            self.presses.put_nowait(Press(command, monotonic(), click))

    def on_mount(self) -> None:
        for task in self._tasks:
            self.run_worker(self._end_after(task))

    async def _end_after(self, task: Callable[[], Awaitable[None]]) -> None:
        await task()
        self.exit()

    def on_key(self, event: events.Key) -> None:
        key = event.key.lower().removeprefix("shift+")
        if key != "q" and is_too_small(*self.table.size) and not self.table.sheet.display:
            return  # nobody should make a move that they cannot see
        if event.key in ("Q", "shift+q"):  # a small q quits, so the capital is left for the rank
            self.press("Q")
        elif not key.endswith(_MODIFIERS):
            self.press(_SAME_KEYS.get(key, key))

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.button == 1:
            on_cloth = self.table.canvas.command_at(*event.screen_offset - self.table.region.offset)
            self.press(event.style.meta.get("key", on_cloth), click=True)

    def on_mouse_scroll_up(self) -> None:
        self.press("up")

    def on_mouse_scroll_down(self) -> None:
        self.press("down")
