"""The pictures on the cards, and the cup. Slashes part the rows, and an x is a pip or a dot."""

from eights import Face

_PIPS = {
    1: "//  x//",
    2: "  x////  x",
    3: "  x//  x//  x",
    4: "x   x////x   x",
    5: "x   x//  x//x   x",
    6: "x   x//x   x//x   x",
    7: "x   x/  x/x   x//x   x",
    8: "x   x/  x/x   x/  x/x   x",
    9: "x   x/x   x/  x/x   x/x   x",
    10: "x   x/x x x//x x x/x   x",
}
_FIGURES = {"court": "╭───╮/│x  │/│ i │/│  x│/╰───╯", "joker": "J   x/ O/  K/   E/x   R"}
# By their width. Two dots, one above the other, make one cell.
_EMBLEMS = {
    5: {
        "S": "  x/ xxx/xxxxx/xxxxx/  x/ xxx",
        "H": " x x/xxxxx/xxxxx/ xxx/  x/",
        "C": " xxx/ xxx/xx xx/xx xx/  x/ xxx",
        "D": "  x/ xxx/xxxxx/ xxx/  x/",
    },
    7: {
        "S": "   x/  xxx/ xxxxx/xxxxxxx/xxxxxxx/xx x xx/   x/  xxx",
        "H": "/ xx xx/xxxxxxx/xxxxxxx/xxxxxxx/ xxxxx/  xxx/   x",
        "C": "  xxx/  xxx/  xxx/xx x xx/xxxxxxx/xx x xx/   x/  xxx",
        "D": "/   x/  xxx/ xxxxx/xxxxxxx/ xxxxx/  xxx/   x",
    },
}
_DOTS = {(" ", " "): " ", ("x", " "): "▀", (" ", "x"): "▄", ("x", "x"): "█"}


def middle(face: Face, sign: str) -> list[str]:
    """Of a large card, five cells by five."""
    picture = _FIGURES.get(face.picture) or _PIPS[face.pips]
    rows = picture.replace("x", sign).replace("i", face.index).split("/")
    return [row.ljust(5) for row in rows]


def emblem(suit: str, width: int) -> list[str]:
    """A suit's sign, 5 or 7 cells wide."""
    return _dotted(_EMBLEMS[width][suit], width)


def _dotted(picture: str, width: int) -> list[str]:
    rows = [row.ljust(width) for row in picture.split("/")]
    pairs = zip(rows[::2], rows[1::2], strict=True)
    return ["".join(_DOTS[dots] for dots in zip(*pair, strict=True)) for pair in pairs]


CUP = _dotted(
    "  xxxxxxx/xxxxxxxxxxx/x xxxxxxx x/x xxxxxxx x/ xxxxxxxxx/   xxxxx/"
    "    xxx/     x/     x/    xxx/  xxxxxxx/  xxxxxxx",
    width=11,
)
