"""The coach and the review, after a round or a game."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from rich.text import Text

from eights import Coaching, Refusal, Review, Story, coach, review
from eights.table.cards import with_suits
from eights.table.dialogs import Dialogs
from eights.table.look import BRIGHT, QUIET
from eights.table.mistakes import Mistake, may_fork, mistakes_in
from eights.table.sheets import Sheet
from eights.table.worker import SlowWork
from eights.text.cards import with_symbol
from eights.text.table import Key, Keys, Words
from eights.workers.pool import Progress

_BAR = 24  # columns

Found = Coaching | Review | Refusal


class Studies:
    """Of the round whose end is on the screen."""

    def __init__(self, dialogs: Dialogs, seats: Sequence[int]) -> None:
        self.dialogs, self.picture, self.seats = dialogs, dialogs.picture, seats
        self.game, self.keys = dialogs.worker.game, Keys()
        self._done: dict[Key, list[Found]] = {}

    async def show(self, study: Key) -> int | None:
        """Returns the turn from which the player wants to play on, if any."""
        found = self._done[study] = self._done.get(study) or await self._wait_for(study)
        if not found:
            return None
        sheet, keys = Sheet(study.does, partial(self._report, found)), [self.keys.back]
        mistakes = sorted((m for each in found for m in mistakes_in(each)), key=lambda m: m.turn)
        if mistakes:
            keys += [self.keys.show_turn(mistakes[0].turn), self.keys.play_on_from_there]
        self.dialogs.settle()
        while (command := await self.dialogs.read(sheet, keys, "enter", study.name)) in ("m", "f"):
            if command == "f" and await may_fork(self.dialogs):
                return mistakes[0].turn
            if command == "m" and (turn := await self._step_through(mistakes)):
                return turn
            self.dialogs.picture = self.picture
        return None

    async def _step_through(self, mistakes: list[Mistake]) -> int | None:
        stories = {seat: Story(self.game, seat) for seat in self.seats}
        steps = await self.dialogs.work(
            lambda: {seat: stories[seat].steps() for seat in stories}, Words().reading
        )
        at, more = 0, [self.keys.next_mistake] if mistakes[1:] else []
        keys = [self.keys.back, *more, self.keys.play_on_from_here, self.keys.quit]
        while True:
            mistake = mistakes[at % len(mistakes)]
            past = steps[mistake.seat][: mistake.place_in(steps[mistake.seat]) + 1]
            picture = self.dialogs.picture_after(past, stories[mistake.seat])
            if len(self.seats) > 1:
                picture = replace(picture, title=[*picture.title[:1], picture.names[mistake.seat]])
            self.dialogs.show(replace(mistake.shown_on(picture), keys=keys))
            match await self.dialogs.key():
                case "m" | "right":
                    at += 1
                case "left":
                    at -= 1
                case "f" if await may_fork(self.dialogs):
                    return mistake.turn
                case "escape" | "enter":
                    return None

    def _report(self, found: list[Found], width: int) -> Text:
        lines: list[str] = []
        for seat, each in zip(self.seats, found, strict=True):
            lines += ["", Words().for_person(self.picture.names[seat])] if self.seats[1:] else [""]
            if isinstance(each, Coaching):
                lines += each.lines(width, self.dialogs.app.look.ascii, with_symbol)
            else:
                lines += each.lines(with_symbol) if isinstance(each, Review) else [str(each)]
        return with_suits("\n".join(lines[1:]))

    async def _wait_for(self, study: Key) -> list[Found]:
        """Nothing, if the player does not wait for it."""
        work = SlowWork(lambda report: [self._study(study, seat, report) for seat in self.seats])
        try:
            while not work.future.done():
                self.dialogs.cover(Sheet(study.does, lambda _: _bar(work.share)), self.keys.back)
                if await self.dialogs.key(0.1) == "escape":
                    return []
        finally:
            work.wanted = False
        return work.future.result()

    def _study(self, study: Key, seat: int, progress: Progress) -> Found:
        # One job, since a process with a screen and threads cannot safely fork.
        judge = partial(coach, jobs=1) if study == self.keys.coach else review
        try:
            return judge(self.game, self.picture.scene.round, seat=seat, progress=progress)
        except Refusal as refusal:
            return refusal


def _bar(share: float) -> Text:
    done = round(share * _BAR)
    bar = ("━" * done, BRIGHT), "─" * (_BAR - done), (f"{share:5.0%}", BRIGHT)
    return Text.assemble(Words().playing_out, "\n", *bar, style=QUIET)
