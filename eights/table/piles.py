"""The middle of the table: the stockpile and the pile, or the four suits to pick from."""

from eights import SUIT_ORDER
from eights.table.canvas import Box, Canvas, Line
from eights.table.cards import (
    SMALL,
    Size,
    draw_back,
    draw_corner,
    draw_face,
    draw_gap,
    draw_suit,
    in_text,
)
from eights.table.frame import Frame
from eights.table.hand import chance
from eights.table.look import ALARM, BRIGHT, NAME, ON_TURN, QUIET, TEXT, Colour, Ink
from eights.text.words import SUIT_NAMES, SUIT_SYMBOLS

SUITS_WIDTH = 36  # the least in which the suits' names fit side by side


def draw_piles(canvas: Canvas, box: Box, frame: Frame, size: Size) -> None:
    """The box has a line below the cards, for their labels."""
    spread = 3 if box.width >= 2 * size.width + 16 else 0  # how far the pile's cards lie apart
    gap = max(2, min(4, box.width - 2 * size.width - 4)) + spread
    x = box.x + (box.width - 2 * size.width - gap - spread) // 2
    _draw_stock(canvas, Box(x, box.y, *size), frame, roomy=spread > 0)
    _draw_pile(canvas, Box(x + size.width + gap, box.y, *size), frame, spread)


def draw_suits(canvas: Canvas, box: Box, frame: Frame, size: Size) -> None:
    each = min(max(size.width + 2, 10), box.width // 4)
    for number, suit in enumerate(SUIT_ORDER):
        place = Box(box.x + (box.width - 4 * each) // 2 + number * each, box.y, each, box.height)
        card = Box(place.x + (each - size.width) // 2, box.y, *size)
        picked = suit == frame.suit
        draw_suit(canvas, card, suit, Colour.PICKED if picked else Colour.FACE)
        if suit in frame.chances:
            canvas.centre(card, card.bottom - 1, [chance(frame, suit)])
        name = SUIT_NAMES[suit]
        label = [("▸" + name, ON_TURN)] if picked else [(name[0], BRIGHT), (name[1:], TEXT)]
        canvas.centre(place, card.bottom, label)
        canvas.on_click(place, suit.lower())


def draw_flight(canvas: Canvas, frame: Frame) -> None:
    """A card on its way from a player to the pile, or from the stockpile to a player."""
    if not frame.flight or frame.flight.seat not in canvas.places:
        return
    seat, card, share = frame.flight
    start, end = (canvas.places[place] for place in ((seat, "pile") if card else ("stock", seat)))
    x = (start.x + start.right) * (1 - share) + (end.x + end.right) * share
    y = (start.y + start.bottom) * (1 - share) + (end.y + end.bottom) * share
    box = Box(round((x - SMALL.width) / 2), round((y - SMALL.height) / 2), *SMALL)
    if card:
        draw_face(canvas, box, frame.face(card), Colour.FACE)
    else:
        draw_back(canvas, box)


def _draw_stock(canvas: Canvas, box: Box, frame: Frame, *, roomy: bool) -> None:
    canvas.places["stock"] = box
    stock, low = frame.scene.stock, frame.scene.stock_is_low
    (draw_back if stock else draw_gap)(canvas, box)
    count = Ink(Colour.CHALK, bold=True)
    canvas.centre(box, box.y + box.height // 2, [(f"{stock:^3}", ALARM if low else count)])
    label: Line = [(f"{stock} left!", ALARM) if low else ("stockpile" if roomy else "stock", QUIET)]
    offer = frame.scene.offer
    if offer and (move := offer.draw_or_pass) and move in frame.moves:
        only = len(frame.moves) == 1
        label = [(f" {move} ", ON_TURN)] if only else [(move[0], BRIGHT), (move[1:], NAME)]
        canvas.on_click(box._replace(height=box.height + 1), move[0])
        if move in frame.chances:
            canvas.centre(box, box.bottom - 1, [chance(frame, move)])
    canvas.centre(Box(box.x - 2, box.y, box.width + 4, 1), box.bottom, label)


def _draw_pile(canvas: Canvas, box: Box, frame: Frame, spread: int) -> None:
    canvas.places["pile"] = box
    scene = frame.scene
    under = scene.pile[-1:] if scene.declared else scene.pile[-2:-1]
    if under and spread:
        corner = box._replace(x=box.x - spread, width=spread)
        draw_corner(canvas, corner, frame.face(under[0]), Colour.DULL, whole_height=True)
    if scene.declared:
        draw_suit(canvas, box, scene.suit, Colour.FACE)
    else:
        draw_face(canvas, box, frame.face(scene.pile[-1]), Colour.FACE)
    if scene.owed:
        x = box.right + 1 if spread else box.right - 3
        canvas.write(x, box.y, f"+{scene.owed}".center(3), ALARM)
    if scene.suit:
        label = in_text(f"{SUIT_SYMBOLS[scene.suit]} {SUIT_NAMES[scene.suit]}", scene.suit, TEXT)
    else:
        label = ("suit?", BRIGHT) if scene.declaring else ("any suit", NAME)
    canvas.centre(Box(box.x - 3, box.y, box.width + 6, 1), box.bottom, [label])
