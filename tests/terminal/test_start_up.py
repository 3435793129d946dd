"""What needs no store does not wait for SQLAlchemy."""

import os

import pytest

from tests.running import process


def loaded_by(line):
    done = process(*line.split(), env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    assert done.status == 0, done.err
    return {each.rpartition("|")[2].strip() for each in done.err.splitlines()}


@pytest.mark.parametrize(
    "line",
    ["--help", "play --help", "simulate --games 1", "tournament classic novice --games 1 --jobs 1"],
)
def test_help_and_unsaved_games_do_not_load_sqlalchemy(line):
    assert "sqlalchemy" not in loaded_by(line)


def test_saved_games_do():
    assert "sqlalchemy" in loaded_by("simulate --games 1 --save")
