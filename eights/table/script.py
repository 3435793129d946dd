"""What playing and replaying share: waiting for a key, a sheet to read, and slow work."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace
from functools import cache
from time import monotonic
from typing import TypeVar

from rich.text import Text

from eights import Busy, Game, Refusal, Step, Story
from eights.table.app import TableApp
from eights.table.look import BRIGHT
from eights.table.picture import Picture, picture_after
from eights.table.sheets import Sheet, prose
from eights.table.worker import GameWorker
from eights.text import keys, table as words
from eights.text.keys import Key
from eights.text.rule_sets import name_of_rules
from eights.text.rules import rules_in_force

NEWS = "news"  # not a key: the game went on elsewhere, or work behind the screen is done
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


class Script(ABC):
    """What happens at the table. Each dialog lies over the picture that was last shown."""

    picture: Picture

    def __init__(self, game: Game) -> None:
        self.worker = GameWorker(game, lambda: self.app.press(NEWS))
        self.app = TableApp(self.run, self.worker.watch)
        self._pressed_at = self._unsettled = 0.0
        self._name_of_rules = cache(name_of_rules)  # it reads files

    @abstractmethod
    async def run(self) -> None:
        """The table closes when it returns."""

    def sit(self) -> None:
        """Ctrl-C or an error is raised once the terminal is back, with the `game` last sat at."""
        try:
            with closing(self.worker):
                self.app.sit()
        except BaseException as error:
            vars(error)["game"] = self.worker.game
            raise

    def picture_after(self, steps: Sequence[Step], story: Story) -> Picture:
        game = self.worker.game
        return picture_after(steps, story, game, self.app.look, self._name_of_rules(game.options))

    def show(self, picture: Picture) -> None:
        self.picture = picture
        self._draw(picture)

    async def key(self, seconds: float | None = None) -> str:
        """The next command, or nothing if there is none in time."""
        try:
            async with asyncio.timeout(seconds):
                command, self._pressed_at, click = await self.app.presses.get()
        except TimeoutError:
            return ""
        if self.hasty and (click or command == "enter"):
            self._unsettled = self._pressed_at + SETTLE  # it is held down, or hammered
        return command

    async def command(self, seconds: float | None = None) -> str:
        """As `key`, but it sees to the rules and to resigning, where the footer offers them."""
        command, picture = await self.key(seconds), self.picture
        if command in ("r", "?") and keys.RULES in picture.footer:
            title = words.rules(name=self._name_of_rules(picture.options))
            await self.tell(prose(title, *rules_in_force(picture.options), bullet="· "), "r", "?")
        elif command == "x" and keys.RESIGN in picture.footer:
            consequence = picture.scene.places[picture.near].if_resigning
            if await self.confirm(words.RESIGNING, consequence):
                await self.work(lambda: self.worker.game.resign(picture.near))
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
        return self._pressed_at < self._unsettled

    def cover(self, sheet: Sheet, *footer: Key, confetti: float = 0) -> None:
        self._draw(replace(self.picture, sheet=sheet, footer=footer, confetti=confetti))

    async def read(self, sheet: Sheet, footer: list[Key], *also: str) -> str:
        """Show a sheet until one of these keys is pressed."""
        while True:
            fallen = CONFETTI if sheet.won_at is None else monotonic() - sheet.won_at
            self.cover(sheet, *footer, confetti=min(fallen, CONFETTI))
            command = await self.key(0.08 if fallen < CONFETTI else None)
            wanted = command in (*also, *(key.name for key in footer))
            if wanted and not (self.hasty and command in ("enter", "n")):
                return command

    async def tell(self, sheet: Sheet, *also: str) -> None:
        self.settle()
        await self.read(sheet, [keys.BACK], "enter", *also)

    async def confirm(self, asked: words.Confirmation, *first: str) -> bool:
        sheet = prose(asked.title, *first, asked.text, asked.how)
        return await self.read(sheet, [Key("y", asked.yes), keys.BACK], "n") == "y"

    async def may_fork(self) -> bool:
        try:
            self.worker.game.check_bots()
        except Refusal:
            await self.tell(prose(keys.PLAY_ON.does, words.NEEDS_OWN_BOTS))
            return False
        return self.worker.game.over or await self.confirm(words.PLAYING_ON)

    async def number(self, question: str, typed: str) -> int | None:
        """Ask for one, of which a digit may be `typed` already."""
        field = self.app.table.number
        field.clear()
        self._draw(replace(self.picture, asking=question, footer=[keys.GO, keys.BACK]))
        while typed not in ("enter", "escape"):
            if typed.isdecimal():  # it was on its way before the field had the focus
                field.insert_text_at_cursor(typed)
            typed = await self.key()
        return int(field.value) if typed == "enter" and field.value else None

    async def work(
        self, job: Callable[[], T], doing: str = words.SAVING, *, answer: bool = False
    ) -> T:
        """Run a job beside the screen, and again for as long as the store is busy."""
        began, waits = monotonic(), [(PATIENCE, doing), (_LONG, f"{doing} {words.SLOW}")]
        while True:
            future = asyncio.ensure_future(self.worker.do(job, answer=answer))
            for seconds, text in waits:
                if not (await asyncio.wait([future], timeout=seconds))[0]:
                    self._say(text)
            try:
                return await future
            except Busy:
                waits = []
                self._say(words.BUSY)
            finally:
                # Keys pressed in impatience must not become moves.
                while monotonic() - began > _LONG and not self.app.presses.empty():
                    self.app.presses.get_nowait()

    def _say(self, text: str) -> None:
        self._draw(replace(self.picture.saying(Text(text, BRIGHT)), footer=[]))

    def _draw(self, picture: Picture) -> None:
        """A look at the hidden cards is announced at once, over whatever is going on."""
        looks = [step for step in self.worker.news if step.kind == "remark" and step.seat is None]
        said = [str(sentence) for step in looks[-1:] for sentence in step.sentences]
        self.app.table.show(replace(picture, remarks=said))
