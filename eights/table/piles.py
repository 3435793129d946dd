"""The middle of the table: the stockpile and the pile, or the four suits to pick from."""

from eights.table.canvas import Box, Canvas, Line
from eights.table.cards import (
    SMALL,
    SUIT_ORDER,
    Size,
    draw_back,
    draw_corner,
    draw_face,
    draw_gap,
    draw_suit,
    in_text,
)
from eights.table.hand import chance
from eights.table.look import ALARM, BRIGHT, NAME, ON_TURN, QUIET, TEXT, Colour, Ink
from eights.table.scene import Scene
from eights.words import LOW_STOCKPILE, SUIT_NAMES, SUIT_SYMBOLS

SUITS_WIDTH = 36  # the least in which the suits' names fit side by side


def draw_piles(canvas: Canvas, box: Box, scene: Scene, size: Size) -> None:
    """The box has a line below the cards, for their labels."""
    spread = 3 if box.width >= 2 * size.width + 16 else 0  # how far the pile's cards lie apart
    gap = max(2, min(4, box.width - 2 * size.width - 4)) + spread
    x = box.x + (box.width - 2 * size.width - gap - spread) // 2
    _draw_stock(canvas, Box(x, box.y, *size), scene, roomy=spread > 0)
    _draw_pile(canvas, Box(x + size.width + gap, box.y, *size), scene, spread)


def draw_suits(canvas: Canvas, box: Box, scene: Scene, size: Size) -> None:
    each = min(max(size.width + 2, 10), box.width // 4)
    for number, suit in enumerate(SUIT_ORDER):
        place = Box(box.x + (box.width - 4 * each) // 2 + number * each, box.y, each, box.height)
        card = Box(place.x + (each - size.width) // 2, box.y, *size)
        picked = suit == scene.suit
        draw_suit(canvas, card, suit, Colour.PICKED if picked else Colour.FACE)
        if suit in scene.chances:
            canvas.centre(card, card.bottom - 1, [chance(scene, suit)])
        name = SUIT_NAMES[suit]
        label = [("▸" + name, ON_TURN)] if picked else [(name[0], BRIGHT), (name[1:], TEXT)]
        canvas.centre(place, card.bottom, label)
        canvas.on_click(place, suit.lower())


def draw_flight(canvas: Canvas, scene: Scene) -> None:
    """A card on its way from a player to the pile, or from the stockpile to a player."""
    if not scene.flight or scene.flight.seat not in canvas.places:
        return
    seat, card, share = scene.flight
    start, end = (canvas.places[place] for place in ((seat, "pile") if card else ("stock", seat)))
    x = (start.x + start.right) * (1 - share) + (end.x + end.right) * share
    y = (start.y + start.bottom) * (1 - share) + (end.y + end.bottom) * share
    box = Box(round((x - SMALL.width) / 2), round((y - SMALL.height) / 2), *SMALL)
    if card:
        draw_face(canvas, box, card, Colour.FACE, scene.table.options)
    else:
        draw_back(canvas, box)


def _draw_stock(canvas: Canvas, box: Box, scene: Scene, *, roomy: bool) -> None:
    canvas.places["stock"] = box
    table = scene.table
    (draw_back if table.stock else draw_gap)(canvas, box)
    low = table.options.empty_stock == "end" and table.stock <= LOW_STOCKPILE
    count = Ink(Colour.CHALK, bold=True)
    canvas.centre(box, box.y + box.height // 2, [(f"{table.stock:^3}", ALARM if low else count)])
    label: Line = [
        (f"{table.stock} left!", ALARM) if low else ("stockpile" if roomy else "stock", QUIET)
    ]
    for move in {"draw", "pass"}.intersection(scene.moves):
        only = len(scene.moves) == 1
        label = [(f" {move} ", ON_TURN)] if only else [(move[0], BRIGHT), (move[1:], NAME)]
        canvas.on_click(box._replace(height=box.height + 1), move[0])
        if move in scene.chances:
            canvas.centre(box, box.bottom - 1, [chance(scene, move)])
    canvas.centre(Box(box.x - 2, box.y, box.width + 4, 1), box.bottom, label)


def _draw_pile(canvas: Canvas, box: Box, scene: Scene, spread: int) -> None:
    canvas.places["pile"] = box
    table = scene.table
    declared = table.top.endswith("*")
    under = table.pile[-1:] if declared else table.pile[-2:-1]
    if under and spread:
        corner = box._replace(x=box.x - spread, width=spread)
        draw_corner(canvas, corner, under[0], Colour.DULL, whole_height=True)
    if declared:
        draw_suit(canvas, box, table.suit, Colour.FACE)
    else:
        draw_face(canvas, box, table.top, Colour.FACE, table.options)
    if table.owed:
        canvas.write(
            box.right - 3 + spread + bool(spread), box.y, f"+{table.owed}".center(3), ALARM
        )
    suit = in_text(f"{SUIT_SYMBOLS[table.suit]} {SUIT_NAMES[table.suit]}", table.suit, TEXT)
    label = [("suit?", BRIGHT) if table.declaring else suit]
    canvas.centre(Box(box.x - 3, box.y, box.width + 6, 1), box.bottom, label)
