"""What the replay page shares with the phones: the table's files, and the faces of its cards."""

from base64 import b64encode
from collections.abc import Iterable
from hashlib import sha256
from html import escape
from pathlib import Path
from string import Template
from typing import NamedTuple

import msgspec

from eights import Face, Options, Scene, __version__, face_of
from eights.text.language import language

PAGE = Path(__file__).parent

_STYLES = "style/base.css", "style/cards.css", "style/table.css"
_SCRIPTS = "script/elements.js", "script/cards.js", "script/fans.js", "script/table.js"


class Document(NamedTuple):
    html: str
    policy: str  # of content security: the page may use its own style and script, and no others


def assembled(
    sources: list[Path], words: dict[str, object], markup: dict[str, str], connects: str = "'none'"
) -> Document:
    """`sources` are a body's template, styles and scripts. It is filled with words and markup."""
    sources = [PAGE / name for name in ("shapes.svg", *_STYLES, *_SCRIPTS)] + sources
    shapes, style, script, body = (_joined(sources, end) for end in ("svg", "css", "js", "html"))
    policy = (
        f"default-src 'none'; style-src '{_hash(style)}'; script-src '{_hash(script)}'; "
        f"connect-src {connects}; img-src data:; base-uri 'none'; form-action 'none'"
    )
    places = {name: escape(text) for name, text in words.items() if isinstance(text, str)} | markup
    places |= {"body": Template(body).substitute(places), "words": as_json(words)}
    places["language_code"] = language()
    html = Template((PAGE / "shell.html").read_text("utf-8")).substitute(
        places, policy=policy, version=__version__, shapes=shapes, style=style, script=script
    )
    return Document(html, policy)


def as_json(data: object) -> str:
    """For a script element. "<" is escaped, so that no name can end that element."""
    return msgspec.json.encode(data).decode().replace("<", "\\u003c")


def faces_in(scenes: Iterable[Scene], options: Options) -> dict[str, Face]:
    """Only those of the cards that lie face up in these scenes."""
    cards: set[str] = set()
    for scene in scenes:
        cards.update(scene.pile, *(place.hand or [] for place in scene.places))
    return {card: face_of(card, options) for card in sorted(cards)}


def _joined(sources: list[Path], suffix: str) -> str:
    return "\n".join(each.read_text("utf-8") for each in sources if each.name.endswith(suffix))


def _hash(text: str) -> str:
    """How the content security policy names the one style and the one script that it allows."""
    return f"sha256-{b64encode(sha256(text.encode()).digest()).decode()}"
