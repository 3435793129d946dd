"""The lines above and below the table, in the terminal's own colours."""

from collections.abc import Sequence

from eights.table.canvas import Box, Canvas, cut, length, pack, wrap
from eights.table.frame import Frame
from eights.table.look import ALARM, BARE_KEY, KEY, PLAIN, STRONG

_SPACINGS = [(" ", 2), (" ", 1), ("", 2), ("", 1)]  # around a key, and between two entries
_SLIDER = 30  # columns that the title leaves to a replay's slider


def draw_header(canvas: Canvas, box: Box, frame: Frame) -> int:
    """Returns its height."""
    scene, turn = frame.scene, frame.step.turn if frame.turns else frame.scene.turn
    stand = f"Turn {turn}" + (f" of {frame.turns[-1]}" if frame.turns else "")
    if scene.goal:
        stand = f"Round {scene.round}, to {scene.goal} · {stand}"
    room = box.width - len(stand) - 4 - (_SLIDER if frame.turns else 0)
    titles = [["Crazy Eights", *frame.title], ["Crazy Eights", *frame.title[:1]], frame.title[:1]]
    first, *rest = next((t for t in titles if len(" · ".join(t)) <= room), titles[-1]) or [""]
    title = [(first, STRONG), *((f" · {each}", PLAIN) for each in rest)]
    x = canvas.line(box.x + 1, box.y, cut(title, box.width - len(stand) - 3)) + 2
    canvas.write(box.right - 1 - len(stand), box.y, stand, PLAIN)
    if frame.turns:  # the slider keeps its length when the turn gains a digit
        track = box.right - x - 4 - len(stand) + len(str(turn)) - len(str(frame.turns[-1]))
        if track > 8:
            _draw_slider(canvas, Box(x, box.y, track, 1), frame.turns, turn, frame.marks)
    invitation = wrap([(frame.invitation, PLAIN)], box.width - 2)[:3]
    for y, line in enumerate(invitation, box.y + 1):
        canvas.line(box.x + 1, y, line)
    return 1 + len(invitation)


def _draw_slider(canvas: Canvas, box: Box, turns: range, turn: int, marks: Sequence[int]) -> None:
    def column(turn: int) -> int:
        return round((turn - turns[0]) / max(1, len(turns) - 1) * (box.width - 1))

    canvas.write(box.x, box.y, ("━" * column(turn) + "●").ljust(box.width, "─"), PLAIN)
    for step in range(box.width):
        there = turns[round(step / (box.width - 1) * (len(turns) - 1))]
        canvas.on_click(Box(box.x + step, box.y, 1, 1), f"turn {there}")
    for mark in marks:
        if mark in turns:
            canvas.write(
                box.x + column(mark), box.y, "●" if column(mark) == column(turn) else "?", ALARM
            )
            canvas.on_click(Box(box.x + column(mark), box.y, 1, 1), f"mistake {mark}")


def draw_footer(canvas: Canvas, box: Box, frame: Frame) -> int:
    """Returns its height, which stays the same from one set of keys to the next."""
    height = 1 if box.width >= 78 else 2
    for pad, gap in _SPACINGS if box.width >= 96 else _SPACINGS[2:]:
        entries = [
            [(f"{pad}{k.label}{pad}", KEY if pad else BARE_KEY), (f" {k.does}", PLAIN)]
            for k in frame.keys
        ]
        if len(rows := pack(entries, box.width - 1, gap)) <= height:
            break
    height, keys = max(height, len(rows)), iter(frame.keys)
    for y, row in enumerate(rows, box.bottom - height):
        x = box.x + 1
        for entry, key in zip(row, keys, strict=False):
            canvas.on_click(Box(x, y, length(entry), 1), key.command or "click")
            x = canvas.line(x, y, entry) + gap
    return height
