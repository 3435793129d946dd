"""The coach and the review, after a round or a game."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from eights import Coaching, Refusal, Review, Story, coach, review
from eights.table.canvas import Line
from eights.table.dialogs import Dialogs
from eights.table.frame import BACK, QUIT, Frame, Key, Sheet, frame_after
from eights.table.link import on_a_thread
from eights.table.look import BRIGHT, QUIET
from eights.table.mistakes import PLAY_ON, Mistake, Stopped, may_fork, mistakes_in
from eights.table.sheets import report
from eights.text.words import with_symbol

_BAR = 24

Found = Coaching | Review | Refusal


class Studies:
    KEYS = (Key("c", "Coach", "c"), Key("v", "Review", "v"))

    def __init__(
        self, dialogs: Dialogs, frame: Frame, seats: Sequence[int], round: int | None
    ) -> None:
        self.dialogs, self.frame, self.seats, self.round = dialogs, frame, seats, round
        self.game = dialogs.link.game
        self._done: dict[str, list[Found]] = {}
        self._share, self._stopped = 0.0, False

    async def show(self, command: str) -> int | None:
        """Returns the turn from which the player wants to play on, if any."""
        title = "Coach" if command == "c" else "Review"
        if command not in self._done:
            try:
                self._done[command] = await self._wait_for(title, command)
            except Stopped:
                return None
        found = self._done[command]
        sheet, keys = report(title, partial(self._text, found)), [BACK]
        studied = (each for each in found if not isinstance(each, Refusal))
        mistakes = sorted((m for each in studied for m in mistakes_in(each)), key=lambda m: m.turn)
        if mistakes:
            first = mistakes[0].turn
            keys += [Key("m", f"Show turn {first}", "m"), Key("f", "Play on from there", "f")]
        self.dialogs.settle()
        while True:
            match await self.dialogs.read(self.frame, sheet, keys, "enter", command):
                case "m":
                    if turn := await self._step_through(mistakes):
                        return turn
                case "f":
                    if await may_fork(self.dialogs, self.frame):
                        return first
                case _:
                    return None

    async def _step_through(self, mistakes: list[Mistake]) -> int | None:
        stories = {seat: Story(self.game, seat) for seat in self.seats}
        steps = await self.dialogs.work(
            self.frame, lambda: {seat: stories[seat].steps() for seat in stories}, "Reading"
        )
        at, more = 0, [Key("m", "Next mistake", "m")] if mistakes[1:] else []
        while True:
            mistake = mistakes[at % len(mistakes)]
            past = steps[mistake.seat][: mistake.place_in(steps[mistake.seat]) + 1]
            frame = frame_after(past, stories[mistake.seat], self.game, self.dialogs.app.look)
            keys = [BACK, *more, PLAY_ON._replace(does="Play on from here"), QUIT]
            if len(self.seats) > 1:
                frame = replace(frame, title=[*frame.title[:1], frame.names[mistake.seat]])
            self.dialogs.show(replace(mistake.shown_on(frame), keys=keys))
            match await self.dialogs.key():
                case "m" | "right":
                    at += 1
                case "left":
                    at -= 1
                case "f" if await may_fork(self.dialogs, frame):
                    return mistake.turn
                case "escape" | "enter":
                    return None

    def _text(self, found: list[Found], width: int) -> list[str]:
        lines: list[str] = []
        for seat, each in zip(self.seats, found, strict=True):
            lines += ["", f"For {self.frame.names[seat]}:"] if self.seats[1:] else [""]
            if isinstance(each, Coaching):
                lines += each.lines(width, self.dialogs.app.look.ascii, with_symbol)
            else:
                lines += each.lines(with_symbol) if isinstance(each, Review) else [str(each)]
        return lines[1:]

    async def _wait_for(self, title: str, command: str) -> list[Found]:
        self._share, self._stopped = 0, False
        future = on_a_thread(lambda: [self._study(command, seat) for seat in self.seats])
        waiting = replace(self.frame, sheet=Sheet(title, self._bar), keys=[BACK, QUIT])
        try:
            while not future.done():
                self.dialogs.show(waiting)
                self._stopped |= await self.dialogs.key(0.1) == "escape"
        finally:
            self._stopped = True  # also when the player quits
        return future.result()

    def _study(self, command: str, seat: int) -> Found:
        advance = partial(self._advance, seat)
        try:
            if command == "c":
                # One job: a process with a screen and threads is no place to fork from.
                return coach(self.game, self.round, seat=seat, jobs=1, progress=advance)
            return review(self.game, self.round, seat=seat, progress=advance)
        except Refusal as refusal:
            return refusal

    def _advance(self, seat: int, done: int, total: int) -> None:
        if self._stopped:
            raise Stopped
        self._share = (self.seats.index(seat) + done / max(1, total)) / len(self.seats)

    def _bar(self, width: int) -> list[Line]:
        done = round(self._share * _BAR)
        bar = [("━" * done, BRIGHT), ("─" * (_BAR - done), QUIET), (f"{self._share:5.0%}", BRIGHT)]
        return [[("Playing it out in other ways…", QUIET)], bar]
