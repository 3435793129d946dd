"""An app that has the whole terminal, and gives it back as it was, whatever happens."""

import asyncio
import os
import shutil
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import ClassVar, TextIO, TypeVar

from textual.app import App
from textual.binding import Binding, BindingType
from textual.driver import Driver
from textual.filter import LineFilter
from textual.worker import WorkerFailed

from eights.table.look import Colour, Look, Palette

STYLES = Path(__file__).with_name("screens.tcss")

_SIGNALS = ("SIGINT", "SIGTERM", "SIGTSTP", "SIGCONT", "SIGWINCH")

T = TypeVar("T")


class FullScreen(App[T], inherit_bindings=False):
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+z", "suspend_process", show=False, priority=True),
        Binding("ctrl+c", "interrupt", show=False, priority=True),
        Binding("ctrl+q,ctrl+d", "quit", show=False),
    ]

    def __init__(self) -> None:
        super().__init__(ansi_color=True)
        self.look = self._look_of_terminal()
        self.failure: BaseException | None = None
        self.animation_level = "none"
        self._palette = Palette(self.look.colours)

    def sit(self) -> T | None:
        """Run until the player leaves. What went wrong is raised once the terminal is back."""
        numbers = [getattr(signal, name) for name in _SIGNALS if hasattr(signal, name)]
        handlers = {number: signal.getsignal(number) for number in numbers}
        try:
            with _prints_held_back(self.look.encoding) as self.terminal:
                result = asyncio.run(self.run_async())
        finally:
            for number, handler in handlers.items():
                signal.signal(number, handler)
        if self.failure:
            raise self.failure
        return result

    def fail(self, error: BaseException) -> None:
        self.failure = self.failure or error
        self.exit()

    def action_interrupt(self) -> None:
        self.fail(KeyboardInterrupt())

    def get_theme_variable_defaults(self) -> dict[str, str]:
        """The table's colours, for the style sheet."""
        return {colour.name.lower(): colour.value[0] for colour in Colour}

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [self._palette]

    def get_driver_class(self) -> type[Driver]:
        if sys.platform == "win32":
            return super().get_driver_class()
        from eights.table.driver import PosixDriver

        return PosixDriver

    def on_load(self) -> None:
        if not self.is_headless and sys.platform != "win32":
            loop = asyncio.get_running_loop()
            loop.add_signal_handler(signal.SIGINT, self.fail, KeyboardInterrupt())
            loop.add_signal_handler(signal.SIGTERM, self.fail, SystemExit(128 + signal.SIGTERM))

    def on_mount(self) -> None:
        if not self.is_headless:
            sys.stdout = sys.stderr = sys.__stderr__  # Textual's own would drop what is printed
        # After Ctrl-Z and `fg` the screen is blank, whatever rows have changed.
        self.app_resume_signal.subscribe(self, lambda _: self.refresh(layout=True))

    def _handle_exception(self, error: BaseException) -> None:
        """Textual's own report would print local variables, and hidden cards with them."""
        error = error.error if isinstance(error, WorkerFailed) else error
        self.failure = self.failure or error
        self.panic()

    def _look_of_terminal(self) -> Look:
        depth = {"truecolor": 2**24, "256": 256}.get(self.console.color_system or "", 16)
        plain = os.environ.get("TERM", "").startswith(("linux", "vt"))  # their fonts lack signs
        encoding = "ascii" if plain else getattr(sys.__stderr__, "encoding", "ascii").lower()
        return Look(0 if self.no_color else depth, encoding)


@contextmanager
def _prints_held_back(encoding: str) -> Iterator[TextIO]:
    """Gives the terminal to draw on. Standard error, where own bots print, follows afterwards."""
    sys.stderr.flush()
    with (
        TemporaryFile() as printed,
        os.fdopen(os.dup(2), "w", encoding=encoding, errors="replace") as terminal,
    ):
        os.dup2(printed.fileno(), 2)
        try:
            yield terminal
        finally:
            sys.stderr.flush()
            os.dup2(terminal.fileno(), 2)
            printed.seek(0)
            with suppress(OSError):  # the terminal is gone
                shutil.copyfileobj(printed, terminal.buffer)
