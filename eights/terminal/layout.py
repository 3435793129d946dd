"""Tables with bars, and progress, to suit the width, the encoding and the terminal."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from eights import Progress
from eights.terminal import screen

_WIDEST_BAR, _NARROWEST_BAR, _NARROWEST_LABEL = 24, 4, 6


def table(rows: Sequence[Sequence[str]], shares: Sequence[float | None] = ()) -> list[str]:
    """Lines with a label on the left, figures on the right, and a bar for each share given.

    Where room is short the bars go first, and then the labels wrap. No figure is ever cut.
    """
    from rich.bar import Bar
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    cells = [[screen.printable(cell) for cell in row] for row in rows]
    label, *figures = (max(map(screen.columns, column)) for column in zip(*cells, strict=True))
    room = screen.width() - 1 - sum(figures) - 2 * len(figures)
    label = min(label, max(_NARROWEST_LABEL, room), max(30, room - _WIDEST_BAR * bool(shares)))
    length = min(_WIDEST_BAR, room - label - 2) if shares else 0
    grid = Table.grid(padding=(0, 2, 0, 0))
    grid.add_column(width=label, overflow="fold")
    for _ in figures:
        grid.add_column(justify="right", no_wrap=True)
    for number, row in enumerate(cells):
        bar: list[Bar | Text] = []
        if length >= _NARROWEST_BAR and (share := shares[number]) is not None:
            hashes = Text("#" * round(share * length))
            bar = [hashes if screen.ascii_only() else Bar(1, 0, share, width=length)]
        grid.add_row(*map(Text, row), *bar)
    lines = Console(width=10_000).render_lines(grid, pad=False)
    return ["".join(segment.text for segment in line).rstrip() for line in lines]


@contextmanager
def progress(label: str, wanted: bool = True) -> Iterator[Progress]:
    """A function to call with the work done and its total. A terminal gets a bar, wiped after."""
    if not (wanted and sys.stderr.isatty()) or screen.is_dumb():
        yield lambda done, total: None
        return
    from rich.console import Console
    from rich.progress import Progress

    # Drawn by the caller and not by a thread, since worker processes may be forked meanwhile.
    meter = Progress(
        console=Console(stderr=True),
        transient=True,
        auto_refresh=False,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    task, drawn = meter.add_task(label, total=None), 0.0

    def advance(done: int, total: int) -> None:
        nonlocal drawn
        if meter.get_time() - drawn > 0.1:
            drawn = meter.get_time()
            meter.update(task, completed=done, total=total, refresh=True)

    with meter:
        yield advance
