"""What a card looks like: its face, its back, and its name in a line of text."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from eights import RANKS, Options
from eights.table.canvas import Box, Canvas, Line, Span
from eights.table.look import Colour, Ink
from eights.words import SUIT_NAMES, SUIT_SYMBOLS


class Size(NamedTuple):
    width: int
    height: int


LARGE, MEDIUM, SMALL = Size(11, 7), Size(7, 5), Size(5, 3)
SUIT_ORDER = "SHCD"  # black and red take turns

_CARD = re.compile(r"\b([CDHS])(10|[2-9AJQK])\b")
_BACK = Ink(Colour.WEAVE, Colour.BACK)
# The middle of a large card, row by row. Each x is a pip.
_PIPS = {
    "A": "//  x//",
    "2": "  x////  x",
    "3": "  x//  x//  x",
    "4": "x   x////x   x",
    "5": "x   x//  x//x   x",
    "6": "x   x//x   x//x   x",
    "7": "x   x/  x/x   x//x   x",
    "8": "x   x/  x/x   x/  x/x   x",
    "9": "x   x/x   x/  x/x   x/x   x",
    "10": "x   x/x x x//x x x/x   x",
    **{rank: f"╭───╮/│x  │/│ {rank} │/│  x│/╰───╯" for rank in "JQK"},
}


def in_order(hand: Iterable[str]) -> list[str]:
    return sorted(hand, key=lambda card: (SUIT_ORDER.index(card[0]), RANKS.index(card[1:])))


def named(card: str) -> str:
    """ "10♠" for "S10"."""
    return card[1:] + SUIT_SYMBOLS[card[0]]


def in_text(text: str, suit: str, ink: Ink) -> Span:
    """Something of a suit, in light letters on the dark table."""
    return text, ink._replace(colour=Colour.ROSE if suit in "DH" else Colour.CHALK, bold=True)


def with_cards(text: str, ink: Ink) -> Line:
    """A sentence of the game's, with its cards written as the table writes them."""
    first, *rest = _CARD.split(text)
    line = [(first, ink)]
    for suit, rank, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        line += [in_text(named(suit + rank), suit, ink), (after, ink)]
    return line


def on_paper(suit: str, paper: Colour = Colour.FACE) -> Ink:
    dull = paper is Colour.DULL
    return Ink(Colour.RED if suit in "DH" else Colour.BLACK, paper, bold=not dull, faint=dull)


def chip(card: str) -> Span:
    """A card that is one row high."""
    return named(card).rjust(3), on_paper(card[0])


def draw_face(canvas: Canvas, box: Box, card: str, paper: Colour, options: Options | None) -> None:
    """With `options` the whole card is in sight. Without, only its corner will be."""
    ink, rank, sign = on_paper(card[0], paper), card[1:], SUIT_SYMBOLS[card[0]]
    inside = _blank(canvas, box, paper)
    if options and box.height == LARGE.height:
        for row, pips in enumerate(_PIPS[rank].split("/"), 1):
            canvas.write(box.x + 3, box.y + row, pips.replace("x", sign), ink)
    elif options and box.height == MEDIUM.height:
        canvas.centre(box, box.y + 2, [(sign, ink)])
    if options and box.height > SMALL.height:
        canvas.write(inside.right - 1, inside.bottom - 2, sign, ink)
        canvas.write(inside.right - len(rank), inside.bottom - 1, rank, ink)
    if options and box.height > SMALL.height and (power := _power(rank, options)):
        row = box.y + 2 if box.height == MEDIUM.height else box.bottom - 1
        canvas.centre(box, row, [(power, Ink(Colour.BACK, paper, bold=ink.bold))])
    canvas.write(inside.x, inside.y, rank, ink)
    canvas.write(inside.x, inside.y + 1, sign, ink)


def draw_suit(canvas: Canvas, box: Box, suit: str, paper: Colour) -> None:
    """A card that stands for a whole suit."""
    ink, sign = on_paper(suit, paper), SUIT_SYMBOLS[suit]
    _blank(canvas, box, paper)
    rows = {
        LARGE.height: ["", sign, f"{sign} {sign} {sign}", sign, "", SUIT_NAMES[suit]],
        MEDIUM.height: ["", f"{sign} {sign}", sign, f"{sign} {sign}"],
        SMALL.height: ["", sign * 3],
    }[box.height]
    for y, text in enumerate(rows, box.y):
        canvas.centre(box, y, [(text, ink)])


def draw_back(canvas: Canvas, box: Box) -> None:
    canvas.fill(box, _BACK)
    weave = "╳" if canvas.look.colours and not canvas.look.ascii else "░"
    _outline(canvas, box, _BACK, weave)


def draw_gap(canvas: Canvas, box: Box) -> None:
    """The place where cards would lie."""
    _outline(canvas, box, Ink(Colour.MIST, faint=True), " ")


def draw_fan(canvas: Canvas, box: Box, count: int) -> None:
    """Somebody's cards from behind, two rows high. The front one says how many there are."""
    behind = min(count - 1, box.width - 4)
    x = box.x + (box.width - behind - 4) // 2
    if canvas.look.colours:
        rows = ["▏" * behind + "▏   ", "▏" * behind + "▏   "]
    else:
        rows = ["╭" * behind + "╭──╮", "│" * behind + "│  │"]
    for y, row in enumerate(rows, box.y):
        canvas.write(x, y, row, _BACK)
    canvas.write(x + behind + 1, box.y + 1, f"{count:>2}", Ink(Colour.CHALK, bold=True))


def _power(rank: str, options: Options) -> str:
    powers = {options.skip: "skip", options.reverse: "rev", options.draw_two: "+2"}
    return "wild" if rank == options.wild else powers.get(rank, "")


def _blank(canvas: Canvas, box: Box, paper: Colour) -> Box:
    """An empty card. Returns the part of it that can be written on."""
    edge = Ink(Colour.EDGE, paper, bold=paper is Colour.PICKED, faint=paper is Colour.DULL)
    canvas.fill(box, Ink(paper=paper))
    if not canvas.look.colours:
        _outline(canvas, box, edge, " ")
    else:
        for y in range(box.y, box.bottom):
            canvas.write(box.x, y, "▏", edge)
    return Box(box.x + 1, box.y, box.width - 2, box.height)


def _outline(canvas: Canvas, box: Box, ink: Ink, filling: str) -> None:
    inner = box.width - 2
    middle = [f"│{filling * inner}│"] * (box.height - 2)
    for y, row in enumerate([f"╭{'─' * inner}╮", *middle, f"╰{'─' * inner}╯"], box.y):
        canvas.write(box.x, y, row, ink)
