import pytest

from eights.table import dialogs, link, telling


@pytest.fixture(autouse=True)
def without_pauses(monkeypatch):
    monkeypatch.setattr(telling, "PACE", 0)
    monkeypatch.setattr(dialogs, "SETTLE", 0)
    monkeypatch.setattr(link, "POLL", 0.01)


@pytest.fixture
def slow_motion(monkeypatch):
    """No pause ends by itself, and every key comes hard on the last one."""
    monkeypatch.setattr(telling, "PACE", 1000)
    monkeypatch.setattr(dialogs, "SETTLE", 1000)
