"""The program's entry point."""

import gc
import sys


def main() -> None:
    # The libraries' imports and the rows of games hold almost no cycles to look for.
    gc.set_threshold(200_000)
    try:
        from eights.terminal.app import run  # here, so that an early Ctrl-C is quiet too

        status = run(sys.argv[1:])
    except KeyboardInterrupt:
        status = 130
    gc.freeze()  # spares the interpreter one last sweep
    sys.exit(status)
