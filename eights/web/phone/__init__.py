"""The page that every phone loads. It is the same for every seat and every game."""

from importlib.resources import files

from eights.page.parts import Document, assembled
from eights.text.phone import phone_words

_STYLES = "phone.css", "sheets.css"
_SCRIPTS = "link.js", "seats.js", "sheets.js", "attention.js", "moves.js", "turn.js", "pace.js"


def phone_page() -> Document:
    sources = [files(__name__) / name for name in ("phone.html", *_STYLES, *_SCRIPTS)]
    return assembled(sources, phone_words(), {}, connects_to="'self'")
