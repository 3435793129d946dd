"""What a card looks like: its face, its back, and its name in a line of text."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from eights import RANKS, Options
from eights.table.art import emblem, pips
from eights.table.canvas import Box, Canvas, Line, Span, outline, wrap
from eights.table.look import TEXT, WEAVE, Colour, Ink, Look
from eights.words import SUIT_SYMBOLS


class Size(NamedTuple):
    width: int
    height: int


LARGE, MEDIUM, SMALL = Size(11, 9), Size(7, 5), Size(5, 3)
SUIT_ORDER = "SHCD"  # black and red take turns

_CARD = re.compile(r"\b([CDHS])(10|[2-9AJQK])\b")
_BACK = Ink(Colour.THREAD, Colour.BACK)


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


def written(hand: Iterable[str], width: int) -> list[Line]:
    """A hand as the names of its cards."""
    return wrap(with_cards(" ".join(in_order(hand)), TEXT), width)


def strip(hand: Iterable[str], width: int, look: Look) -> list[Line]:
    """A hand as its cards' corners, two rows high. Nothing, if it is too wide."""
    cards = in_order(hand)
    top, side = "▏▏" if look.colours else "╭│"
    for least in 4, 3, 2:
        if cards and sum(max(least, len(card)) for card in cards) <= width:
            rows: list[Line] = [[], []]
            for card in cards:
                edge, ink = Ink(Colour.EDGE, Colour.FACE), on_paper(card[0])
                room = max(least, len(card)) - 1
                rows[0] += [(top, edge), (card[1:].ljust(room), ink)]
                rows[1] += [(side, edge), (SUIT_SYMBOLS[card[0]].ljust(room), ink)]
            return rows
    return []


def draw_face(canvas: Canvas, box: Box, card: str, paper: Colour, options: Options) -> None:
    ink, rank, sign = on_paper(card[0], paper), card[1:], SUIT_SYMBOLS[card[0]]
    _draw_blank(canvas, box, paper)
    large = box.height == LARGE.height
    if large:
        grand = rank == "A" and not canvas.look.ascii
        _draw_picture(canvas, box, emblem(card[0], 7) if grand else pips(card), ink)
        canvas.write(box.right - 2, box.bottom - 2, sign, ink)
    if box.height > SMALL.height:
        canvas.write(box.right - 1 - len(rank), box.bottom - 1, rank, ink)
        if power := _power(rank, options):
            row = box.bottom - 1 if large else box.y + 2
            canvas.centre(box, row, [(power, Ink(Colour.BACK, paper, bold=ink.bold))])
        elif not large:
            _draw_picture(canvas, box, [sign], ink)
    _draw_index(canvas, box, card, ink)


def draw_corner(canvas: Canvas, box: Box, card: str, paper: Colour, whole_height: bool) -> None:
    """The part of a card that others leave in sight."""
    _draw_blank(canvas, box, paper, right=False, bottom=whole_height)
    _draw_index(canvas, box, card, on_paper(card[0], paper))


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


def _power(rank: str, options: Options) -> str:
    powers = {options.skip: "skip", options.reverse: "rev", options.draw_two: "+2"}
    return "wild" if rank == options.wild else powers.get(rank, "")


def _draw_index(canvas: Canvas, box: Box, card: str, ink: Ink) -> None:
    ink = ink._replace(inverse=ink.paper is Colour.PICKED)
    canvas.write(box.x + 1, box.y, card[1:], ink)
    canvas.write(box.x + 1, box.y + 1, SUIT_SYMBOLS[card[0]], ink)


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
