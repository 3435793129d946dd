"""What the review says. `game` is the title of the game or round."""

from collections.abc import Sequence
from itertools import groupby

from eights.engine.table import Move
from eights.text.language import listed, say
from eights.text.turn import Spell


def conclusion(verdict: str, game: str, turn: int | None, searched: int) -> str:
    at = {"game": game, "turn": turn, "moves": f"{searched:,}"}
    return {
        "won": say("You won {game}.", **at),
        "winnable": say("You could have won {game}. Your last chance was turn {turn}.", **at),
        "unwinnable": say("You could not have won {game}, whatever you played.", **at),
        "unknown": say(
            "Unknown for {game}: the search stopped at its budget of {moves} moves.", **at
        ),
    }[verdict]


def two_ways(played: Sequence[Move], wins: Sequence[Move], cut: bool, spell: Spell) -> list[str]:
    line = _in_runs(wins, spell)
    start = say("This wins:  {line}, and more that is shown once the match is over", line=line)
    whole = say("This wins:  {line}", line=line)
    return [say("You played: {line}", line=_in_runs(played, spell)), start if cut else whole]


def way_to_win(turn: int | None, wins: Sequence[Move], spell: Spell) -> str:
    """For a screen that has room only for the start of the winning line."""
    line = _in_runs(wins[:8], spell)
    return say("Turn {turn}: your last chance. A win begins with: {line}.", turn=turn, line=line)


def hindsight(stand_ins: Sequence[str]) -> list[str]:
    warning = say("This is hindsight: it uses cards that you could not see.")
    standing_in = say("The bot expert stands in for {names}.", names=listed(stand_ins))
    return [standing_in, warning] if stand_ins else [warning]


def _in_runs(moves: Sequence[Move], spell: Spell) -> str:
    runs = [(spell(move), len(list(run))) for move, run in groupby(moves)]
    return ", ".join(m if n == 1 else say("{move} {count} times", move=m, count=n) for m, n in runs)
