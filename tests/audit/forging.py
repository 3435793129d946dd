"""Records with good hashes and any events, as a forger would write them."""

import pytest

from eights import Game, Refusal, audit_export, from_export
from eights.engine.formats import FORMAT
from eights.store.chain import seal
from eights.store.export import write_export
from tests.running import DECK
from tests.tables import answer

MOVES = "S3 C3 ? draw draw S5 DQ HK H3 C8 D D6".split()  # noqa: SIM905


def sample(answers=None):
    """The assignment's sample game, or its beginning."""
    return answer(Game("first-fit", seed=1, deck=DECK.read_text().split()), *MOVES[:answers])


def export_of(events):
    return write_export(seal(events), FORMAT)


def fault_of(events, bots=None):
    """The check that fails, the event's number and the message. None for a sound game."""
    fault = audit_export(export_of(events), bots=bots).fault
    if fault and not bots:
        with pytest.raises(Refusal):
            from_export(export_of(events))
    return fault and (fault.check, fault.seq, fault.message)


def swapped(game, old, *new):
    """The fault when one event is replaced by others, counted from that event's place."""
    place = game.events.index(old)
    check, seq, message = fault_of([*game.events[:place], *new, *game.events[place + 1 :]])
    return check, seq - place - 1, message


def added(game, *more):
    """The fault when events are put after a game's last, counted from the first of them."""
    check, seq, message = fault_of([*game.events, *more])
    return check, seq - len(game.events) - 1, message
