"""The players: their names, what they are, their cards from behind or face up, and their scores."""

from math import ceil

from rich.cells import cell_len

from eights import Place
from eights.table.canvas import Box, Canvas, Line, Span, cut, length, shorten
from eights.table.cards import SMALL, corner_width, draw_backs, draw_fan, strip, written
from eights.table.frame import Frame
from eights.table.look import ALARM, NAME, ON_TURN, QUIET, TEXT, Colour, Ink
from eights.text.words import counted_as

FAN_WIDTH = 12


def seats_height(frame: Frame, width: int, fan: int) -> int:
    """`fan` is the height of each player's cards. With 0, the players are listed."""
    if not fan:
        return len(_listed(frame, width))
    return fan + 2 if _bots_fit_beside(frame, width) else fan + 3


def fans_fit(frame: Frame, width: int) -> bool:
    others = _others(frame)
    each = width // len(others)
    corners = (sum(map(corner_width, frame.faces(seat))) for seat in others)
    return each >= max(FAN_WIDTH, max(corners) + 2)


def draw_seats(canvas: Canvas, box: Box, frame: Frame, fan: int, on_rail: bool) -> None:
    """From left to right is clockwise, as at a real table."""
    if not fan:
        for y, line in enumerate(_listed(frame, box.width)[: box.height], box.y):
            canvas.line(box.x, y, line)
        return
    others = _others(frame)
    each = box.width // len(others)
    left = box.x + (box.width - each * len(others)) // 2
    for number, seat in enumerate(others):
        place = canvas.places[seat] = Box(left + number * each, box.y, each, box.height)
        name, bot = _name(frame, seat, each), frame.scene.places[seat].bot
        if _bots_fit_beside(frame, box.width):
            name += _bot(bot)
        else:
            canvas.centre(place, box.y + 1, [(shorten(bot, each - 1), QUIET)])
        canvas.centre(place, box.y, _plated(name) if on_rail else name)
        _draw_cards(canvas, place._replace(y=box.bottom - fan - 1, height=fan), frame, seat)


def plate(frame: Frame, width: int) -> Line:
    """The near seat's name, cards and score, in one line."""
    place = frame.scene.places[frame.near]
    facts = [(" LAST CARD ", ALARM) if place.last_card else (f" {_holds(place)} ", TEXT)]
    if place.score is not None:
        facts.append((f" {place.score} pts ", QUIET))
    name = _name(frame, frame.near, width - length(facts))
    return _plated([*name, *cut(_bot(place.bot), width - length([*name, *facts])), *facts])


def _plated(line: Line) -> Line:
    return [(text, ink._replace(paper=ink.paper or Colour.SHADE)) for text, ink in line]


def _draw_cards(canvas: Canvas, box: Box, frame: Frame, seat: int) -> None:
    """And below the box, how many they are, and the score."""
    place, cards = frame.scene.places[seat], box._replace(x=box.x + 1, width=box.width - 2)
    rows = strip(frame.faces(seat), cards.width, canvas.look)
    for y, row in enumerate(rows, box.bottom - 2):
        canvas.centre(box, y, row)
    counted = not rows and box.height < SMALL.height  # a fan says how many cards it has
    if place.count and not (rows or place.resigned):
        if counted:
            draw_fan(canvas, cards, place.count)
        else:
            draw_backs(canvas, cards, place.count, SMALL)
    facts = [(" LAST CARD ", ALARM) if place.last_card else (_holds(place), TEXT)]
    if place.score is not None and not place.resigned:
        score = (f"{place.score} pts", QUIET)
        if box.width >= length([*facts, score]) + 4:
            facts += [(" ", QUIET) if place.last_card else (" · ", QUIET), score]
        elif place.last_card:
            facts = [("LAST", ALARM), (" ", QUIET), (str(place.score), QUIET)]
        else:
            facts = [score] if counted else [(f"{place.count} · ", TEXT), score]
    canvas.centre(box, box.bottom, facts)


def _listed(frame: Frame, width: int) -> list[Line]:
    """A line for each player, in columns unless their cards are face up."""
    others, places = _others(frame), frame.scene.places
    face_up = any(places[seat].hand is not None for seat in others)
    digits = len(str(max(place.score or 0 for place in places))) + 2 if frame.scene.goal else 0
    longest = max(cell_len(frame.names[seat]) for seat in others) + 2
    least = min(longest, 11) + 4 + digits
    columns = 1 if face_up else max(1, min(3, width // least, len(others)))
    each = width // columns
    room = min(longest, each - 4 - digits, max(10, width // 4) if face_up else width)
    entries: list[Line] = []
    for seat in others:
        name, place = _name(frame, seat, room), places[seat]
        entry = [*name, (" " * (room - length(name)), TEXT), _count(place)]
        if digits:
            entry.append((f"{place.score}p".rjust(digits), QUIET))
        indent = length(entry) + 1
        bot = [(place.bot, QUIET)] if each - indent > 3 else []
        first, *more = written(frame.faces(seat), width - indent) or [bot]
        entries.append(cut([*entry, (" ", TEXT), *first], each))
        entries += [[(" " * indent, TEXT), *row] for row in more]
    lines: list[Line] = [[] for _ in range(ceil(len(entries) / columns))]
    for number, entry in enumerate(entries):
        lines[number // columns] += [*entry, (" " * (each - length(entry)), TEXT)]
    return lines


def _count(place: Place) -> Span:
    if place.resigned:
        return "out", QUIET
    back = Ink(Colour.CHALK, Colour.BACK, bold=True)
    return (" 1!", ALARM) if place.last_card else (f"{place.count:>2} ", back)


def _holds(place: Place) -> str:
    return "resigned" if place.resigned else counted_as(place.count, "card")


def _name(frame: Frame, seat: int, width: int) -> Line:
    name = shorten(frame.name(seat), width - 2)
    return [(f"▸{name} ", ON_TURN) if seat == frame.scene.on_turn else (f" {name} ", NAME)]


def _bot(bot: str) -> Line:
    return [(f" {bot} ", QUIET)] if bot else []


def _bots_fit_beside(frame: Frame, width: int) -> bool:
    """Whether what each bot is has room in the line of its name."""
    others = [frame.scene.places[seat] for seat in _others(frame)]
    each = width // len(others)
    return all(cell_len(place.name + place.bot) + 4 <= each for place in others if place.bot)


def _others(frame: Frame) -> list[int]:
    players = len(frame.names)
    return [(frame.near + step) % players for step in range(1, players)]
