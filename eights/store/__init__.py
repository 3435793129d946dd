"""Where games are kept."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from eights.store.games import Store


def open_store(chosen: str | Path | None = None, *, create: bool = False) -> "Store":
    """The chosen store, else the one that EIGHTS_DB names, else the one in the data folder."""
    from eights.store.games import Store  # SQLAlchemy loads slowly, and many uses need no store

    return Store(store_path(chosen), create=create)


def store_path(chosen: str | Path | None = None) -> Path:
    if chosen := chosen or os.environ.get("EIGHTS_DB"):
        return Path(os.path.expanduser(chosen))  # noqa: PTH111 (Path's raises on an unknown user)
    return default_path()


def default_path() -> Path:
    from platformdirs import user_data_path

    return user_data_path("eights", appauthor=False) / "eights.db"
