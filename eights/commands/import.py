"""eights import"""

import sys
from contextlib import suppress
from typing import Annotated

import typer

import eights
from eights import Refusal
from eights.terminal import screen
from eights.terminal.arguments import Db, option
from eights.terminal.files import export_in, matching, name_of

_SAID = {"new": "Imported as", "continued": "Continued", "already there": "Already there as"}


def command(
    files: Annotated[
        list[str], typer.Argument(metavar="FILE...", help="Exports; - is standard input.")
    ],
    mine: Annotated[bool, option("--mine", None, "Count them in your statistics.")] = False,
    db: Db = None,
) -> None:
    """Audit exported games and add them to the store.

    Examples:
      eights import game.json
      eights export 3 --db other.db | eights import - --mine
    """
    status = 0
    with eights.Store(db) as store:
        for path in (match for pattern in files for match in matching(pattern)):
            try:
                with export_in(path, "Did not import") as content:
                    arrival = store.import_game(content, mine=mine)
            except Refusal as refusal:
                screen.last_word(str(refusal))
                status = 1
                continue
            with suppress(screen.Closed):  # the other files are still wanted
                if not sys.stdout.isatty():
                    screen.out(f"{arrival.id}\n")
                screen.note(_told(arrival, mine, name_of(path)))
    raise typer.Exit(status)


def _told(arrival: "eights.Arrival", mine: bool, name: str) -> str:
    parts = f", which parts from game {arrival.parts_from}" if arrival.parts_from else ""
    yours = ", and counted as yours" if mine else ""
    return f"{_SAID[arrival.how]} game {arrival.id}{parts}{yours}: {name}"
