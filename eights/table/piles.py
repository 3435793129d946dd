"""The middle of the table: the stockpile and the pile, or the four suits to pick from."""

from rich.style import Style
from rich.text import Text
from textual.geometry import Region, Size

from eights import SUIT_ORDER
from eights.table.canvas import Canvas
from eights.table.cards import SMALL, draw_back, draw_corner, draw_face, draw_suit, on_felt
from eights.table.hand import chance
from eights.table.look import ALARM, BRIGHT, NAME, ON_TURN, QUIET, TEXT, Colour
from eights.table.picture import Picture
from eights.text import keys, table as words
from eights.text.cards import SUIT_SYMBOLS, suit_name

SUITS_WIDTH = 36  # the least in which the suits' names fit side by side


def draw_piles(canvas: Canvas, box: Region, picture: Picture, size: Size) -> None:
    """The box has a line below the cards, for their labels."""
    spread = 3 if box.width >= 2 * size.width + 16 else 0  # how far the pile's cards lie apart
    gap = max(2, min(4, box.width - 2 * size.width - 4)) + spread
    x = box.x + (box.width - 2 * size.width - gap - spread) // 2
    _draw_stock(canvas, Region(x, box.y, *size), picture, roomy=spread > 0)
    _draw_pile(canvas, Region(x + size.width + gap, box.y, *size), picture, spread)


def draw_suits(canvas: Canvas, box: Region, picture: Picture, size: Size) -> None:
    each = min(max(size.width + 2, 10), box.width // 4)
    for number, suit in enumerate(SUIT_ORDER):
        place = Region(box.x + (box.width - 4 * each) // 2 + number * each, box.y, each, box.height)
        card = Region(place.x + (each - size.width) // 2, box.y, *size)
        picked = suit == picture.suit
        draw_suit(canvas, card, suit, Colour.PICKED if picked else Colour.FACE)
        if suit in picture.chances:
            canvas.centre(card, card.bottom - 1, chance(picture, suit))
        name = suit_name(suit)
        label = Text(f"▸{name}", ON_TURN) if picked else _with_initial(name, TEXT)
        canvas.centre(place, card.bottom, label)
        canvas.on_click(place, suit.lower())


def draw_flight(canvas: Canvas, picture: Picture) -> None:
    """A card on its way from a player to the pile, or from the stockpile to a player."""
    if not picture.flight or picture.flight.seat not in canvas.places:
        return
    seat, card, share = picture.flight
    start, end = (canvas.places[place] for place in ((seat, "pile") if card else ("stock", seat)))
    x = (start.x + start.right) * (1 - share) + (end.x + end.right) * share
    y = (start.y + start.bottom) * (1 - share) + (end.y + end.bottom) * share
    box = Region(round((x - SMALL.width) / 2), round((y - SMALL.height) / 2), *SMALL)
    if card:
        draw_face(canvas, box, picture.face(card), Colour.FACE)
    else:
        draw_back(canvas, box)


def _draw_stock(canvas: Canvas, box: Region, picture: Picture, *, roomy: bool) -> None:
    canvas.places["stock"] = box
    stock, low = picture.scene.stock, picture.scene.stock_is_low
    if stock:
        draw_back(canvas, box)
    else:
        canvas.outline(box, QUIET)
    canvas.centre(box, box.y + box.height // 2, f"{stock:^3}", ALARM if low else NAME)
    label = Text(words.STOCKPILE if roomy else words.STOCK, QUIET)
    if low:
        label = Text(words.left_in_stock(count=stock), ALARM)
    offer = picture.scene.offer
    if offer and (move := offer.draw_or_pass) and move in picture.moves:
        name, only = keys.OF_MOVE[move].does.lower(), len(picture.moves) == 1
        label = Text(f" {name} ", ON_TURN) if only else _with_initial(name, NAME)
        canvas.on_click(box._replace(height=box.height + 1), f"move {move}")
        if move in picture.chances:
            canvas.centre(box, box.bottom - 1, chance(picture, move))
    canvas.centre(box.grow((0, 2, 0, 2)), box.bottom, label)


def _draw_pile(canvas: Canvas, box: Region, picture: Picture, spread: int) -> None:
    canvas.places["pile"] = box
    scene = picture.scene
    under = scene.pile[-1:] if scene.declared else scene.pile[-2:-1]
    if under and spread:
        corner = box._replace(x=box.x - spread, width=spread)
        draw_corner(canvas, corner, picture.face(under[0]), Colour.DULL, whole_height=True)
    if scene.declared:
        draw_suit(canvas, box, scene.suit, Colour.FACE)
    else:
        draw_face(canvas, box, picture.face(scene.pile[-1]), Colour.FACE)
    if scene.owed:
        x = box.right + 1 if spread else box.right - 3
        canvas.write(x, box.y, f"+{scene.owed}".center(3), ALARM)
    if scene.suit:
        label = Text(f"{SUIT_SYMBOLS[scene.suit]} {suit_name(scene.suit)}", on_felt(scene.suit))
    elif scene.declaring:
        label = Text(words.WHICH_SUIT, BRIGHT)
    else:
        label = Text(words.ANY_SUIT, NAME)
    canvas.centre(box.grow((0, 3, 0, 3)), box.bottom, label)


def _with_initial(name: str, style: Style) -> Text:
    """Its first letter is its key."""
    return Text.assemble((name[0], BRIGHT), (name[1:], style))
