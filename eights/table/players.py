"""The players: their names, what they are, their cards from behind or face up, and their scores."""

from math import ceil

from rich.cells import cell_len
from rich.text import Text
from textual.geometry import Region

from eights import MOST_PLAYERS, Place
from eights.table.canvas import Canvas, cut, shorten, wrap
from eights.table.cards import SMALL, corner_width, draw_backs, draw_fan, strip, written
from eights.table.look import ALARM, NAME, ON_TURN, QUIET, SHADED, TEXT, Colour, ink
from eights.table.picture import Picture
from eights.text import table as words

FAN_WIDTH = 12


def players_height(picture: Picture, width: int, fan: int) -> int:
    """`fan` is the height of each player's cards. With 0, the players are listed."""
    if not fan:
        return len(_listed(picture, width))
    return fan + 2 if _bots_fit_beside(picture, width) else fan + 3


def fans_fit(picture: Picture, width: int) -> bool:
    corners = (sum(map(corner_width, picture.faces(seat))) for seat in picture.others)
    return width // len(picture.others) >= max(FAN_WIDTH, max(corners) + 2)


def draw_players(canvas: Canvas, box: Region, picture: Picture, fan: int, on_rail: bool) -> None:
    """From left to right is clockwise, as at a real table."""
    if not fan:
        for y, line in enumerate(_listed(picture, box.width, box.height)[: box.height], box.y):
            canvas.write(box.x, y, line)
        return
    each = box.width // len(picture.others)
    left = box.x + box.width % len(picture.others) // 2
    for number, seat in enumerate(picture.others):
        place = canvas.places[seat] = Region(left + number * each, box.y, each, box.height)
        name, bot = _name(picture, seat, each), picture.bot(seat)
        if _bots_fit_beside(picture, box.width):
            name.append(bot and f" {bot} ", QUIET)
        else:
            canvas.centre(place, box.y + 1, shorten(bot, each - 1), QUIET)
        canvas.centre(place, box.y, name, SHADED if on_rail else TEXT)
        _draw_cards(canvas, place._replace(y=box.bottom - fan - 1, height=fan), picture, seat)


def plate(picture: Picture, width: int) -> Text:
    """The near seat's name, cards and score, in one line."""
    place = picture.scene.places[picture.near]
    facts = Text.assemble((f" {_holds(place)} ", ALARM if place.last_card else TEXT))
    if place.score is not None:
        facts.append(f" {words.points(score=place.score)} ", QUIET)
    room = width - facts.cell_len
    bot = picture.bot(picture.near)
    name = _name(picture, picture.near, room).append(bot and f" {bot} ", QUIET)
    return cut(name, room) + facts


def _draw_cards(canvas: Canvas, box: Region, picture: Picture, seat: int) -> None:
    """And below the box, how many they are, and the score."""
    place, cards = picture.scene.places[seat], box.shrink((0, 1, 0, 1))
    rows = strip(picture.faces(seat), cards.width, canvas.look)
    for y, row in enumerate(rows, box.bottom - 2):
        canvas.centre(box, y, row)
    counted = not rows and box.height < SMALL.height  # a fan says how many cards it has
    if place.count and not (rows or place.resigned):
        if counted:
            draw_fan(canvas, cards, place.count)
        else:
            draw_backs(canvas, cards, place.count, SMALL)
    facts = Text(f" {_holds(place)} ", ALARM) if place.last_card else Text(_holds(place), TEXT)
    if place.score is not None and not place.resigned:
        score = Text(words.points(score=place.score), QUIET)
        if box.width >= len(facts) + len(score) + 4:
            facts = Text.assemble(facts, (" " if place.last_card else " · ", QUIET), score)
        elif counted and not place.last_card:
            facts = score
        else:
            facts = Text.assemble(_count(place), " ", score)
    canvas.centre(box, box.bottom, facts)


def _listed(picture: Picture, width: int, rows: int = MOST_PLAYERS) -> list[Text]:
    """A line for each player, in columns unless their cards are face up."""
    others, places = picture.others, picture.scene.places
    face_up = any(places[seat].hand is not None for seat in others)
    digits = len(str(max(place.score or 0 for place in places))) + 2 if picture.scene.goal else 0
    longest = max(cell_len(picture.names[seat]) for seat in others) + 2
    least = min(longest, 11) + 4 + digits
    columns = 1 if face_up else max(ceil(len(others) / rows), min(3, width // least, len(others)))
    each = width // columns
    room = min(longest, each - 4 - digits, max(10, width // 4) if face_up else width)
    entries: list[Text] = []
    for seat in others:
        place = places[seat]
        score = words.points_in_brief(score=place.score or 0).rjust(digits) if digits else ""
        name = cut(_name(picture, seat, room), room, pad=True)
        entry = Text.assemble(name, _count(place), (f"{score} ", QUIET))
        indent = entry.cell_len
        bot = Text(picture.bot(seat) if each - indent > 3 else "", QUIET)
        first, *more = wrap(written(picture.faces(seat)), width - indent) or [bot]
        entries.append(cut(entry + first, each, pad=True))
        entries += [Text.assemble(" " * indent, row) for row in more]
    return [Text().join(entries[at : at + columns]) for at in range(0, len(entries), columns)]


def _count(place: Place) -> Text:
    if place.resigned:
        return Text(words.OUT, QUIET)
    back = ink(Colour.CHALK, Colour.BACK, bold=True)
    return Text(" 1!", ALARM) if place.last_card else Text(f"{place.count:>2} ", back)


def _holds(place: Place) -> str:
    if place.resigned:
        return words.RESIGNED
    return words.LAST_CARD if place.last_card else words.cards(place.count)


def _name(picture: Picture, seat: int, width: int) -> Text:
    name, on_turn = shorten(picture.name(seat), width - 2), seat == picture.scene.on_turn
    return Text.assemble((f"▸{name} ", ON_TURN) if on_turn else (f" {name} ", NAME))


def _bots_fit_beside(picture: Picture, width: int) -> bool:
    """Whether what each bot is has room in the line of its name."""
    bots = (picture.names[seat] + picture.bot(seat) for seat in picture.others if picture.bot(seat))
    return all(cell_len(each) + 4 <= width // len(picture.others) for each in bots)
