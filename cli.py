"""Runs the game from a checkout: `python cli.py play`."""

from eights.terminal.main import main

if __name__ == "__main__":
    main()
