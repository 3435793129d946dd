"""Bots are functions from a view to a move. The built-in ones' names are stored in games."""

from collections.abc import Sequence

from eights.bots.classic import classic as classic, first_fit as first_fit
from eights.bots.expert import expert as expert
from eights.bots.master import master as master
from eights.bots.novice import novice as novice
from eights.engine.seats import people
from eights.engine.table import Table
from eights.engine.view import Bot

BOTS: dict[str, Bot] = {
    "classic": classic,
    "first-fit": first_fit,
    "expert": expert,
    "novice": novice,
    "master": master,
}

# Bots that look only at their hand and the top of the pile, which shortens a review.
MEMORYLESS = frozenset({"classic", "first-fit", "novice"})


def with_stand_ins(bots: Sequence[Bot | None], table: Table) -> Sequence[Bot | None]:
    """Who moves in each seat now. A stand-in waits while no person is left to play against."""
    all_are_there = len(table.in_person) == len(people(table.seats))
    if all_are_there or all(seat in table.resigned for seat in table.in_person):
        return bots
    return [bot or (expert if table.has_stand_in(n) else None) for n, bot in enumerate(bots)]
