"""The value of --bots: built-in names, FILE.py, FILE.py:FUNCTION and MODULE:FUNCTION.

This is the only place where someone's code is loaded, and only the command line leads here.
"""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout, suppress
from functools import partial
from hashlib import sha256
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from eights import Bot, Move, Refusal, View
from eights.disk import expanded
from eights.terminal import screen
from eights.terminal.bot_folders import OUTSIDE, Folder, NameTaken, folder_of_file, folder_of_module
from eights.terminal.files import matching


class _Loaded(partial[Move]):
    """A function under the name that it was given. Another process loads it anew."""

    __name__: str
    recipe: tuple[str, str, bool, str]

    def __reduce__(self) -> tuple[Any, ...]:
        OUTSIDE.enter()  # a spawned process gets this one's search path
        return _load, self.recipe


def read_bots(text: str | None) -> list[str | Bot] | None:
    """The bots of a list with commas. What they print goes to standard error."""
    return None if text is None else [_read_bot(word, hushed=True) for word in text.split(",")]


def entries_in(arguments: Sequence[str]) -> list[str]:
    """A word for each bot. An argument may be a list with commas, or a pattern: `*/bot.py`."""
    words = []
    for argument in arguments:
        is_file = os.path.isfile(_split(argument)[0])  # noqa: PTH113 (Path's may raise)
        for word in [argument] if is_file else map(str.strip, argument.split(",")):
            place = _split(word)[0]
            found = matching(place) if _is_file_name(place) else [place]
            words += [each + word.removeprefix(place) for each in found]
    return words


def read_entries(words: Sequence[str], forfeit: bool = False) -> list[tuple[str, str | Bot]]:
    """Bots that play each other, each beside its word. Call them within `prints_aside`.

    Files of one name are told apart by their folders. With `forfeit`, one may fail to load.
    """
    paths = [Path(os.path.abspath(expanded(_split(word)[0]))) for word in words]  # noqa: PTH100
    entries = []
    for word, path in zip(words, paths, strict=True):
        try:
            entries.append((word, _read_bot(word, hushed=False, folders=_folders(path, paths))))
        except Refusal as refusal:
            if not forfeit:
                raise
            screen.note(f"Left out {word}. {refusal}")
    return entries


def _folders(path: Path, among: list[Path]) -> str:
    """As few of a file's folders as it takes to tell it from the others."""
    depth = 1
    while any(each != path and each.parts[-depth:] == path.parts[-depth:] for each in among):
        depth += 1
    return "".join(f"{folder}/" for folder in path.parts[-depth:-1])


def _is_file_name(place: str) -> bool:
    return place.lower().endswith(".py")


def _split(word: str) -> tuple[str, str]:
    """A bot's file or module, and its function. A file alone means its function `play`."""
    place, _, name = word.strip().rpartition(":")
    return (word.strip(), "play") if _is_file_name(name) else (place, name)


def _read_bot(word: str, hushed: bool, folders: str = "") -> str | Bot:
    """To be `hushed`, so that its prints go aside, costs time at every move."""
    place, name = _split(word)
    if not place and ":" not in word:
        return name.lower()
    if not (place and name):
        raise Refusal(f"A bot of your own is FILE.py:FUNCTION or MODULE:FUNCTION, not {word!r}.")
    return _load(place, name, hushed, folders)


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


def _load(place: str, name: str, hushed: bool, folders: str) -> Bot:
    is_file, path = _is_file_name(place), expanded(place).absolute()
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
        folder.forget()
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
    bot.__name__ = f"{folders + path.name if is_file else place}:{name}"  # no whole path is stored
    bot.recipe = str(path) if is_file else place, name, hushed, folders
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
