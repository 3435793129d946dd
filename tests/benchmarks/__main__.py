"""`python -m tests.benchmarks [PART...]`: see docs/performance.md."""

import os
import sys
import tempfile
from pathlib import Path

from tests.benchmarks import commands, features, peers

PARTS = {
    "store": peers.store,
    "simulate": peers.simulation,
    "answer": commands.answer,
    "start": commands.start_up,
    "scale": commands.scale,
    "features": features.small_and_large,
    "review": features.reviews,
}

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"No part named {unknown.pop()}. The parts are {', '.join(PARTS)}.")
os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})  # one core, for child processes too
for name in sys.argv[1:] or PARTS:
    print(f"\n[{name}]")
    with tempfile.TemporaryDirectory() as folder:
        PARTS[name](Path(folder))
