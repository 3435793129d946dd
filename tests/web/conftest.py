from contextlib import ExitStack

import pytest

from tests.chromium import chromium as chromium
from tests.web.firefox import firefox as firefox
from tests.web.hosts import Host, clock as clock, served
from tests.web.phones import Phone


@pytest.fixture(autouse=True)
def quick_hints(monkeypatch):
    monkeypatch.setattr("eights.coaching.chances.WORK", 2000)


@pytest.fixture
def patient(monkeypatch):
    """A connection may stay idle for as long as the test takes."""
    monkeypatch.setattr("eights.web.guard.SECONDS_TO_ASK", 600)


@pytest.fixture
def serve():
    with ExitStack() as stack:
        yield lambda *path, **deal: stack.enter_context(served(*path, **deal))


@pytest.fixture
def host():
    hosts = []
    yield lambda *words, **more: hosts.append(Host(*words, **more)) or hosts[-1]
    for each in hosts:
        if each.process.poll() is None:
            each.kill()


@pytest.fixture
def phone(chromium, monkeypatch):
    """The test fails if a phone logs anything, or asks for anything from elsewhere."""
    monkeypatch.setattr("eights.room.room.SECONDS_UNTIL_GONE", 3600)  # however slow the machine
    phones = []
    yield lambda *link, **more: phones.append(Phone(chromium, *link, **more)) or phones[-1]
    for each in phones:
        each.context.close()
    assert [each.complaints for each in phones] == [[]] * len(phones)
