"""Reading a file that somebody names, and writing one whole or not at all."""

import os
import sys
from contextlib import nullcontext
from functools import partial
from pathlib import Path

from eights.engine.errors import Refusal


def expanded(path: str | os.PathLike[str]) -> Path:
    """With `~` as the home folder: shells leave that undone after `=` or `,`, and on Windows."""
    return Path(os.path.expanduser(path))  # noqa: PTH111 (Path's raises for ~nobody)


def read_up_to(limit: int, path: Path | None) -> bytes:
    """No more than it takes to see that a file, or else standard input, is past the limit."""
    try:
        with path.open("rb") if path else nullcontext(sys.stdin.buffer) as file:
            return file.read(limit + 1)
    except OSError as error:
        raise Refusal(f"{error.strerror}.") from None


def write_whole(path: Path, text: str, *, replace: bool, mode: int | None = None) -> None:
    """Without `replace`, this raises FileExistsError if the name is taken, even a moment ago."""
    draft = path.with_name(f".eights-{os.urandom(4).hex()}.partial")
    try:
        with open(draft, "xb", opener=partial(os.open, mode=mode or 0o666)) as file:
            file.write(text.encode())
            file.flush()
            os.fsync(file.fileno())
        if mode:
            draft.chmod(mode)  # `open` left out the bits of the umask
        (os.replace if replace else os.link)(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def cannot_write(what: object, error: OSError) -> Refusal:
    return Refusal(f"Cannot write {what}: {str(error.strerror).lower()}.")
