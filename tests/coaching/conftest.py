import pytest

from eights.coaching import chances


@pytest.fixture
def hasty(monkeypatch):
    """A twentieth of the work, where a test is not about how sharp the figures are."""
    monkeypatch.setattr(chances, "WORK", chances.WORK // 20)
