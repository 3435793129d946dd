"""What `simulate` and `tournament` share: options, the report of a failure, and the figures."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext
from functools import partial
from itertools import zip_longest
from typing import Annotated, TypeVar

import typer

import eights
from eights import BOTS, MOVE_TIME, FailedGame, Options, Ranking, Results
from eights.engine.errors import quoted
from eights.terminal import layout, screen
from eights.terminal.arguments import command_line, option
from eights.terminal.house_rules import as_flags, rules_line
from eights.terminal.own_bots import prints_aside
from eights.text.typed_rules import OFF
from eights.text.words import counted_as

BOT_CHOICES = f"{', '.join(BOTS)}, FILE.py:FUNCTION or MODULE:FUNCTION"
_ROOM_FOR_COUNTS = 52  # a narrower screen gets the shares alone

Run = TypeVar("Run", bound=Results | Ranking)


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
Save = Annotated[bool, option("--save", None, "Keep the games in the store.")]


class BotRun:
    """Many games among bots. `words` name the bots as the command line did."""

    def __init__(
        self, words: Sequence[str], options: Options, move_time: float | None, transcript: bool
    ) -> None:
        """With `transcript`, a failure prints its game so far."""
        self._words, self._options, self._move_time = words, options, move_time
        self._transcript, self._failed = transcript, set[str]()

    def play(self, series: Callable[..., Run], forfeit: bool, save: bool, db: str | None) -> Run:
        """Call `simulate` or `tournament`, with the arguments that both take."""
        series = partial(series, options=self._options, move_time=self._move_time)
        try:
            with (
                eights.Store(db) if save else nullcontext() as self._store,
                layout.progress("Playing") as advance,
                prints_aside(),
            ):
                return series(save=self._store, progress=advance, forfeit=forfeit and self._tell)
        except FailedGame as failure:
            self._tell(failure)
            raise typer.Exit(1) from None

    def _tell(self, failure: FailedGame) -> None:
        """Of each bot's first failure: what it was given, and how to play that game again."""
        if self._words[failure.bot] in self._failed:
            return
        self._failed.add(self._words[failure.bot])
        if self._transcript:
            screen.out(failure.transcript)
        seated = ",".join(self._words[place].strip() for place in failure.order)
        again = ["--deal", failure.seed, "--bots", seated, *as_flags(self._options)]
        if self._move_time != MOVE_TIME:
            again += ["--move-time", f"{self._move_time:g}" if self._move_time else OFF]
        if failure.view.table.resigned:  # another bot had failed before
            again.append("--forfeit")
        details = [*failure.trace.splitlines(), *"\n".join(failure.__notes__).splitlines()]
        screen.last_word(
            "",
            *map(screen.glued, details),
            str(failure).replace("`move_time`", "--move-time"),
            f"Play it again with: {command_line(None, None, 'simulate', *again)}",
        )

    def show(
        self, run: Run, as_json: bool, title: str, body: Iterable[str], seed: str = "Seed"
    ) -> None:
        """The figures, between what was played and how to play it again."""
        if as_json:
            screen.out_json(run)
        else:
            speed = f"{run.decisions:,} decisions in {run.seconds:.1f} s. {seed} {run.seed}"
            heading = screen.wrapped(f"{title}. {rules_line(self._options)}")
            screen.out_lines([*heading, "", *body, "", *screen.wrapped(speed, 0)])
        if self._store is not None:
            saved = counted_as(run.games - run.forfeited, "game")
            screen.note(f"Saved {saved} in {screen.glued(str(self._store.path))}")
            if run.forfeited:
                screen.note(f"Left out {counted_as(run.forfeited, 'game')} in which a bot failed.")


def figures(
    rows: list[list[str]], shares: Sequence[float | None] = (), faults: Sequence[int] = ()
) -> list[str]:
    """A table under a row of titles. Its second column of counts gives way on a narrow screen."""
    if faults:
        column = ["Faults", *(f"{count:,}" for count in faults)]
        rows = [[*row, cell] for row, cell in zip_longest(rows, column, fillvalue="")]
    if screen.width() < _ROOM_FOR_COUNTS:
        rows = [[label, *rest] for label, _, *rest in rows]
    return layout.table(rows, shares and [None, *shares])


def row(label: str, count: str, share: float, interval: tuple[float, float]) -> list[str]:
    return [label, count, f"{share:.1%}", "{:.1%} to {:.1%}".format(*interval)]
