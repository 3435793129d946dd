import gc
import os
import signal
import time

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("tests.running")

# The same examples on every run, so that the suite never fails by luck.
settings.register_profile(
    "eights",
    derandomize=True,
    deadline=None,
    max_examples=40,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile(
    "thorough", settings.get_profile("eights"), derandomize=False, max_examples=1000
)
settings.load_profile("eights")


_NOT_INHERITED = """
    PYTHONUNBUFFERED PYTHONDONTWRITEBYTECODE NO_COLOR XDG_DATA_HOME XDG_CONFIG_HOME COLUMNS LINES
"""

# The stores are real files. Kept in memory, their thousands of commits need not wait for a disk.
if os.access("/dev/shm", os.W_OK):
    os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", "/dev/shm")

# Python's usual pace of collecting garbage would take a tenth of the suite's time.
gc.set_threshold(50_000)

# A suite started in the background ignores Ctrl-C, and the processes it starts would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_addoption(parser):
    parser.addoption("--kills", type=int, default=5, help="How often the crash test kills a game.")


@pytest.fixture(autouse=True)
def db(tmp_path, monkeypatch):
    """Each test has its own store and home, and its processes buffer output as users' do."""
    for name in _NOT_INHERITED.split():
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("EIGHTS_DB", str(tmp_path / "games.db"))
    return tmp_path / "games.db"


@pytest.fixture
def file(tmp_path):
    def write(content):
        (tmp_path / "file").write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / "file"

    return write


@pytest.fixture
def time_zone(monkeypatch):
    def move_to(zone):
        patch.setenv("TZ", zone)
        time.tzset()

    with monkeypatch.context() as patch:
        yield move_to
    time.tzset()
