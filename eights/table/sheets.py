"""Pages that lie over the table: a round's end, the rules, a question, the coach."""

from collections.abc import Callable, Sequence

from rich.cells import cell_len

from eights.table.canvas import Box, Canvas, Line, cut, length, shorten, wrap
from eights.table.cards import strip, with_cards, written
from eights.table.look import BRIGHT, NAME, ON_TURN, QUIET, TEXT, Colour, Ink, Look
from eights.table.scene import Scene, Sheet
from eights.table.telling import ASIDES, ENDS, kind, told, why_it_ended

_WIDEST = 84


def draw_sheet(canvas: Canvas, felt: Box, sheet: Sheet, scroll: int) -> None:
    margin = 3 if felt.width >= 60 else 2
    lines = sheet.lines(min(_WIDEST, felt.width - 2 * margin))
    width = max(cell_len(sheet.title) + 4, 28, *map(length, lines)) + 2 * margin
    width, height = min(felt.width, width), min(felt.height, len(lines) + 4)
    box = Box(
        felt.x + (felt.width - width) // 2, felt.y + (felt.height - height) // 2, width, height
    )
    canvas.frame(box, Ink(Colour.GOLD, Colour.SHADE))
    room = height - 2
    canvas.centre(box, box.y, [(f" {shorten(sheet.title, width - 4)} ", ON_TURN)])
    canvas.overflow = max(0, len(lines) - room)
    first = min(scroll, canvas.overflow)
    top = box.y + 1 + max(0, room - len(lines)) // 2
    for y, line in enumerate(lines[first : first + room], top):
        canvas.line(box.x + margin, y, cut(line, width - 2 * margin))
    if first:
        canvas.write(box.right - 9, box.y, " ↑ more ", BRIGHT)
        canvas.on_click(Box(box.right - 9, box.y, 8, 1), "pageup")
    if first < canvas.overflow:
        canvas.write(box.right - 9, box.bottom - 1, " ↓ more ", BRIGHT)
        canvas.on_click(Box(box.right - 9, box.bottom - 1, 8, 1), "pagedown")


def prose(title: str, *paragraphs: str, bullet: str = "") -> Sheet:
    def lines(width: int) -> list[Line]:
        return [
            [(" " * len(bullet) if number else bullet, BRIGHT), *line]
            for text in paragraphs
            for number, line in enumerate(wrap([(text, TEXT)], width - len(bullet)))
        ]

    return Sheet(title, lines)


def report(title: str, text: Callable[[int], Sequence[str]]) -> Sheet:
    """Lines that were laid out for a width, such as the coach's with their chart."""

    def lines(width: int) -> list[Line]:
        spans = [with_cards(line, TEXT) for line in text(width)]
        return [
            row for line in spans for row in (wrap(line, width) if length(line) > width else [line])
        ]

    return Sheet(title, lines)


def outcome(scene: Scene, look: Look) -> Sheet:
    """Who won the round or the game, with every hand and the scores."""
    past = [moment for moment in scene.past if kind(moment) not in ASIDES]
    ends = [moment for moment in past[-2:] if kind(moment) in ENDS]
    last, points = ends[-1], ends[0].event.get("points")
    ending = told(scene, past[-len(ends) - 1 :])
    title = "".join(text for text, _ in ending[-1])
    title += "!" * (last.event["winner"] is not None)
    how = [span for line in ending[: -len(ends)] for span in [*line, (". ", TEXT)]]
    if why := why_it_ended(ends[0]):
        how = [(f"{why}.", TEXT)]
    names = ["You" if seat == scene.you else name for seat, name in enumerate(scene.names)]
    scores = [""] * len(names)
    if last.table.options.to:
        digits = len(str(max(last.table.scores)))
        gains = [f" (+{won})" if won else "" for won in points or [0] * len(names)]
        scores = [
            f"{score:>{digits}} pts{gain:<{max(map(len, gains))}} "
            for gain, score in zip(gains, last.table.scores, strict=True)
        ]

    def lines(width: int) -> list[Line]:
        rows = wrap(how, width)
        room = min(max(map(cell_len, names)), max(8, width // 4)) + 2
        left = width - room - len(scores[0])
        hands = [hand or [] for hand in last.hands]
        roomy = len(names) <= 4 and all(strip(hand, left, look) for hand in hands if hand)
        for seat, hand in enumerate(hands):
            won = seat == last.event["winner"]
            name = shorten(names[seat], room - 2)
            lead = [(name, BRIGHT if won else NAME), (" " * (room - cell_len(name)), TEXT)]
            lead.append((scores[seat], BRIGHT if won else TEXT))
            if rows and (roomy or not seat):
                rows.append([])
            cards = strip(hand, left, look) if roomy else written(hand, left)
            for row in cards or [[("no cards", QUIET)]]:
                rows.append([*lead, *row])
                lead = [(" " * length(lead), TEXT)]
        return rows

    return Sheet(title, lines)
