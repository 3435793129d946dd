"""Running the program, and getting at its files behind its back."""

import io
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from msgspec.structs import replace

from eights import Store
from eights.commands.app import run
from eights.store import log
from eights.store.chain import seal
from eights.store.index import GameToSave, index_row, to_save

ROOT = Path(__file__).parents[1]
FIXTURES = ROOT / "tests" / "fixtures"
DECK, ANSWERS, TRANSCRIPT = (
    FIXTURES / "sample" / f"{n}.txt" for n in ("deck", "answers", "transcript")
)
SAMPLE = ["play", "--deck", DECK, "--bots", "first-fit"]
PROGRAM = [sys.executable, str(ROOT / "cli.py")]


class Result(NamedTuple):
    status: int
    out: str
    err: str

    def refused(self, cause, status=1):
        """Whether it ended with one line that names the cause, and printed no result."""
        assert (self.status, self.out, self.err.count("\n")) == (status, "", 1), self
        assert cause in self.err
        return True


def _as_bytes(typed):
    return typed if isinstance(typed, bytes) else typed.encode()


def process(*words, typed="", **more):
    """A real process."""
    if "stdin" not in more:
        more["input"] = _as_bytes(typed)
    done = subprocess.run([*PROGRAM, *map(str, words)], capture_output=True, timeout=60, **more)
    return Result(done.returncode, done.stdout.decode(), done.stderr.decode())


def spawn(*words, **more):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    return subprocess.Popen([*PROGRAM, *map(str, words)], bufsize=0, **pipes | more)


def until_prompt(child):
    text = b""
    while not text.endswith(b"? "):
        text += (more := os.read(child.stdout.fileno(), 1 << 16))
        assert more, child.stderr.read()
    return text.decode()


def eights(*words, typed=""):
    """The same command line within this process, for tests that need hundreds."""
    streams = [io.TextIOWrapper(io.BytesIO(each), "utf-8") for each in (_as_bytes(typed), b"", b"")]
    with patch.multiple(
        sys, stdin=streams[0], stdout=streams[1], stderr=streams[2], argv=["eights"]
    ):
        status = run(list(map(str, words)))
    streams[1].flush()
    return Result(status, *(each.buffer.getvalue().decode() for each in streams[1:]))


def play_sample():
    return eights(*SAMPLE, typed=ANSWERS.read_text())


def save(*games):
    """Store games from memory as your own. Returns the last one's ID."""
    with Store() as store:
        return [store.import_game(game.export(), mine=True).id for game in games][-1]


def whole(game):
    """A game as the log takes it."""
    return to_save(game.state(), seal(game.events))


def forge(events, like):
    """Store any events with good hashes, a witness and an index row, as a forger would."""
    chain = seal(events)
    row = index_row(like.state(len(like.events)), seal(like.events))
    row = replace(row, last_seq=len(events), last_hash=chain.hashes[-1])
    row = replace(row, started=chain.times[0], first_at=chain.times[0])
    with Store() as store:
        return log.add(store.file, [GameToSave(chain, row)])[0]


def sql(statement, *values, db=None):
    with closing(sqlite3.connect(db or os.environ["EIGHTS_DB"])) as connection, connection:
        return connection.execute(statement, values).fetchall()


def tamper(*statements):
    with closing(sqlite3.connect(os.environ["EIGHTS_DB"])) as connection:
        triggers = (
            "DROP TRIGGER IF EXISTS events_no_update; DROP TRIGGER IF EXISTS events_no_delete"
        )
        connection.executescript(";".join(["PRAGMA synchronous = OFF", triggers, *statements]))
