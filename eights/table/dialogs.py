"""What playing and replaying share: waiting for a key, a sheet to read, and slow work."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace
from time import monotonic
from typing import TypeVar

from eights import Busy
from eights.rulebook import rules_in_force
from eights.table.app import NEWS, Press, TableApp
from eights.table.link import Link
from eights.table.look import BRIGHT
from eights.table.scene import BACK, QUIT, Key, Scene, Sheet
from eights.table.sheets import prose

SETTLE = 0.4  # seconds in which a key still counts as one that was meant for the last screen
PATIENCE = 0.15  # seconds of work after which the screen says what it is waiting for

_LONG = 1.0
_SLOW = "Waiting for the store, which may be busy, or for a slow bot."
_BUSY = "Another program holds the store. Your answer is kept, and is tried until it lets go."

T = TypeVar("T")


class Dialogs:
    def __init__(self, app: TableApp, link: Link) -> None:
        self.app, self.link = app, link
        self._last = Press("", 0)
        self._unsettled = 0.0
        link.open(lambda: app.press(NEWS), app.fail)

    async def key(self, seconds: float | None = None) -> str | None:
        """The next command, or None if there is none in time."""
        press = await self.app.ask(seconds)
        if press is None or press.command == NEWS:
            return press and NEWS
        if (press.click or press.command == "enter") and press.at < self._unsettled:
            self._unsettled = press.at + SETTLE  # it is held down, or hammered
        self._last = press
        return press.command

    def unsettle(self) -> None:
        """The screen has just changed under the player's fingers."""
        self._unsettled = monotonic() + SETTLE

    def settle(self) -> None:
        """The player has shown that they are looking at this screen."""
        self._unsettled = 0

    @property
    def hasty(self) -> bool:
        """Whether the last command may have been meant for an earlier screen."""
        return self._last.at < self._unsettled

    def lay(self, scene: Scene, sheet: Sheet, keys: Sequence[Key], scroll: int = 0) -> None:
        self.app.show(replace(scene, sheet=sheet, keys=keys, scroll=scroll))

    async def read(self, scene: Scene, sheet: Sheet, keys: Sequence[Key], *also: str) -> str:
        """Show a sheet, and scroll it, until one of these keys is pressed."""
        wanted, scroll = {key.command for key in keys}.union(also), 0
        while True:
            self.lay(scene, sheet, [*keys, QUIT], scroll)
            command = await self.key() or ""
            if command in wanted and not (self.hasty and command in ("enter", "n")):
                return command
            canvas = self.app.cloth.canvas
            page = canvas.height // 2
            step = {"up": -1, "down": 1, "pageup": -page, "pagedown": page}.get(command, 0)
            scroll = max(0, min(canvas.overflow, scroll + step))

    async def tell(self, scene: Scene, sheet: Sheet, *also: str) -> None:
        self.settle()
        await self.read(scene, sheet, [BACK], "enter", *also)

    async def confirm(self, scene: Scene, title: str, text: str, yes: str) -> bool:
        self.settle()
        keys, how = [Key("y", yes, "y"), BACK], f"Press y to {yes.lower()}, or Esc to go back."
        return await self.read(scene, prose(title, text, how), keys, "n") == "y"

    async def rules(self, scene: Scene) -> None:
        options = scene.table.options
        await self.tell(
            scene, prose(f"Rules: {options}", *rules_in_force(options), bullet="· "), "r", "?"
        )

    async def resign(self, scene: Scene, seat: int) -> None:
        what = "match" if scene.table.options.to else "game"
        text = f"This ends the {what} as your loss. (q only pauses it.)"
        if await self.confirm(scene, "Resign?", text, "Resign"):
            await self.work(scene, lambda: self.link.game.resign(seat))

    async def work(
        self, scene: Scene, job: Callable[[], T], doing: str = "Saving", *, answer: bool = False
    ) -> T:
        """Run a job on the game's thread, and again for as long as the store is busy."""
        began, waits = monotonic(), [(PATIENCE, f"{doing}…"), (_LONG, f"{doing}… {_SLOW}")]
        while True:
            future = self.link.do(job, answer=answer)
            for seconds, text in waits:
                if not (await asyncio.wait([future], timeout=seconds))[0]:
                    self._say(scene, text)
            try:
                return await future
            except Busy:
                waits = []
                self._say(scene, _BUSY)
            finally:
                # Keys pressed in impatience must not become moves.
                while monotonic() - began > _LONG and not self.app.presses.empty():
                    self.app.presses.get_nowait()

    def _say(self, scene: Scene, text: str) -> None:
        self.app.show(replace(scene, recap=[], message=[(text, BRIGHT)], keys=[QUIT], sheet=None))
