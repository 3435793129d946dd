"""Runs the game from a checkout: `python cli.py play`."""

import sys

if __name__ == "__main__":
    try:
        from eights.commands.main import main

        main()
    except ModuleNotFoundError as error:
        sys.exit(f"The package {error.name} is not installed. The README has the command for that.")
