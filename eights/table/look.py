"""Colours and signs, and what stands in for them on a terminal that lacks them."""

from enum import Enum
from functools import cache
from typing import NamedTuple

from rich.style import Style


class Colour(Enum):
    """Each in full colour, as one of 256, and as one of 16: the nearest would often be grey."""

    FELT = "#14603f", "color(22)", "green"
    SHADE = "#0d442c", "color(234)", "black"
    RAIL = "#6b4226", "color(94)", "yellow"
    CHALK = "#f3f1e7", "color(255)", "bright_white"
    MIST = "#a9cdb8", "color(151)", "white"
    GOLD = "#ffd35c", "color(221)", "bright_yellow"
    ALARM = "#c9252d", "color(160)", "red"
    ROSE = "#ff9d94", "color(217)", "bright_red"
    FACE = "#fdfcf7", "color(231)", "bright_white"
    DULL = "#b4bfb6", "color(249)", "white"
    PICKED = "#ffeba8", "color(229)", "bright_yellow"
    EDGE = "#77807a", "color(243)", "bright_black"
    BLACK = "#16181d", "color(16)", "black"
    RED = "#b8121c", "color(124)", "red"
    BACK = "#27498f", "color(25)", "blue"
    LEAF = "#23955f", "color(29)", "default"  # reads on white and on black
    THREAD = "#8fa9de", "color(111)", "bright_white"


class Ink(NamedTuple):
    """How a cell is printed. Without a `paper`, it keeps the one that is there."""

    colour: Colour | None = None
    paper: Colour | None = None
    bold: bool = False
    faint: bool = False  # only where there is no colour
    inverse: bool = False  # only where there is no colour


PLAIN = Ink()  # the terminal's own colours, which read on a light and on a dark theme
STRONG = Ink(bold=True)
TEXT = Ink(Colour.CHALK)
NAME = Ink(Colour.CHALK, bold=True)
QUIET = Ink(Colour.MIST)
BRIGHT = Ink(Colour.GOLD, bold=True)
ON_TURN = Ink(Colour.BLACK, Colour.GOLD, bold=True, inverse=True)
ALARM = Ink(Colour.CHALK, Colour.ALARM, bold=True, inverse=True)
KEY = Ink(Colour.CHALK, Colour.FELT, bold=True, inverse=True)
BARE_KEY = Ink(Colour.LEAF, bold=True)

JOKER = "★"  # in the place of a suit
WEAVE = "\N{BOX DRAWINGS LIGHT DIAGONAL CROSS}"  # on a card's back

_HOLLOW = str.maketrans("♥♦", "♡♢")
_ASCII = str.maketrans("┏┓┗┛┃▁▂▃▄▅▆▇", "++++#       ")  # of the start screen
_ASCII |= str.maketrans(f"{JOKER}♣♦♥♠╭╮╰╯─│▏{WEAVE}░▲▸◂←→↑↓·…━●", "*CDHS++++-||:#^><<>^v-.=O")


class Look(NamedTuple):
    """What a terminal can show."""

    colours: int = 2**24  # or 256, 16 or 0
    encoding: str = "utf-8"

    @property
    def ascii(self) -> bool:
        return not self.encoding.startswith("utf")

    def spelled(self, text: str) -> str:
        """The text in signs that the terminal has, one for one."""
        if self.ascii:
            return text.translate(_ASCII).encode(self.encoding, "replace").decode(self.encoding)
        return text if self.colours else text.translate(_HOLLOW)


@cache
def style(ink: Ink, colours: int) -> Style:
    if not colours:
        return Style(bold=ink.bold, dim=ink.faint, reverse=ink.inverse)
    depth = {16: 2, 256: 1}.get(colours, 0)
    colour, paper = (each.value[depth] if each else "default" for each in ink[:2])
    if colours == 16 and ink.paper in (Colour.FELT, Colour.SHADE):
        paper = "black"  # nothing reads on the green of most themes
    # Some terminals of 16 colours turn bold black into grey.
    bold = ink.bold and not (colours == 16 and colour in ("black", "red"))
    return Style(color=colour, bgcolor=paper, bold=bold)
