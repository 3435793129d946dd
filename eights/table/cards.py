"""What a card looks like: its face, its back, and its name in a line of text."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from eights import Face
from eights.table.art import emblem, middle
from eights.table.canvas import Box, Canvas, Line, Span, outline, wrap
from eights.table.look import JOKER, TEXT, WEAVE, Colour, Ink, Look
from eights.text.words import SUIT_SYMBOLS


class Size(NamedTuple):
    width: int
    height: int


LARGE, MEDIUM, SMALL = Size(11, 9), Size(7, 5), Size(5, 3)

_SUITS = {symbol: suit for suit, symbol in SUIT_SYMBOLS.items()}
_OF_A_SUIT = re.compile(rf"(\w*[{''.join(_SUITS)}])")
_RED = ("D", "H")
_BACK = Ink(Colour.THREAD, Colour.BACK)


def in_text(text: str, suit: str, ink: Ink) -> Span:
    """Something of a suit, in light letters on the dark table."""
    return text, ink._replace(colour=Colour.ROSE if suit in _RED else Colour.CHALK, bold=True)


def with_suits(text: str, ink: Ink) -> Line:
    """A text in which each suit's symbol has its colour, and so has the rank before it."""
    parts = enumerate(_OF_A_SUIT.split(text))
    return [in_text(part, _SUITS[part[-1]], ink) if n % 2 else (part, ink) for n, part in parts]


def on_paper(suit: str, paper: Colour = Colour.FACE) -> Ink:
    dull = paper is Colour.DULL
    colour = Colour.RED if suit in _RED else Colour.BLACK if suit else Colour.BACK
    return Ink(colour, paper, bold=not dull, faint=dull)


def corner_width(face: Face) -> int:
    """The columns that a card needs to be read: its edge and its index."""
    return 1 + len(face.index)


def written(hand: Sequence[Face], width: int) -> list[Line]:
    """A hand as the names of its cards."""
    return wrap(with_suits(" ".join(face.short for face in hand), TEXT), width)


def strip(hand: Sequence[Face], width: int, look: Look) -> list[Line]:
    """A hand as its cards' corners, two rows high. Nothing, if it is too wide."""
    top, side = "▏▏" if look.colours else "╭│"
    for least in 4, 3, 2:
        if hand and sum(max(least, corner_width(face)) for face in hand) <= width:
            rows: list[Line] = [[], []]
            for face in hand:
                edge, ink = Ink(Colour.EDGE, Colour.FACE), on_paper(face.suit)
                room = max(least, corner_width(face)) - 1
                rows[0] += [(top, edge), (face.index.ljust(room), ink)]
                rows[1] += [(side, edge), (_sign(face).ljust(room), ink)]
            return rows
    return []


def draw_face(canvas: Canvas, box: Box, face: Face, paper: Colour) -> None:
    ink, sign = on_paper(face.suit, paper), _sign(face)
    _draw_blank(canvas, box, paper)
    large = box.height == LARGE.height
    if large:
        grand = face.pips == 1 and not canvas.look.ascii
        _draw_picture(canvas, box, emblem(face.suit, 7) if grand else middle(face, sign), ink)
        canvas.write(box.right - 2, box.bottom - 2, sign, ink)
    if box.height > SMALL.height:
        canvas.write(box.right - 1 - len(face.index), box.bottom - 1, face.index, ink)
        for y, label in enumerate(
            face.labels, box.bottom - len(face.labels) if large else box.y + 2
        ):
            canvas.centre(box, y, [(label, Ink(Colour.BACK, paper, bold=ink.bold))])
        if not (large or face.labels):
            _draw_picture(canvas, box, [sign], ink)
    _draw_index(canvas, box, face, ink)


def draw_corner(canvas: Canvas, box: Box, face: Face, paper: Colour, whole_height: bool) -> None:
    """The part of a card that others leave in sight."""
    _draw_blank(canvas, box, paper, right=False, bottom=whole_height)
    _draw_index(canvas, box, face, ink := on_paper(face.suit, paper))
    for y, label in enumerate(face.labels, box.y + 2):
        if len(label) < box.width and y < box.bottom - 1:
            canvas.write(box.x + 1, y, label, Ink(Colour.BACK, paper, bold=ink.bold))


def draw_suit(canvas: Canvas, box: Box, suit: str, paper: Colour) -> None:
    """A card that stands for a whole suit."""
    _draw_blank(canvas, box, paper)
    small = box.height == SMALL.height or canvas.look.ascii
    picture = [SUIT_SYMBOLS[suit]] if small else emblem(suit, min(7, box.width - 2))
    _draw_picture(canvas, box, picture, on_paper(suit, paper))


def draw_back(canvas: Canvas, box: Box) -> None:
    canvas.frame(box, _BACK, WEAVE if canvas.look.colours else "░")


def draw_backs(canvas: Canvas, box: Box, count: int, size: Size) -> None:
    """A hand from behind."""
    count = min(count, box.width - size.width + 1)
    step = min(size.width // 2, (box.width - size.width) // max(1, count - 1))
    x = box.x + (box.width - size.width - step * (count - 1)) // 2
    for number in range(count):
        draw_back(canvas, Box(x + number * step, box.y, *size))


def draw_gap(canvas: Canvas, box: Box) -> None:
    """The place where cards would lie."""
    canvas.frame(box, Ink(Colour.MIST, faint=True))


def draw_fan(canvas: Canvas, box: Box, count: int) -> None:
    """Somebody's cards from behind, two rows high. The front one says how many there are."""
    behind = min(count - 1, box.width - 4)
    x = box.x + (box.width - behind - 4) // 2
    if canvas.look.colours:
        rows = ["▏" * behind + "▏   "] * 2
    else:
        rows = ["╭" * behind + "╭──╮", "│" * behind + "│  │"]
    for y, row in enumerate(rows, box.y):
        canvas.write(x, y, row, _BACK)
    canvas.write(x + behind + 1, box.y + 1, f"{count:>2}", Ink(Colour.CHALK, bold=True))


def _sign(face: Face) -> str:
    return SUIT_SYMBOLS.get(face.suit, JOKER)


def _draw_index(canvas: Canvas, box: Box, face: Face, ink: Ink) -> None:
    ink = ink._replace(inverse=ink.paper is Colour.PICKED)
    canvas.write(box.x + 1, box.y, face.index, ink)
    canvas.write(box.x + 1, box.y + 1, _sign(face), ink)


def _draw_picture(canvas: Canvas, box: Box, rows: list[str], ink: Ink) -> None:
    for y, row in enumerate(rows, box.y + (box.height - len(rows)) // 2):
        canvas.centre(box, y, [(row, ink)])


def _draw_blank(
    canvas: Canvas, box: Box, paper: Colour, *, right: bool = True, bottom: bool = True
) -> None:
    edge = Ink(Colour.EDGE, paper, bold=paper is Colour.PICKED, faint=paper is Colour.DULL)
    rows = ["▏".ljust(box.width)] * box.height
    if not canvas.look.colours:
        rows = outline(box.width + (not right), box.height + (not bottom))
    for y, row in enumerate(rows[: box.height], box.y):
        canvas.write(box.x, y, row[: box.width], edge)
