"""The commands that move games between stores: export and import."""

import sys
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Annotated

import typer

from eights.analysis.audit import audit, open_game
from eights.engine.errors import Refusal
from eights.store import open_store
from eights.store.chain import Record
from eights.store.export import write_export
from eights.store.summary import Summary, summarize
from eights.terminal import screen
from eights.terminal.arguments import Db, GameId, chosen_or_newest
from eights.terminal.auditing import describe
from eights.terminal.files import load_export, name_of


def export(game_id: GameId = None, db: Db = None) -> None:
    """Print a game as JSON, hidden cards included.

    \b
    Examples:
      eights export 3 > game.json
    """
    with open_store(db) as store:
        game_id = chosen_or_newest(store, game_id)
        state, record = open_game(store, game_id)
    if not state.table.over:
        screen.note(f"Game {game_id} is unfinished: this export holds its seed and hidden cards.")
    screen.out("".join(write_export(record)))


def import_games(
    files: Annotated[
        list[Path],
        typer.Argument(metavar="FILE...", help="Exports; - is standard input.", readable=False),
    ],
    db: Db = None,
) -> None:
    """Audit exported games and add them to the store.

    \b
    Examples:
      eights import game.json
      eights export 3 --db other.db | eights import -
    """
    status, store = 0, None
    with ExitStack() as stack:
        for path in files:
            try:
                game = _checked(path)
            except Refusal as refusal:
                with suppress(screen.Closed):  # the exit status must still tell
                    screen.note(str(refusal))
                status = 1
                continue
            store = store or stack.enter_context(open_store(db, create=True))
            game_id, is_new = store.add_once(*game)
            with suppress(screen.Closed):  # the other files are still wanted
                if not sys.stdout.isatty():
                    screen.out(f"{game_id}\n")
                screen.note(
                    f"{'Imported' if is_new else 'Already here'} as game {game_id}: {name_of(path)}"
                )
    raise typer.Exit(status)


def _checked(path: Path) -> tuple[Summary, Record]:
    _, record, state, fault = audit(load_export(path))
    if fault:
        raise Refusal(f"Did not import {name_of(path)}: {describe(fault)}")
    assert state
    return summarize(state, record), record
