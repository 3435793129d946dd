"""One frame: where each part of a scene goes, for a terminal of any size."""

from typing import NamedTuple

from eights.table.canvas import Box, Canvas, Line, cut, length, pack, wrap
from eights.table.cards import LARGE, MEDIUM, SMALL, Size
from eights.table.hand import draw_hand, hand_height
from eights.table.look import ALARM, KEY, PLAIN, QUIET, STRONG, Colour, Ink, Look
from eights.table.piles import SUITS_WIDTH, draw_piles, draw_suits
from eights.table.scene import Scene
from eights.table.seats import draw_seats, fans_fit, plate, seats_height
from eights.table.sheets import draw_sheet
from eights.table.telling import told

SMALLEST = Size(34, 18)
_LARGEST = Size(150, 42)
_WIDE = 116  # from here on, the recent moves get a column of their own


class Plan(NamedTuple):
    fans: bool  # or a list of the other players
    piles: Size
    hand: Size


# The first that fits is taken.
_PLANS = [
    Plan(True, LARGE, LARGE),
    Plan(True, MEDIUM, LARGE),
    Plan(True, MEDIUM, MEDIUM),
    Plan(False, MEDIUM, MEDIUM),
    Plan(True, SMALL, MEDIUM),
    Plan(False, SMALL, MEDIUM),
    Plan(True, SMALL, SMALL),
    Plan(False, SMALL, SMALL),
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
    _draw_header(canvas, whole, scene)
    footer = _draw_footer(canvas, whole, scene)
    table = Box(whole.x, whole.y + 1, whole.width, whole.height - 1 - footer)
    felt = _draw_felt(canvas, table)
    wide = whole.width >= _WIDE
    if wide:
        _draw_recent(canvas, Box(felt.right - 30, felt.y + 1, 29, felt.height - 2), scene)
        felt = felt._replace(width=felt.width - 31)
    order = "▸▸ clockwise ▸▸" if scene.table.direction > 0 else "◂◂ anticlockwise ◂◂"
    canvas.centre(felt, table.y, [(f" {order} ", Ink(Colour.MIST, Colour.SHADE))])
    canvas.centre(felt, table.bottom - 1, plate(scene, felt.width - 2))
    _draw_play(canvas, felt, scene, wide)
    if scene.sheet:
        canvas.targets = [target for target in canvas.targets if target[0].y >= table.bottom]
        draw_sheet(canvas, table, scene.sheet, scene.scroll)
    return canvas


def _draw_play(canvas: Canvas, felt: Box, scene: Scene, wide: bool) -> None:
    said = wrap(scene.message, felt.width - 2)
    words = max(len(said), 2)
    for plan in _PLANS:
        if (plan.fans and not fans_fit(scene, felt.width)) or (
            plan.hand == LARGE and felt.width < 72
        ):
            continue
        seats = seats_height(scene, felt.width, plan.fans)
        heights = [
            seats,
            1,
            plan.piles.height + 1,
            words,
            hand_height(scene, plan.hand, felt.width),
        ]
        if sum(heights) <= felt.height:
            break
    # Where even the last plan is too tall, the hand scrolls, and then the words are cut short.
    for part, least in (4, SMALL.height + 2), (3, 1), (0, 1):
        heights[part] = max(least, heights[part] - max(0, sum(heights) - felt.height))
    spare, y, boxes = felt.height - sum(heights), felt.y, []
    for height, share in zip(heights, (0.25, 0.5, 0.6, 0.85, 1), strict=True):
        boxes.append(Box(felt.x, y + int(spare * share), felt.width, height))
        y += height
    players, alerts, middle, message, hand = boxes
    draw_seats(canvas, players, scene, plan.fans)
    _draw_alerts(canvas, alerts, scene)
    _draw_middle(canvas, middle, scene, plan.piles, wide)
    for y, line in enumerate(said[: message.height], message.y + (len(said) < message.height)):
        canvas.centre(message, y, line)
    draw_hand(canvas, hand, scene, plan.hand)


def _draw_middle(canvas: Canvas, box: Box, scene: Scene, size: Size, wide: bool) -> None:
    pane = 0 if wide else min(28, box.width - 2 * size.width - 5)
    if scene.suit and box.width - pane < max(SUITS_WIDTH, 4 * size.width + 4):
        pane = 0
    if pane:
        _draw_recent(canvas, Box(box.right - pane, box.y, pane, box.height), scene)
    (draw_suits if scene.suit else draw_piles)(
        canvas, box._replace(width=box.width - pane), scene, size
    )


def _draw_alerts(canvas: Canvas, box: Box, scene: Scene) -> None:
    if rows := pack(([(alert, ALARM)] for alert in scene.alerts), box.width - 2):
        canvas.centre(box, box.y, [(f" {' '.join(alert[0][0] for alert in rows[0])} ", ALARM)])


def _draw_recent(canvas: Canvas, box: Box, scene: Scene) -> None:
    canvas.fill(box, Ink(paper=Colour.SHADE))
    if not canvas.look.colours:
        for y in range(box.y, box.bottom):
            canvas.write(box.x, y, "│", Ink(faint=True))
    width = box.width - 1 - (box.width > 24)
    lines = told(scene, scene.past, max(8, width - 14), QUIET)[-box.height :]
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
        rows = [f"╭{'─' * inner}╮", *[f"│{' ' * inner}│"] * (box.height - 2), f"╰{'─' * inner}╯"]
        for y, row in enumerate(rows, box.y):
            canvas.write(box.x, y, row, Ink(Colour.MIST, Colour.FELT, faint=True))
    margin = 1 + (box.width >= 60)
    return Box(box.x + margin, box.y + 1, box.width - 2 * margin, box.height - 2)


def _draw_header(canvas: Canvas, box: Box, scene: Scene) -> None:
    table, turn = scene.table, scene.past[-1].turn if scene.turns else scene.table.turn
    stand = f"Turn {turn}" + (f" of {scene.turns[-1]}" if scene.turns else "")
    if table.options.to:
        stand = f"Round {table.round}, to {table.options.to} · {stand}"
    title: Line = [("Crazy Eights", STRONG), (f" · {scene.title}", PLAIN)]
    room = box.width - len(stand) - 3
    if length(title) > room:
        title = cut([(scene.title, STRONG)], room)
    x = canvas.line(box.x + 1, box.y, title) + 2
    canvas.write(box.right - 1 - len(stand), box.y, stand, PLAIN)
    if scene.turns and (track := box.right - 4 - len(stand) - len(str(scene.turns[-1])) - x) > 8:
        _draw_slider(canvas, Box(x, box.y, track + len(str(turn)), 1), scene.turns, turn)


def _draw_slider(canvas: Canvas, box: Box, turns: range, turn: int) -> None:
    done = round((turn - turns[0]) / max(1, len(turns) - 1) * (box.width - 1))
    canvas.write(box.x, box.y, ("━" * done + "●").ljust(box.width, "─"), PLAIN)
    for step in range(box.width):
        there = turns[round(step / (box.width - 1) * (len(turns) - 1))]
        canvas.on_click(Box(box.x + step, box.y, 1, 1), f"turn {there}")


def _draw_footer(canvas: Canvas, box: Box, scene: Scene) -> int:
    """Returns its height, which stays the same from one set of keys to the next."""
    height = 1 if box.width >= 78 else 2
    for pad, gap in (" ", 2), (" ", 1), ("", 2), ("", 1):
        entries = [[(f"{pad}{k.label}{pad}", KEY), (f" {k.does}", PLAIN)] for k in scene.keys]
        if len(rows := pack(entries, box.width - 1, gap)) <= height:
            break
    height, keys = max(height, len(rows)), iter(scene.keys)
    for y, row in enumerate(rows, box.bottom - height):
        x = box.x + 1
        for entry, key in zip(row, keys, strict=False):
            canvas.on_click(Box(x, y, length(entry), 1), key.command or "click")
            x = canvas.line(x, y, entry) + gap
    return height
