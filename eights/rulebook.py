"""For a screen of your own: the rules, what to do now, and why a move is refused."""

from eights.text.rules import rules_in_force as rules_in_force
from eights.text.turn import (
    what_resigning_does as what_resigning_does,
    what_to_do as what_to_do,
    why_not as why_not,
)
