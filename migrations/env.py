"""Runs Alembic on a store: for the product's own upgrades, and for the command `alembic`.

That command works on the store that EIGHTS_DB names. Either way it is one transaction.
"""

from contextlib import closing
from typing import Any

from alembic import context
from alembic.util import CommandError

from eights.engine.errors import Refusal
from eights.store.database import Database
from eights.store.errors import explained
from eights.store.paths import create_if_missing, store_path
from eights.store.recognise import is_store
from eights.store.schema import metadata
from eights.store.upgrade import HEAD

given = context.config.attributes
file = given.get("file") or store_path()
name = given.get("name", file)


def is_ours(item: object, name: str | None, kind: str, found: bool, declared: object) -> bool:
    """People may keep tables and indexes of their own in a store."""
    return not (found and declared is None and kind in ("table", "index"))


def number_revision(migration: object, revision: object, scripts: list[Any]) -> None:
    scripts[0].rev_id = f"{int(HEAD) + 1:04}"


def run(db: Database) -> None:
    db.connection.begin()  # or Alembic would commit after each step
    context.configure(
        db.connection,
        target_metadata=metadata,
        include_object=is_ours,
        process_revision_directives=number_revision,
        with_index=given.get("with_index", True),
    )
    context.run_migrations()


def migrates() -> bool:
    """Commands such as `current` and `check` name no revision to reach, and change nothing."""
    try:
        return bool(context.get_revision_argument())
    except KeyError:
        return False


try:
    with explained(name):
        if not is_store(file) and migrates():
            create_if_missing(file)
    with closing(Database(file if file.exists() else None, name)) as db:
        db.make_durable()
        db.transaction(run, write=migrates())
except Refusal as refusal:
    if given:
        raise
    raise CommandError(str(refusal)) from None
