"""The program's entry point."""

import gc
import signal
import sys
import time
from functools import partial


def _interrupt(number: int, frame: object, deaf_until: float = 0) -> None:
    """For two seconds only the first Ctrl-C counts: another must not cut short the tidying up."""
    if time.monotonic() >= deaf_until:
        signal.signal(signal.SIGINT, partial(_interrupt, deaf_until=time.monotonic() + 2))
        raise KeyboardInterrupt


def main() -> None:
    # Collecting garbage rarely saves time: imports and games make many objects, and few cycles.
    gc.set_threshold(200_000)
    try:
        if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            signal.signal(signal.SIGINT, _interrupt)
        from eights.commands.app import run  # here, so that an early Ctrl-C is quiet too

        status = run(sys.argv[1:])
        signal.signal(signal.SIGINT, signal.SIG_IGN)
    except KeyboardInterrupt:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        status = 130
    gc.freeze()  # so that Python exits without a last collection of garbage
    sys.exit(status)
