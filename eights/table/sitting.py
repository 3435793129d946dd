"""A sitting at the table: watch the others move, take a turn, see how it ended, deal again."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile
from time import monotonic
from typing import NamedTuple

from msgspec import structs

from eights import (
    BotError,
    Busy,
    Game,
    IllegalMove,
    MovedOn,
    Refusal,
    SavedGame,
    Store,
    Story,
    scene_of,
)
from eights.table.app import NEWS, TableApp
from eights.table.canvas import Line
from eights.table.dialogs import Dialogs, pause_between
from eights.table.frame import QUIT, RECENT, RESIGN, RULES, Flight, Frame, Key, frame_after
from eights.table.link import Link
from eights.table.look import BRIGHT
from eights.table.outcome import outcome, standing
from eights.table.studies import Studies
from eights.table.turn import Turn
from eights.text.words import listed

REMATCH_POLL = 0.5  # seconds between looks for a friend's new deal

_FLIGHT, _FRAME = 0.22, 0.03  # seconds in which a card crosses the table, and takes one step
_SKIP = Key("Any key", "Skip ahead")
_MOVED_ON = "The game went on elsewhere, so that answer was not applied."


class Setting(NamedTuple):
    """What a game does not say of itself."""

    store: Store | None = None  # which knows the streak and the tally
    join: Callable[[Game, str], str] = lambda game, name: f"eights resume {game.id} --as {name}"
    inviting: bool = False  # the game was dealt here, and the other people have yet to come
    from_start: bool = False  # the start screen comes back afterwards
    coach: bool = False  # a finished game opens at the coach


class Sitting:
    def __init__(self, game: Game, seat: int | str | None, setting: Setting) -> None:
        number = None if seat is None else game.seat(seat)
        if not game.people or number not in (None, *game.people):
            raise Refusal("Only a person's seat can be sat in, and that is a bot's.")
        if not game.over:
            game.check_bots()
        if number is None:
            game.check_shared()
        # People change seats from game to game, and keep their names.
        self.name = None if number is None or not game.people[1:] else game.names[number]
        self.setting, self.link = setting, Link(game)
        self.first_study = "c" if setting.coach else ""
        self._sit_at(game, setting.inviting)

    def _sit_at(self, game: Game, inviting: bool) -> None:
        if self.name and isinstance(game, SavedGame):
            game.sit_apart()
        self.seats = (game.seat(self.name),) if self.name else game.people  # at this keyboard
        # At a shared keyboard this story knows no hand. The one on turn comes from their view.
        self.story = Story(game, self.name)
        self.past = deque(self.story.steps(last=2 * RECENT), RECENT)
        self.link.follow(game, self.story)
        self.near, self.holder = self.seats[0], self.story.you  # whose hand may be shown
        self.awaited = set(game.people if inviting else ()).difference(self.seats)
        self.awaited -= {step.seat for step in self.past if not game.copied}
        self.notice: Line = []
        self.chosen: str | None = None
        self.waited = False  # for a friend, and so perhaps with the eyes elsewhere
        self.shown_at, self.saw_it_played = 0.0, not game.over

    async def run(self, app: TableApp) -> None:
        self.dialogs = Dialogs(app, self.link)
        while True:
            seat = self.past[-1].scene.on_turn
            try:
                if self.link.moved:
                    await self._watch()
                elif seat is None:
                    if not await self._after_game():
                        return
                elif seat not in self.seats:
                    await self._wait(seat)
                elif seat != self.holder:
                    await self._change_hands(seat)
                else:
                    await self._take_turn()
            except MovedOn:
                self.notice = [(f"{_MOVED_ON} ", BRIGHT)]
            except BotError:
                raise
            except IllegalMove as refusal:
                self.notice = [(f"{refusal} ", BRIGHT)]

    def _frame(self, *keys: Key) -> Frame:
        game, notice, self.notice = self.link.game, self.notice, []
        frame = frame_after(list(self.past), self.story, game, self.dialogs.app.look)
        if self.holder not in (None, self.story.you):
            own = scene_of(game.view(self.holder))
            frame = replace(frame, scene=structs.replace(own, you=None))
        frame = replace(frame, near=self.near, keys=keys, invitation=self._invitation(frame))
        return replace(frame, recap=[], message=notice) if notice else frame

    def _invitation(self, frame: Frame) -> str:
        """A friend is known to have come by their first move."""
        game, friends = self.link.game, sorted(self.awaited)
        if not friends or frame.scene.ending:
            return ""
        who = listed([frame.names[seat] for seat in friends])
        if friends[1:]:
            return f"{who} join with: {self.setting.join(game, 'NAME')}"
        return f"{who} joins with: {self.setting.join(game, game.names[friends[0]])}"

    async def _take_turn(self) -> None:
        frame = self._frame()
        if not frame.scene.offer:  # the game has gone on elsewhere, and the news is on its way
            await self.dialogs.key(_FRAME)
            return
        if self.waited:
            self.dialogs.app.bell()
        turn = Turn(self.dialogs, frame, frame.scene.offer, self.chosen)
        self.chosen, self.waited = None, False
        await turn.run()
        if self.link.news[-1].kind == "call":
            self.chosen = turn.frame.chosen

    async def _watch(self) -> None:
        """Show the news step by step. Any key skips the pauses, but never a round's end."""
        news, skipping, notice = self.link.news, False, self.notice
        # At a shared keyboard, a hand stays face up only while its owner's turn goes on.
        if not (goes_on := all(step.scene.on_turn == self.holder is not None for step in news)):
            self.holder = self.story.you
        hand_shifts = not goes_on or any(step.played for step in news)
        while news:
            at_once = skipping or news[0].kind == "remark" or self._catching_up()
            pause = 0 if at_once else pause_between(self.past[-1], news[0])
            if (left := self.shown_at + pause - monotonic()) > 0:
                skipping = await self._pause(left)
                continue
            self.past.append(step := news.popleft())
            self.awaited -= {step.seat}
            self.shown_at = monotonic()
            if step.scene.ending and not step.scene.ending.final:
                if await self._result([Key("Enter", "Next round", "enter")], list) is None:
                    return
                skipping, self.shown_at = False, 0
        self.notice = notice
        if hand_shifts and self.past[-1].kind != "takeback":
            self.dialogs.unsettle()

    async def _pause(self, left: float) -> bool:
        """Wait for a part of the time that is left. Returns whether a key cut it short."""
        frame, coming = self._frame(_SKIP, QUIT), self.link.news[0]
        if left > _FLIGHT:
            left -= _FLIGHT
        elif coming.seat is not None and (coming.played or coming.drawn):
            frame = replace(frame, flight=Flight(coming.seat, coming.played, 1 - left / _FLIGHT))
            left = min(left, _FRAME)
        self.dialogs.show(frame)
        return await self.dialogs.key(left) not in (None, NEWS)

    def _catching_up(self) -> bool:
        """A person's move is shown at once, and so is all that came before it."""
        this_round = takewhile(lambda step: step.kind != "end", self.link.news)
        return any(s.seat in self.link.game.people and s.kind != "remark" for s in this_round)

    async def _wait(self, seat: int) -> None:
        self.waited = True
        resigned = self.past[-1].scene.places[self.near].resigned
        frame = self._frame(*([] if resigned else [RESIGN]), RULES, QUIT)
        waiting = [(f"Waiting for {frame.names[seat]}…", BRIGHT)]
        self.dialogs.show(frame := replace(frame, message=[*frame.message, *waiting]))
        match await self.dialogs.key():
            case "x" if not resigned:
                await self.dialogs.resign(frame, self.near)
            case "r" | "?":
                await self.dialogs.rules(frame)

    async def _change_hands(self, seat: int) -> None:
        """The screen between turns, with every hand face down."""
        self.near, self.holder = seat, None
        frame = self._frame(Key("Enter", "Show my hand", "enter"), RULES, QUIT)
        call = [(f"Pass the keyboard to {frame.names[seat]}.", BRIGHT)]
        self.dialogs.show(frame := replace(frame, message=[*frame.message, *call], veiled=True))
        match await self.dialogs.key():
            case "enter" if not self.dialogs.hasty and not self.link.moved:
                await self.link.do(self.link.game.check_shared)  # somebody may sit apart by now
                self.holder = seat
                self.dialogs.unsettle()
            case "r" | "?":
                await self.dialogs.rules(frame)

    async def _after_game(self) -> bool:
        """Returns whether the player stays at the table."""
        old, store, closing = self.link.game, self.setting.store, []
        if store and self.saw_it_played:
            closing = await self.link.do(lambda: standing(store, old))
        keys = [Key("n", "New game", "n")]
        if self.setting.from_start:
            keys.insert(0, Key("Enter", "Start screen", "enter"))
        looking = self.dialogs.app.start(self._look_for_rematch(old, closing))
        command = await self._result(keys, lambda: closing)
        looking.cancel()
        if command == "n":
            await self._deal(lambda: self._again(old))
        return command != "enter"

    async def _look_for_rematch(self, game: Game, closing: list[str]) -> None:
        while self.name and isinstance(game, SavedGame):
            with suppress(Busy):
                if await self.link.do(lambda: game.waiting_rematch(self.name or "")):
                    closing.append("A rematch is waiting for you: press n.")
                    self.dialogs.app.press(NEWS)
                    return
            await asyncio.sleep(REMATCH_POLL)

    def _again(self, old: Game) -> tuple[Game, bool]:
        if self.name and isinstance(old, SavedGame):
            waiting = old.waiting_rematch(self.name)
            new = old.rematch(self.name)
            return new, new.id != waiting
        return old.again(), False

    async def _deal(self, job: Callable[[], tuple[Game, bool]]) -> None:
        """The job gives the new game, and whether friends have to be told of it."""
        self._sit_at(*await self.dialogs.work(self._frame(), job, "Dealing"))

    async def _result(self, keys: list[Key], closing: Callable[[], list[str]]) -> str | None:
        """Returns which of the keys was pressed, or None if the player now sits at a fork."""
        frame, game = self._frame(), self.link.game
        before = [step for step in self.past if step.kind not in ("remark", "end")][-1:]
        sheet = outcome(frame, self.dialogs.app.look, self.seats, self.story.recap(before), closing)
        studies = Studies(self.dialogs, frame, self.seats, frame.scene.round)
        self.dialogs.unsettle()
        while True:
            command, self.first_study = self.first_study, ""
            command = command or await self.dialogs.read(frame, sheet, [*keys, *studies.KEYS])
            if command in [key.command for key in keys]:
                return command
            if turn := await studies.show(command):
                break
        await self._deal(lambda: (game.fork(turn), True))
        return None
