"""The page that every phone loads. It is the same for every seat and every game."""

from functools import cache
from pathlib import Path

from babel import Locale

from eights.page.parts import Document, assembled
from eights.text.language import capitalised, languages, speaking
from eights.text.phone import phone_words

_SOURCES = """
    phone.html lobby.html phone.css sheets.css room.css
    link.js language.js seats.js sheets.js joining.js lobby.js games.js
    attention.js moves.js turn.js pace.js
"""


@cache
def phone_page(language: str) -> Document:
    sources = [Path(__file__).with_name(name) for name in _SOURCES.split()]
    # Each language as it calls itself, so that whoever reads no other can find it.
    names = [(capitalised(Locale.parse(code).display_name or code), code) for code in languages()]
    with speaking(language):
        return assembled(sources, phone_words() | {"languages": names}, {}, connects="'self'")
