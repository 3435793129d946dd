"""Makes the README's picture of the table: `python -m tests.picture`.

Blocks, lines and suits are drawn as shapes, so that any monospaced font will do for the rest.
"""

import asyncio
from html import escape
from itertools import groupby
from pathlib import Path

from eights import Game, Options, classic
from eights.table.look import WEAVE
from tests.table.driving import playing

PICTURE = Path(__file__).parents[1] / "docs" / "table.svg"
WIDTH, HEIGHT, MARGIN = 10, 20, 14  # of a cell, and around them all
FONTS = "ui-monospace, 'SF Mono', Menlo, Consolas, 'DejaVu Sans Mono', monospace"

_FILLED = {
    "█": "M0 0h10v20H0z",
    "▀": "M0 0h10v10H0z",
    "▄": "M0 10h10v10H0z",
    "▏": "M0 0h1.25v20H0z",
    "▲": "M5 5l4.5 9h-9z",
    "▸": "M2 6.5l6 3.5l-6 3.5z",
    "◂": "M8 6.5l-6 3.5l6 3.5z",
    "♦": "M5 4l4.6 6.5L5 17L.4 10.5z",
    "♥": "M5 16.5C3 13 0 11 0 8a2.5 2.8 0 0 1 5 0a2.5 2.8 0 0 1 5 0c0 3-3 5-5 8.5z",
    "♠": "M5 4C3 7 0 9 0 11.7a2.3 2.3 0 0 0 4.5.7L3.5 16.5h3l-1-4.1"
    "a2.3 2.3 0 0 0 4.5-.7C10 9 7 7 5 4z",
    "♣": "M5 4.5a2.5 2.5 0 0 0-1.5 4.7a2.6 2.6 0 1 0 1 3.6l-1 3.7h3l-1-3.7"
    "a2.6 2.6 0 1 0 1-3.6A2.5 2.5 0 0 0 5 4.5z",
}
_STROKED = {
    "─": "M0 10h10",
    "│": "M5 0v20",
    "╭": "M10 10q-5 0-5 5v5",
    "╮": "M0 10q5 0 5 5v5",
    "╰": "M10 10q-5 0-5-5v-5",
    "╯": "M0 10q5 0 5-5v-5",
    WEAVE: "M0 0l10 20M10 0L0 20",
}
_SHAPES = {sign: f'd="{path}" fill="currentColor"' for sign, path in _FILLED.items()} | {
    sign: f'd="{path}" fill="none" stroke="currentColor"' for sign, path in _STROKED.items()
}


def svg(canvas, text="#e8e6df", paper="#16181d"):
    """A frame on a terminal with these colours of its own."""
    width, height = canvas.width * WIDTH + 2 * MARGIN, canvas.height * HEIGHT + 2 * MARGIN
    papers, signs = [], []
    for row, cells in enumerate(canvas.cells):
        x, y = MARGIN, MARGIN + row * HEIGHT
        for ink, run in groupby(cells, lambda cell: cell[1]):
            run = [(x + n * WIDTH, sign) for n, (sign, _) in enumerate(run)]
            if background := _hex(ink.bgcolor):
                size = f'width="{len(run) * WIDTH}" height="{HEIGHT}"'
                papers.append(f'<rect x="{x}" y="{y}" {size} fill="{background}"/>')
            signs += _signs(run, y, _hex(ink.color) or text, bool(ink.bold))
            x += len(run) * WIDTH
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
            f'width="{width}" height="{height}" font-family="{FONTS}" font-size="16">',
            "<title>The table of eights in a terminal</title><defs>",
            *(f'<path id="s{ord(sign)}" {shape}/>' for sign, shape in _SHAPES.items()),
            f'</defs><rect width="{width}" height="{height}" rx="10" fill="{paper}"/>',
            '<g shape-rendering="crispEdges">',
            *papers,
            '</g><g text-anchor="middle">',
            *signs,
            "</g></svg>\n",
        ]
    )


def _hex(colour):
    return colour and colour.triplet and colour.triplet.hex


def _signs(run, y, colour, bold):
    weight = ' font-weight="bold"' * bold
    for x, sign in run:
        if sign in _SHAPES:
            sharp = ' shape-rendering="crispEdges"' * (sign in "█▀▄")
            yield f'<use href="#s{ord(sign)}" x="{x}" y="{y}" color="{colour}"{sharp}/>'
    # Each letter has its own place, since fonts differ in width.
    letters = [(x, sign) for x, sign in run if sign.strip() and sign not in _SHAPES]
    if letters:
        spans = "".join(
            f'<tspan x="{x + WIDTH // 2}">{escape(sign)}</tspan>' for x, sign in letters
        )
        yield f'<text y="{y + 15}" fill="{colour}"{weight}>{spans}</text>'


async def picture():
    """A real game, stopped where there is something to see."""
    game = Game(seed=530, options=Options.named("family", to=100))
    for _ in range(25):
        game.move(classic(game.view()))
    async with playing(game, size=(96, 33)) as player:
        await player.press("left")
        return svg(player.canvas)


if __name__ == "__main__":
    PICTURE.write_text(asyncio.run(picture()), encoding="utf-8")
    print(f"Wrote {PICTURE}")
