"""Pages that lie over the table: the rules, a question, the coach, a round's end."""

from collections.abc import Callable, Sequence
from random import Random

from rich.cells import cell_len

from eights.table.art import CUP_WIDTH, cup
from eights.table.canvas import Box, Canvas, Line, cut, length, shorten, wrap
from eights.table.cards import with_suits
from eights.table.frame import Sheet
from eights.table.look import BRIGHT, JOKER, NAME, ON_TURN, TEXT, Colour, Ink
from eights.text.words import SUIT_SYMBOLS

_WIDEST = 84
_CONFETTI = [*SUIT_SYMBOLS.values(), JOKER]
_FESTIVE = [Colour.GOLD, Colour.GOLD, Colour.CHALK, Colour.ROSE, Colour.THREAD]


def draw_sheet(canvas: Canvas, felt: Box, sheet: Sheet, scroll: int, confetti: float) -> None:
    margin = 3 if felt.width >= 60 else 2
    lines = sheet.lines(min(_WIDEST, felt.width - 2 * margin))
    width = max(cell_len(sheet.title) + 4, 28, *map(length, lines)) + 2 * margin
    width, height = min(felt.width, width), min(felt.height, len(lines) + 4)
    box = Box(
        felt.x + (felt.width - width) // 2, felt.y + (felt.height - height) // 2, width, height
    )
    if sheet.won_at is not None:
        _celebrate(canvas, felt, box, confetti)
    canvas.frame(box, Ink(Colour.MIST if sheet.muted else Colour.GOLD, Colour.SHADE))
    room = height - 2
    title = f" {shorten(sheet.title, width - 4)} "
    canvas.centre(box, box.y, [(title, NAME if sheet.muted else ON_TURN)])
    canvas.overflow = max(0, len(lines) - room)
    first = min(scroll, canvas.overflow)
    top = box.y + 1 + max(0, room - len(lines)) // 2
    for y, line in enumerate(lines[first : first + room], top):
        canvas.line(box.x + margin, y, cut(line, width - 2 * margin))
    if first:
        canvas.write(box.right - 9, box.y, " ↑ more ", BRIGHT)
        canvas.on_click(Box(box.right - 9, box.y, 8, 1), "pageup")
    if first < canvas.overflow:
        canvas.write(box.right - 9, box.bottom - 1, " ↓ more ", BRIGHT)
        canvas.on_click(Box(box.right - 9, box.bottom - 1, 8, 1), "pagedown")


def _celebrate(canvas: Canvas, felt: Box, sheet: Box, seconds: float) -> None:
    """Confetti all over the cloth, and a cup on either side of the sheet."""
    scatter = Random(8)  # the same pieces in every frame, so that they fall
    for _ in range(felt.width * felt.height // 14):
        x, height = scatter.randrange(felt.width), scatter.randrange(felt.height)
        y = int(height + seconds * scatter.uniform(4, 10)) % felt.height
        ink = Ink(scatter.choice(_FESTIVE), bold=True)
        canvas.write(felt.x + x, felt.y + y, scatter.choice(_CONFETTI), ink)
    beside, rows = sheet.x - felt.x, cup()
    if beside >= CUP_WIDTH + 2 and not canvas.look.ascii:
        for left in felt.x, felt.right - beside:
            for y, row in enumerate(rows, felt.y + (felt.height - len(rows)) // 2):
                canvas.centre(Box(left, y, beside, 1), y, [(f" {row} ", BRIGHT)])


def prose(title: str, *paragraphs: str, bullet: str = "") -> Sheet:
    def lines(width: int) -> list[Line]:
        return [
            [(" " * len(bullet) if number else bullet, BRIGHT), *line]
            for text in paragraphs
            for number, line in enumerate(wrap([(text, TEXT)], width - len(bullet)))
        ]

    return Sheet(title, lines)


def report(title: str, text: Callable[[int], Sequence[str]]) -> Sheet:
    """Lines that were laid out for a width, such as the coach's with their chart."""

    def lines(width: int) -> list[Line]:
        spans = [with_suits(line, TEXT) for line in text(width)]
        return [
            row for line in spans for row in (wrap(line, width) if length(line) > width else [line])
        ]

    return Sheet(title, lines)
