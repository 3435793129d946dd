"""The page that every phone loads. It is the same for every seat and every game."""

from importlib.resources import files

from eights.page.parts import Document, assembled
from eights.text.phone import phone_words

_SCRIPTS = "link.js", "seats.js", "sheets.js", "turn.js", "pace.js"


def phone_page() -> Document:
    sources = [files(__name__) / name for name in ("phone.html", "phone.css", *_SCRIPTS)]
    return assembled(sources, phone_words(), {}, connects_to="'self'")
