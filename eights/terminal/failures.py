"""A bot's failure among many games: what it was given, and how to play that game again."""

from collections.abc import Sequence
from typing import Annotated

import typer

from eights import MOVE_TIME, FailedGame, Options
from eights.terminal import screen
from eights.terminal.arguments import command_line, option
from eights.terminal.house_rules import as_flags
from eights.text.typed import OFF
from eights.text.words import quoted


def _seconds(text: str | float) -> float | None:
    try:
        return None if str(text).lower() == OFF else float(text)
    except ValueError:
        raise typer.BadParameter(f"{quoted(text)} is not a number of seconds") from None


_MOVE_TIME = f"For each move of a bot of your own, or `{OFF}`. Default: {MOVE_TIME}."
MoveTime = Annotated[float | None, option("--move-time", "SECONDS", _MOVE_TIME, parser=_seconds)]
Forfeit = Annotated[
    bool, option("--forfeit", None, "A bot that fails loses that game, and the run goes on.")
]


class Failures:
    """Tells each bot's first one. `words` are the bots as the command line named them."""

    def __init__(
        self,
        words: Sequence[str],
        options: Options,
        move_time: float | None,
        with_transcript: bool = False,
    ) -> None:
        self._words = [word.strip() for word in words]
        self._with_transcript, self._told = with_transcript, set[str]()
        self._flags = as_flags(options)
        if move_time != MOVE_TIME:
            self._flags += ["--move-time", f"{move_time:g}" if move_time else OFF]

    def tell(self, failure: FailedGame) -> None:
        if self._words[failure.bot] in self._told:
            return
        self._told.add(self._words[failure.bot])
        if self._with_transcript:
            screen.out(failure.transcript)
        seated = [self._words[place] for place in failure.order]
        again = ["--deal", failure.seed, "--bots", ",".join(seated), *self._flags]
        if failure.view.table.resigned:  # another bot had failed before
            again.append("--forfeit")
        details = [*failure.trace.splitlines(), *"\n".join(failure.__notes__).splitlines()]
        screen.last_word(
            "",
            *map(screen.glued, details),
            str(failure).replace("`move_time`", "--move-time"),
            f"Play it again with: {command_line(None, None, 'simulate', *again)}",
        )
