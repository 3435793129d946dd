"""The players: their names, their cards from behind or face up, and their scores."""

from math import ceil

from rich.cells import cell_len

from eights.table.canvas import Box, Canvas, Line, cut, length, shorten
from eights.table.cards import SMALL, draw_backs, draw_fan, strip, written
from eights.table.look import ALARM, NAME, ON_TURN, QUIET, TEXT, Colour, Ink
from eights.table.scene import Scene
from eights.table.telling import ENDS, kind
from eights.words import counted_as

FAN_WIDTH = 12


def seats_height(scene: Scene, width: int, fan: int) -> int:
    """`fan` is the height of each player's cards. With 0, the players are listed."""
    return fan + 2 if fan else len(_listed(scene, width))


def fans_fit(scene: Scene, width: int) -> bool:
    others = _others(scene)
    each = width // len(others)
    corners = (sum(map(len, scene.hands[seat] or ())) for seat in others)
    return each >= max(FAN_WIDTH, max(corners) + 2)


def draw_seats(canvas: Canvas, box: Box, scene: Scene, fan: int) -> None:
    """From left to right is clockwise, as at a real table."""
    if not fan:
        for y, line in enumerate(_listed(scene, box.width)[: box.height], box.y):
            canvas.line(box.x, y, line)
        return
    others = _others(scene)
    each = box.width // len(others)
    left = box.x + (box.width - each * len(others)) // 2
    for number, seat in enumerate(others):
        _draw_seat(canvas, Box(left + number * each, box.y, each, box.height), scene, seat, fan)


def plate(scene: Scene, width: int) -> Line:
    """The near seat's name, cards and score, in one line."""
    seat, table = scene.near, scene.table
    held = "LAST CARD" if _at_last_card(scene, seat) else counted_as(table.counts[seat], "card")
    paper = Colour.SHADE
    facts = [(f" {held} ", ALARM if held.isupper() else Ink(Colour.CHALK, paper))]
    if table.options.to:
        facts.append((f" {table.scores[seat]} pts ", Ink(Colour.MIST, paper)))
    name = _name(scene, seat, width - length(facts))
    return [*((text, ink._replace(paper=ink.paper or paper)) for text, ink in name), *facts]


def _draw_seat(canvas: Canvas, box: Box, scene: Scene, seat: int, fan: int) -> None:
    canvas.places[seat] = box
    table, count = scene.table, scene.table.counts[seat]
    canvas.centre(box, box.y, _name(scene, seat, box.width))
    if rows := strip(scene.hands[seat] or (), box.width - 2, canvas.look):
        for y, row in enumerate(rows, box.y + fan - 1):
            canvas.centre(box, y, row)
    elif count:
        cards = Box(box.x + 1, box.y + 1, box.width - 2, fan)
        if fan == SMALL.height:
            draw_backs(canvas, cards, count, SMALL)
        else:
            draw_fan(canvas, cards, count)
    last = _at_last_card(scene, seat)
    facts = [(" LAST CARD ", ALARM) if last else (counted_as(count, "card"), TEXT)]
    if table.options.to:
        score = (f"{table.scores[seat]} pts", QUIET)
        if box.width >= length([*facts, score]) + 4:
            facts += [(" ", QUIET) if last else (" · ", QUIET), score]
        elif last:
            facts = [("LAST", ALARM), (" ", QUIET), (str(table.scores[seat]), QUIET)]
        else:
            facts = [(f"{count} · " * (fan == SMALL.height or any(rows)), TEXT), score]
    canvas.centre(box, box.y + 1 + fan, facts)


def _listed(scene: Scene, width: int) -> list[Line]:
    """A line for each player, in columns unless their cards are face up."""
    others, table = _others(scene), scene.table
    face_up = any(scene.hands[seat] is not None for seat in others)
    digits = len(str(max(table.scores))) + 2 if table.options.to else 0
    longest = max(cell_len(scene.names[seat]) for seat in others) + 2
    least = min(longest, 11) + 4 + digits
    columns = 1 if face_up else max(1, min(3, width // least, len(others)))
    each = width // columns
    room = min(longest, each - 4 - digits, max(10, width // 4) if face_up else width)
    entries: list[Line] = []
    for seat in others:
        name, count = _name(scene, seat, room), table.counts[seat]
        back = Ink(Colour.CHALK, Colour.BACK, bold=True)
        entry = [*name, (" " * (room - length(name)), TEXT)]
        entry.append((" 1!", ALARM) if _at_last_card(scene, seat) else (f"{count:>2} ", back))
        if digits:
            entry.append((f"{table.scores[seat]}p".rjust(digits), QUIET))
        indent = length(entry) + 1
        first, *more = written(scene.hands[seat] or (), width - indent) or [[]]
        entries.append(cut([*entry, (" ", TEXT), *first], each))
        entries += [[(" " * indent, TEXT), *row] for row in more]
    lines: list[Line] = [[] for _ in range(ceil(len(entries) / columns))]
    for number, entry in enumerate(entries):
        lines[number // columns] += [*entry, (" " * (each - length(entry)), TEXT)]
    return lines


def _name(scene: Scene, seat: int, width: int) -> Line:
    name = "You" if seat == scene.you else scene.names[seat]
    if seat == scene.table.seat and kind(scene.past[-1]) not in ENDS:
        return [(f"▸{shorten(name, width - 2)} ", ON_TURN)]
    return [(f" {shorten(name, width - 2)} ", NAME)]


def _at_last_card(scene: Scene, seat: int) -> bool:
    return scene.table.counts[seat] == 1 and not scene.table.over


def _others(scene: Scene) -> list[int]:
    players = len(scene.names)
    return [(scene.near + step) % players for step in range(1, players)]
