"""What the review found. It is worded when it is read."""

from itertools import groupby
from typing import Literal

from msgspec import Struct

from eights.engine.table import Move
from eights.text.language import listed, say
from eights.text.turn import Spell


class Review(Struct, frozen=True):
    verdict: Literal["won", "winnable", "unwinnable", "unknown"]
    round: int
    last_chance: int | None = None  # the last turn at whose start a win was possible
    played: list[Move] = []  # what the person did in that turn
    answers: list[Move] = []  # what wins from there
    searched: int = 0  # the person's moves that were tried
    seat: int = 0
    withheld: bool = False  # whether `answers` stops early, to keep a secret of the match
    stand_ins: list[str] = []  # the other people, for whom `expert` played
    title: str = "the game"

    def lines(self, spell: Spell = str) -> list[str]:
        at = {"game": self.title, "turn": self.last_chance, "moves": f"{self.searched:,}"}
        if self.verdict == "won":
            return [say("You won {game}.", **at)]
        if self.verdict == "unknown":
            return [
                say("Unknown for {game}: the search stopped at its budget of {moves} moves.", **at)
            ]
        if self.verdict == "unwinnable":
            lines = [say("You could not have won {game}, whatever you played.", **at)]
        else:
            at["line"] = _in_runs(self.answers, spell)
            cut = say("This wins:  {line}, and more that is shown once the match is over", **at)
            lines = [
                say("You could have won {game}. Your last chance was turn {turn}.", **at),
                say("You played: {line}", line=_in_runs(self.played, spell)),
                cut if self.withheld else say("This wins:  {line}", **at),
            ]
        if self.stand_ins:
            lines.append(say("The bot expert stands in for {names}.", names=listed(self.stand_ins)))
        return [*lines, say("This is hindsight: it uses cards that you could not see.")]

    def lesson(self, spell: Spell = str) -> str:
        """For a screen that has room only for the start of the winning line."""
        at = {"turn": self.last_chance, "line": _in_runs(self.answers[:8], spell)}
        return say("Turn {turn}: your last chance. A win begins with: {line}.", **at)


def _in_runs(moves: list[Move], spell: Spell) -> str:
    runs = [(spell(move), len(list(run))) for move, run in groupby(moves)]
    return ", ".join(m if n == 1 else say("{move} {count} times", move=m, count=n) for m, n in runs)
