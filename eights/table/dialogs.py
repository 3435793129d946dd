"""What playing and replaying share: waiting for a key, a sheet to read, and slow work."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from time import monotonic
from typing import TypeVar

from rich.text import Text

from eights import Busy, Step, Story
from eights.table.app import NEWS, Press, TableApp
from eights.table.look import BRIGHT
from eights.table.picture import Picture, picture_after
from eights.table.sheets import Sheet, prose
from eights.table.worker import GameWorker
from eights.text.rule_sets import name_of_rules
from eights.text.rules import rules_in_force
from eights.text.table import Confirmation, Key, Keys, Words

PACE = 0.8  # seconds from one move to the next
CONFETTI = 3.0  # seconds for which it falls
SETTLE = 0.4  # seconds in which a key still counts as one that was meant for the last screen
PATIENCE = 0.15  # seconds of work after which the screen says what it is waiting for

_LONG = 1.0  # seconds of work after which it also says why

T = TypeVar("T")


def pause_between(shown: Step, coming: Step) -> float:
    """The seconds for which a step stays, to be taken in."""
    if coming.kind == "end":
        return PACE * 1.5
    drew_by_choice = shown.drawn and not shown.played
    return PACE / 2 if drew_by_choice or shown.kind == "remark" else PACE


class Dialogs:
    """Each dialog lies over the picture that was last given to `show`."""

    picture: Picture

    def __init__(self, app: TableApp, worker: GameWorker) -> None:
        self.app, self.worker = app, worker
        self._last = Press("", 0)
        self._unsettled = 0.0
        self._name_of_rules = cache(name_of_rules)  # it reads files
        app.run_worker(worker.watch(lambda: app.press(NEWS)))

    def picture_after(self, steps: Sequence[Step], story: Story) -> Picture:
        game = self.worker.game
        return picture_after(steps, story, game, self.app.look, self._name_of_rules(game.options))

    def show(self, picture: Picture) -> None:
        self.picture = picture
        self._draw(picture)

    async def key(self, seconds: float | None = None) -> str | None:
        """The next command, or None if there is none in time."""
        press = await self.app.ask(seconds)
        if press is None or press.command == NEWS:
            return press and NEWS
        if (press.click or press.command == "enter") and press.at < self._unsettled:
            self._unsettled = press.at + SETTLE  # it is held down, or hammered
        self._last = press
        return press.command

    async def command(self, seconds: float | None = None) -> str | None:
        """As `key`, but it sees to the rules and to resigning, where the footer offers them."""
        command, keys = await self.key(seconds), Keys()
        if command in ("r", "?") and keys.rules in self.picture.keys:
            options = self.picture.options
            title = Words().rules(self._name_of_rules(options))
            await self.tell(prose(title, *rules_in_force(options), bullet="· "), "r", "?")
        elif command == "x" and keys.resign in self.picture.keys:
            seat = self.picture.near
            if await self.confirm(Words().resigning(self.picture.scene.places[seat].if_resigning)):
                await self.work(lambda: self.worker.game.resign(seat))
        return command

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

    def cover(self, sheet: Sheet, *keys: Key, confetti: float = 0) -> None:
        self._draw(replace(self.picture, sheet=sheet, keys=[*keys, Keys().quit], confetti=confetti))

    async def read(self, sheet: Sheet, keys: list[Key], *also: str) -> str:
        """Show a sheet until one of these keys is pressed."""
        while True:
            fallen = CONFETTI if sheet.won_at is None else monotonic() - sheet.won_at
            self.cover(sheet, *keys, confetti=min(fallen, CONFETTI))
            command = await self.key(0.08 if fallen < CONFETTI else None) or ""
            wanted = command in (*also, *(key.name for key in keys))
            if wanted and not (self.hasty and command in ("enter", "n")):
                return command

    async def tell(self, sheet: Sheet, *also: str) -> None:
        self.settle()
        await self.read(sheet, [Keys().back], "enter", *also)

    async def confirm(self, asked: Confirmation) -> bool:
        sheet = prose(asked.title, asked.text, asked.how)
        return await self.read(sheet, [asked.yes, Keys().back], "n") == asked.yes.name

    async def number(self, question: str, typed: str) -> int | None:
        """Ask for one, of which some digits may be `typed` already."""
        field, keys = self.app.table.number, Keys()
        field.clear()
        self._draw(replace(self.picture, asking=question, keys=[keys.go, keys.back, keys.quit]))
        while typed not in ("enter", "escape"):
            if typed.isdecimal():  # it was on its way before the field had the focus
                field.insert_text_at_cursor(typed)
            typed = await self.key() or ""
        return int(field.value) if typed == "enter" and field.value.isdecimal() else None

    async def work(self, job: Callable[[], T], doing: str = "", *, answer: bool = False) -> T:
        """Run a job beside the screen, and again for as long as the store is busy."""
        began, doing = monotonic(), doing or Words().saving
        waits = [(PATIENCE, doing), (_LONG, f"{doing} {Words().slow}")]
        while True:
            future = asyncio.ensure_future(self.worker.do(job, answer=answer))
            for seconds, text in waits:
                if not (await asyncio.wait([future], timeout=seconds))[0]:
                    self._say(text)
            try:
                return await future
            except Busy:
                waits = []
                self._say(Words().busy)
            finally:
                # Keys pressed in impatience must not become moves.
                while monotonic() - began > _LONG and not self.app.presses.empty():
                    self.app.presses.get_nowait()

    def _say(self, text: str) -> None:
        self._draw(replace(self.picture.saying(Text(text, BRIGHT)), keys=[Keys().quit]))

    def _draw(self, picture: Picture) -> None:
        """A look at the hidden cards is announced at once, over whatever is going on."""
        looks = [step for step in self.worker.news if step.kind == "remark" and step.seat is None]
        said = [str(sentence) for step in looks[-1:] for sentence in step.sentences]
        self.app.table.show(replace(picture, remarks=said))
