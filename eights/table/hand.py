"""The hand at the bottom of the screen. Its cards overlap as far as they must, in rows."""

from collections.abc import Sequence
from math import ceil

from rich.text import Text
from textual.geometry import Region, Size

from eights.table.canvas import Canvas, shorten
from eights.table.cards import corner_width, draw_backs, draw_corner, draw_face
from eights.table.look import BRIGHT, NAME, ON_TURN, Colour, ink
from eights.table.picture import Picture
from eights.text import keys, table as words
from eights.text.words import percent

_ROW = 3  # a row that lies behind another shows its corners, and has room to raise a card


def hand_height(picture: Picture, size: Size, width: int) -> int:
    """With a line above it for raised cards."""
    return (len(_rows(picture, size, width)) - 1) * _ROW + size.height + 1


def draw_hand(canvas: Canvas, box: Region, picture: Picture, size: Size) -> None:
    place = picture.scene.places[picture.near]
    if place.hand is None:
        backs = Region(box.x, box.bottom - size.height, box.width, size.height)
        draw_backs(canvas, backs, place.count, size)
        if keys.SHOW_HAND in picture.footer:
            call = words.press_enter(name=shorten(picture.names[picture.near], box.width - 16))
            canvas.centre(box, backs.y + size.height // 2, f" {call} ", ON_TURN)
            canvas.on_click(backs, "enter")
        return
    rows = _rows(picture, size, box.width)
    room = max(1, (box.height - size.height - 1) // _ROW + 1)
    at = next((number for number, row in enumerate(rows) if picture.chosen in row), 0)
    first = max(0, at + 1 - room)
    shown = rows[first : first + room]
    top = box.bottom - size.height - (len(shown) - 1) * _ROW
    for number, row in enumerate(shown):
        height = size.height if row is shown[-1] else _ROW - 1
        _draw_row(canvas, Region(box.x, top + number * _ROW, box.width, height), row, picture, size)
    if more := sum(map(len, rows)) - sum(map(len, shown)):
        canvas.write(box.x + 1, box.bottom, f"+{more}", ON_TURN)


def chance(picture: Picture, move: str) -> Text:
    """What a hint says of a move."""
    style = ON_TURN if move == picture.best else ink(Colour.CHALK, Colour.BLACK, bold=True)
    return Text(percent(picture.chances[move]).rjust(3), style)


def _draw_row(canvas: Canvas, box: Region, row: list[str], picture: Picture, size: Size) -> None:
    steps = _steps(row, picture, size, box.width)
    x, behind = box.x + (box.width - sum(steps)) // 2, box.height < size.height
    for number, (card, step) in enumerate(zip(row, steps, strict=True)):
        first = number == row.index(card)  # of its two copies, under two packs
        fits, chosen = card in picture.moves, first and card == picture.chosen
        paper = Colour.FACE if fits or not picture.moves else Colour.DULL
        paper = Colour.PICKED if chosen else paper
        place = Region(x, box.y - fits, min(step, size.width), box.height + (fits and behind))
        if place.width >= size.width * 0.8 and not behind:
            draw_face(canvas, place, picture.face(card), paper)
        else:
            draw_corner(canvas, place, picture.face(card), paper, not behind)
        canvas.on_click(place._replace(height=box.height + fits), f"move {card}")
        if card in picture.chances:
            text = chance(picture, card)
            canvas.write(x + (len(text) < place.width), place.bottom - 1, text)
        if chosen and not (behind and picture.chances):
            mark = "▲" * min(3, place.width - 1)
            style = ink(Colour.BLACK, bold=True) if behind else BRIGHT
            under = place._replace(x=x + (place.width < 5))  # clear of the card's edge
            canvas.centre(under, place.bottom - behind, mark, style)
        elif first and card == picture.drawn and not fits:
            canvas.centre(place, place.y - 1, words.NEW if place.width > 2 else "+", NAME)
        x += step


def _rows(picture: Picture, size: Size, width: int) -> list[list[str]]:
    """As few rows as show every card's corner, all of about one length."""
    cards = picture.scene.places[picture.near].hand or []
    for count in range(1, len(cards) + 1):
        each = ceil(len(cards) / count)
        rows = [cards[start : start + each] for start in range(0, len(cards), each)]
        if all(sum(_least(row, picture, size)) <= width for row in rows):
            return rows
    return [cards]


def _least(row: Sequence[str], picture: Picture, size: Size) -> list[int]:
    """The columns that each card needs: its edge and its rank, or its chance."""
    covered = [
        4 if card in picture.chances else corner_width(picture.face(card)) for card in row[:-1]
    ]
    return [*covered, size.width]


def _steps(row: Sequence[str], picture: Picture, size: Size, width: int) -> list[int]:
    """The columns that each card gets. They stay put when the turn or the cursor moves."""
    steps = _least(row, picture, size)
    for step in range(3, size.width + 2):
        wider = [max(step, each) for each in steps[:-1]] + steps[-1:]
        if sum(wider) > width:
            break
        steps = wider
    return steps[: len(row)]
