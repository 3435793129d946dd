"""Each folder of own bots has imports of its own, so that two `strategy.py` can meet in a game.

Python keeps one module for each name. So when a bot of another folder is called, the last folder's
modules and search path are put aside, and the new one's are put back. Libraries are shared.
"""

import os
import sys
from functools import cache
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType
from typing import ClassVar

from eights.terminal import screen


class Folder:
    """With no `root`, it stands for the program itself."""

    current: ClassVar["Folder"]
    _known: ClassVar[dict[Path, "Folder"]] = {}

    def __init__(self, root: Path | None = None) -> None:
        self.root = root
        self.bot_files: set[Path] = set()
        self._path: list[str] = []
        self._modules: dict[str, ModuleType] = {}
        self._shared: set[str] = set()  # the names in sys.modules that are not this folder's

    @classmethod
    def of(cls, home: Path, root: Path) -> "Folder":
        """For the bots whose files are in `home`. What they import is looked for in `root`."""
        if home not in cls._known:
            OUTSIDE.enter()
            folder = cls._known[home] = cls(root)
            folder._path, folder._shared = [*sys.path, str(root)], set(sys.modules)
            if cls not in sys.meta_path:
                sys.meta_path.insert(sys.meta_path.index(PathFinder), cls)
        return cls._known[home]

    def forget(self) -> None:
        """Its bot could not be loaded, so its files stand in no other bot's way."""
        Folder._known = {home: each for home, each in self._known.items() if each is not self}

    def enter(self) -> None:
        Folder.current._leave()
        sys.modules.update(self._modules)
        sys.path[:] = self._path
        Folder.current = self

    def _leave(self) -> None:
        self._path = sys.path.copy()
        if self.root and len(sys.modules) != len(self._shared) + len(self._modules):
            self._sort_new_modules()
        for name in self._modules:
            sys.modules.pop(name, None)

    def _sort_new_modules(self) -> None:
        modules = sys.modules.copy()
        shared = self._shared.union(*(each._shared for each in self._known.values()))
        own = {name for name in modules.keys() - shared if _is_own(name, modules[name])}
        self._modules = {n: each for n, each in modules.items() if n.partition(".")[0] in own}
        self._shared = modules.keys() - self._modules.keys()

    @classmethod
    def find_spec(cls, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        """Python's hook. A file beside the bot comes before any other, except a library's."""
        if path is not None or not (own := cls.current._find(name)):
            return None
        usual = PathFinder.find_spec(name) or own
        if _is_library(_source(usual).parent):
            cls._check_name(name)
            return None
        if not own.origin:  # a folder without `__init__.py`
            own.submodule_search_locations = [str(_source(own))]
        return own if own.origin or not usual.origin else None

    def _find(self, name: str) -> ModuleSpec | None:
        return PathFinder.find_spec(name, [str(self.root)]) if self.root else None

    def check_names(self) -> None:
        """Of files that have a shared name: one gets a warning, and two raise NameTaken."""
        self._sort_new_modules()
        for name in self._shared:
            if "." not in name and name != "__main__":
                self._check_name(name)

    @classmethod
    def _check_name(cls, name: str) -> None:
        files = {
            Path(spec.origin)
            for folder in cls._known.values()
            if (spec := folder._find(name)) and spec.origin
        }.difference(*(folder.bot_files for folder in cls._known.values()))
        if len(files) > 1:
            both = " and ".join(sorted(map(str, files)))
            raise NameTaken(f"{both} cannot be imported: a library is named {name}. Rename them.")
        for file in files:
            _warn_once(file, name)


class NameTaken(ImportError):
    """Two bots would both run a library, each in the place of a file of its own."""


OUTSIDE = Folder.current = Folder()


def folder_of_file(path: Path) -> Folder:
    folder = Folder.of(path.parent, path.parent)
    folder.bot_files.add(path)
    return folder


def folder_of_module(name: str) -> Folder:
    """It is looked for on Python's path, and then in the current folder."""
    OUTSIDE.enter()
    parts, root = name.split("."), Path.cwd()
    spec = PathFinder.find_spec(parts[0], [*sys.path, str(root)])
    if spec and not _is_library(_source(spec).parent):
        root = _source(spec).parent.resolve()
    return Folder.of(root.joinpath(*parts[:-1]), root)


@cache
def _warn_once(file: Path, name: str) -> None:
    """It is no refusal, since `random.py` may be just another bot that lies in the same folder."""
    if file.stem == name:  # a package is rather a copy of the library, as in a checkout of this one
        said = f"{screen.glued(str(file))} cannot be imported: a library is named {name}."
        screen.note(f"{said} If your bot needs that file, rename it.")


def _is_own(name: str, module: object) -> bool:
    spec = getattr(module, "__spec__", None)
    if "." in name or not (spec and (spec.has_location or spec.submodule_search_locations)):
        return False
    return not _is_library(_source(spec).parent)


def _source(spec: ModuleSpec) -> Path:
    """A module's file, or a package's folder."""
    return Path(next(iter(spec.submodule_search_locations or ()), spec.origin or ""))


@cache
def _is_library(folder: Path) -> bool:
    """Whether it holds Python's own modules, or installed ones."""
    standard = Path(os.__file__).parent
    if folder.is_relative_to(standard) or folder == standard.with_name("DLLs"):
        return True
    return folder.name in ("site-packages", "dist-packages") or any(folder.glob("*.dist-info"))
