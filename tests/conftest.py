import time

import pytest

pytest.register_assert_rewrite("tests.running")


def pytest_addoption(parser):
    parser.addoption("--kills", type=int, default=9, help="How often the crash test kills a game.")


@pytest.fixture(autouse=True)
def db(tmp_path, monkeypatch):
    """Each test has its own store and home, and its processes buffer output as users' do."""
    for name in "PYTHONUNBUFFERED", "PYTHONDONTWRITEBYTECODE", "NO_COLOR", "XDG_DATA_HOME":
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("EIGHTS_DB", str(tmp_path / "games.db"))
    return tmp_path / "games.db"


@pytest.fixture
def time_zone(monkeypatch):
    def move_to(zone):
        patch.setenv("TZ", zone)
        time.tzset()

    with monkeypatch.context() as patch:
        yield move_to
    time.tzset()
