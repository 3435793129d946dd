"""Crazy Eights, event-sourced. See docs/python.md."""

from eights.analysis.simulate import Results
from eights.api import Game, SavedGame, load, simulate
from eights.engine.errors import IllegalMove, Refusal
from eights.engine.events import Event
from eights.engine.options import Options
from eights.engine.view import Bot, Move, View

__version__ = "1.0.0"
__all__ = [
    "Bot",
    "Event",
    "Game",
    "IllegalMove",
    "Move",
    "Options",
    "Refusal",
    "Results",
    "SavedGame",
    "View",
    "load",
    "simulate",
]
