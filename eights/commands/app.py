"""The commands as one program, and how its errors become an exit status."""

import re
from functools import cache
from importlib import import_module
from typing import Annotated, Any

import typer

from eights import BotError, Refusal, __version__
from eights.terminal import screen
from eights.terminal.usage import GROUPS, Command, Program, help_of

# Each is the function `command` in the file of its name.
COMMANDS = [name for names in GROUPS.values() for name in names]


def _show_version(wanted: bool) -> None:
    if wanted:
        screen.out(f"eights {__version__}\n")
        raise typer.Exit


def eights(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Crazy Eights. Every move is saved, and any game can be audited.

    Examples:
      eights    (the start screen)
      eights play
      eights play --table --rules family
      eights resume
      eights replay
      eights audit
    """


@cache
def program(*names: str) -> Any:
    """Only the commands that may be needed are loaded, for a quick start."""
    settings = {"help_option_names": ["-h", "--help"]}
    app = typer.Typer(cls=Program, rich_markup_mode=None, context_settings=settings)
    app.callback(help=help_of(eights))(eights)
    for name in names:
        command = import_module(f"eights.commands.{name}").command
        app.command(name, cls=Command, help=help_of(command))(command)
    return typer.main.get_command(app)


def run(arguments: list[str]) -> int:
    """Run a command line, and return its exit status."""
    screen.prepare()
    if arguments[:1] == ["help"] or not (arguments or screen.can_draw()):
        arguments = [*arguments[1:2], "--help"]
    chosen = [name for name in arguments[:1] if name in COMMANDS]
    try:
        if not arguments:
            import_module("eights.commands.start").run()  # Textual loads slowly
            return 0
        app = program(*chosen or COMMANDS)
        return app.main(arguments, "eights", standalone_mode=False) or 0
    except screen.Closed:
        return 0
    except typer.TyperException as error:
        said = error.format_message()
        more = screen.glued(" ".join(["eights", *chosen, "--help"]))
        screen.last_word(f"{said}{'.' * (said[-1] not in '.?')} (See `{more}`.)")
        return error.exit_code
    except Refusal as refusal:
        trace = refusal.trace if isinstance(refusal, BotError) else ""
        parameters = [each for name in chosen for each in app.commands[name].params]
        lines = map(screen.glued, trace.splitlines())
        screen.last_word(*lines, _with_flags(str(refusal), parameters))
        return 1
    except OSError as error:
        screen.last_word(f"{error}.")
        return 1


def _with_flags(message: str, parameters: list[Any]) -> str:
    """A refusal names Python's arguments, as in `hand_size`. Here they are flags."""
    flags = {p.name: p.opts[0] if p.opts[0].startswith("-") else p.metavar for p in parameters}
    return re.sub(r"`(\w+)`", lambda found: flags.get(found[1], found[0]), message)
