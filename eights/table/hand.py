"""The hand at the bottom of the screen. Its cards overlap as far as they must, in rows."""

from collections.abc import Sequence
from math import ceil

from eights.table.canvas import Box, Canvas, shorten
from eights.table.cards import Size, draw_back, draw_face, in_order
from eights.table.look import BRIGHT, NAME, ON_TURN, QUIET, Colour, Ink
from eights.table.scene import Scene

_ROW = 3  # a row that lies behind another shows its corners, and has room to raise a card


def hand_height(scene: Scene, size: Size, width: int) -> int:
    """With a line above it for raised cards, and one below for the cursor."""
    return (len(_rows(scene, size, width)) - 1) * _ROW + size.height + 2


def draw_hand(canvas: Canvas, box: Box, scene: Scene, size: Size) -> None:
    if scene.hands[scene.near] is None:
        _draw_face_down(canvas, box, scene.table.counts[scene.near], size)
        if scene.veiled:
            call = shorten(f" {scene.names[scene.near]}", box.width - 16)
            middle = box.bottom - 2 - size.height // 2
            canvas.centre(box, middle, [(f"{call}: press Enter ", ON_TURN)])
            canvas.on_click(box, "enter")
        return
    rows = _rows(scene, size, box.width)
    room = max(1, (box.height - size.height - 2) // _ROW + 1)
    at = next((number for number, row in enumerate(rows) if scene.chosen in row), 0)
    first = max(0, at + 1 - room)
    shown = rows[first : first + room]
    top = box.bottom - 1 - size.height - (len(shown) - 1) * _ROW
    for number, row in enumerate(shown):
        height = size.height if row is shown[-1] else _ROW - 1
        _draw_row(canvas, Box(box.x, top + number * _ROW, box.width, height), row, scene, size)
    if more := sum(map(len, rows)) - sum(map(len, shown)):
        canvas.write(box.x, box.bottom - 1, f"+{more}", QUIET)


def chance(scene: Scene, move: str) -> tuple[str, Ink]:
    """What a hint says of a move."""
    ink = ON_TURN if move == scene.best else Ink(Colour.CHALK, Colour.BACK, bold=True)
    return f"{scene.chances[move]:.0%}".rjust(3), ink


def _draw_row(canvas: Canvas, box: Box, row: list[str], scene: Scene, size: Size) -> None:
    steps = _steps(row, scene, size, box.width)
    x = box.x + (box.width - sum(steps)) // 2
    for card, step in zip(row, steps, strict=True):
        fits, chosen = card in scene.moves, card == scene.chosen
        paper = Colour.FACE if fits or not scene.moves else Colour.DULL
        place = Box(x, box.y - fits, size.width, box.height + (fits and box.height < size.height))
        whole = scene.table.options if step >= size.width and box.height == size.height else None
        draw_face(canvas, place, card, Colour.PICKED if chosen else paper, whole)
        seen = place._replace(width=min(step, size.width))
        canvas.on_click(seen._replace(height=box.height + fits), f"card {card}")
        if card in scene.chances:
            text, ink = chance(scene, card)
            canvas.write(x + (len(text) < seen.width), place.bottom - 1, text, ink)
        if chosen:
            canvas.centre(seen, place.bottom, [("▲" * min(3, seen.width - 1), BRIGHT)])
        elif card == scene.drawn:
            canvas.centre(seen, place.bottom, [("new" if seen.width > 2 else "+", NAME)])
        x += step


def _draw_face_down(canvas: Canvas, box: Box, count: int, size: Size) -> None:
    count = min(count, box.width - size.width + 1)
    step = min(size.width // 2, (box.width - size.width) // max(1, count - 1))
    x = box.x + (box.width - size.width - step * (count - 1)) // 2
    for number in range(count):
        draw_back(canvas, Box(x + number * step, box.bottom - 1 - size.height, *size))


def _rows(scene: Scene, size: Size, width: int) -> list[list[str]]:
    """As few rows as show every card's corner, all of about one length."""
    cards = in_order(scene.hands[scene.near] or ())
    for count in range(1, len(cards) + 1):
        each = ceil(len(cards) / count)
        rows = [cards[start : start + each] for start in range(0, len(cards), each)]
        if all(sum(_least(row, scene, size)) <= width for row in rows):
            return rows
    return [cards]


def _least(row: Sequence[str], scene: Scene, size: Size) -> list[int]:
    """The columns that each card needs: its edge and its rank, or its chance."""
    return [4 if card in scene.chances else len(card) for card in row[:-1]] + [size.width]


def _steps(row: Sequence[str], scene: Scene, size: Size, width: int) -> list[int]:
    """The columns that each card gets. They stay put when the turn or the cursor moves."""
    steps = _least(row, scene, size)
    for step in range(3, size.width + 2):
        wider = [max(step, each) for each in steps[:-1]] + steps[-1:]
        if sum(wider) > width:
            break
        steps = wider
    return steps[: len(row)]
