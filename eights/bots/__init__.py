"""Bots are functions from a view to a move. The built-in ones' names are stored in games."""

from eights.bots.classic import classic, first_fit
from eights.bots.expert import expert
from eights.bots.master import master
from eights.bots.novice import novice
from eights.engine.view import Bot

__all__ = ["BOTS", "MEMORYLESS", "classic", "expert", "first_fit", "master", "novice"]

BOTS: dict[str, Bot] = {
    "classic": classic,
    "first-fit": first_fit,
    "expert": expert,
    "novice": novice,
    "master": master,
}

# Bots that look only at their hand and the top of the pile, which shortens a review.
MEMORYLESS = frozenset({"classic", "first-fit", "novice"})
