"""Playing at the table: watch the others move, take a turn, see how it ended, deal again."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile
from time import monotonic
from typing import NamedTuple

from msgspec import structs
from rich.text import Text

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
from eights.table.dialogs import Dialogs, pause_between
from eights.table.look import BRIGHT
from eights.table.outcome import outcome, standing
from eights.table.picture import RECENT, Flight, Picture, fit_to_show
from eights.table.studies import Studies
from eights.table.turn import CALL_KEYS, Cursor, Turn
from eights.table.worker import GameWorker
from eights.text.table import Key, Keys, Words, invitation

REMATCH_POLL = 0.5  # seconds between looks for a friend's new deal

_FLIGHT, _FRAME = 0.22, 0.03  # seconds in which a card crosses the table, and takes one step


class Setting(NamedTuple):
    """What the command that opens the table knows, and the game does not."""

    store: Store | None = None  # which knows the streak and the tally
    join: Callable[[Game, str], str] = lambda game, name: f"eights resume {game.id} --as {name}"
    inviting: bool = False  # the game was dealt here, and the other people have yet to come
    from_start: bool = False  # the start screen comes back afterwards
    coach: bool = False  # a finished game opens at the coach


class Play:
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
        self.setting, self.worker = setting, GameWorker(game)
        self.keys, self.coach_first = Keys(), setting.coach
        self._sit_at(game, setting.inviting)

    def _sit_at(self, game: Game, inviting: bool) -> None:
        if self.name and isinstance(game, SavedGame):
            game.sit_apart()
        self.seats = (game.seat(self.name),) if self.name else game.people  # at this keyboard
        # At a shared keyboard this story knows no hand. The one on turn comes from their view.
        self.story = Story(game, self.name)
        self.past = deque(self.story.steps(last=2 * RECENT), RECENT)
        self.worker.follow(game, self.story)
        self.near, self.holder = self.seats[0], self.story.you  # whose hand may be shown
        self.awaited = set(game.people if inviting else ()).difference(self.seats)
        self.awaited -= {step.seat for step in self.past if not game.copied}
        self.notice, self.cursor = "", Cursor()
        self.waited = False  # for a friend, so that a bell tells of the next turn
        self.shown_at, self.saw_it_played = 0.0, not game.over

    async def run(self, app: TableApp) -> None:
        self.dialogs = Dialogs(app, self.worker)
        while True:
            seat = self.past[-1].scene.on_turn
            try:
                if self.worker.moved:
                    await self._watch()
                elif seat is None:
                    if not await self._after_game():
                        return
                elif seat not in self.seats or self.past[-1].scene.places[seat].stand_in:
                    await self._wait(seat)
                elif seat != self.holder:
                    await self._change_hands(seat)
                else:
                    await self._take_turn()
            except MovedOn:
                self.notice = Words().moved_on
            except BotError:
                raise
            except IllegalMove as refusal:
                self.notice = str(refusal)

    def _picture(self, *keys: Key, remark: str = "") -> Picture:
        game, notice, self.notice = self.worker.game, self.notice, ""
        picture = self.dialogs.picture_after(list(self.past), self.story)
        if self.holder not in (None, self.story.you):
            own = scene_of(game.view(self.holder))
            picture = replace(picture, scene=structs.replace(own, you=None))
        return replace(
            picture,
            near=self.near,
            keys=[*keys, self.keys.quit],
            invitation="" if picture.scene.ending else self._invitation(),
            recap=[] if notice else picture.recap,
            message=Text.assemble((f"{notice} {remark}".lstrip(), BRIGHT)),
        )

    @property
    def _names(self) -> list[str]:
        return fit_to_show(self.worker.game.names, self.dialogs.app.look)

    def _invitation(self) -> str:
        """For the friends who have not moved yet, and so may not have come."""
        game, friends = self.worker.game, sorted(self.awaited)
        if not friends:
            return ""
        command = self.setting.join(game, "NAME" if friends[1:] else game.names[friends[0]])
        return invitation([self._names[seat] for seat in friends], command)

    async def _take_turn(self) -> None:
        picture = self._picture()
        if not picture.scene.offer:  # the game has gone on elsewhere, and the news is on its way
            await self.dialogs.key(_FRAME)
            return
        if self.waited:
            self.dialogs.app.bell()
        turn = Turn(self.dialogs, picture, picture.scene.offer, self.cursor)
        self.cursor, self.waited = Cursor(), False
        cursor = await turn.run()
        if self.worker.news[-1].kind in ("call", "remark"):
            self.cursor = cursor

    async def _watch(self) -> None:
        """Show the news step by step. Any key skips the pauses, but never a round's end."""
        news, skipping, notice = self.worker.news, False, self.notice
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
                if await self._result([self.keys.next_round], []) is None:
                    return
                skipping, self.shown_at = False, 0
        self.notice = notice
        if hand_shifts and self.past[-1].kind != "takeback":
            self.dialogs.unsettle()

    async def _pause(self, left: float) -> bool:
        """Wait for a part of the time that is left. Returns whether a key cut it short."""
        picture, coming = self._picture(self.keys.skip), self.worker.news[0]
        if left > _FLIGHT:
            left -= _FLIGHT
        elif coming.seat is not None and (coming.played or coming.drawn):
            flight = Flight(coming.seat, coming.played, 1 - left / _FLIGHT)
            picture = replace(picture, flight=flight)
            left = min(left, _FRAME)
        self.dialogs.show(picture)
        command, news = await self.dialogs.key(left), self.worker.news
        offer = None if any(step.scene.ending for step in news) else news[-1].scene.offer
        if command in CALL_KEYS and offer and offer.may_call:
            # The moves on the screen are saved already, and the player's turn has begun.
            self.dialogs.app.press(self.keys.call_at_suit.name)
        return command not in (None, NEWS)

    def _catching_up(self) -> bool:
        """A person's move is shown at once, and so is all that came before it."""
        this_round = takewhile(lambda step: step.kind != "end", self.worker.news)
        moves = (step for step in this_round if step.kind != "remark")
        movers = (step.scene.places[step.seat] for step in moves if step.seat is not None)
        return any(not (place.bot or place.stand_in) for place in movers)

    async def _wait(self, seat: int) -> None:
        self.waited = True
        places = self.past[-1].scene.places
        away = [each for each in self.seats if places[each].stand_in and not places[each].resigned]
        keys = [self.keys.come_back] if away else []
        keys += [] if places[self.near].resigned else [self.keys.resign]
        remark = Words().waiting_for(self._names[seat])
        self.dialogs.show(self._picture(*keys, self.keys.rules, remark=remark))
        if await self.dialogs.command() == "enter" and away and not self.dialogs.hasty:
            await self.dialogs.work(lambda: self.worker.game.come_back(away[0]))

    async def _change_hands(self, seat: int) -> None:
        """The screen between turns, with every hand face down."""
        self.near, self.holder = seat, None
        remark = Words().pass_keyboard(self._names[seat])
        picture = self._picture(self.keys.show_hand, self.keys.rules, remark=remark)
        self.dialogs.show(replace(picture, veiled=True))
        command = await self.dialogs.command()
        if command == "enter" and not (self.dialogs.hasty or self.worker.moved):
            await self.worker.do(self.worker.game.check_shared)  # somebody may sit apart by now
            self.holder = seat
            self.dialogs.unsettle()

    async def _after_game(self) -> bool:
        """Returns whether the player stays at the table."""
        old, store, closing = self.worker.game, self.setting.store, []
        if store and self.saw_it_played:
            closing = await self.worker.do(lambda: standing(store, old))
        keys = [self.keys.start_screen] if self.setting.from_start else []
        looking = self.dialogs.app.run_worker(self._look_for_rematch(old, closing))
        command = await self._result([*keys, self.keys.new_game], closing)
        looking.cancel()
        if command == "n":
            await self._deal(lambda: self._again(old))
        return command != "enter"

    async def _look_for_rematch(self, game: Game, closing: list[str]) -> None:
        while self.name and isinstance(game, SavedGame):
            with suppress(Busy):
                if await self.worker.do(lambda: game.waiting_rematch(self.name or "")):
                    closing.append(Words().rematch)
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
        self._sit_at(*await self.dialogs.work(job, Words().dealing))

    async def _result(self, keys: list[Key], closing: list[str]) -> str | None:
        """Returns which of the keys was pressed, or None if the player now sits at a fork."""
        picture, game = self._picture(), self.worker.game
        before = [step for step in self.past if step.kind not in ("remark", "end")][-1:]
        move = self.story.recap(before)
        sheet = outcome(picture, self.dialogs.app.look, self.seats, move, closing)
        self.dialogs.picture = picture
        studies = Studies(self.dialogs, self.seats)
        by_name = {key.name: key for key in (self.keys.coach, self.keys.review)}
        self.dialogs.unsettle()
        turn = await studies.show(self.keys.coach) if self.coach_first else None
        self.coach_first = False
        while not turn:
            command = await self.dialogs.read(sheet, [*keys, *by_name.values()])
            if command not in by_name:
                return command
            turn = await studies.show(by_name[command])
        await self._deal(lambda: (game.fork(turn), True))
        return None
