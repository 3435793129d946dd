"""`python -m tests.benchmarks [PART...]`: see docs/performance.md."""

import os
import sys
import tempfile
from pathlib import Path

from tests.benchmarks import (
    bots,
    coaching,
    commands,
    features,
    peers,
    phones,
    table,
    tournaments,
    training,
)

PARTS = {
    "store": peers.store,
    "audit": peers.audit,
    "backup": peers.backup,
    "simulate": peers.simulation,
    "rl": training.steps,
    "answer": commands.answer,
    "start": commands.start_up,
    "everyday": commands.everyday,
    "scale": commands.scale,
    "migration": features.migration,
    "restore": features.restoring,
    "matches": features.small_and_large,
    "sets": features.named_sets,
    "packs": features.two_packs,
    "stand-in": features.stand_ins,
    "moves": features.moves,
    "undo": features.takebacks,
    "follow": features.following,
    "table": table.table,
    "pages": table.start_screen,
    "phones": phones.phones,
    "coach": coaching.speed,
    "review": coaching.reviews,
    "calibration": coaching.calibration,
    "lessons": coaching.lessons,
    "last": coaching.last_games,
    "tips": coaching.tips,
    "luck": coaching.luck,
    "bots": bots.speed,
    "strength": bots.strength,
    "tournament": tournaments.small_and_large,
    "coverage": tournaments.coverage,
    "family": tournaments.family_games,
}
ON_TWO_CORES = {
    "phones",
    "audit",
    "backup",
    "restore",
    "follow",
    "table",
    "coach",
    "last",
    "calibration",
    "coverage",
}
CORES = sorted(os.sched_getaffinity(0))

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"No part named {unknown.pop()}. The parts are {', '.join(PARTS)}.")
for name in sys.argv[1:] or PARTS:
    print(f"\n[{name}]", flush=True)
    os.sched_setaffinity(0, CORES[-2:] if name in ON_TWO_CORES else CORES[-1:])  # children too
    with tempfile.TemporaryDirectory() as folder:
        PARTS[name](Path(folder))
