"""One sitting at a stored game: ask, commit, and only then show."""

import shlex
import shutil
import sys
from typing import TYPE_CHECKING

from eights.bots import seated
from eights.engine.errors import Refusal
from eights.engine.events import Peeked
from eights.engine.game import play_bots
from eights.engine.rules import make
from eights.engine.state import State, apply
from eights.store import default_path, store_path
from eights.store.chain import Record, fingerprint
from eights.terminal import screen
from eights.terminal.answers import QUESTIONS, read_move
from eights.transcript import Transcript, prompt

if TYPE_CHECKING:
    from eights.store.games import Store

LONGEST_ANSWER = 10_000  # characters
MOST_IDLE_ANSWERS = 1_000


class Sitting:
    def __init__(self, store: "Store", game_id: int, state: State, saved: Record) -> None:
        self._store, self._id, self._state, self._saved = store, game_id, state, saved
        self._bots = seated(state.start.seats)
        self._transcript = Transcript(state.events[0], screen.painter())
        self._interactive = screen.is_interactive()
        self._idle = 0  # answers in a row that made no move
        self._line_open = False  # a prompt on standard output still lacks its line break

    def play(self) -> None:
        """Show the game so far, and play until it ends or the human stops."""
        try:
            screen.note(f"Game {self._id}, fingerprint {self._fingerprint()}. Type help or quit.")
            self._show(1)
            self._transcript.echo = not self._interactive
            while not self._state.table.over and self._take_answer():
                pass
        except KeyboardInterrupt:
            self._say_goodbye()
            raise
        except Refusal:
            self._close_line()
            raise
        self._say_goodbye()

    def _take_answer(self) -> bool:
        """Act on one line. Returns whether to go on."""
        line = self._read_line()
        answer, state = line.strip(), self._state
        if not line or answer.lower() == "quit":
            return False
        shown, view = len(state.events), state.view(0)
        self._idle += 1
        if question := QUESTIONS.get(answer.lower()):
            self._ask_again(*question(view))
            return True
        if answer == "?":
            apply(state, Peeked(0))
        else:
            try:
                make(state, read_move(answer, view))
            except Refusal as refusal:
                self._ask_again(str(refusal))
                return True
            play_bots(state, self._bots)
            self._idle = 0
        self._saved = self._store.append(self._id, state, self._saved)
        self._show(shown)
        return True

    def _read_line(self) -> str:
        if self._idle >= MOST_IDLE_ANSWERS and not sys.stdin.isatty():
            raise self._stopped(f"{MOST_IDLE_ANSWERS:,} answers in a row made no move")
        line = screen.read_line(LONGEST_ANSWER + 1)
        if len(line.removesuffix("\n")) > LONGEST_ANSWER:
            raise self._stopped(f"an answer was longer than {LONGEST_ANSWER:,} characters")
        if self._interactive:
            self._line_open = not line.endswith("\n")
        return line

    def _stopped(self, why: str) -> Refusal:
        return Refusal(f"Stopped: {why}. Resume with: {self._resume_command()}")

    def _show(self, first: int) -> None:
        text = self._transcript.tell(self._state.events[first:]) + self._transcript.ask()
        self._line_open = not self._state.table.over
        screen.out(text)

    def _ask_again(self, *lines: str) -> None:
        self._line_open = True
        screen.note(*lines, prompt(self._state.table), end="" if sys.stderr.isatty() else "\n")

    def _close_line(self) -> None:
        if self._line_open:
            screen.out("\n")

    def _say_goodbye(self) -> None:
        self._close_line()
        if self._transcript.state.table.over:
            screen.note(f"Game {self._id} is over, fingerprint {self._fingerprint()}.")
        else:
            screen.note(
                f"Game {self._id} is saved, fingerprint {self._fingerprint()}.",
                f"Resume with: {self._resume_command()}",
            )

    def _fingerprint(self) -> str:
        return fingerprint(self._saved.hashes[-1])

    def _resume_command(self) -> str:
        return command_line(self._store, "resume", str(self._id))


def command_line(store: "Store", *words: str) -> str:
    """A command that can be pasted: this program as it was run, on this store."""
    program = sys.argv[0]
    if program.endswith(".py"):
        launch = [sys.orig_argv[0], program]
    else:
        launch = ["eights" if shutil.which("eights") == program else program]
    usual = store.path == default_path() == store_path()
    return shlex.join([*launch, *words, *([] if usual else ["--db", str(store.path.absolute())])])
