"""Where each part of a frame goes, for a terminal of any size."""

from typing import NamedTuple

from eights.table.canvas import Box, Canvas, Line, length, pack, wrap
from eights.table.cards import LARGE, MEDIUM, SMALL, Size
from eights.table.frame import Frame
from eights.table.hand import draw_hand, hand_height
from eights.table.look import ALARM, NAME, PLAIN, Colour, Ink, Look
from eights.table.margins import draw_footer, draw_header
from eights.table.piles import SUITS_WIDTH, draw_flight, draw_piles, draw_suits
from eights.table.seats import draw_seats, fans_fit, plate, seats_height
from eights.table.sentences import in_a_row, recent_moves
from eights.table.sheets import draw_sheet

SMALLEST = Size(34, 18)
_LARGEST = Size(150, 42)
_WIDE = 116  # from here on, the recent moves get a column of their own
_SPARE_ABOVE = 0.15, 0.35, 0.55, 0.7, 0.85  # the share of spare rows that lie above each part


class Plan(NamedTuple):
    fan: int  # the height of the others' cards, or 0 for a list of names
    piles: Size
    hand: Size
    on_rail: bool = False  # the others' names lie on the rail, which saves a row

    @property
    def air(self) -> int:
        """Large cards are not worth a crowded table."""
        if self.fan < 3:
            return 0
        return 4 if self.hand == LARGE else 2


# The first that fits is taken.
_PLANS = [
    Plan(3, LARGE, LARGE),
    Plan(3, MEDIUM, LARGE),
    Plan(3, MEDIUM, MEDIUM),
    Plan(2, MEDIUM, MEDIUM),
    Plan(2, MEDIUM, MEDIUM, on_rail=True),
    Plan(0, MEDIUM, MEDIUM),
    Plan(2, SMALL, MEDIUM),
    Plan(0, SMALL, MEDIUM),
    Plan(2, SMALL, SMALL),
    Plan(0, SMALL, SMALL),
]


def draw(frame: Frame, look: Look, width: int, height: int) -> Canvas:
    canvas = Canvas(width, height, look)
    if width < SMALLEST.width or height < SMALLEST.height:
        need = f"The table needs {SMALLEST.width} columns and {SMALLEST.height} rows. q quits."
        for y, line in enumerate(wrap([(need, PLAIN)], width)):
            canvas.line(0, y, line)
        return canvas
    size = Size(min(width, _LARGEST.width), min(height, _LARGEST.height))
    whole = Box((width - size.width) // 2, (height - size.height) // 2, *size)
    header, footer = draw_header(canvas, whole, frame), draw_footer(canvas, whole, frame)
    table = Box(whole.x, whole.y + header, whole.width, whole.height - header - footer)
    felt = _draw_felt(canvas, table)
    if frame.sheet:
        draw_sheet(canvas, felt, frame.sheet, frame.scroll, frame.confetti)
        return canvas
    if wide := whole.width >= _WIDE:
        pane = Box(felt.right - 35, felt.y + 1, 34, felt.height - 2)
        _draw_recent(canvas, pane._replace(y=pane.y + 1, height=pane.height - 1), frame)
        canvas.write(pane.x + 1, pane.y, "Recent moves", NAME)
        felt = felt._replace(width=felt.width - 36)
    _draw_rails(canvas, table._replace(x=felt.x, width=felt.width), frame)
    _draw_play(canvas, felt, frame, wide)
    draw_flight(canvas, frame)
    return canvas


def _plan(felt: Box, frame: Frame, words: int) -> tuple[Plan, list[int]]:
    """With the heights of the players, the alerts, the piles, the words and the hand."""
    circuit = len(frame.names) if felt.width >= 72 else 0  # the lines of recent moves in one
    for plan in _PLANS:
        if (plan.fan and not fans_fit(frame, felt.width)) or (plan.on_rail and felt.width < 60):
            continue
        seats = seats_height(frame, felt.width, plan.fan) - plan.on_rail
        hand = hand_height(frame, plan.hand, felt.width)
        heights = [seats, 1, max(plan.piles.height + 1, circuit), words, hand]
        if sum(heights) + plan.air <= felt.height and (plan.hand != LARGE or felt.width >= 72):
            break
    # Where even the last plan is too tall, fewer moves are listed, the hand scrolls, and so on.
    for part, least in (2, SMALL.height + 1), (4, SMALL.height + 1), (3, 1), (0, 1):
        heights[part] = max(least, heights[part] - max(0, sum(heights) - felt.height))
    return plan, heights


def _draw_play(canvas: Canvas, felt: Box, frame: Frame, wide: bool) -> None:
    said = _said(frame, felt.width - 2)
    plan, heights = _plan(felt, frame, max(len(said), 2))
    spare, y, boxes = felt.height - sum(heights), felt.y, []
    for height, share in zip(heights, _SPARE_ABOVE, strict=True):
        boxes.append(Box(felt.x, y + int(spare * share), felt.width, height))
        y += height
    players, alerts, middle, message, hand = boxes
    if plan.on_rail:
        players = players._replace(y=felt.y - 1, height=players.height + 1)
    draw_seats(canvas, players, frame, plan.fan, plan.on_rail)
    _draw_alerts(canvas, alerts, frame)
    _draw_middle(canvas, middle, frame, plan.piles, wide)
    for y, line in enumerate(said[: message.height], message.y + (len(said) < message.height)):
        canvas.centre(message, y, line)
    draw_hand(canvas, hand, frame, plan.hand)


def _said(frame: Frame, width: int) -> list[Line]:
    """The recap gives way where both would take more than two lines."""
    recap = in_a_row(frame, frame.recap)
    together = wrap([*recap, *frame.message], width)
    apart = [*wrap(recap, width), *wrap(frame.message, width)]
    if len(together) > 2 and frame.message:
        return wrap(frame.message, width)
    return apart if len(apart) == len(together) else together


def _draw_middle(canvas: Canvas, box: Box, frame: Frame, size: Size, wide: bool) -> None:
    pane = 0 if wide else min(_pane_width(box), box.width - max(19, 2 * size.width + 5))
    if frame.suit and box.width - pane < max(SUITS_WIDTH, 4 * size.width + 4):
        pane = 0
    if pane:
        _draw_recent(canvas, Box(box.right - pane, box.y, pane, box.height), frame)
    draw_cards = draw_suits if frame.suit else draw_piles
    top = box.y + (box.height - size.height) // 2
    draw_cards(canvas, Box(box.x, top, box.width - pane, size.height + 1), frame, size)


def _pane_width(box: Box) -> int:
    return max(28, min(38, box.width // 2 - 2))


def _draw_rails(canvas: Canvas, box: Box, frame: Frame) -> None:
    order = " clockwise ▸▸ " if frame.scene.clockwise else " ◂◂ anticlockwise "
    name, ink = plate(frame, box.width - 2), Ink(Colour.MIST, Colour.SHADE)
    canvas.centre(box, box.bottom - 1, name)
    if box.width - length(name) > 2 * len(order) + 4:
        canvas.write(box.right - len(order) - 1, box.bottom - 1, order, ink)
    else:
        canvas.centre(box, box.y, [(order, ink)])


def _draw_alerts(canvas: Canvas, box: Box, frame: Frame) -> None:
    alerts = [*frame.remarks, *frame.scene.warnings]
    if rows := pack(([(alert, ALARM)] for alert in alerts), box.width - 2):
        canvas.centre(box, box.y, [(f" {' '.join(alert[0][0] for alert in rows[0])} ", ALARM)])


def _draw_recent(canvas: Canvas, box: Box, frame: Frame) -> None:
    canvas.fill(box, Ink(paper=Colour.SHADE))
    if not canvas.look.colours:
        for y in range(box.y, box.bottom):
            canvas.write(box.x, y, "│", Ink(faint=True))
    width = box.width - 1 - (box.width > 24)
    for y, line in enumerate(recent_moves(frame, width, box.height), box.y):
        canvas.line(box.x + 1, y, line)


def _draw_felt(canvas: Canvas, box: Box) -> Box:
    """The cloth and its wooden rail. Returns the room within."""
    look, rail = canvas.look, Ink(Colour.RAIL)
    inner = box.width - 2
    if look.colours > 16 and not look.ascii:
        canvas.fill(Box(box.x, box.y + 1, box.width, box.height - 2), Ink(paper=Colour.RAIL))
        canvas.fill(Box(box.x + 1, box.y, inner, box.height), Ink(paper=Colour.FELT))
        canvas.write(box.x, box.y, "▄", rail)
        canvas.write(box.right - 1, box.y, "▄", rail)
        canvas.write(box.x, box.bottom - 1, "▀", rail)
        canvas.write(box.right - 1, box.bottom - 1, "▀", rail)
        canvas.write(box.x + 1, box.y, "█" + "▀" * (inner - 2) + "█", rail)
        canvas.write(box.x + 1, box.bottom - 1, "█" + "▄" * (inner - 2) + "█", rail)
    else:
        canvas.frame(box, Ink(Colour.MIST, Colour.FELT, faint=True))
    margin = 1 + (box.width >= 60)
    return Box(box.x + margin, box.y + 1, box.width - 2 * margin, box.height - 2)
