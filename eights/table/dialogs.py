"""What playing and replaying share: waiting for a key, a sheet to read, and slow work."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace
from time import monotonic
from typing import TypeVar

from eights import Busy, Step
from eights.table.app import NEWS, Press, TableApp
from eights.table.frame import BACK, QUIT, Frame, Key, Sheet
from eights.table.link import Link
from eights.table.look import BRIGHT
from eights.table.sheets import prose
from eights.text.rules import rules_in_force

PACE = 0.8  # seconds from one move to the next
CONFETTI = 3.0  # seconds for which it falls
SETTLE = 0.4  # seconds in which a key still counts as one that was meant for the last screen
PATIENCE = 0.15  # seconds of work after which the screen says what it is waiting for

_LONG = 1.0
_SLOW = "Waiting for the store, which may be busy, or for a slow bot."
_BUSY = "Another program holds the store. Your answer is kept, and is tried until it lets go."

T = TypeVar("T")


def pause_between(shown: Step, coming: Step) -> float:
    """The seconds for which a step stays, to be taken in."""
    if coming.kind == "end":
        return PACE * 1.5
    drew_by_choice = shown.drawn and not shown.played
    return PACE / 2 if drew_by_choice or shown.kind == "remark" else PACE


class Dialogs:
    def __init__(self, app: TableApp, link: Link) -> None:
        self.app, self.link = app, link
        self._last = Press("", 0)
        self._unsettled = 0.0
        app.start(link.watch(lambda: app.press(NEWS)))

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

    def show(self, frame: Frame) -> None:
        """A look at the hidden cards is announced at once, over whatever is going on."""
        looks = [step for step in self.link.news if step.kind == "remark" and step.seat is None]
        said = [str(sentence) for step in looks[-1:] for sentence in step.sentences]
        self.app.show(replace(frame, remarks=said or frame.remarks))

    async def read(self, frame: Frame, sheet: Sheet, keys: Sequence[Key], *also: str) -> str:
        """Show a sheet, and scroll it, until one of these keys is pressed."""
        wanted, scroll = {key.command for key in keys}.union(also), 0
        frame = replace(frame, sheet=sheet, keys=[*keys, QUIT])
        while True:
            fallen = CONFETTI if sheet.won_at is None else monotonic() - sheet.won_at
            self.show(replace(frame, scroll=scroll, confetti=min(fallen, CONFETTI)))
            command = await self.key(0.08 if fallen < CONFETTI else None) or ""
            if command in wanted and not (self.hasty and command in ("enter", "n")):
                return command
            canvas = self.app.cloth.canvas
            page = canvas.height // 2
            step = {"up": -1, "down": 1, "pageup": -page, "pagedown": page}.get(command, 0)
            scroll = max(0, min(canvas.overflow, scroll + step))

    async def tell(self, frame: Frame, sheet: Sheet, *also: str) -> None:
        self.settle()
        await self.read(frame, sheet, [BACK], "enter", *also)

    async def confirm(self, frame: Frame, title: str, text: str, yes: str) -> bool:
        self.settle()
        keys, how = [Key("y", yes, "y"), BACK], f"Press y to {yes.lower()}, or Esc to go back."
        return await self.read(frame, prose(title, text, how), keys, "n") == "y"

    async def rules(self, frame: Frame) -> None:
        options = frame.options
        await self.tell(
            frame, prose(f"Rules: {options}", *rules_in_force(options), bullet="· "), "r", "?"
        )

    async def resign(self, frame: Frame, seat: int) -> None:
        text = f"{frame.scene.places[seat].if_resigning} (q only pauses it.)"
        if await self.confirm(frame, "Resign?", text, "Resign"):
            await self.work(frame, lambda: self.link.game.resign(seat))

    async def work(
        self, frame: Frame, job: Callable[[], T], doing: str = "Saving", *, answer: bool = False
    ) -> T:
        """Run a job beside the screen, and again for as long as the store is busy."""
        began, waits = monotonic(), [(PATIENCE, f"{doing}…"), (_LONG, f"{doing}… {_SLOW}")]
        while True:
            future = asyncio.ensure_future(self.link.do(job, answer=answer))
            for seconds, text in waits:
                if not (await asyncio.wait([future], timeout=seconds))[0]:
                    self._say(frame, text)
            try:
                return await future
            except Busy:
                waits = []
                self._say(frame, _BUSY)
            finally:
                # Keys pressed in impatience must not become moves.
                while monotonic() - began > _LONG and not self.app.presses.empty():
                    self.app.presses.get_nowait()

    def _say(self, frame: Frame, text: str) -> None:
        self.show(replace(frame, recap=[], message=[(text, BRIGHT)], keys=[QUIT], sheet=None))
