"""The page that every phone loads. It is the same for every seat and every game."""

from importlib.resources import files

from eights.page.parts import Document, assembled
from eights.text.phone import phone_words

_SOURCES = """
    phone.html lobby.html phone.css sheets.css room.css
    link.js seats.js sheets.js joining.js lobby.js games.js attention.js moves.js turn.js pace.js
"""


def phone_page() -> Document:
    sources = [files(__name__) / name for name in _SOURCES.split()]
    return assembled(sources, phone_words(), {}, connects_to="'self'")
