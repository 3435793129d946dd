"""The terminal: it shows the frames that a script gives it, and hands back keys and clicks."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from time import monotonic
from typing import NamedTuple

from rich.segment import Segment
from textual import events
from textual.app import ComposeResult
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from eights.table.canvas import Canvas
from eights.table.frame import Frame
from eights.table.fullscreen import FullScreen
from eights.table.layout import draw
from eights.table.look import Look, style

NEWS = "news"  # not a key: the game went on elsewhere

_SAME_KEYS = {"space": "enter", "question_mark": "?"}
_MODIFIERS = ("shift", "control", "alt", "super", "meta", "hyper", "lock")


class Press(NamedTuple):
    command: str  # a key's name, or what was clicked on
    at: float
    click: bool = False


class Cloth(Widget):
    """Fills the screen with a canvas, and repaints only the rows that change."""

    ALLOW_SELECT = False
    canvas = Canvas(0, 0, Look())

    def lay(self, canvas: Canvas) -> None:
        before, self.canvas = self.canvas.cells, canvas
        changed = [y for y, row in enumerate(canvas.cells) if before[y : y + 1] != [row]]
        if changed:
            self.refresh(*(Region(0, y, canvas.width, 1) for y in changed))

    def render_line(self, y: int) -> Strip:
        canvas = self.canvas
        spans = canvas.spans(y) if y < canvas.height else ()
        return Strip(Segment(text, style(ink, canvas.look.colours)) for text, ink in spans)


class TableApp(FullScreen[None]):
    CSS = "Screen { overflow: hidden; } Cloth { width: 100%; height: 100%; }"

    def __init__(self, script: Callable[["TableApp"], Awaitable[None]], look: Look | None = None):
        super().__init__(look)
        self.cloth = Cloth()
        self.frame: Frame | None = None
        self.presses: asyncio.Queue[Press] = asyncio.Queue()
        self.listening = asyncio.Event()  # set while the script waits for the player alone
        self._script = script
        self._tasks: list[asyncio.Task[None]] = []

    def show(self, frame: Frame) -> None:
        self.frame = frame
        self.cloth.lay(draw(frame, self.look, *self.size))

    async def ask(self, seconds: float | None = None) -> Press | None:
        """The next key or click, or None if there is none in time."""
        if seconds is None and self.presses.empty():
            self.listening.set()
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                return await self.presses.get()
        return None

    def press(self, command: str, *, click: bool = False) -> None:
        self.listening.clear()
        if command == "ctrl+c":
            self.fail(KeyboardInterrupt())
        elif command in ("q", "ctrl+q", "ctrl+d"):
            self.exit()
        else:
            self.presses.put_nowait(Press(command, monotonic(), click))

    def start(self, work: Awaitable[None]) -> "asyncio.Task[None]":
        """Let something run beside the screen. If it fails, the table ends with that error."""

        def check(task: "asyncio.Task[None]") -> None:
            if not task.cancelled() and (error := task.exception()):
                self.fail(error)

        task = asyncio.ensure_future(work)
        task.add_done_callback(check)
        self._tasks.append(task)
        return task

    def compose(self) -> ComposeResult:
        yield self.cloth

    def on_mount(self) -> None:
        self.start(self._script(self)).add_done_callback(lambda _: self.exit())

    def on_unmount(self) -> None:
        for task in self._tasks:
            task.cancel()

    def on_resize(self, event: events.Resize) -> None:
        if self.frame:
            self.cloth.lay(draw(self.frame, self.look, *event.size))

    def on_key(self, event: events.Key) -> None:
        key = event.key.lower().removeprefix("shift+")
        if event.key in ("Q", "shift+q"):  # a small q quits, so the capital is left for the rank
            self.press("Q")
        elif not key.endswith(_MODIFIERS):
            self.press(_SAME_KEYS.get(key, key))

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.button == 1:
            self.press(self.cloth.canvas.command_at(*event.screen_offset), click=True)

    def on_mouse_scroll_up(self) -> None:
        self.press("up")

    def on_mouse_scroll_down(self) -> None:
        self.press("down")
