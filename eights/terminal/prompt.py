"""The plain prompt: ask, commit, and only then show."""

import sys
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import eights
from eights import BotError, Busy, IllegalMove, Looked, MovedOn, View, hint
from eights.terminal import keyboard, screen
from eights.terminal.keyboard import POLL_SECONDS, RunawayInput
from eights.text import prompt as said
from eights.text.narrator import LOOKED
from eights.text.typed import read_move
from eights.text.words import prompt, warnings

MOST_IDLE_ANSWERS = 1_000


class Prompt:
    """One sitting. Without a `seat`, the answers are for whichever person is on turn."""

    def __init__(self, game: "eights.SavedGame", seat: str | None) -> None:
        self._game, self._seat = game, seat
        self._viewer = game.viewer(seat, shared=True, paint=screen.painter())
        self._interactive, self._typed = screen.is_interactive(), sys.stdin.isatty()
        self._early: deque[str | None] = deque()  # what a pipe gave before it was asked
        self._idle = 0  # answers in a row that made no move
        self._line_open = False  # a prompt on standard output still lacks its line break
        self._known = _last_move(game, game.seat(seat))  # events that this person has seen

    def play(self, resumed: bool) -> None:
        """Show the game so far, and play until it ends or the person stops."""
        try:
            self._show(echo=True, status=resumed)
            while self.is_in() and (self._answer() if self._view().moves else self._wait()):
                pass
        finally:
            if self._line_open:
                with suppress(screen.Closed):
                    screen.out("\n")

    def is_in(self) -> bool:
        """Whether the game goes on with this seat."""
        view = self._view()
        return not (view.table.over or view.seat in view.table.resigned)

    def _new_looks(self) -> int:
        return sum(type(event) is Looked for event in self._game.events[self._known :])

    def _view(self) -> View:
        return self._game.view(self._seat)

    def _show(self, *, echo: bool, status: bool = False) -> None:
        """Print what is new. On a terminal the prompt is left for the line editor to draw."""
        if self._seat is None:
            self._game.check_shared()
        if self._new_looks() and len(self._game.people) > 1:
            screen.note(LOOKED)
        self._known = len(self._game.events)
        text, view = self._viewer.read(echo=echo, discreet=self._interactive), self._view()
        self._line_open = bool(view.moves) and not self._interactive
        if not self._interactive:
            screen.out_transcript(text)
            return
        screen.out_transcript(text.removesuffix(prompt(view.table)))
        if status:
            screen.note(said.where_it_stands(view))
        if text and self.is_in() and not view.moves:
            screen.note(said.waiting_for(name=self._game.names[view.table.seat]))
        elif view.moves and not view.table.declaring and (found := warnings(view.table, view.seat)):
            screen.note(" ".join(found))

    def _answer(self) -> bool:
        """Act on one line. Returns whether to go on."""
        if self._idle >= MOST_IDLE_ANSWERS and not self._typed:
            raise RunawayInput(f"Stopped: {MOST_IDLE_ANSWERS:,} answers in a row made no move.")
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
        """Whether another person has resigned or looked at the cards, while this one is asked."""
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
            told = self._obey(answer)
        except BotError:
            raise
        except IllegalMove as refusal:
            told = [str(refusal)]
        except MovedOn:
            if len(self._game.people) == 1:
                raise
            self._game.refresh()
            screen.note(said.MOVED_ON)
            told = None
        if told:
            self._ask_again(*told)
        else:
            self._show(echo=not self._interactive)
        return True

    def _obey(self, answer: str) -> list[str] | None:
        """A question gives the lines that reply to it."""
        game, view, word = self._game, self._view(), answer.lower()
        word = "call" if word.strip("!") == "last card" else word
        if not view.moves and word not in ("help", "table", "resign"):
            return [said.not_your_turn(name=game.names[view.table.seat])]
        if word == "call" and view.table.called:
            return [said.CALLED]
        words: dict[str, Callable[[], list[str] | None]] = {
            "help": lambda: list(said.answers_explained(view)),
            "table": lambda: list(said.cards_counted(view.table)),
            "hint": lambda: hint(game).lines(),
            "call": partial(game.call, view.seat),
            "?": game.peek,
            "undo": game.undo,
            "resign": partial(game.resign, view.seat),
        }
        if not (action := words.get(word)):
            no_choice = not answer and self._typed and view.moves == [view.draw_or_pass]
            move = view.moves[0] if no_choice else read_move(answer, view)
            action, self._idle = partial(game.move, move, view.seat), 0
        return _patiently(action) if self._typed else action()

    def _ask_again(self, *lines: str) -> None:
        if self._interactive:
            screen.note(*lines)
        else:
            again = prompt(self._view().table)
            screen.note(*lines, again, end="" if sys.stderr.isatty() else "\n")


def _last_move(game: "eights.SavedGame", seat: int) -> int:
    """The number of the event of a seat's last move. Its person may have been away since."""
    moves = eights.Played, eights.Drew, eights.Passed, eights.Declared
    events = enumerate(game.events, 1)
    return max((n for n, e in events if isinstance(e, moves) and e.seat == seat), default=0)


def _patiently(action: Callable[[], list[str] | None]) -> list[str] | None:
    """A person's answer is not thrown away because somebody holds the store."""
    try:
        return action()
    except Busy:
        screen.note(said.BUSY)
    while True:
        with suppress(Busy):
            return action()
