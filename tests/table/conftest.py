import pytest

from eights.table import playing, script, worker


@pytest.fixture(autouse=True)
def without_pauses(monkeypatch):
    for name in "PACE", "SETTLE", "CONFETTI":
        monkeypatch.setattr(script, name, 0)
    monkeypatch.setattr(worker, "POLL", 0.01)
    monkeypatch.setattr(playing, "FRIENDS_POLL", 0.01)
    monkeypatch.setattr("eights.coaching.chances.WORK", 2000)


@pytest.fixture
def slow_motion(monkeypatch):
    """No pause ends by itself, and every key comes hard on the last one."""
    monkeypatch.setattr(script, "PACE", 1000)
    monkeypatch.setattr(script, "SETTLE", 1000)
