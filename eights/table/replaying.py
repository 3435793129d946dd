"""A replay at the table: step through a game, jump to a turn, show or hide the hands."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice

from eights import Game, Moment, Viewer
from eights.table.app import NEWS, TableApp
from eights.table.dialogs import Dialogs
from eights.table.link import Link
from eights.table.look import BRIGHT, TEXT
from eights.table.scene import BACK, QUIT, RULES, Key, Scene, alerts_for, title_of
from eights.table.telling import (
    ENDS,
    RECENT,
    fit_to_show,
    is_by,
    kind,
    last_step,
    pause_before,
    starts_step,
)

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
        self.link, self.follow = Link(game), follow
        self.first, self.last = min(first, game.turn), last and max(first, last)
        self.seat = None if seat is None else game.seat(seat)
        self.you = game.people[0] if seat is None and len(game.people) == 1 else self.seat
        self.turns = game.turn
        self.moments: list[Moment] = []
        self.steps: list[int] = []  # each is the number of moments that lead up to it
        self.viewer = game.viewer(self.seat, reveal=reveal)
        self.showing, self.playing = reveal, follow
        self.at = 0
        self.persons_step = 0  # the newest in which a person moved

    async def run(self, app: TableApp) -> None:
        self.dialogs = Dialogs(app, self.link)
        self.names = fit_to_show(self.link.game.names, app.look)
        # The first frame does not wait for the rest of a long match.
        coming = self.viewer.moments()
        while not self.moments or self.moments[-1].turn <= self.first:
            if not self._add(islice(coming, RECENT)):
                break
        self._go_to(self.first)
        app.show(self._scene())
        self._add(await self.link.do(lambda: self._load(self.viewer)))
        if self.follow and self.first == 1:
            self.at = len(self.steps) - 1
        while True:
            news = self.link.news
            if self._add(news.popleft() for _ in range(len(news))) and self.playing:
                self.at = max(self.at, min(self.persons_step, self._bounds()[1]))
            app.show(self._scene())
            await self._obey(await self.dialogs.key(self._pause()))

    def _load(self, viewer: Viewer) -> list[Moment]:
        moments = list(viewer.moments())
        if self.follow:
            self.link.follow(self.link.game, viewer)
        return moments

    def _add(self, moments: Iterable[Moment]) -> bool:
        count = len(self.moments)
        for moment in moments:
            if self.steps and not starts_step(moment, self.moments[-1]):
                self.steps.pop()
            self.moments.append(moment)
            if self.steps or moment.table.top:
                self.steps.append(len(self.moments))
            if is_by(self.link.game.people, moment):
                self.persons_step = len(self.steps) - 1
        self.turns = max(self.turns, self.moments[-1].turn)
        return len(self.moments) > count

    def _scene(self) -> Scene:
        end = self.steps[self.at]
        past = self.moments[max(0, end - RECENT) : end]
        now = past[-1]
        shown = self.showing or kind(now) in ENDS
        hands = [hand if shown or seat == self.you else None for seat, hand in enumerate(now.hands)]
        keys = [Key("←", "Back", "left"), Key("→", "On", "right"), Key("g", "Go to turn", "g")]
        keys += [Key("Space", "Stop" if self.playing else "Run", "enter")]
        keys += [Key("h", "Hide hands" if self.showing else "Show hands", "h"), RULES, QUIT]
        scene = Scene(
            title_of(self.link.game),
            self.names,
            past,
            self.you or 0,
            self.you,
            hands,
            keys,
            alerts=[] if kind(now) in ENDS else alerts_for(self.you, now.table),
            turns=range(self.first, min(self.last or self.turns, self.turns) + 1),
        )
        message = []
        if self.at == len(self.steps) - 1 and not now.table.over:
            waiting = f"Waiting for {self.names[now.table.seat]}…"
            message = [(waiting if self.follow else "The game stops here for now.", BRIGHT)]
        return replace(scene, recap=last_step(scene), message=message)

    def _pause(self) -> float | None:
        """How long this step stays while the replay runs by itself."""
        if not self.playing or self.at >= self._bounds()[1]:
            self.playing &= self.follow
            return None
        end = self.steps[self.at]
        return pause_before(self.moments[end], self.moments[end - 1])

    async def _obey(self, command: str | None) -> None:
        if command is None:
            self.at += 1
            return
        first, last = self._bounds()
        turn = self._turn(self.at)
        match command.split():
            case ["left" | "right" | "up" | "down"]:
                self.at += 1 if command in ("right", "down") else -1
            case ["pageup" | "pagedown"]:
                self._go_to(turn + (10 if command == "pagedown" else -10))
            case ["home" | "end"]:
                self.at = last if command == "end" else first
            case ["turn", number]:
                self._go_to(int(number))
            case [key] if key == "g" or key.isdecimal():
                await self._ask_turn(key.strip("g"))
            case ["enter"]:
                self.playing = not self.playing
                return
            case ["h"]:
                await self._turn_hands()
                return
            case ["r" | "?"]:
                await self.dialogs.rules(self._scene())
                return
            case _:
                return
        self.at = max(first, min(last, self.at))
        self.playing = self.follow and self.at == last

    async def _ask_turn(self, typed: str) -> None:
        scene = replace(self._scene(), keys=[Key("Enter", "Go", "enter"), BACK, QUIT])
        turns = scene.turns or range(1, 2)
        while True:
            asked = [(f"Go to turn ({turns[0]} to {turns[-1]}): ", TEXT), (f"{typed}_", BRIGHT)]
            self.dialogs.app.show(replace(scene, recap=[], message=asked))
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
        game, scene = self.link.game, self._scene()
        if not self.viewer.sees_all:
            if not (game.over or await self.dialogs.confirm(scene, "Look?", _LOOK, "Show hands")):
                return

            def reveal() -> list[Moment]:
                self.viewer = game.viewer(self.seat, reveal=True)
                return self._load(self.viewer)

            moments = await self.dialogs.work(scene, reveal)
            self.link.news.clear()
            self.moments, self.steps = [], []
            self._add(moments)
        self.showing = not self.showing

    def _turn(self, step: int) -> int:
        return self.moments[self.steps[step] - 1].turn

    def _step_of(self, turn: int) -> int:
        """The first step of a turn, or of a later one."""
        return bisect_left(range(len(self.steps)), turn, key=self._turn)

    def _go_to(self, turn: int) -> None:
        first, last = self._bounds()
        self.at = max(first, min(last, self._step_of(turn)))

    def _bounds(self) -> tuple[int, int]:
        last = len(self.steps) if self.last is None else self._step_of(self.last + 1)
        return min(self._step_of(self.first), last - 1), last - 1
