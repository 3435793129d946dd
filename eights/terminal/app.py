"""The commands as one program, and how its errors become an exit status."""

from collections.abc import Callable
from typing import Annotated

import typer

from eights import __version__
from eights.engine.errors import Refusal
from eights.terminal import auditing, listing, playing, screen, sharing, simulating, studying

app = typer.Typer(rich_markup_mode=None, context_settings={"help_option_names": ["-h", "--help"]})

COMMANDS: dict[str, Callable[..., None]] = {
    "play": playing.play,
    "resume": playing.resume,
    "replay": studying.replay,
    "audit": auditing.audit,
    "list": listing.list_games,
    "fork": playing.fork,
    "review": studying.review,
    "stats": listing.stats,
    "export": sharing.export,
    "import": sharing.import_games,
    "simulate": simulating.simulate,
}
for _name, _command in COMMANDS.items():
    app.command(_name)(_command)


def _show_version(wanted: bool) -> None:
    if wanted:
        screen.out(f"eights {__version__}\n")
        raise typer.Exit


@app.callback()
def eights(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Crazy Eights against bots. Every move is saved, and any game can be audited.

    \b
    Examples:
      eights play
      eights resume
      eights audit 1 --db other.db
    """


def run(arguments: list[str]) -> int:
    """Run a command line, and return its exit status."""
    screen.prepare()
    if arguments in ([], ["help"]):
        arguments = ["--help"]
    command = typer.main.get_command(app)
    try:
        return command.main(arguments, "eights", standalone_mode=False) or 0
    except screen.Closed:
        return 0
    except typer.TyperException as error:
        name = arguments[0] + " " if arguments[0] in COMMANDS else ""
        screen.last_word(f"{error.format_message()} (See `eights {name}--help`.)")
        return error.exit_code
    except Refusal as refusal:
        screen.last_word(str(refusal))
        return 1
    except OSError as error:
        screen.last_word(f"{error}.")
        return 1
