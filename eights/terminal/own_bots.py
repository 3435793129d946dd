"""The value of --bots: built-in names, FILE.py:FUNCTION and MODULE:FUNCTION.

This is the only place where someone's code is loaded, and only the command line leads here.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from functools import partial
from hashlib import sha256
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from eights import Bot, Move, Refusal, View
from eights.terminal.bot_folders import OUTSIDE, Folder, NameTaken, folder_of_file, folder_of_module


class _Loaded(partial[Move]):
    """A function under the name that it was given. Another process loads it anew."""

    __name__: str
    recipe: tuple[str, str, bool]

    def __reduce__(self) -> tuple[Any, ...]:
        OUTSIDE.enter()  # a spawned process gets this one's search path
        return _load, self.recipe


def read_bots(text: str | None) -> list[str | Bot] | None:
    """The bots of a list with commas. What they print goes to standard error."""
    return None if text is None else [read_bot(word) for word in text.split(",")]


def read_bot(word: str, *, hushed: bool = True) -> str | Bot:
    """One bot. If it is not `hushed`, which costs time, call it within `prints_aside`."""
    place, colon, name = word.strip().rpartition(":")
    if name.lower().endswith(".py"):
        raise Refusal(f"Name the function in that file too, as in {word.strip()}:my_bot.")
    if not colon:
        return name.lower()
    if not (place and name):
        raise Refusal(f"A bot of your own is FILE.py:FUNCTION or MODULE:FUNCTION, not {word!r}.")
    return _load(place, name, hushed)


@contextmanager
def prints_aside() -> Iterator[None]:
    """Send to standard error all that is printed, by libraries and by new processes too."""
    stream = sys.stdout
    stream.flush()
    kept = os.dup(1)
    try:
        os.dup2(2, 1)
        with redirect_stdout(sys.stderr):
            yield
    finally:
        with suppress(OSError):
            stream.flush()
            sys.stderr.flush()
        os.dup2(kept, 1)
        os.close(kept)


def _load(place: str, name: str, hushed: bool) -> Bot:
    is_file = place.lower().endswith(".py")
    path = Path(os.path.expanduser(place)).absolute()  # noqa: PTH111 (Path raises for ~nobody)
    if is_file and not os.path.isfile(path):  # noqa: PTH113 (Path raises for a closed folder)
        raise Refusal(f"There is no file {place}.")
    folder = (
        folder_of_file(path.parent.resolve() / path.name) if is_file else folder_of_module(place)
    )
    folder.enter()
    try:
        with prints_aside():
            module = _run(path) if is_file else import_module(place)
        folder.check_names()
    except NameTaken as error:
        raise Refusal(str(error)) from None
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        cause = " ".join(f"{type(error).__name__}: {error}".split()).rstrip(":.")
        raise Refusal(f"Cannot import {place}: {cause[:300]}.") from None
    function: Any = module
    for part in name.split("."):
        function = getattr(function, part, None)
    if not callable(function):
        raise Refusal(f"{place} has no function named {name}.")

    def at_home(view: View) -> Move:
        if Folder.current is not folder:
            folder.enter()
        return function(view)  # type: ignore[no-any-return]

    bot = _Loaded(_hushed, at_home) if hushed else _Loaded(at_home)
    bot.__name__ = f"{path.name if is_file else place}:{name}"  # an export shows no folders
    bot.recipe = str(path) if is_file else place, name, hushed
    return bot


def _run(path: Path) -> ModuleType:
    """A file's module, run once. Its name is no other module's, whatever the file is called."""
    name = f"bot_{sha256(os.fsencode(path.resolve())).hexdigest()[:16]}"
    if name not in sys.modules:
        module = sys.modules[name] = ModuleType(name)
        module.__file__ = str(path)
        try:
            # Not from cached bytecode, which misses an edit within the same second.
            exec(compile(path.read_bytes(), path, "exec"), vars(module))
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]


def _hushed(bot: Bot, view: View) -> Move:
    with prints_aside():
        return bot(view)
