"""Which file is the store, and making one that is its owner's alone."""

import os
from contextlib import suppress
from pathlib import Path

from eights.engine.arguments import check_type
from eights.engine.errors import Refusal

PathLike = str | os.PathLike[str]


def default_path() -> Path:
    """The store in the user's data folder."""
    from platformdirs import user_data_path

    return user_data_path("eights", appauthor=False) / "eights.db"


def store_path(chosen: PathLike | None = None, name: str = "path") -> Path:
    """The chosen store, else the one that EIGHTS_DB names, else the default."""
    check_type(name, chosen, str | os.PathLike | None, "a file's path")
    chosen = chosen or os.environ.get("EIGHTS_DB")
    if not chosen:
        return default_path()
    if "\0" in os.fsdecode(chosen):
        raise Refusal(f"`{name}` takes a file's path, which cannot hold a null character.")
    return Path(os.path.expanduser(os.fsdecode(chosen)))  # noqa: PTH111 (Path's can raise)


def create_private(path: Path) -> None:
    """Raises FileExistsError if there is such a file. A store holds hidden cards."""
    os.close(os.open(path, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))


def create_if_missing(path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with suppress(FileExistsError):
        create_private(path.resolve())


def sqlite_uri(path: Path, parameters: str) -> str:
    # SQLite refuses a host, so Windows's //server/share goes into the path.
    uri = path.absolute().as_uri()
    return f"{uri if uri.startswith('file:///') else 'file://' + uri[5:]}?{parameters}"
