"""The plain prompt: ask, commit, and only then show."""

from __future__ import annotations

import sys
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import eights
from eights import (
    BotError,
    Busy,
    Declared,
    Drew,
    IllegalMove,
    Looked,
    MovedOn,
    Passed,
    Played,
    Refusal,
    View,
)
from eights.terminal import keyboard, screen
from eights.terminal.answers import QUESTIONS, where_it_stands
from eights.terminal.keyboard import POLL_SECONDS
from eights.text.typed import read_move
from eights.text.words import prompt, warnings

MOST_IDLE_ANSWERS = 1_000


class Stopped(Refusal):
    """The input is no player's, and would never end."""


class Prompt:
    """One sitting. Without a `seat`, the answers are for whichever person is on turn."""

    def __init__(self, game: eights.SavedGame, seat: str | None) -> None:
        self._game, self._seat = game, seat
        self._viewer = game.viewer(seat, shared=True, paint=screen.painter())
        self._interactive, self._typed = screen.is_interactive(), sys.stdin.isatty()
        self._early: deque[str | None] = deque()  # what a pipe gave before it was asked
        self._idle = 0  # answers in a row that made no move
        self._line_open = False  # a prompt on standard output still lacks its line break
        self._known = _last_move(game, game.seat(seat))  # of the events, for telling of looks

    def play(self, resumed: bool) -> None:
        """Show the game so far, and play until it ends or the person stops."""
        try:
            self._show(echo=True, status=resumed)
            while self._is_in() and (self._answer() if self._view().moves else self._wait()):
                pass
        except keyboard.TooLong as cause:
            raise Stopped(str(cause)) from None
        finally:
            if self._line_open:
                with suppress(screen.Closed):
                    screen.out("\n")

    def _is_in(self) -> bool:
        """Whether the game goes on with this seat."""
        view = self._view()
        return not (view.table.over or view.seat in view.table.resigned)

    def _new_looks(self) -> int:
        return sum(type(event) is Looked for event in self._game.events[self._known :])

    def _view(self) -> View:
        return self._game.view(self._seat)

    def _show(self, *, echo: bool, status: bool = False) -> None:
        """What is new. On a terminal the prompt waits, since the line editor has to draw it."""
        if self._seat is None:
            self._game.check_shared()
        if self._new_looks() and len(self._game.people) > 1:
            screen.note("Somebody looked at the hidden cards.")
        self._known = len(self._game.events)
        text, view = self._viewer.read(echo=echo), self._view()
        self._line_open = bool(view.moves) and not self._interactive
        if not self._interactive:
            screen.out_transcript(text)
            return
        screen.out_transcript(text.removesuffix(prompt(view.table)))
        if status:
            screen.note(where_it_stands(self._game, view))
        if text and self._is_in() and not view.moves:
            screen.note(f"Waiting for {self._game.names[view.table.seat]}...")
        elif view.moves and not view.table.declaring and (found := warnings(view.table, view.seat)):
            screen.note(" ".join(found))

    def _answer(self) -> bool:
        """Act on one line. Returns whether to go on."""
        if self._idle >= MOST_IDLE_ANSWERS and not self._typed:
            raise Stopped(f"{MOST_IDLE_ANSWERS:,} answers in a row made no move")
        if self._early:
            return self._act_on(self._early.popleft())
        try:
            with keyboard.watching(self._moved_on if len(self._game.people) > 1 else None):
                answer = self._read()
        except keyboard.AskAgain:
            if self._interactive:
                screen.out("\n")
            self._show(echo=not self._interactive)
            return True
        return self._act_on(answer)

    def _read(self) -> str | None:
        if not self._interactive:
            return keyboard.read_line()
        self._line_open = True
        answer = keyboard.ask(prompt(self._view().table))
        self._line_open = answer is None
        return answer

    def _moved_on(self) -> bool:
        """Another person may resign, or look at the cards, at any time."""
        asked = self._view()
        with suppress(Busy):
            self._game.refresh()
        return self._view() != asked or self._new_looks() > 0

    def _wait(self) -> bool:
        """Follow the log while another person is on turn. Returns whether to go on."""
        if self._early:
            time.sleep(POLL_SECONDS)
        elif keyboard.has_line(POLL_SECONDS):
            answer = keyboard.read_line()
            if self._typed or self._means_stop(answer):
                return self._act_on(answer)
            self._early.append(answer)
        with suppress(Busy):
            if self._game.refresh():
                self._show(echo=True)
                if self._interactive and self._view().moves:
                    screen.out("\a")  # the wait is over
        return True

    def _means_stop(self, answer: str | None) -> bool:
        words = ("quit", "exit") if self._typed else ("quit",)
        return answer is None or answer.lower() in words

    def _act_on(self, answer: str | None) -> bool:
        if answer is None or self._means_stop(answer):
            return False
        self._idle += 1
        try:
            action = self._meaning(answer)
        except Refusal as refusal:
            self._ask_again(str(refusal))
            return True
        try:
            told = _patiently(action) if self._typed else action()
        except BotError:
            raise
        except IllegalMove as refusal:
            told = [str(refusal)]
        except MovedOn:
            if len(self._game.people) == 1:
                raise
            self._game.refresh()
            screen.note("The game has moved on, so that answer was not applied.")
            told = None
        if told:
            self._ask_again(*told)
        else:
            self._show(echo=not self._interactive)
        return True

    def _meaning(self, answer: str) -> Callable[[], list[str] | None]:
        """What to do for an answer. A question gives the lines that reply to it."""
        game, view, word = self._game, self._view(), answer.lower()
        word = "call" if word.strip("!") == "last card" else word
        if not view.moves and word not in ("help", "table", "resign"):
            raise Refusal(f"It is {game.names[view.table.seat]}'s turn. Type help or quit.")
        if word in QUESTIONS:
            return partial(QUESTIONS[word], game, view)
        asides: dict[str, Callable[[], None]] = {
            "call": partial(game.call, view.seat),
            "?": game.peek,
            "undo": game.undo,
            "resign": partial(game.resign, view.seat),
        }
        if word == "call" and view.table.called:
            raise Refusal("You have called in this turn already.")
        if word in asides:
            return asides[word]
        no_choice = not answer and self._typed and view.moves == [view.draw_or_pass]
        move = view.moves[0] if no_choice else read_move(answer, view)
        self._idle = 0
        return partial(game.move, move, view.seat)

    def _ask_again(self, *lines: str) -> None:
        if self._interactive:
            screen.note(*lines)
        else:
            again = prompt(self._view().table)
            screen.note(*lines, again, end="" if sys.stderr.isatty() else "\n")


def _last_move(game: eights.SavedGame, seat: int) -> int:
    """The number of a seat's last move. It may have missed what came after."""
    moves = (Played, Drew, Passed, Declared)
    events = enumerate(game.events, 1)
    return max((n for n, e in events if isinstance(e, moves) and e.seat == seat), default=0)


def _patiently(action: Callable[[], list[str] | None]) -> list[str] | None:
    """A person's answer is not thrown away because somebody holds the store."""
    try:
        return action()
    except Busy:
        screen.note("Another program holds the store. Your answer is kept; waiting. Ctrl-C stops.")
    while True:
        with suppress(Busy):
            return action()
