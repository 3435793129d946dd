"""Colours and signs, and what stands in for them on a terminal that lacks them."""

from enum import Enum
from functools import cache, lru_cache
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.filter import LineFilter


class Colour(Enum):
    """Each in full, as one of 256, and as one of 16. Left to rich, many would turn grey."""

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


@cache
def ink(colour: Colour | None, paper: Colour | None = None, *, bold: bool | None = None) -> Style:
    return Style(color=colour and colour.value[0], bgcolor=paper and paper.value[0], bold=bold)


PLAIN = Style()  # the terminal's own colours, which read on a light and on a dark theme
STRONG = Style(bold=True)
FAINT = Style(dim=True)
TEXT = ink(Colour.CHALK)
NAME = ink(Colour.CHALK, bold=True)
QUIET = ink(Colour.MIST)
BRIGHT = ink(Colour.GOLD, bold=True)
SHADED = ink(Colour.MIST, Colour.SHADE)
ON_TURN = ink(Colour.BLACK, Colour.GOLD, bold=True)
ALARM = ink(Colour.CHALK, Colour.ALARM, bold=True)
KEY = ink(Colour.CHALK, Colour.FELT, bold=True)
BARE_KEY = ink(Colour.LEAF, bold=True)

JOKER = "★"  # in the place of a suit
WEAVE = "\N{BOX DRAWINGS LIGHT DIAGONAL CROSS}"  # on a card's back

_BY_HEX = {colour.value[0]: colour for colour in Colour}
_HOLLOW = str.maketrans("♥♦", "♡♢")
_ASCII = str.maketrans("┏┓┗┛┃▐▌▁▂▃▄▅▆▇", "++++#[]       ")  # of Textual's widgets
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


class Palette(LineFilter):
    """Everything is drawn in full colour. This turns it into what the terminal has."""

    def __init__(self, colours: int) -> None:
        super().__init__()
        self.colours = colours

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            Segment(text, _reduced(style or PLAIN, self.colours)) for text, style, _ in segments
        ]


@lru_cache(4096)  # each cell of a list has a style of its own, for the mouse
def _reduced(style: Style, colours: int) -> Style:
    colour, paper = (each and _BY_HEX.get(each.name) for each in (style.color, style.bgcolor))
    if not colours:
        loud, dull = paper in (Colour.GOLD, Colour.ALARM), paper is Colour.DULL
        return style + Style(
            color="default", bgcolor="default", reverse=loud or None, dim=dull or None
        )
    depth = {16: 2, 256: 1}.get(colours, 0)
    front, back = (each and each.value[depth] for each in (colour, paper))
    if colours == 16 and paper in (Colour.FELT, Colour.SHADE):
        back = "black"  # nothing reads on the green of most themes
    # Some terminals of 16 colours turn bold black into grey.
    bold = False if front in ("black", "red") else None
    return style + Style(color=front, bgcolor=back, bold=bold)
