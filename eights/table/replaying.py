"""A replay at the table: step through a game, see its mistakes, and play on from anywhere."""

import asyncio
from bisect import bisect_left
from dataclasses import replace

from msgspec import structs
from rich.text import Text

from eights import Game, SavedGame, Step, Story, coach
from eights.table.app import NEWS, TableApp
from eights.table.dialogs import Dialogs, pause_between
from eights.table.look import BRIGHT
from eights.table.mistakes import Mistake, may_fork, mistakes_in
from eights.table.picture import RECENT, Picture
from eights.table.worker import GameWorker, SlowWork
from eights.text.table import Key, Keys, Words
from eights.workers.pool import Progress

Seat = int | str | None


class Replay:
    def __init__(
        self, game: Game, seat: Seat, reveal: bool, first: int, last: int | None, follow: bool
    ) -> None:
        self.game, self.seat, self.follow = game, seat, follow
        self.first, self.last = min(first, game.turn), last and max(first, last)
        self.story = Story(game, seat, reveal=reveal)
        self.steps = self.story.steps()
        self.worker = GameWorker(game, self.story if follow else None)
        self.coached = [seat for seat in self.story.seats if seat in game.people]
        self.showing, self.playing = reveal, follow
        self.at = len(self.steps) - 1 if follow and self.first == 1 else self._bounds()[0]
        self.mistakes: dict[int, Mistake] = {}  # by the step after which each was made
        self.judged: set[int] = set()  # rounds
        self.judging = False
        self.seeking: int | None = None  # the round in which the next mistake is looked for
        self.remark = ""
        self.fork: Game | None = None  # at which the player wants to sit

    async def run(self, app: TableApp) -> None:
        self.dialogs = Dialogs(app, self.worker)
        while not self.fork:
            while self.worker.news:
                self._add(self.worker.news.popleft())
            self._seek()
            self._judge(self.seeking or self.steps[self.at].scene.round)
            self.dialogs.show(self._picture())
            if (command := await self.dialogs.command(self._pause())) is None:
                self.at += 1
            elif command != NEWS:
                self.remark, self.seeking = "", None
                await self._obey(command)

    def _add(self, step: Step) -> None:
        """While the replay follows a game, it jumps to a person's move without a pause."""
        self.steps.append(step)
        if self.playing and step.seat in self.game.people:
            self.at = self._bounds()[1]

    def _picture(self) -> Picture:
        past = self.steps[max(0, self.at - RECENT) : self.at + 1]
        picture = self.dialogs.picture_after(past, self.story)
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
        remark = Words().seeking if self.seeking else self.remark
        if self.at == len(self.steps) - 1 and scene.on_turn is not None and not remark:
            waiting = Words().waiting_for(picture.names[scene.on_turn])
            remark = waiting if self.follow else Words().stops_here
        last = max(self.steps[-1].turn, self.steps[-1].scene.turn)
        return replace(
            picture,
            scene=scene,
            keys=self._keys(),
            message=Text.assemble((remark, BRIGHT)) if remark else picture.message,
            turns=range(self.first, min(self.last or last, last) + 1),
            marks=[each.turn for each in self.mistakes.values()],
        )

    def _keys(self) -> list[Key]:
        keys = Keys()
        footer = [keys.earlier, keys.later, keys.go_to, keys.stop if self.playing else keys.run]
        footer += [keys.hands, keys.mistake] if self.coached else [keys.hands]
        footer += [keys.play_on] if self._can_fork() else []
        return [*footer, keys.rules, keys.quit]

    def _pause(self) -> float | None:
        """How long this step stays while the replay runs by itself."""
        if not self.playing or self.at >= self._bounds()[1]:
            self.playing &= self.follow
            return None
        pause = pause_between(self.steps[self.at], self.steps[self.at + 1])
        return 4 * pause if self.at in self.mistakes else pause

    async def _obey(self, command: str) -> None:
        (first, last), turns = self._bounds(), self.dialogs.picture.turns
        match command.split():
            case ["left" | "right" | "up" | "down"]:
                self.at += 1 if command in ("right", "down") else -1
            case ["pageup" | "pagedown"]:
                leap = 10 if command == "pagedown" else -10
                self.at = self._step_of(self.steps[self.at].turn + leap)
            case ["home" | "end"]:
                self.at = last if command == "end" else first
            case ["turn", number]:
                self.at = self._step_of(int(number))
            case ["mistake", turn]:
                self.at = min(at for at, each in self.mistakes.items() if each.turn == int(turn))
            case [key] if turns and (key == "g" or key.isdecimal()):
                asked = await self.dialogs.number(Words().go_to(turns[0], turns[-1]), key)
                self.at = self.at if asked is None else self._step_of(asked)
            case ["m"] if self.coached:
                self.seeking = self.steps[self.at].scene.round
            case _:
                await self._obey_in_place(command)
                return
        self.at = max(first, min(last, self.at))
        self.playing = self.follow and self.at == last

    async def _obey_in_place(self, command: str) -> None:
        match command:
            case "enter":
                self.playing = not self.playing
            case "h":
                await self._turn_hands()
            case "f" if self._can_fork() and await may_fork(self.dialogs):
                turn = min(self.steps[self.at].scene.turn, self.game.turn)
                self.fork = await self.dialogs.work(lambda: self.game.fork(turn))

    def _can_fork(self) -> bool:
        return isinstance(self.game, SavedGame) and bool(self.coached)

    def _is_finished(self, round: int) -> bool:
        now = self.steps[-1].scene
        return round < now.round or (round == now.round and now.ending is not None)

    def _seek(self) -> None:
        """Go to the next mistake once its round is judged. After the last comes the first."""
        if not self.seeking:
            return
        first, last = self._bounds()
        known = sorted(at for at in self.mistakes if first <= at <= last)
        while self.seeking in self.judged:
            later = [at for at in known if at > self.at]
            if later and self.steps[later[0]].scene.round == self.seeking:
                self.at, self.seeking = later[0], None
                return
            self.seeking += 1
        if self._is_finished(self.seeking):
            return
        self.seeking = None
        if known:
            self.at = known[0]
        else:
            self.remark = Words().none_found if self.game.over else Words().unjudged

    def _judge(self, round: int) -> None:
        """The coach works behind the screen, on one round at a time."""
        wanted = self.coached and round not in self.judged and self._is_finished(round)
        if wanted and not self.judging:
            self.judging = True
            self.dialogs.app.run_worker(self._find_mistakes(round))

    async def _find_mistakes(self, round: int) -> None:
        dealt = next(step.scene for step in self.steps if step.scene.round == round)
        seats = [seat for seat in self.coached if not dealt.places[seat].resigned]

        def find(progress: Progress) -> list[Mistake]:
            found = (coach(self.game, round, seat=seat, progress=progress) for seat in seats)
            return [mistake for each in found for mistake in mistakes_in(each)]

        work = SlowWork(find)
        try:
            for mistake in await asyncio.wrap_future(work.future):
                self.mistakes[mistake.place_in(self.steps)] = mistake
        finally:
            work.wanted = False
        self.judged.add(round)
        self.judging = False
        self.dialogs.app.press(NEWS)

    async def _turn_hands(self) -> None:
        game = self.game
        if not self.story.sees_all:
            if not (game.over or await self.dialogs.confirm(Words().looking)):
                return

            def reveal() -> tuple[Story, list[Step]]:
                story = Story(game, self.seat, reveal=True)
                return story, story.steps()

            self.story, self.steps = await self.dialogs.work(reveal)
            self.worker.follow(game, self.story if self.follow else None)
        self.showing = not self.showing

    def _step_of(self, turn: int) -> int:
        """The first step of a turn, or of a later one."""
        return bisect_left(self.steps, turn, key=lambda step: step.turn)

    def _bounds(self) -> tuple[int, int]:
        last = len(self.steps) if self.last is None else self._step_of(self.last + 1)
        return min(self._step_of(self.first), last - 1), last - 1
