"""The commands as one program, and how its errors become an exit status."""

from typing import Annotated

import typer

from eights import __version__
from eights.engine.errors import Refusal
from eights.terminal import auditing, listing, playing, screen, sharing, simulating, studying

app = typer.Typer(rich_markup_mode=None, context_settings={"help_option_names": ["-h", "--help"]})

app.command()(playing.play)
app.command()(playing.resume)
app.command()(studying.replay)
app.command()(auditing.audit)
app.command("list")(listing.list_games)
app.command()(playing.fork)
app.command()(studying.review)
app.command()(listing.stats)
app.command()(sharing.export)
app.command("import")(sharing.import_games)
app.command()(simulating.simulate)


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
      eights audit 1
    """


def run(arguments: list[str]) -> int:
    """Run a command line, and return its exit status."""
    screen.prepare()
    command = typer.main.get_command(app)
    try:
        return command.main(arguments or ["--help"], "eights", standalone_mode=False) or 0
    except screen.Closed:
        return 0
    except typer.TyperException as error:
        screen.last_word(error.format_message())
        return error.exit_code
    except Refusal as refusal:
        screen.last_word(str(refusal))
        return 1
