"""A replay at the table: step through a game, see its mistakes, and play on from anywhere."""

import asyncio
from bisect import bisect_left
from contextlib import suppress
from dataclasses import replace

from msgspec import structs

from eights import Game, SavedGame, Step, Story, coach
from eights.table.app import NEWS, TableApp
from eights.table.dialogs import Dialogs, pause_between
from eights.table.frame import BACK, QUIT, RECENT, RULES, Frame, Key, frame_after
from eights.table.link import Link, on_a_thread
from eights.table.look import BRIGHT, TEXT
from eights.table.mistakes import PLAY_ON, Mistake, Stopped, may_fork, mistakes_in

_LOOK = "The game is not over. It will record that somebody looked at the hidden cards."


class Replay:
    def __init__(
        self,
        game: Game,
        seat: int | str | None,
        reveal: bool,
        first: int,
        last: int | None,
        follow: bool,
    ) -> None:
        self.game, self.seat, self.follow = game, seat, follow
        self.first, self.last = min(first, game.turn), last and max(first, last)
        self.story = Story(game, seat, reveal=reveal)
        self.steps = self.story.steps()
        self.link = Link(game, self.story if follow else None)
        self.coached = [seat for seat in self.story.seats if seat in game.people]
        self.showing, self.playing = reveal, follow
        self.at = len(self.steps) - 1 if follow and self.first == 1 else self._bounds()[0]
        self.mistakes: dict[int, Mistake] = {}  # by the step after which each was made
        self.judged: set[int] = set()  # rounds
        self.judging: asyncio.Task[None] | None = None
        self.seeking: int | None = None  # the round in which the next mistake is looked for
        self.remark = ""
        self.fork: Game | None = None  # at which the player wants to sit

    async def run(self, app: TableApp) -> None:
        self.dialogs = Dialogs(app, self.link)
        while not self.fork:
            while self.link.news:
                self._add(self.link.news.popleft())
            self._seek()
            self._judge(self.seeking or self.steps[self.at].scene.round)
            app.show(self._frame())
            if (command := await self.dialogs.key(self._pause())) is None:
                self.at += 1
            elif command != NEWS:
                self.remark, self.seeking = "", None
                await self._obey(command)

    def _add(self, step: Step) -> None:
        """A person's move is shown at once."""
        self.steps.append(step)
        if self.playing and step.seat in self.game.people:
            self.at = self._bounds()[1]

    def _frame(self) -> Frame:
        past = self.steps[max(0, self.at - RECENT) : self.at + 1]
        frame = frame_after(past, self.story, self.game, self.dialogs.app.look)
        scene, mistake = frame.scene, self.mistakes.get(self.at)
        if mistake:
            frame = mistake.shown_on(frame)
        if not (self.showing or scene.ending):
            shown = mistake.seat if mistake else scene.you
            places = [
                place if seat == shown else structs.replace(place, hand=None)
                for seat, place in enumerate(scene.places)
            ]
            scene = structs.replace(scene, places=places)
        remark = "The coach is looking for the next mistake…" if self.seeking else self.remark
        if self.at == len(self.steps) - 1 and scene.on_turn is not None and not remark:
            waiting = f"Waiting for {frame.names[scene.on_turn]}…"
            remark = waiting if self.follow else "The game stops here for now."
        last = max(self.steps[-1].turn, self.steps[-1].scene.turn)
        return replace(
            frame,
            scene=scene,
            keys=self._keys(),
            message=[(remark, BRIGHT)] if remark else frame.message,
            turns=range(self.first, min(self.last or last, last) + 1),
            marks=[each.turn for each in self.mistakes.values()],
        )

    def _keys(self) -> list[Key]:
        keys = [Key("←", "Back", "left"), Key("→", "On", "right"), Key("g", "Go to", "g")]
        keys += [Key("Space", "Stop" if self.playing else "Run", "enter"), Key("h", "Hands", "h")]
        if self.coached:
            keys.append(Key("m", "Mistake", "m"))
        if self._can_fork():
            keys.append(PLAY_ON)
        return [*keys, RULES, QUIT]

    def _pause(self) -> float | None:
        """How long this step stays while the replay runs by itself."""
        if not self.playing or self.at >= self._bounds()[1]:
            self.playing &= self.follow
            return None
        pause = pause_between(self.steps[self.at], self.steps[self.at + 1])
        return 4 * pause if self.at in self.mistakes else pause

    async def _obey(self, command: str) -> None:
        first, last = self._bounds()
        match command.split():
            case ["left" | "right" | "up" | "down"]:
                self.at += 1 if command in ("right", "down") else -1
            case ["pageup" | "pagedown"]:
                self._go_to(self.steps[self.at].turn + (10 if command == "pagedown" else -10))
            case ["home" | "end"]:
                self.at = last if command == "end" else first
            case ["turn", number]:
                self._go_to(int(number))
            case ["mistake", turn]:
                self.at = min(at for at, each in self.mistakes.items() if each.turn == int(turn))
            case [key] if key == "g" or key.isdecimal():
                await self._ask_turn(key.strip("g"))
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
            case "f" if self._can_fork() and await may_fork(self.dialogs, self._frame()):
                turn = min(self.steps[self.at].scene.turn, self.game.turn)
                self.fork = await self.dialogs.work(self._frame(), lambda: self.game.fork(turn))
            case "r" | "?":
                await self.dialogs.rules(self._frame())

    def _can_fork(self) -> bool:
        return isinstance(self.game, SavedGame) and bool(self.coached)

    def _is_finished(self, round: int) -> bool:
        now = self.steps[-1].scene
        return round < now.round or (round == now.round and now.ending is not None)

    def _seek(self) -> None:
        """Go to the next mistake, as soon as the coach has come that far, or else to the first."""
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
            unjudged = "" if self.game.over else " A round is judged once it is over."
            self.remark = f"No clear mistake from here on.{unjudged}"

    def _judge(self, round: int) -> None:
        """The coach works behind the screen, on one round at a time."""
        wanted = self.coached and round not in self.judged and self._is_finished(round)
        if wanted and not self.judging:
            self.judging = self.dialogs.app.start(self._find_mistakes(round))

    async def _find_mistakes(self, round: int) -> None:
        dealt = next(step.scene for step in self.steps if step.scene.round == round)
        seats = [seat for seat in self.coached if not dealt.places[seat].resigned]

        def check(done: int, total: int) -> None:
            if not self.dialogs.app.is_running:
                raise Stopped

        def find() -> list[Mistake]:
            found = (coach(self.game, round, seat=seat, progress=check) for seat in seats)
            return [mistake for each in found for mistake in mistakes_in(each)]

        with suppress(Stopped):
            for mistake in await asyncio.wrap_future(on_a_thread(find)):
                self.mistakes[mistake.place_in(self.steps)] = mistake
        self.judged.add(round)
        self.judging = None
        self.dialogs.app.press(NEWS)

    async def _ask_turn(self, typed: str) -> None:
        frame = replace(self._frame(), keys=[Key("Enter", "Go", "enter"), BACK, QUIT])
        turns = frame.turns or range(1, 2)
        while True:
            asked = [(f"Go to turn ({turns[0]} to {turns[-1]}): ", TEXT), (f"{typed}_", BRIGHT)]
            self.dialogs.show(replace(frame, recap=[], message=asked))
            match await self.dialogs.key() or NEWS:
                case "enter" if typed:
                    return self._go_to(int(typed))
                case "enter" | "escape":
                    return None
                case "backspace":
                    typed = typed[:-1]
                case key if key.isdecimal():
                    typed = (typed + key)[:9]

    async def _turn_hands(self) -> None:
        game, frame = self.game, self._frame()
        if not self.story.sees_all:
            if not (game.over or await self.dialogs.confirm(frame, "Look?", _LOOK, "Show hands")):
                return

            def reveal() -> tuple[Story, list[Step]]:
                story = Story(game, self.seat, reveal=True)
                return story, story.steps()

            self.story, self.steps = await self.dialogs.work(frame, reveal)
            self.link.follow(game, self.story if self.follow else None)
        self.showing = not self.showing

    def _step_of(self, turn: int) -> int:
        """The first step of a turn, or of a later one."""
        return bisect_left(self.steps, turn, key=lambda step: step.turn)

    def _go_to(self, turn: int) -> None:
        first, last = self._bounds()
        self.at = max(first, min(last, self._step_of(turn)))

    def _bounds(self) -> tuple[int, int]:
        last = len(self.steps) if self.last is None else self._step_of(self.last + 1)
        return min(self._step_of(self.first), last - 1), last - 1
