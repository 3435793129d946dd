"""The lines above the table: the game, the turn, a replay's slider, and an invitation."""

from rich.text import Text
from textual.geometry import Region

from eights.table.canvas import Canvas, cut, wrap
from eights.table.look import ALARM, STRONG
from eights.table.picture import Picture
from eights.text.table import TITLE, progress

_SLIDER = 30  # columns that the title leaves to a replay's slider


def draw_header(canvas: Canvas, picture: Picture) -> int:
    """Returns its height."""
    scene, turns, width = picture.scene, picture.turns, canvas.width
    turn, last = (picture.step.turn, turns[-1]) if turns else (scene.turn, None)
    stand = progress(turn, last, scene.round, scene.goal)
    longest = len(progress(last or turn, last, scene.round, scene.goal))
    room = width - len(stand) - 4 - (_SLIDER if turns else 0)
    titles = [[TITLE, *picture.title], [TITLE, *picture.title[:1]], picture.title[:1]]
    parts = next((each for each in titles if len(" · ".join(each)) <= room), titles[-1])
    title = Text(" · ").join(Text(part, "" if n else STRONG) for n, part in enumerate(parts))
    x = canvas.write(1, 0, cut(title, width - len(stand) - 3)) + 2
    canvas.write(width - 1 - len(stand), 0, stand)
    if turns and (track := width - x - 4 - longest) > 8:
        _draw_slider(canvas, Region(x, 0, track, 1), turns, picture)
    invitation = wrap(Text(picture.invitation), width - 2)[:3]
    for y, line in enumerate(invitation, 1):
        canvas.write(1, y, line)
    return 1 + len(invitation)


def _draw_slider(canvas: Canvas, box: Region, turns: range, picture: Picture) -> None:
    def column(turn: int) -> int:
        return box.x + round((turn - turns[0]) / max(1, len(turns) - 1) * (box.width - 1))

    knob = column(picture.step.turn)
    canvas.write(box.x, 0, ("━" * (knob - box.x) + "●").ljust(box.width, "─"))
    for step in range(box.width):
        there = turns[round(step / (box.width - 1) * (len(turns) - 1))]
        canvas.on_click(Region(box.x + step, 0, 1, 1), f"turn {there}")
    for mark in picture.marks:
        if mark in turns:
            canvas.write(column(mark), 0, "●" if column(mark) == knob else "?", ALARM)
            canvas.on_click(Region(column(mark), 0, 1, 1), f"mistake {mark}")
