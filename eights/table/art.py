"""The pictures on the cards. Rows are parted by slashes, and each x is a pip or a dot."""

from eights.words import SUIT_SYMBOLS

_PIPS = {
    "2": "  x////  x",
    "3": "  x//  x//  x",
    "4": "x   x////x   x",
    "5": "x   x//  x//x   x",
    "6": "x   x//x   x//x   x",
    "7": "x   x/  x/x   x//x   x",
    "8": "x   x/  x/x   x/  x/x   x",
    "9": "x   x/x   x/  x/x   x/x   x",
    "10": "x   x/x x x//x x x/x   x",
    **{rank: f"╭───╮/│x  │/│ {rank} │/│  x│/╰───╯" for rank in "JQK"},
}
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


def pips(card: str) -> list[str]:
    """The middle of a large card, five cells by five."""
    rows = _PIPS.get(card[1:], "//  x//").replace("x", SUIT_SYMBOLS[card[0]]).split("/")
    return [row.ljust(5) for row in rows]


def emblem(suit: str, width: int) -> list[str]:
    """A suit's sign, 5 or 7 cells wide."""
    rows = [row.ljust(width) for row in _EMBLEMS[width][suit].split("/")]
    pairs = zip(rows[::2], rows[1::2], strict=True)
    return ["".join(_DOTS[dots] for dots in zip(*pair, strict=True)) for pair in pairs]
