"""Pages that lie over the table: a round's end, the rules, a question, the coach."""

from collections.abc import Callable, Sequence

from rich.cells import cell_len

from eights.table.canvas import Box, Canvas, Line, cut, length, pack, shorten, wrap
from eights.table.cards import chip, in_order, with_cards
from eights.table.look import BRIGHT, NAME, ON_TURN, QUIET, TEXT, Colour, Ink
from eights.table.scene import Scene, Sheet
from eights.table.telling import ENDS, kind, told, why_it_ended

_WIDEST = 84


def draw_sheet(canvas: Canvas, table: Box, sheet: Sheet, scroll: int) -> None:
    margin = 3 if table.width >= 60 else 2
    lines = sheet.lines(min(_WIDEST, table.width - 2 * margin))
    width = max(cell_len(sheet.title) + 4, 28, *map(length, lines)) + 2 * margin
    width, height = min(table.width, width), min(table.height, len(lines) + 4)
    if table.width - width < 12:  # slivers of the table beside it would only distract
        width = table.width
    box = Box(
        table.x + (table.width - width) // 2, table.y + (table.height - height) // 2, width, height
    )
    edge = Ink(Colour.GOLD, Colour.SHADE)
    rows = [f"│{' ' * (width - 2)}│"] * (height - 2)
    for y, row in enumerate([f"╭{'─' * (width - 2)}╮", *rows, f"╰{'─' * (width - 2)}╯"], box.y):
        canvas.write(box.x, y, row, edge)
    canvas.centre(box, box.y, [(f" {shorten(sheet.title, width - 4)} ", ON_TURN)])
    canvas.overflow = max(0, len(lines) - len(rows))
    first = min(scroll, canvas.overflow)
    top = box.y + 1 + max(0, len(rows) - len(lines)) // 2
    for y, line in enumerate(lines[first : first + len(rows)], top):
        canvas.line(box.x + margin, y, cut(line, width - 2 * margin))
    if first:
        canvas.write(box.right - 9, box.y, " ↑ more ", BRIGHT)
        canvas.on_click(Box(box.right - 9, box.y, 8, 1), "pageup")
    if first < canvas.overflow:
        canvas.write(box.right - 9, box.bottom - 1, " ↓ more ", BRIGHT)
        canvas.on_click(Box(box.right - 9, box.bottom - 1, 8, 1), "pagedown")


def prose(title: str, *paragraphs: str) -> Sheet:
    def lines(width: int) -> list[Line]:
        return [line for text in paragraphs for line in wrap([(text, TEXT)], width) or [[]]]

    return Sheet(title, lines)


def report(title: str, text: Callable[[int], Sequence[str]]) -> Sheet:
    """Lines that were laid out for a width, such as the coach's with their chart."""

    def lines(width: int) -> list[Line]:
        spans = [with_cards(line, TEXT) for line in text(width)]
        return [
            row for line in spans for row in (wrap(line, width) if length(line) > width else [line])
        ]

    return Sheet(title, lines)


def outcome(scene: Scene) -> Sheet:
    """Who won the round or the game, with every hand and the scores."""
    past = [moment for moment in scene.past if kind(moment) not in ("hinted", "looked")]
    ends = [moment for moment in past[-2:] if kind(moment) in ENDS]
    last, points = ends[-1], ends[0].event.get("points")
    ending = told(scene, past[-len(ends) - 1 :])
    title = "".join(text for text, _ in ending[-1])
    title += "!" * (last.event["winner"] is not None)
    how = [span for line in ending[:-1] for span in [*line, (". ", TEXT)]]
    if why := why_it_ended(ends[0]):
        how = [(f"{why}.", TEXT)]
    names = ["You" if seat == scene.you else name for seat, name in enumerate(scene.names)]
    scores = [""] * len(names)
    if last.table.options.to:
        digits = len(str(max(last.table.scores)))
        gains = [f"+{won}" if won else "" for won in points or [0] * len(names)]
        scores = [
            f"{gain:>{max(map(len, gains))}} {score:>{digits}} pts "
            for gain, score in zip(gains, last.table.scores, strict=True)
        ]

    def lines(width: int) -> list[Line]:
        rows = [*wrap(how, width), []] if how else []
        room = min(max(map(cell_len, names)), width // 3) + 1
        airy = len(names) <= 4
        for seat, name in enumerate(names):
            won = seat == last.event["winner"]
            name = shorten(name, room - 1)
            lead = [(name, BRIGHT if won else NAME), (" " * (room - cell_len(name)), TEXT)]
            lead.append((f"{scores[seat]} ", BRIGHT if won else TEXT))
            cards = [[chip(card)] for card in in_order(last.hands[seat] or ())]
            for row in pack(cards, width - length(lead)) or [[[("no cards", QUIET)]]]:
                rows.append([*lead, *(span for card in row for span in [*card, (" ", TEXT)])][:-1])
                lead = [(" " * length(lead), TEXT)]
            rows += [[]] * airy
        return rows[:-1] if airy else rows

    return Sheet(title, lines)
