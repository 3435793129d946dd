"""eights backup"""

from contextlib import suppress
from typing import Annotated

import typer

import eights
from eights.terminal import files, layout, screen
from eights.terminal.arguments import Db, command_line
from eights.text.words import counted_as


def command(
    file: Annotated[str, typer.Argument(metavar="FILE", help="The new store. It must not exist.")],
    db: Db = None,
) -> None:
    """Copy every sound game into a new store, and audit it.

    It works while others play, and it rescues what a damaged store still holds.

    Examples:
      eights backup games-2027.db
      eights backup rescued.db --db damaged.db
    """
    files.tidy_up_when_ended()
    with layout.progress("Copying") as advance:
        done = eights.backup(file, db, advance, jobs=None)
    copied = f"{counted_as(done.games, 'game')}, {counted_as(done.events, 'event')}"
    lines = [f"Copied {copied} to {file}. The copy passed its audit."]
    if done.lost:
        lost = (f"{ids[0]} to {ids[-1]}" if len(ids) > 1 else str(ids[0]) for ids in done.lost)
        lines.append(f"Could not save these games: {', '.join(lost)}.")
    if done.unconfirmed:
        unconfirmed = ", ".join(map(str, done.unconfirmed))
        lines.append(f"Saved these, but could not confirm where they end: {unconfirmed}.")
    if done.damaged:
        mend = command_line(None, None, "restore", file, *(["--db", db] if db else []))
        lines.append("The store is damaged, and was left as it is.")
        lines.append(f"Put the copy in its place with: {mend}")
    with suppress(screen.Closed):  # even with no reader, the exit status gives the verdict
        screen.out_lines(lines)
    raise typer.Exit(0 if done.ok else 1)
