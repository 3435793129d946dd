"""A replay at the table: step through a game, see its mistakes, and play on from anywhere."""

import asyncio
from bisect import bisect_left
from contextlib import closing
from dataclasses import replace

from msgspec import structs
from rich.text import Text

from eights import Game, SavedGame, Step, Story, coach
from eights.table.look import BRIGHT
from eights.table.picture import RECENT, Picture
from eights.table.script import NEWS, Script, pause_between
from eights.table.studies import Mistake, mistakes_in
from eights.table.worker import SlowWork
from eights.text import keys, table as words
from eights.workers.pool import Progress


class Replay(Script):
    """Of the turns from `first` to `last`. With `follow`, it keeps up with a game in progress."""

    def __init__(
        self,
        game: Game,
        seat: int | str | None = None,
        *,
        reveal: bool = False,
        first: int = 1,
        last: int | None = None,
        follow: bool = False,
    ) -> None:
        super().__init__(game)
        self.game, self.seat, self.follow = game, seat, follow
        self.first, self.last = min(first, game.turn), last and max(first, last)
        self.story, self.steps = self._read(reveal)
        self.worker.follow(game, self.story if follow else None)
        self.coached = [seat for seat in self.story.seats if seat in game.people]
        self.can_fork = isinstance(game, SavedGame) and bool(self.coached)
        self.showing, self.playing = reveal, follow
        self.at = len(self.steps) - 1 if follow and self.first == 1 else self._bounds()[0]
        self.mistakes: dict[int, Mistake] = {}  # by the step after which each was made
        self.judged: set[int] = set()  # rounds
        self.judging = self.seeking = False
        self.remark = ""
        self.fork: Game | None = None

    def watch(self) -> Game | None:
        """If the player chooses to play on from some turn, that fork is returned."""
        self.sit()
        return self.fork

    async def run(self) -> None:
        while not self.fork:
            self._take_news()
            if self.seeking:
                self._seek()
            if self.coached:
                self._judge_up_to(self.at)
            self.show(self._picture())
            if not (command := await self.command(self._pause())):
                self.at += 1
            elif command != NEWS:
                self.remark, self.seeking = "", False
                await self._obey(command)

    def _read(self, reveal: bool) -> tuple[Story, list[Step]]:
        story = Story(self.game, self.seat, reveal=reveal)
        return story, story.steps()

    def _take_news(self) -> None:
        """While the replay follows a game, it jumps to a person's move without a pause."""
        while self.worker.news:
            self.steps.append(step := self.worker.news.popleft())
            if self.playing and step.seat in self.game.people:
                self.at = self._bounds()[1]

    def _picture(self) -> Picture:
        picture = self.picture_after(self.steps[max(0, self.at - RECENT) : self.at + 1], self.story)
        scene, mistake = picture.scene, self.mistakes.get(self.at)
        if mistake:
            picture = mistake.shown_on(picture)
        if not (self.showing or scene.ending):
            shown = mistake.seat if mistake else scene.you
            places = [
                place if seat == shown else structs.replace(place, hand=None)
                for seat, place in enumerate(scene.places)
            ]
            scene = structs.replace(scene, places=places)
        remark = words.SEEKING if self.seeking else self.remark
        if self.at == len(self.steps) - 1 and scene.on_turn is not None and not remark:
            waiting = words.waiting_for(name=picture.names[scene.on_turn])
            remark = waiting if self.follow else words.STOPS_HERE
        footer = [keys.EARLIER, keys.LATER, keys.GO_TO, keys.STOP if self.playing else keys.RUN]
        footer += [keys.HANDS, keys.MISTAKE] if self.coached else [keys.HANDS]
        footer += [keys.PLAY_ON, keys.RULES] if self.can_fork else [keys.RULES]
        return replace(
            picture,
            scene=scene,
            footer=footer,
            message=Text.assemble((remark, BRIGHT)) if remark else picture.message,
            turns=self._turns(),
            marks=[each.turn for each in self.mistakes.values()],
        )

    def _pause(self) -> float | None:
        """How long this step stays while the replay runs by itself."""
        if not self.playing or self.at >= self._bounds()[1]:
            self.playing &= self.follow
            return None
        pause = pause_between(self.steps[self.at], self.steps[self.at + 1])
        return 4 * pause if self.at in self.mistakes else pause

    async def _obey(self, command: str) -> None:
        match command.split():
            case ["left" | "right" | "up" | "down"]:
                self._go(self.at + (1 if command in ("right", "down") else -1))
            case ["pageup" | "pagedown"]:
                leap = 10 if command == "pagedown" else -10
                self._go(self._step_of(self.steps[self.at].turn + leap))
            case ["home" | "end"]:
                self._go(len(self.steps) if command == "end" else 0)
            case ["turn", number]:
                self._go(self._step_of(int(number)))
            case ["mistake", turn]:
                self._go(min(at for at, each in self.mistakes.items() if each.turn == int(turn)))
            case [key] if (key == "g" or key.isdecimal()) and (turns := self._turns()):
                asked = await self.number(words.go_to(first=turns[0], last=turns[-1]), key)
                self._go(self.at if asked is None else self._step_of(asked))
            case ["m"] if self.coached:
                self.seeking = True
                self._go(self.at)  # which stops the replay
            case ["enter"]:
                self.playing = not self.playing
            case ["h"]:
                await self._turn_hands()
            case ["f"] if self.can_fork and await self.may_fork():
                begin = min(self.steps[self.at].scene.turn, self.game.turn)
                self.fork = await self.work(lambda: self.game.fork(begin))

    def _go(self, step: int) -> None:
        first, last = self._bounds()
        self.at = max(first, min(last, step))
        self.playing = self.follow and self.at == last

    def _seek(self) -> None:
        """Go to the next mistake once the way there is judged. After the last comes the first."""
        first, last = self._bounds()
        known = sorted(at for at in self.mistakes if first <= at <= last)
        later = [at for at in known if at > self.at]
        self.seeking = self._judge_up_to(later[0] if later else last)
        if not self.seeking:
            self._go((later or known or [self.at])[0])
            self.remark = "" if known else words.NONE_FOUND if self.game.over else words.UNJUDGED

    def _judge_up_to(self, step: int) -> bool:
        """The coach works behind the screen, a round at a time. Returns whether any is left."""
        now = self.steps[-1].scene
        finished = now.round if now.ending else now.round - 1
        rounds = range(self.steps[self.at].scene.round, self.steps[step].scene.round + 1)
        left = [each for each in rounds if each <= finished and each not in self.judged]
        if left and not self.judging:
            self.judging = True
            self.app.run_worker(self._judge(left[0]))
        return bool(left)

    async def _judge(self, round: int) -> None:
        dealt = next(step.scene for step in self.steps if step.scene.round == round)
        seats = [seat for seat in self.coached if not dealt.places[seat].resigned]

        def find(progress: Progress) -> list[Mistake]:
            found = (coach(self.game, round, seat=seat, progress=progress) for seat in seats)
            return [mistake for each in found for mistake in mistakes_in(each)]

        with closing(SlowWork(find)) as work:
            for mistake in await asyncio.wrap_future(work.future):
                self.mistakes[mistake.place_in(self.steps)] = mistake
        self.judged.add(round)
        self.judging = False
        self.app.press(NEWS)

    async def _turn_hands(self) -> None:
        if not self.story.sees_all:
            if not (self.game.over or await self.confirm(words.LOOKING)):
                return
            self.story, self.steps = await self.work(lambda: self._read(reveal=True))
            self.worker.follow(self.game, self.story if self.follow else None)
        self.showing = not self.showing

    def _step_of(self, turn: int) -> int:
        """The first step of a turn, or of a later one."""
        return bisect_left(self.steps, turn, key=lambda step: step.turn)

    def _bounds(self) -> tuple[int, int]:
        """The first and the last step that may be shown."""
        last = len(self.steps) if self.last is None else self._step_of(self.last + 1)
        return min(self._step_of(self.first), last - 1), last - 1

    def _turns(self) -> range:
        newest = max(self.steps[-1].turn, self.steps[-1].scene.turn)
        return range(self.first, min(self.last or newest, newest) + 1)
