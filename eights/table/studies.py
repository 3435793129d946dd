"""The coach and the review, after a round or a game."""

from collections.abc import Callable, Sequence
from functools import partial

from eights import Refusal, coach, review
from eights.table.canvas import Line
from eights.table.dialogs import Dialogs
from eights.table.look import BRIGHT, QUIET
from eights.table.scene import BACK, QUIT, Key, Scene, Sheet
from eights.table.sheets import report

_BAR = 24

Text = Callable[[int], Sequence[str]]  # lines for a width


class Stopped(Exception):
    """The player does not want to wait."""


class Studies:
    KEYS = (Key("c", "Coach", "c"), Key("v", "Review", "v"))

    def __init__(
        self, dialogs: Dialogs, scene: Scene, seats: Sequence[int], round: int | None
    ) -> None:
        self.dialogs, self.scene, self.seats, self.round = dialogs, scene, seats, round
        self._done: dict[str, list[Text]] = {}
        self._share, self._stopped = 0.0, False

    async def show(self, command: str) -> None:
        title, study = ("Coach", self._coach) if command == "c" else ("Review", self._review)
        if command not in self._done:
            try:
                self._done[command] = await self._wait_for(title, study)
            except Stopped:
                return
        await self.dialogs.tell(self.scene, report(title, partial(self._joined, command)), command)

    def _joined(self, command: str, width: int) -> list[str]:
        lines: list[str] = []
        for seat, text in zip(self.seats, self._done[command], strict=True):
            lines += ["", *[f"For {self.scene.names[seat]}:"] * (len(self.seats) > 1), *text(width)]
        return lines[1:]

    async def _wait_for(self, title: str, study: Callable[[int], Text]) -> list[Text]:
        def each(seat: int) -> Text:
            try:
                return study(seat)
            except Refusal as refusal:
                why = [str(refusal)]
                return lambda width: why

        self._share, self._stopped = 0, False
        future = self.dialogs.link.do(lambda: list(map(each, self.seats)))
        try:
            while not future.done():
                self.dialogs.lay(self.scene, Sheet(title, self._bar), [BACK, QUIT])
                self._stopped |= await self.dialogs.key(0.1) == "escape"
        finally:
            self._stopped = True  # also when the player quits
        return future.result()

    def _coach(self, seat: int) -> Text:
        # One job: a process with a screen and threads is no place to fork from.
        game = self.dialogs.link.game
        coaching = coach(game, self.round, seat=seat, jobs=1, progress=partial(self._advance, seat))
        return lambda width: coaching.lines(width, self.dialogs.app.look.ascii)

    def _review(self, seat: int) -> Text:
        game = self.dialogs.link.game
        lines = review(game, self.round, seat=seat, progress=partial(self._advance, seat)).lines()
        return lambda width: lines

    def _advance(self, seat: int, done: int, total: int) -> None:
        if self._stopped:
            raise Stopped
        self._share = (self.seats.index(seat) + done / max(1, total)) / len(self.seats)

    def _bar(self, width: int) -> list[Line]:
        done = round(self._share * _BAR)
        bar = [("━" * done, BRIGHT), ("─" * (_BAR - done), QUIET), (f"{self._share:5.0%}", BRIGHT)]
        return [[("Playing it out in other ways…", QUIET)], bar]
