"""What the replay page shares with the phones: the table's files, and the faces of its cards."""

from base64 import b64encode
from collections.abc import Iterable
from hashlib import sha256
from importlib.resources import files
from importlib.resources.abc import Traversable

from eights import Face, Options, Scene, face_of

_PAGE = files("eights.page")
_STYLES = [_PAGE / "style" / name for name in ("base.css", "cards.css", "table.css")]
_SCRIPTS = [_PAGE / "script" / name for name in ("elements.js", "cards.js", "table.js")]


def parts(styles: Iterable[Traversable], scripts: Iterable[Traversable]) -> dict[str, str]:
    """For a template: the table's shapes, style and script with these added, and their policy."""
    style, script = _joined([*_STYLES, *styles]), _joined([*_SCRIPTS, *scripts])
    policy = (
        f"default-src 'none'; style-src '{_hash(style)}'; script-src '{_hash(script)}'; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    )
    shapes = _joined([_PAGE / "shapes.svg"])
    return {"shapes": shapes, "style": style, "script": script, "policy": policy}


def faces_in(scenes: Iterable[Scene], options: Options) -> dict[str, Face]:
    """Only those of the cards that lie face up in these scenes."""
    cards: set[str] = set()
    for scene in scenes:
        cards.update(scene.pile, *(place.hand or [] for place in scene.places))
    return {card: face_of(card, options) for card in sorted(cards)}


def _joined(sources: Iterable[Traversable]) -> str:
    return "".join(f"\n{source.read_text(encoding='utf-8')}" for source in sources)


def _hash(text: str) -> str:
    """How the content security policy names the one style and the one script that it allows."""
    return f"sha256-{b64encode(sha256(text.encode()).digest()).decode()}"
