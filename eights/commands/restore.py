"""eights restore"""

from typing import Annotated

import typer

import eights
from eights.terminal import files, layout, screen
from eights.terminal.arguments import Db
from eights.text.words import counted_as


def command(
    file: Annotated[str, typer.Argument(metavar="FILE", help="The backup. It is only read.")],
    db: Db = None,
) -> None:
    """Put a copy of a backup in the store's place.

    The backup is audited first. The old store is set aside, and nothing is deleted.

    Examples:
      eights restore games-2027.db
    """
    files.tidy_up_when_ended()
    with layout.progress("Auditing") as advance:
        done = eights.restore(file, db, advance, jobs=None)
    restored = f"{counted_as(done.games, 'game')}, {counted_as(done.events, 'event')}"
    lines = [f"Restored {restored} from {file} to {done.store}."]
    if done.set_aside:
        lines.append(f"The old store is now {done.set_aside}.")
    screen.out_lines(lines)
