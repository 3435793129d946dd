"""The lines above and below the table, in the terminal's own colours."""

from eights.table.canvas import Box, Canvas, cut, length, pack
from eights.table.look import BARE_KEY, KEY, PLAIN, STRONG
from eights.table.scene import Scene

_SLIDER = 30  # columns that the title leaves to a replay's slider


def draw_header(canvas: Canvas, box: Box, scene: Scene) -> None:
    table, turn = scene.table, scene.past[-1].turn if scene.turns else scene.table.turn
    stand = f"Turn {turn}" + (f" of {scene.turns[-1]}" if scene.turns else "")
    if table.options.to:
        stand = f"Round {table.round}, to {table.options.to} · {stand}"
    room = box.width - len(stand) - 4 - _SLIDER * bool(scene.turns)
    titles = [["Crazy Eights", *scene.title], ["Crazy Eights", *scene.title[:1]], scene.title[:1]]
    first, *rest = next((t for t in titles if len(" · ".join(t)) <= room), titles[-1]) or [""]
    title = [(first, STRONG), *((f" · {each}", PLAIN) for each in rest)]
    x = canvas.line(box.x + 1, box.y, cut(title, box.width - len(stand) - 3)) + 2
    canvas.write(box.right - 1 - len(stand), box.y, stand, PLAIN)
    if scene.turns:  # the slider keeps its length when the turn gains a digit
        track = box.right - x - 4 - len(stand) + len(str(turn)) - len(str(scene.turns[-1]))
        if track > 8:
            _draw_slider(canvas, Box(x, box.y, track, 1), scene.turns, turn)


def _draw_slider(canvas: Canvas, box: Box, turns: range, turn: int) -> None:
    done = round((turn - turns[0]) / max(1, len(turns) - 1) * (box.width - 1))
    canvas.write(box.x, box.y, ("━" * done + "●").ljust(box.width, "─"), PLAIN)
    for step in range(box.width):
        there = turns[round(step / (box.width - 1) * (len(turns) - 1))]
        canvas.on_click(Box(box.x + step, box.y, 1, 1), f"turn {there}")


def draw_footer(canvas: Canvas, box: Box, scene: Scene) -> int:
    """Returns its height, which stays the same from one set of keys to the next."""
    height = 1 if box.width >= 78 else 2
    pad = " " * (box.width >= 96)
    for gap in 2, 1:
        entries = [
            [(f"{pad}{k.label}{pad}", KEY if pad else BARE_KEY), (f" {k.does}", PLAIN)]
            for k in scene.keys
        ]
        if len(rows := pack(entries, box.width - 1, gap)) <= height:
            break
    height, keys = max(height, len(rows)), iter(scene.keys)
    for y, row in enumerate(rows, box.bottom - height):
        x = box.x + 1
        for entry, key in zip(row, keys, strict=False):
            canvas.on_click(Box(x, y, length(entry), 1), key.command or "click")
            x = canvas.line(x, y, entry) + gap
    return height
