"""One frame: where each part of a scene goes, for a terminal of any size."""

from typing import NamedTuple

from eights.table.canvas import Box, Canvas, Line, cut, length, pack, wrap
from eights.table.cards import LARGE, MEDIUM, SMALL, Size
from eights.table.hand import draw_hand, hand_height
from eights.table.look import ALARM, NAME, PLAIN, QUIET, Colour, Ink, Look
from eights.table.margins import draw_footer, draw_header
from eights.table.piles import SUITS_WIDTH, draw_flight, draw_piles, draw_suits
from eights.table.scene import Scene
from eights.table.seats import draw_seats, fans_fit, plate, seats_height
from eights.table.sheets import draw_sheet
from eights.table.telling import told

SMALLEST = Size(34, 18)
_LARGEST = Size(150, 42)
_WIDE = 116  # from here on, the recent moves get a column of their own
_SPARE_ABOVE = 0.15, 0.35, 0.55, 0.7, 0.85  # the share of spare rows that lie above each part


class Plan(NamedTuple):
    fan: int  # the height of the others' cards, or 0 for a list of names
    piles: Size
    hand: Size

    @property
    def air(self) -> int:
        """Large cards are not worth a crowded table."""
        return (2 + 2 * (self.hand == LARGE)) * (self.fan == 3)


# The first that fits is taken.
_PLANS = [
    Plan(3, LARGE, LARGE),
    Plan(3, MEDIUM, LARGE),
    Plan(3, MEDIUM, MEDIUM),
    Plan(2, MEDIUM, MEDIUM),
    Plan(0, MEDIUM, MEDIUM),
    Plan(2, SMALL, MEDIUM),
    Plan(0, SMALL, MEDIUM),
    Plan(2, SMALL, SMALL),
    Plan(0, SMALL, SMALL),
]


def draw(scene: Scene, look: Look, width: int, height: int) -> Canvas:
    canvas = Canvas(width, height, look)
    if width < SMALLEST.width or height < SMALLEST.height:
        need = f"The table needs {SMALLEST.width} columns and {SMALLEST.height} rows. q quits."
        for y, line in enumerate(wrap([(need, PLAIN)], width)):
            canvas.line(0, y, line)
        return canvas
    size = Size(min(width, _LARGEST.width), min(height, _LARGEST.height))
    whole = Box((width - size.width) // 2, (height - size.height) // 2, *size)
    draw_header(canvas, whole, scene)
    footer = draw_footer(canvas, whole, scene)
    table = Box(whole.x, whole.y + 1, whole.width, whole.height - 1 - footer)
    felt = _draw_felt(canvas, table)
    if scene.sheet:
        draw_sheet(canvas, felt, scene.sheet, scene.scroll)
        return canvas
    if wide := whole.width >= _WIDE:
        pane = Box(felt.right - 30, felt.y + 1, 29, felt.height - 2)
        _draw_recent(canvas, pane._replace(y=pane.y + 1, height=pane.height - 1), scene)
        canvas.write(pane.x + 1, pane.y, "Recent moves", NAME)
        felt = felt._replace(width=felt.width - 31)
    _draw_rails(canvas, table._replace(x=felt.x, width=felt.width), scene)
    _draw_play(canvas, felt, scene, wide)
    draw_flight(canvas, scene)
    return canvas


def _plan(felt: Box, scene: Scene, words: int) -> tuple[Plan, list[int]]:
    """With the heights of the players, the alerts, the piles, the words and the hand."""
    for plan in _PLANS:
        if plan.fan and not fans_fit(scene, felt.width):
            continue
        seats = seats_height(scene, felt.width, plan.fan)
        hand = hand_height(scene, plan.hand, felt.width)
        heights = [seats, 1, plan.piles.height + 1, words, hand]
        if sum(heights) + plan.air <= felt.height and (plan.hand != LARGE or felt.width >= 72):
            break
    # Where even the last plan is too tall, the hand scrolls, and then the words are cut short.
    for part, least in (4, SMALL.height + 1), (3, 1), (0, 1):
        heights[part] = max(least, heights[part] - max(0, sum(heights) - felt.height))
    return plan, heights


def _draw_play(canvas: Canvas, felt: Box, scene: Scene, wide: bool) -> None:
    said = _said(scene, felt.width - 2)
    plan, heights = _plan(felt, scene, max(len(said), 2))
    spare, y, boxes = felt.height - sum(heights), felt.y, []
    for height, share in zip(heights, _SPARE_ABOVE, strict=True):
        boxes.append(Box(felt.x, y + int(spare * share), felt.width, height))
        y += height
    players, alerts, middle, message, hand = boxes
    draw_seats(canvas, players, scene, plan.fan)
    _draw_alerts(canvas, alerts, scene)
    _draw_middle(canvas, middle, scene, plan.piles, wide)
    for y, line in enumerate(said[: message.height], message.y + (len(said) < message.height)):
        canvas.centre(message, y, line)
    draw_hand(canvas, hand, scene, plan.hand)


def _said(scene: Scene, width: int) -> list[Line]:
    """The recap gives way where both would take more than two lines."""
    together = wrap([*scene.recap, *scene.message], width)
    apart = [*wrap(scene.recap, width), *wrap(scene.message, width)]
    if len(together) > 2 and scene.message:
        return wrap(scene.message, width)
    return apart if len(apart) == len(together) else together


def _draw_middle(canvas: Canvas, box: Box, scene: Scene, size: Size, wide: bool) -> None:
    pane = 0 if wide else min(28, box.width - max(19, 2 * size.width + 5))
    if scene.suit and box.width - pane < max(SUITS_WIDTH, 4 * size.width + 4):
        pane = 0
    if pane:
        _draw_recent(canvas, Box(box.right - pane, box.y, pane, box.height), scene)
    draw_cards = draw_suits if scene.suit else draw_piles
    draw_cards(canvas, box._replace(width=box.width - pane), scene, size)


def _draw_rails(canvas: Canvas, box: Box, scene: Scene) -> None:
    order = " clockwise ▸▸ " if scene.table.direction > 0 else " ◂◂ anticlockwise "
    name, ink = plate(scene, box.width - 2), Ink(Colour.MIST, Colour.SHADE)
    canvas.centre(box, box.bottom - 1, name)
    if box.width - length(name) > 2 * len(order) + 4:
        canvas.write(box.right - len(order) - 1, box.bottom - 1, order, ink)
    else:
        canvas.centre(box, box.y, [(order, ink)])


def _draw_alerts(canvas: Canvas, box: Box, scene: Scene) -> None:
    if rows := pack(([(alert, ALARM)] for alert in scene.alerts), box.width - 2):
        canvas.centre(box, box.y, [(f" {' '.join(alert[0][0] for alert in rows[0])} ", ALARM)])


def _draw_recent(canvas: Canvas, box: Box, scene: Scene) -> None:
    canvas.fill(box, Ink(paper=Colour.SHADE))
    if not canvas.look.colours:
        for y in range(box.y, box.bottom):
            canvas.write(box.x, y, "│", Ink(faint=True))
    width = box.width - 1 - (box.width > 24)
    lines = told(scene, scene.past, width, QUIET)[-box.height :]
    for y, line in enumerate(lines, box.y):
        canvas.line(box.x + 1, y, cut(line, width))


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
