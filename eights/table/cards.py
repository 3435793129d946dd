"""What a card looks like: its face, its back, and its name in a line of text."""

from collections.abc import Sequence

from rich.style import Style
from rich.text import Text
from textual.geometry import Region, Size

from eights import Face
from eights.table.art import emblem, middle
from eights.table.canvas import Canvas, outline
from eights.table.look import JOKER, NAME, TEXT, WEAVE, Colour, Look, ink
from eights.text.cards import SUIT_SYMBOLS

LARGE, MEDIUM, SMALL = Size(11, 9), Size(7, 5), Size(5, 3)

_RED = ("D", "H")
_BACK = ink(Colour.THREAD, Colour.BACK)


def on_felt(suit: str) -> Style:
    return ink(Colour.ROSE if suit in _RED else Colour.CHALK, bold=True)


def on_paper(suit: str, paper: Colour = Colour.FACE) -> Style:
    colour = Colour.RED if suit in _RED else Colour.BLACK if suit else Colour.BACK
    return ink(colour, paper, bold=paper is not Colour.DULL)


def with_suits(text: str, style: Style = TEXT) -> Text:
    """A text in which each suit's symbol has its colour, and so has the rank before it."""
    line = Text.assemble((text, style))
    for suit, symbol in SUIT_SYMBOLS.items():
        line.highlight_regex(rf"\w*{symbol}", on_felt(suit))
    return line


def corner_width(face: Face) -> int:
    """The columns that a card needs to be read: its edge and its index."""
    return 1 + len(face.index)


def written(hand: Sequence[Face]) -> Text:
    """A hand as the names of its cards."""
    return with_suits(" ".join(face.short for face in hand))


def strip(hand: Sequence[Face], width: int, look: Look) -> list[Text]:
    """A hand as its cards' corners, two rows high. Nothing, if it is too wide."""
    top, side = "▏▏" if look.colours else "╭│"
    for least in 4, 3, 2:
        if hand and sum(max(least, corner_width(face)) for face in hand) <= width:
            rows, edge = [Text(), Text()], ink(Colour.EDGE, Colour.FACE)
            for face in hand:
                room, style = max(least, corner_width(face)) - 1, on_paper(face.suit)
                rows[0].append(top, edge).append(face.index.ljust(room), style)
                rows[1].append(side, edge).append(_sign(face).ljust(room), style)
            return rows
    return []


def draw_face(canvas: Canvas, box: Region, face: Face, paper: Colour) -> None:
    style, sign = on_paper(face.suit, paper), _sign(face)
    _draw_blank(canvas, box, paper)
    large = box.height == LARGE.height
    if large:
        grand = face.pips == 1 and not canvas.look.ascii
        _draw_picture(canvas, box, emblem(face.suit, 7) if grand else middle(face, sign), style)
        canvas.write(box.right - 2, box.bottom - 2, sign, style)
    if box.height > SMALL.height:
        canvas.write(box.right - 1 - len(face.index), box.bottom - 1, face.index, style)
        top = box.bottom - len(face.labels) if large else box.y + 2
        for y, label in enumerate(face.labels, top):
            canvas.centre(box, y, label, on_paper("", paper))
        if not (large or face.labels):
            _draw_picture(canvas, box, [sign], style)
    _draw_index(canvas, box, face, paper)


def draw_corner(canvas: Canvas, box: Region, face: Face, paper: Colour, whole_height: bool) -> None:
    """The part of a card that others leave in sight."""
    _draw_blank(canvas, box, paper, right=False, bottom=whole_height)
    _draw_index(canvas, box, face, paper)
    for y, label in enumerate(face.labels, box.y + 2):
        if len(label) < box.width and y < box.bottom - 1:
            canvas.write(box.x + 1, y, label, on_paper("", paper))


def draw_suit(canvas: Canvas, box: Region, suit: str, paper: Colour) -> None:
    """A card that stands for a whole suit."""
    _draw_blank(canvas, box, paper)
    small = box.height == SMALL.height or canvas.look.ascii
    picture = [SUIT_SYMBOLS[suit]] if small else emblem(suit, min(7, box.width - 2))
    _draw_picture(canvas, box, picture, on_paper(suit, paper))


def draw_back(canvas: Canvas, box: Region) -> None:
    canvas.outline(box, _BACK, WEAVE if canvas.look.colours else "░")


def draw_backs(canvas: Canvas, box: Region, count: int, size: Size) -> None:
    """A hand from behind."""
    count = min(count, box.width - size.width + 1)
    step = min(size.width // 2, (box.width - size.width) // max(1, count - 1))
    x = box.x + (box.width - size.width - step * (count - 1)) // 2
    for number in range(count):
        draw_back(canvas, Region(x + number * step, box.y, *size))


def draw_fan(canvas: Canvas, box: Region, count: int) -> None:
    """Somebody's cards from behind, two rows high. The front one says how many there are."""
    behind = min(count - 1, box.width - 4)
    x = box.x + (box.width - behind - 4) // 2
    if canvas.look.colours:
        rows = ["▏" * behind + "▏   "] * 2
    else:
        rows = ["╭" * behind + "╭──╮", "│" * behind + "│  │"]
    for y, row in enumerate(rows, box.y):
        canvas.write(x, y, row, _BACK)
    canvas.write(x + behind + 1, box.y + 1, f"{count:>2}", NAME)


def _sign(face: Face) -> str:
    return SUIT_SYMBOLS.get(face.suit, JOKER)


def _draw_index(canvas: Canvas, box: Region, face: Face, paper: Colour) -> None:
    style = on_paper(face.suit, paper)
    if paper is Colour.PICKED and not canvas.look.colours:
        style += Style(reverse=True)
    canvas.write(box.x + 1, box.y, face.index, style)
    canvas.write(box.x + 1, box.y + 1, _sign(face), style)


def _draw_picture(canvas: Canvas, box: Region, rows: list[str], style: Style) -> None:
    for y, row in enumerate(rows, box.y + (box.height - len(rows)) // 2):
        canvas.centre(box, y, row, style)


def _draw_blank(
    canvas: Canvas, box: Region, paper: Colour, *, right: bool = True, bottom: bool = True
) -> None:
    edge = ink(Colour.EDGE, paper, bold=paper is Colour.PICKED)
    rows = ["▏".ljust(box.width)] * box.height
    if not canvas.look.colours:
        rows = outline(box.width + (not right), box.height + (not bottom))
    for y, row in enumerate(rows[: box.height], box.y):
        canvas.write(box.x, y, row[: box.width], edge)
