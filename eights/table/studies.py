"""The coach and the review: what they find, and each mistake shown where it was made."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from msgspec import structs
from rich.text import Text

from eights import Coaching, Refusal, Review, Step, Story, coach, review
from eights.table.cards import with_suits
from eights.table.look import BRIGHT, QUIET
from eights.table.picture import Picture, moves_of
from eights.table.script import Script
from eights.table.sheets import Sheet
from eights.table.worker import SlowWork
from eights.text import keys, table as words
from eights.text.cards import with_symbol
from eights.text.keys import Key
from eights.workers.pool import Progress

_BAR = 24  # columns

Found = Coaching | Review | Refusal


class Mistake(NamedTuple):
    """Or a doubtful choice."""

    seat: int
    turn: int
    seq: int | None  # of the move. None stands for the start of the turn.
    lesson: str
    best: str
    chances: Mapping[str, float]

    def place_in(self, steps: Sequence[Step]) -> int:
        """The step after which it was made."""
        if self.seq:
            return bisect_left(steps, self.seq, key=lambda step: step.seq) - 1
        begun = (n for n, s in enumerate(steps) if s.scene.turn >= self.turn and s.scene.offer)
        return next(begun, len(steps) - 1)

    def shown_on(self, picture: Picture) -> Picture:
        offer = picture.scene.offer
        return replace(
            picture.saying(with_suits(self.lesson)),
            step=structs.replace(picture.step, turn=self.turn),
            near=self.seat,
            moves=moves_of(offer) if offer else [],
            chosen=self.best,
            suit=self.best if offer and offer.suits else None,
            chances=self.chances,
            best=self.best,
        )


def mistakes_in(found: Found) -> list[Mistake]:
    if isinstance(found, Coaching):
        lessons = ((each, " ".join(found.lesson(each, with_symbol))) for each in found.shown)
        return [Mistake(found.seat, d.turn, d.seq, told, d.best, d.chances) for d, told in lessons]
    if isinstance(found, Review) and found.last_chance and found.answers:
        lesson = found.lesson(with_symbol)
        return [Mistake(found.seat, found.last_chance, None, lesson, found.answers[0], {})]
    return []


class Studies:
    """Of the round whose end is on the screen."""

    def __init__(self, script: Script, seats: Sequence[int]) -> None:
        self.script, self.picture, self.seats = script, script.picture, seats
        self.game = script.worker.game
        self._done: dict[Key, list[Found]] = {}

    async def show(self, study: Key) -> int | None:
        """Returns the turn from which the player wants to play on, if any."""
        found = self._done[study] = self._done.get(study) or await self._wait_for(study)
        if not found:
            return None
        sheet, footer = Sheet(study.does, partial(self._report, found)), [keys.BACK]
        mistakes = sorted((m for each in found for m in mistakes_in(each)), key=lambda m: m.turn)
        if mistakes:
            footer += [Key("m", words.show_turn(turn=mistakes[0].turn)), keys.PLAY_ON_FROM_THERE]
        self.script.settle()
        while (command := await self.script.read(sheet, footer, "enter", study.name)) in ("m", "f"):
            if command == "f" and await self.script.may_fork():
                return mistakes[0].turn
            if command == "m" and (turn := await self._step_through(mistakes)):
                return turn
            self.script.picture = self.picture
        return None

    async def _step_through(self, mistakes: list[Mistake]) -> int | None:
        stories = {seat: Story(self.game, seat) for seat in self.seats}
        steps = await self.script.work(
            lambda: {seat: stories[seat].steps() for seat in stories}, words.READING
        )
        at, more = 0, [keys.NEXT_MISTAKE] if mistakes[1:] else []
        footer = [keys.BACK, *more, keys.PLAY_ON_FROM_HERE]
        while True:
            mistake = mistakes[at % len(mistakes)]
            past = steps[mistake.seat][: mistake.place_in(steps[mistake.seat]) + 1]
            picture = self.script.picture_after(past, stories[mistake.seat])
            if len(self.seats) > 1:
                picture = replace(picture, title=[*picture.title[:1], picture.names[mistake.seat]])
            self.script.show(replace(mistake.shown_on(picture), footer=footer))
            match await self.script.key():
                case "m" | "right":
                    at += 1
                case "left":
                    at -= 1
                case "f" if await self.script.may_fork():
                    return mistake.turn
                case "escape" | "enter":
                    return None

    def _report(self, found: list[Found], width: int) -> Text:
        lines: list[str] = []
        for seat, each in zip(self.seats, found, strict=True):
            heading = words.for_person(name=self.picture.names[seat])
            lines += ["", heading] if self.seats[1:] else [""]
            if isinstance(each, Coaching):
                lines += each.lines(width, self.script.app.look.ascii, with_symbol)
            else:
                lines += each.lines(with_symbol) if isinstance(each, Review) else [str(each)]
        return with_suits("\n".join(lines[1:]))

    async def _wait_for(self, study: Key) -> list[Found]:
        """Nothing, if the player does not wait for it."""
        work = SlowWork(lambda report: [self._study(study, seat, report) for seat in self.seats])
        with closing(work):
            while not work.future.done():
                self.script.cover(Sheet(study.does, lambda _: _bar(work.share)), keys.BACK)
                if await self.script.key(0.1) == "escape":
                    return []
        return work.future.result()

    def _study(self, study: Key, seat: int, progress: Progress) -> Found:
        # One job, since a process with a screen and threads cannot safely fork.
        judge = partial(coach, jobs=1) if study == keys.COACH else review
        try:
            return judge(self.game, self.picture.scene.round, seat=seat, progress=progress)
        except Refusal as refusal:
            return refusal


def _bar(share: float) -> Text:
    done = round(share * _BAR)
    bar = ("━" * done, BRIGHT), "─" * (_BAR - done), (f"{share:5.0%}", BRIGHT)
    return Text.assemble(words.PLAYING_OUT, "\n", *bar, style=QUIET)
