"""Where each part of a picture goes, for a terminal of any size."""

from random import Random
from typing import NamedTuple

from rich.text import Text
from textual.geometry import Region, Size

from eights.table.art import CUP
from eights.table.canvas import Canvas, wrap
from eights.table.cards import LARGE, MEDIUM, SMALL
from eights.table.hand import draw_hand, hand_height
from eights.table.header import draw_header
from eights.table.look import ALARM, BRIGHT, FAINT, JOKER, NAME, SHADED, Colour, Look, ink
from eights.table.picture import Picture
from eights.table.piles import SUITS_WIDTH, draw_flight, draw_piles, draw_suits
from eights.table.players import draw_players, fans_fit, plate, players_height
from eights.table.sentences import in_a_row, recent_moves
from eights.text import table as words
from eights.text.cards import SUIT_SYMBOLS

SMALLEST = Size(34, 18)  # of the terminal, with the footer
_TALLEST_FOOTER = 3
_CONFETTI = [*SUIT_SYMBOLS.values(), JOKER]
_FESTIVE = [Colour.GOLD, Colour.GOLD, Colour.CHALK, Colour.ROSE, Colour.THREAD]
_WIDE = 116  # from here on, the recent moves get a column of their own
_SPARE_ABOVE = 0.15, 0.35, 0.55, 0.7, 0.85  # the share of spare rows that lie above each part


class Plan(NamedTuple):
    fan: int  # the height of the others' cards, or 0 for a list of names
    piles: Size
    hand: Size
    air: int = 0  # rows that must stay free, since large cards are not worth a crowded table
    on_rail: bool = False  # the others' names lie on the rail, which saves a row


# The first that fits is taken.
_PLANS = [
    Plan(3, LARGE, LARGE, air=4),
    Plan(3, MEDIUM, LARGE, air=4),
    Plan(3, MEDIUM, MEDIUM, air=2),
    Plan(2, MEDIUM, MEDIUM),
    Plan(2, MEDIUM, MEDIUM, on_rail=True),
    Plan(0, MEDIUM, MEDIUM),
    Plan(2, SMALL, MEDIUM),
    Plan(0, SMALL, MEDIUM),
    Plan(2, SMALL, SMALL),
    Plan(0, SMALL, SMALL),
]


def is_too_small(width: int, height: int) -> bool:
    """Of the canvas, which the footer leaves over."""
    return width < SMALLEST.width or height < SMALLEST.height - _TALLEST_FOOTER


def draw(picture: Picture, look: Look, width: int, height: int, sheet_width: int = 0) -> Canvas:
    """Under a sheet, only the felt is drawn."""
    canvas = Canvas(width, height, look)
    if is_too_small(width, height):
        too_small = words.too_small(columns=SMALLEST.width, rows=SMALLEST.height)
        for y, line in enumerate(wrap(Text(too_small), width)):
            canvas.write(0, y, line)
        return canvas
    header = draw_header(canvas, picture)
    table = Region(0, header, width, height - header)
    felt = _draw_felt(canvas, table)
    if picture.sheet:
        if picture.sheet.won_at is not None:
            _celebrate(canvas, felt, (felt.width - sheet_width) // 2, picture.confetti)
        return canvas
    if wide := width >= _WIDE:
        pane = Region(felt.right - 35, felt.y + 1, 34, felt.height - 2)
        _draw_recent(canvas, pane._replace(y=pane.y + 1, height=pane.height - 1), picture)
        canvas.write(pane.x + 1, pane.y, words.RECENT_MOVES, NAME)
        felt = felt._replace(width=felt.width - 36)
    _draw_rails(canvas, table._replace(x=felt.x, width=felt.width), picture)
    _draw_play(canvas, felt, picture, wide)
    draw_flight(canvas, picture)
    return canvas


def _plan(felt: Region, picture: Picture, lines: int) -> tuple[Plan, list[int]]:
    """With the heights of the players, the alerts, the piles, the words and the hand."""
    circuit = len(picture.names) if felt.width >= 72 else 0  # a recent move for each player
    for plan in _PLANS:
        if (plan.fan and not fans_fit(picture, felt.width)) or (plan.on_rail and felt.width < 60):
            continue
        players = players_height(picture, felt.width, plan.fan) - plan.on_rail
        hand = hand_height(picture, plan.hand, felt.width)
        heights = [players, 1, max(plan.piles.height + 1, circuit), lines, hand]
        if sum(heights) + plan.air <= felt.height and (plan.hand != LARGE or felt.width >= 72):
            break
    # If even the last plan is too tall, the parts give way in this order.
    alerts, cards = int(bool(picture.remarks or picture.scene.warnings)), SMALL.height + 1
    for part, least in (2, cards), (4, cards), (1, alerts), (3, 1), (1, 0), (0, 1):
        heights[part] = max(least, heights[part] - max(0, sum(heights) - felt.height))
    return plan, heights


def _draw_play(canvas: Canvas, felt: Region, picture: Picture, wide: bool) -> None:
    said = _said(picture, felt.width - 2)
    plan, heights = _plan(felt, picture, max(len(said), 2))
    spare, y, boxes = felt.height - sum(heights), felt.y, []
    for height, share in zip(heights, _SPARE_ABOVE, strict=True):
        boxes.append(Region(felt.x, y + int(spare * share), felt.width, height))
        y += height
    players, alerts, middle, message, hand = boxes
    if plan.on_rail:
        players = players._replace(y=felt.y - 1, height=players.height + 1)
    draw_players(canvas, players, picture, plan.fan, plan.on_rail)
    _draw_alerts(canvas, alerts, picture)
    _draw_middle(canvas, middle, picture, plan.piles, wide)
    last = message.height - 1
    said[last:] = [Text(" ").join(said[last:])] if said[last:] else []  # it is cut with an ellipsis
    for y, line in enumerate(said, message.y + (len(said) < message.height)):
        canvas.centre(message, y, line)
    draw_hand(canvas, hand, picture, plan.hand)


def _said(picture: Picture, width: int) -> list[Text]:
    """The recap gives way where both would take more than two lines."""
    recap = in_a_row(picture, picture.recap)
    together = wrap(Text(" ").join(filter(None, [recap, picture.message])), width)
    apart = [*wrap(recap, width), *wrap(picture.message, width)]
    if len(together) > 2 and picture.message:
        return wrap(picture.message, width)
    return apart if len(apart) == len(together) else together


def _draw_middle(canvas: Canvas, box: Region, picture: Picture, size: Size, wide: bool) -> None:
    wanted = max(28, min(38, box.width // 2 - 2))  # by the recent moves
    pane = 0 if wide else min(wanted, box.width - max(19, 2 * size.width + 5))
    if picture.suit and box.width - pane < max(SUITS_WIDTH, 4 * size.width + 4):
        pane = 0
    if pane:
        _draw_recent(canvas, Region(box.right - pane, box.y, pane, box.height), picture)
    draw_cards = draw_suits if picture.suit else draw_piles
    top = box.y + (box.height - size.height) // 2
    draw_cards(canvas, Region(box.x, top, box.width - pane, size.height + 1), picture, size)


def _draw_rails(canvas: Canvas, box: Region, picture: Picture) -> None:
    name = plate(picture, box.width - 2)
    order = f" {words.CLOCKWISE} ▸▸ " if picture.scene.clockwise else f" ◂◂ {words.ANTICLOCKWISE} "
    canvas.centre(box, box.bottom - 1, name, SHADED)
    if box.width - name.cell_len > 2 * len(order) + 4:
        canvas.write(box.right - len(order) - 1, box.bottom - 1, order, SHADED)
    else:
        canvas.centre(box, box.y, order, SHADED)


def _draw_alerts(canvas: Canvas, box: Region, picture: Picture) -> None:
    """As many as fit in the line."""
    alerts = [*picture.remarks, *picture.scene.warnings]
    while alerts[1:] and Text(" ".join(alerts)).cell_len > box.width - 2:
        alerts.pop()
    if alerts and box.height:
        canvas.centre(box, box.y, f" {' '.join(alerts)} ", ALARM)


def _draw_recent(canvas: Canvas, box: Region, picture: Picture) -> None:
    canvas.fill(box, SHADED)
    if not canvas.look.colours:
        for y in range(box.y, box.bottom):
            canvas.write(box.x, y, "│", FAINT)
    width = box.width - 1 - (box.width > 24)
    for y, line in enumerate(recent_moves(picture, width, box.height), box.y):
        canvas.write(box.x + 1, y, line)


def _draw_felt(canvas: Canvas, box: Region) -> Region:
    """The cloth and its wooden rail. Returns the room within."""
    look, inner = canvas.look, box.width - 2
    if look.colours > 16 and not look.ascii:
        rail = ink(Colour.RAIL)
        canvas.fill(box.shrink((1, 0, 1, 0)), ink(None, Colour.RAIL))
        canvas.fill(box.shrink((0, 1, 0, 1)), ink(None, Colour.FELT))
        for y, corner, edge in (box.y, "▄", "▀"), (box.bottom - 1, "▀", "▄"):
            canvas.write(box.x + 1, y, f"█{edge * (inner - 2)}█", rail)
            canvas.write(box.x, y, corner, rail)
            canvas.write(box.right - 1, y, corner, rail)
    else:
        canvas.outline(box, ink(Colour.MIST, Colour.FELT) if look.colours else FAINT)
    margin = 1 + (box.width >= 60)
    return box.shrink((1, margin, 1, margin))


def _celebrate(canvas: Canvas, felt: Region, beside: int, seconds: float) -> None:
    """Confetti all over the cloth, and a cup in the columns on either side of the sheet."""
    scatter = Random(8)  # the same pieces in every picture, so that they fall
    for _ in range(felt.area // 14):
        x, height = scatter.randrange(felt.width), scatter.randrange(felt.height)
        y = int(height + seconds * scatter.uniform(4, 10)) % felt.height
        style = ink(scatter.choice(_FESTIVE), bold=True)
        canvas.write(felt.x + x, felt.y + y, scatter.choice(_CONFETTI), style)
    if beside >= len(CUP[0]) + 2 and not canvas.look.ascii:
        for left in felt.x, felt.right - beside:
            for y, row in enumerate(CUP, felt.y + (felt.height - len(CUP)) // 2):
                canvas.centre(Region(left, y, beside, 1), y, f" {row} ", BRIGHT)
