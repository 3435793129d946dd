"""The start screen. It only asks: whoever opens it does what was wished, as a command would."""

from eights.table.start.answers import Answers
from eights.table.start.app import StartApp
from eights.table.start.parts import Desk, Wish

__all__ = ["Answers", "Desk", "StartApp", "Wish"]
