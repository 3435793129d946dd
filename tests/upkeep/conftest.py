import pytest

from eights import Store
from tests.store.files import many_games


@pytest.fixture
def shelf(tmp_path):
    (tmp_path / "shelf").mkdir()
    return tmp_path / "shelf"


@pytest.fixture
def copy(db, shelf):
    """A backup, after which game 7 went on and two more were begun."""
    many_games(shelf / "copy.db")
    with Store(many_games(db)) as store:
        store.open(7).resign()
        store.new(), store.new()
    return shelf / "copy.db"
