import pytest

from eights import Store
from eights.room import seats
from tests.web.hosts import clock as clock, dealt, opened


@pytest.fixture
def store():
    with Store() as store:
        yield store


@pytest.fixture
def room(store, clock):
    """North is on turn in game 1, South plays too, and Late watches. "n" is North's browser."""
    room = opened(store, **dealt())
    for name in "North", "South", "Late":
        seats.sit(room, name[0].lower(), name)
    return room
