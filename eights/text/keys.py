"""The keys in the footer of the full-screen table. The terminal stays English."""

from typing import NamedTuple

from eights.engine.table import DRAW, PASS
from eights.text.language import say


class Key(NamedTuple):
    name: str  # as the keyboard reports it
    does: str
    cap: str | None = None  # what is printed for it, unless that is its name


QUIT = Key("q", say("Quit"))
RULES = Key("r", say("Rules"))
RESIGN = Key("x", say("Resign"))
BACK = Key("escape", say("Back"), "Esc")
SKIP = Key("any", say("Skip ahead"), say("Any key"))
COME_BACK = Key("enter", say("Take my seat back"), "Enter")
SHOW_HAND = Key("enter", say("Show my hand"), "Enter")

CHOOSE = Key("right", say("Choose"), "←→")
PLAY = Key("enter", say("Play"), "Enter")
PICK = Key("enter", say("Pick"), "Enter")
OF_MOVE = {DRAW: Key("d", say("Draw")), PASS: Key("p", say("Pass"))}
UNDO = Key("u", say("Undo"))
CALL = Key("c", say("Last card"))
HINT = Key("h", say("Hint"))
# While a suit is being picked, c and h are clubs and hearts.
CALL_AT_SUIT = CALL._replace(name="l")
HINT_AT_SUIT = HINT._replace(name="?")

NEXT_ROUND = Key("enter", say("Next round"), "Enter")
START_SCREEN = Key("enter", say("Start screen"), "Enter")
NEW_GAME = Key("n", say("New game"))
COACH = Key("c", say("Coach"))
REVIEW = Key("v", say("Review"))
NEXT_MISTAKE = Key("m", say("Next"))
PLAY_ON_FROM_HERE = Key("f", say("Play on from here"))
PLAY_ON_FROM_THERE = Key("f", say("Play on from there"))

EARLIER = Key("left", say("Back"), "←")
LATER = Key("right", say("On"), "→")
GO_TO = Key("g", say("Go to"))
GO = Key("enter", say("Go"), "Enter")
RUN = Key("enter", say("Run"), "Space")
STOP = Key("enter", say("Stop"), "Space")
HANDS = Key("h", say("Hands"))
MISTAKE = Key("m", say("Mistake"))
PLAY_ON = Key("f", say("Play on"))
