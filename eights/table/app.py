"""The terminal: it shows the scenes that a script gives it, and hands back keys and clicks."""

import asyncio
import os
import signal
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from time import monotonic
from typing import ClassVar, NamedTuple

from rich.segment import Segment
from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.driver import Driver
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from eights.table.canvas import Canvas
from eights.table.frame import draw
from eights.table.look import Look, style
from eights.table.scene import Scene

NEWS = "news"  # not a key: the game went on elsewhere

_SAME_KEYS = {"space": "enter", "question_mark": "?"}
_MODIFIERS = ("shift", "control", "alt", "super", "meta", "hyper", "lock")
_SIGNALS = ("SIGINT", "SIGTERM", "SIGTSTP", "SIGCONT", "SIGWINCH")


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


class TableApp(App[None], inherit_bindings=False):
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    CSS = "Screen { overflow: hidden; } Cloth { width: 100%; height: 100%; }"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+z", "suspend_process", priority=True)]

    def __init__(self, script: Callable[["TableApp"], Awaitable[None]], look: Look | None = None):
        super().__init__(ansi_color=True)
        self.look = look or self._look_of_terminal()
        self.cloth = Cloth()
        self.scene: Scene | None = None
        self.failure: BaseException | None = None
        self.presses: asyncio.Queue[Press] = asyncio.Queue()
        self.listening = asyncio.Event()  # set while the script waits for the player alone
        self._script = script

    def sit(self) -> None:
        """Run until the player leaves. What went wrong is raised once the terminal is back."""
        numbers = [getattr(signal, name) for name in _SIGNALS if hasattr(signal, name)]
        handlers = {number: signal.getsignal(number) for number in numbers}
        try:
            asyncio.run(self.run_async())
        finally:
            for number, handler in handlers.items():
                signal.signal(number, handler)
        if self.failure:
            raise self.failure

    def show(self, scene: Scene) -> None:
        self.scene = scene
        self.cloth.lay(draw(scene, self.look, *self.size))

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

    def fail(self, error: BaseException) -> None:
        self.failure = self.failure or error
        self.exit()

    def get_driver_class(self) -> type[Driver]:
        if sys.platform == "win32":
            return super().get_driver_class()
        from eights.table.driver import PosixDriver

        return PosixDriver

    def compose(self) -> ComposeResult:
        yield self.cloth

    def on_load(self) -> None:
        if not self.is_headless and sys.platform != "win32":
            loop = asyncio.get_running_loop()
            loop.add_signal_handler(signal.SIGINT, self.fail, KeyboardInterrupt())
            loop.add_signal_handler(signal.SIGTERM, self.fail, SystemExit(128 + signal.SIGTERM))

    def on_mount(self) -> None:
        # After Ctrl-Z and `fg` the screen is blank, whatever rows have changed.
        self.app_resume_signal.subscribe(self, lambda _: self.refresh(layout=True))
        self.run_worker(self._run_script())

    def on_resize(self, event: events.Resize) -> None:
        if self.scene:
            self.cloth.lay(draw(self.scene, self.look, *event.size))

    def on_key(self, event: events.Key) -> None:
        key = event.key.lower().removeprefix("shift+")
        if not key.endswith(_MODIFIERS):
            self.press(_SAME_KEYS.get(key, key))

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.button == 1:
            self.press(self.cloth.canvas.command_at(*event.screen_offset), click=True)

    def on_mouse_scroll_up(self) -> None:
        self.press("up")

    def on_mouse_scroll_down(self) -> None:
        self.press("down")

    async def _run_script(self) -> None:
        try:
            await self._script(self)
        except Exception as error:
            self.fail(error)

    def _handle_exception(self, error: Exception) -> None:
        """Textual's own report would print local variables, and hidden cards with them."""
        self.failure = self.failure or error
        self.panic()

    def _look_of_terminal(self) -> Look:
        depth = {"truecolor": 2**24, "256": 256}.get(self.console.color_system or "", 16)
        plain = os.environ.get("TERM", "").startswith(("linux", "vt"))  # their fonts lack signs
        encoding = "ascii" if plain else getattr(sys.__stderr__, "encoding", "ascii").lower()
        return Look(0 if self.no_color else depth, encoding)
