"""The store uses SQLAlchemy and Alembic in their usual way."""

import re
import shutil
import subprocess
import sys

import pytest
from sqlalchemy import Engine, event

from eights import Store
from eights.store.upgrade import HEAD
from tests.running import ROOT, eights, play_sample, sql
from tests.store.files import faults, released


def test_every_ordinary_read_and_write_is_a_core_statement(monkeypatch):
    play_sample()
    through_core, as_text = [], []

    def note(connection, statement, *_):
        through_core.append(statement)

    real_sql = sys.modules["eights.store.database"].Database.sql
    monkeypatch.setattr(
        "eights.store.database.Database.sql",
        lambda db, text, *values: as_text.append(text) or real_sql(db, text, *values),
    )
    event.listen(Engine, "before_execute", note)
    try:
        for command in "play", "resume", "replay", "audit", "list", "stats", "events --all":
            assert eights(*command.split(), typed="draw\n").status == 0
    finally:
        event.remove(Engine, "before_execute", note)
    assert {type(each).__name__ for each in through_core} == {"Select", "Insert", "Update"}
    assert {text.split()[0] for text in as_text} == {"PRAGMA", "BEGIN", "COMMIT"}


def alembic(*words, folder=ROOT):
    command = [sys.executable, "-m", "alembic", *words]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


@pytest.mark.slow
def test_alembics_commands_work_on_the_store_that_the_environment_names(db):
    released(db)
    sql("CREATE TABLE notes (text)")
    assert alembic("current").stdout == "0001\n"
    assert alembic("upgrade", "head").returncode == 0
    assert (sql("SELECT * FROM alembic_version"), faults()) == ([(HEAD,)], {})
    assert "No new upgrade operations" in alembic("check").stdout


@pytest.mark.slow
def test_alembic_leaves_alone_what_is_no_store(db):
    assert (alembic("current").returncode, db.exists()) == (0, False)
    sql("CREATE TABLE others (text)")
    refused = alembic("upgrade", "head")
    assert "another program's database" in refused.stdout + refused.stderr
    assert "Traceback" not in refused.stderr
    assert sql("SELECT name FROM sqlite_master") == [("others",)]


@pytest.mark.slow
def test_a_generated_revision_needs_to_be_listed_nowhere(tmp_path):
    with Store() as store:
        store.new()
    checkout = tmp_path / "checkout"
    for folder in "eights", "migrations":
        shutil.copytree(ROOT / folder, checkout / folder)
    for file in "pyproject.toml", "cli.py":
        shutil.copy(ROOT / file, checkout)
    with (checkout / "eights" / "store" / "schema.py").open("a") as schema:
        schema.write('notes = Table("notes", metadata, Column("text", Text))\n')
    assert alembic("check", folder=checkout).returncode != 0
    made = alembic("revision", "--autogenerate", "-m", "Notes", folder=checkout)
    assert re.search(rf"{int(HEAD) + 1:04}_notes\.py", re.sub(r"\s", "", made.stdout)), made
    subprocess.run([sys.executable, checkout / "cli.py", "audit"], check=True)
    assert sql("SELECT count(*) FROM notes") == [(0,)]
