from contextlib import ExitStack

import pytest

from eights.web import server
from tests.chromium import HOME_NETWORK, chromium as chromium
from tests.web.firefox import firefox as firefox
from tests.web.hosts import Host, served
from tests.web.phones import Phone


@pytest.fixture(autouse=True)
def quick_hints(monkeypatch):
    monkeypatch.setattr("eights.coaching.chances.WORK", 2000)


@pytest.fixture
def serve():
    with ExitStack() as stack:
        yield lambda *path, **deal: stack.enter_context(served(*path, **deal))


@pytest.fixture
def home_network(monkeypatch):
    """A host that is served hereafter takes the name HOME_NETWORK for localhost."""
    guarded = server.guarded

    def under_its_name(*arguments):
        app, name = guarded(*arguments), HOME_NETWORK.encode()

        async def renamed(scope, receive, send):
            headers = [(key, each.replace(name, b"localhost")) for key, each in scope["headers"]]
            await app(scope | {"headers": headers}, receive, send)

        return renamed

    monkeypatch.setattr(server, "guarded", under_its_name)


@pytest.fixture
def host():
    hosts = []
    yield lambda *words, **more: hosts.append(Host(*words, **more)) or hosts[-1]
    for each in hosts:
        if each.process.poll() is None:
            each.kill()


@pytest.fixture
def phone(chromium):
    """The test fails if a phone logs anything, or asks for anything from elsewhere."""
    phones = []
    yield lambda *link, **more: phones.append(Phone(chromium, *link, **more)) or phones[-1]
    for each in phones:
        each.context.close()
    assert [each.complaints for each in phones] == [[]] * len(phones)
