"""A sitting at the table: watch the others move, take a turn, see how it ended, deal again."""

from collections import deque
from dataclasses import replace
from itertools import takewhile
from time import monotonic

from eights import BotError, Game, IllegalMove, Moment, MovedOn, Refusal, SavedGame
from eights.table.app import NEWS, TableApp
from eights.table.canvas import Line
from eights.table.dialogs import Dialogs
from eights.table.link import Link
from eights.table.look import BRIGHT
from eights.table.scene import QUIT, RESIGN, RULES, Flight, Key, Scene, alerts_for, title_of
from eights.table.sheets import outcome
from eights.table.studies import Studies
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
from eights.table.turn import Turn

_FLIGHT, _FRAME = 0.22, 0.03  # seconds in which a card crosses the table, and takes one step
_SKIP = Key("Any key", "Skip ahead")
_MOVED_ON = "The game went on elsewhere, so that answer was not applied."


class Sitting:
    def __init__(self, game: Game, seat: int | str | None) -> None:
        self.seats = game.people if seat is None else (game.seat(seat),)  # at this keyboard
        if not self.seats or self.seats[0] not in game.people:
            raise Refusal("Only a person's seat can be sat in, and that is a bot's.")
        if not game.over:
            game.check_bots()
        self.you = None if self.seats[1:] else self.seats[0]
        self.link = Link(game)
        self._sit_at(game)

    def _sit_at(self, game: Game) -> Game:
        # At a shared keyboard this viewer knows no hand. The one on turn comes from their view.
        viewer = game.viewer(self.you)
        self.past: deque[Moment] = deque(viewer.moments(last=RECENT), RECENT)
        self.link.views = {seat: game.view(seat) for seat in self.seats}
        self.link.follow(game, viewer, self.seats)
        self.near, self.holder = self.seats[0], self.you  # whose hand may be shown
        self.notice: Line = []
        self.shown_at = 0.0
        return game

    async def run(self, app: TableApp) -> None:
        self.dialogs = Dialogs(app, self.link)
        self.names = fit_to_show(self.link.game.names, app.look)
        while True:
            table = self.past[-1].table
            try:
                if self.link.news:
                    await self._watch()
                elif table.over:
                    await self._after_game()
                elif table.seat not in self.seats:
                    await self._wait()
                elif table.seat != self.holder:
                    await self._change_hands(table.seat)
                else:
                    scene, view = self._scene(), self.link.views[table.seat]
                    await Turn(self.dialogs, scene, view).run()
            except MovedOn:
                self.notice = [(f"{_MOVED_ON} ", BRIGHT)]
            except BotError:
                raise
            except IllegalMove as refusal:
                self.notice = [(f"{refusal} ", BRIGHT)]

    def _scene(self, *keys: Key) -> Scene:
        now = self.past[-1]
        hands = list(now.hands)
        if self.you is None and self.holder is not None:
            hands[self.holder] = self.link.views[self.holder].hand
        title, past = title_of(self.link.game), list(self.past)
        alerts = [] if kind(now) in ENDS else alerts_for(self.holder, now.table)
        scene = Scene(title, self.names, past, self.near, self.you, hands, keys, alerts=alerts)
        notice, self.notice = self.notice, []
        return replace(scene, recap=[] if notice else last_step(scene), message=notice)

    async def _watch(self) -> None:
        """Show the news step by step. Any key skips the pauses, but never a round's end."""
        news, skipping, notice = self.link.news, False, self.notice
        # At a shared keyboard, a hand stays face up only while its owner goes on drawing.
        if not (own_draws := all(map(self._is_own_draw, news))):
            self.holder = self.you
        while news:
            pause = 0 if skipping or self._catching_up() else pause_before(news[0], self.past[-1])
            if (left := self.shown_at + pause - monotonic()) > 0:
                skipping = await self._pause(left)
                continue
            self.past.append(news.popleft())
            while news and not starts_step(news[0], self.past[-1]):
                self.past.append(news.popleft())
            self.shown_at = monotonic()
            if kind(self.past[-1]) == "round_ended":
                await self._after_round()
                skipping, self.shown_at = False, 0
        self.notice = notice
        if not own_draws and kind(self.past[-1]) != "took_back":
            self.dialogs.unsettle()

    async def _pause(self, left: float) -> bool:
        """Wait for a part of the time that is left. Returns whether a key cut it short."""
        scene, coming = self._scene(_SKIP, QUIT), self.link.news[0].event
        if left > _FLIGHT:
            left -= _FLIGHT
        elif coming["type"] in ("played", "drew"):
            card = coming["card"] if coming["type"] == "played" else None
            scene = replace(scene, flight=Flight(coming["seat"], card, 1 - left / _FLIGHT))
            left = min(left, _FRAME)
        self.dialogs.app.show(scene)
        return await self.dialogs.key(left) not in (None, NEWS)

    def _is_own_draw(self, moment: Moment) -> bool:
        return kind(moment) in ("drew", "reshuffled") and moment.table.seat == self.holder

    def _catching_up(self) -> bool:
        """A person's move is shown at once, and so is all that came before it."""
        this_round = takewhile(lambda moment: kind(moment) not in ENDS, self.link.news)
        return any(is_by(self.link.game.people, moment) for moment in this_round)

    async def _wait(self) -> None:
        scene = self._scene(RESIGN, RULES, QUIT)
        waiting = [(f"Waiting for {self.names[scene.table.seat]}…", BRIGHT)]
        scene = replace(scene, message=[*scene.message, *waiting])
        self.dialogs.app.show(scene)
        match await self.dialogs.key():
            case "x":
                await self.dialogs.resign(scene, self.near)
            case "r" | "?":
                await self.dialogs.rules(scene)

    async def _change_hands(self, seat: int) -> None:
        """The screen between turns, with every hand face down."""
        self.near, self.holder = seat, None
        scene = self._scene(Key("Enter", "Show my hand", "enter"), RULES, QUIT)
        call = [(f"Pass the keyboard to {self.names[seat]}.", BRIGHT)]
        scene = replace(scene, message=[*scene.message, *call], veiled=True)
        self.dialogs.app.show(scene)
        match await self.dialogs.key():
            case "enter" if not self.dialogs.hasty and not self.link.news:
                self.holder = seat
                self.dialogs.unsettle()
            case "r" | "?":
                await self.dialogs.rules(scene)

    async def _after_round(self) -> None:
        await self._result(Key("Enter", "Next round", "enter"), self.past[-1].table.round)

    async def _after_game(self) -> None:
        await self._result(Key("n", "New game", "n"), None)
        old = self.link.game
        new = await self.dialogs.work(
            self._scene(), lambda: self._sit_at(self._again(old)), "Dealing"
        )
        if len(new.people) > len(self.seats):
            self.notice = [(f"The others join with: eights resume {new.id} --as NAME ", BRIGHT)]

    def _again(self, old: Game) -> Game:
        if isinstance(old, SavedGame) and len(old.people) > len(self.seats):
            return old.rematch(self.seats[0])
        return old.again()

    async def _result(self, go_on: Key, round: int | None) -> None:
        scene = self._scene()
        studies = Studies(self.dialogs, scene, self.seats, round)
        self.dialogs.unsettle()
        keys, result = [go_on, *studies.KEYS], outcome(scene, self.dialogs.app.look)
        while (command := await self.dialogs.read(scene, result, keys)) != go_on.command:
            await studies.show(command)
