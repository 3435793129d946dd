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

from eights import BotError, Busy, Game, IllegalMove, MovedOn, Refusal, SavedGame, Store
from eights.story.scene import scene_of
from eights.story.steps import Story
from eights.table.look import BRIGHT
from eights.table.outcome import outcome, standing
from eights.table.picture import RECENT, Flight, Picture, fit_to_show
from eights.table.script import NEWS, Script, pause_between
from eights.table.studies import Studies
from eights.table.turn import CALL_KEYS, Turn
from eights.text import keys, table as words
from eights.text.keys import Key

FRIENDS_POLL = 0.5  # seconds between looks at what friends have done since an end

_FLIGHT, _FRAME = 0.22, 0.03  # seconds in which a card crosses the table, and takes one step


class Setting(NamedTuple):
    """What the command that opens the table knows, and the game does not."""

    store: Store | None = None  # which knows the streak and the tally
    join: Callable[[Game, str], str] = lambda game, name: f"eights resume {game.id} --as {name}"
    inviting: bool = False  # the game was dealt here, and the other people have yet to come
    from_start: bool = False  # the start screen comes back afterwards
    coach: bool = False  # a finished game opens at the coach


def play(game: Game, seat: int | str | None = None, setting: Setting | None = None) -> Game:
    """Sit at a game: in one seat, or else in all of its people's. Returns the game last sat at."""
    script = Play(game, seat, setting or Setting())
    script.sit()
    return script.worker.game


class Play(Script):
    def __init__(self, game: Game, seat: int | str | None, setting: Setting) -> None:
        number = None if seat is None else game.seat(seat)
        if not game.people or number not in (None, *game.people):
            raise Refusal("Only a person's seat can be sat in, and that is a bot's.")
        if not game.over:
            game.check_bots()
        if number is None:
            game.check_shared()
        super().__init__(game)
        # People change seats from game to game, and keep their names.
        self.name = None if number is None or not game.people[1:] else game.names[number]
        self.setting, self.coach_first = setting, setting.coach
        self._sit_at(game, setting.inviting)

    def _sit_at(self, game: Game, inviting: bool) -> None:
        if self.name and isinstance(game, SavedGame):
            game.sit_apart()
        self.names = fit_to_show(game.names, self.app.look)
        self.seats = (game.seat(self.name),) if self.name else game.people  # at this keyboard
        # At a shared keyboard this story knows no hand. The one on turn comes from their view.
        self.story = Story(game, self.name)
        self.past = deque(self.story.steps(last=2 * RECENT), RECENT)
        self.worker.follow(game, self.story)
        self.near, self.holder = self.seats[0], self.story.you  # whose hand may be shown
        self.awaited = set(game.people if inviting else ()).difference(self.seats)
        self.awaited -= {step.seat for step in self.past if not game.copied}
        self.notice = ""
        self.interrupted: Turn | None = None  # by a call or a remark, so that its choice stays
        self.waited = False  # for a friend, so that a bell tells of the next turn
        self.shown_at, self.saw_it_played = 0.0, not game.over

    async def run(self) -> None:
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
                self.notice = words.MOVED_ON
            except BotError:
                raise
            except IllegalMove as refusal:
                self.notice = str(refusal)

    def _picture(self, *footer: Key, remark: str = "") -> Picture:
        notice, self.notice = self.notice, ""
        picture = self.picture_after(list(self.past), self.story)
        if self.holder not in (None, self.story.you):
            own = scene_of(self.worker.game.view(self.holder))
            picture = replace(picture, scene=structs.replace(own, you=None))
        return replace(
            picture,
            near=self.near,
            footer=footer,
            invitation=self._invitation() if self.awaited and not picture.scene.ending else "",
            recap=[] if notice else picture.recap,
            message=Text.assemble((f"{notice} {remark}".lstrip(), BRIGHT)),
        )

    def _invitation(self) -> str:
        """For the friends who have not moved yet, and so may not have come."""
        game, friends = self.worker.game, sorted(self.awaited)
        command = self.setting.join(game, "NAME" if friends[1:] else game.names[friends[0]])
        return words.invitation([self.names[seat] for seat in friends], command)

    async def _take_turn(self) -> None:
        picture = self._picture()
        if not picture.scene.offer:  # the game has gone on elsewhere, and the news is on its way
            await self.key(_FRAME)
            return
        if self.waited:
            self.app.bell()
        turn = Turn(self, picture, picture.scene.offer, self.interrupted)
        self.interrupted, self.waited = None, False
        await turn.run()
        if all(step.kind in ("call", "remark") for step in self.worker.news):
            self.interrupted = turn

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
                if not await self._after_round():
                    return
                skipping, self.shown_at = False, 0
        self.notice = notice
        if hand_shifts and self.past[-1].kind != "takeback":
            self.unsettle()

    async def _pause(self, left: float) -> bool:
        """Wait for a part of the time that is left. Returns whether a key cut it short."""
        picture, news = self._picture(keys.SKIP), self.worker.news
        coming = news[0]
        if left > _FLIGHT:
            left -= _FLIGHT
        elif coming.seat is not None and (coming.played or coming.drawn):
            flight = Flight(coming.seat, coming.played, 1 - left / _FLIGHT)
            picture = replace(picture, flight=flight)
            left = min(left, _FRAME)
        self.show(picture)
        command = await self.key(left)
        offer = None if any(step.scene.ending for step in news) else news[-1].scene.offer
        if command in CALL_KEYS and offer and offer.may_call:
            # The moves on the screen are saved already, and the player's turn has begun.
            self.app.press(keys.CALL_AT_SUIT.name)
        return command not in ("", NEWS)

    def _catching_up(self) -> bool:
        """A person's move is shown at once, and so is all that came before it."""
        this_round = takewhile(lambda step: step.kind != "end", self.worker.news)
        moves = (step for step in this_round if step.kind != "remark")
        movers = (step.scene.places[step.seat] for step in moves if step.seat is not None)
        return any(not (place.bot or place.stand_in) for place in movers)

    async def _wait(self, seat: int) -> None:
        self.waited = True
        places = self.past[-1].scene.places
        away = [each for each in self.seats if places[each].stand_in]
        footer = [keys.COME_BACK] if away else []
        footer += [] if places[self.near].resigned else [keys.RESIGN]
        remark = words.waiting_for(name=self.names[seat])
        self.show(self._picture(*footer, keys.RULES, remark=remark))
        if await self.command() == "enter" and away and not self.hasty:
            await self.work(lambda: self.worker.game.come_back(away[0]))

    async def _change_hands(self, seat: int) -> None:
        """The screen between turns, with every hand face down."""
        self.near, self.holder = seat, None
        remark = words.pass_keyboard(name=self.names[seat])
        self.show(self._picture(keys.SHOW_HAND, keys.RULES, remark=remark))
        if await self.command() == "enter" and not (self.hasty or self.worker.moved):
            await self.worker.do(self.worker.game.check_shared)  # somebody may sit apart by now
            self.holder = seat
            self.unsettle()

    async def _after_round(self) -> bool:
        """Returns whether the player stays at this game."""
        closing: list[str] = []
        looking = self.app.run_worker(self._look_for_turn(closing))
        command = await self._result([keys.NEXT_ROUND], closing)
        looking.cancel()
        return command is not None

    async def _look_for_turn(self, closing: list[str]) -> None:
        """Friends at other terminals play on, and then wait."""
        while self.name:
            if self.worker.news and self.worker.news[-1].scene.offer:
                closing.append(words.AWAITED)
                self.waited = False
                self.app.bell()
                self.app.press(NEWS)
                return
            await asyncio.sleep(FRIENDS_POLL)

    async def _after_game(self) -> bool:
        """Returns whether the player stays at the table."""
        old, store, closing = self.worker.game, self.setting.store, []
        if store and self.saw_it_played:
            closing = await self.worker.do(lambda: standing(store, old))
        footer = [keys.START_SCREEN] if self.setting.from_start else []
        looking = self.app.run_worker(self._look_for_rematch(old, closing))
        command = await self._result([*footer, keys.NEW_GAME], closing)
        looking.cancel()
        if command == "n":
            self._sit_at(*await self.work(lambda: self._again(old), words.DEALING))
        return command != "enter"

    async def _look_for_rematch(self, game: Game, closing: list[str]) -> None:
        while self.name and isinstance(game, SavedGame):
            with suppress(Busy):
                if await self.worker.do(lambda: game.waiting_rematch(self.name or "")):
                    closing.append(words.REMATCH)
                    self.app.press(NEWS)
                    return
            await asyncio.sleep(FRIENDS_POLL)

    def _again(self, old: Game) -> tuple[Game, bool]:
        """The new game, and whether friends have to be told of it."""
        if self.name and isinstance(old, SavedGame):
            waiting = old.waiting_rematch(self.name)
            new = old.rematch(self.name)
            return new, new.id != waiting
        return old.again(), False

    async def _result(self, footer: list[Key], closing: list[str]) -> str | None:
        """Returns which of the keys was pressed, or None if the player now sits at a fork."""
        self.picture = self._picture()
        before = [step for step in self.past if step.kind not in ("remark", "end")][-1:]
        sheet = outcome(self.picture, self.app.look, self.seats, self.story.recap(before), closing)
        studies = Studies(self, self.seats)
        by_name = {key.name: key for key in (keys.COACH, keys.REVIEW)}
        self.unsettle()
        turn = await studies.show(keys.COACH) if self.coach_first else None
        self.coach_first = False
        while not turn:
            command = await self.read(sheet, [*footer, *by_name.values()])
            if command not in by_name:
                return command
            turn = await studies.show(by_name[command])
        fork = await self.work(lambda: self.worker.game.fork(turn), words.DEALING)
        self._sit_at(fork, inviting=True)
        return None
