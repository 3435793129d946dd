"""Brings the catalogues up to date with the source: `python -m tests.catalogues [NEW CODE...]`."""

import ast
import re
import sys
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

from eights.text import language

TERMINAL_ONLY = {"chart", "host", "keys", "prompt", "review", "start", "table", "trend"}
_LITERALS = {"say": 1, "phrase": 1, "say_counted": 2, "say_as": 2}  # among the first arguments


def sentences():
    """All that a browser can show.

    Babel's own extractor would take the key in `say(REFUSALS["off_turn"])` for a sentence.
    """
    found = Catalog(project="eights", version="", fuzzy=False)
    for path in sorted(Path(language.__file__).parent.glob("*.py")):
        if path.stem not in TERMINAL_ONLY:
            _add_from(path, found)
    return found


def _add_from(path, found):
    source = path.read_text(encoding="utf-8")
    lines, notes = source.splitlines(), {}
    nodes = [node for node in ast.walk(ast.parse(source)) if hasattr(node, "lineno")]
    for node in sorted(nodes, key=lambda node: (node.lineno, node.col_offset)):
        # A note holds for all that begins in the line below it.
        if note := re.search("# Translators: (.*)", lines[node.lineno - 2]):
            notes |= dict.fromkeys(range(node.lineno, node.end_lineno + 1), (note[1],))
        name = isinstance(node, ast.Call) and getattr(node.func, "id", None)
        if name in _LITERALS and isinstance(node.args[0], ast.Constant):
            texts = [each.value for each in node.args[: _LITERALS[name]]]
            found.add(
                tuple(texts) if name == "say_counted" else texts[-1],
                context=texts[0] if name == "say_as" else None,
                locations=[(path.name, None)],
                auto_comments=notes.get(node.lineno, ()),
            )


def read(code):
    with (language.CATALOGUES / f"{code}.po").open("rb") as file:
        return read_po(file, abort_invalid=True)


def write(catalogue):
    with (language.CATALOGUES / f"{catalogue.locale}.po").open("wb") as file:
        write_po(file, catalogue, width=100, ignore_obsolete=True)


def updated(code):
    """A sentence that was reworded keeps its translation, which is marked as fuzzy."""
    if (language.CATALOGUES / f"{code}.po").exists():
        catalogue = read(code)
    else:
        catalogue = Catalog(code, header_comment="", project="eights", version="", fuzzy=False)
    catalogue.update(sentences(), update_creation_date=False)
    return catalogue


def faults(catalogue):
    wanted = {(each.context, each.id) for each in sentences() if each.id}
    has = {(each.context, each.id): each for each in catalogue if each.id}
    found = [f"lacks {key[1]!r}" for key in wanted - has.keys()]
    for key, message in has.items():
        english = message.id[-1] if message.pluralizable else message.id
        forms = message.string if message.pluralizable else [message.string]
        if key not in wanted:
            found.append(f"no longer needs {english!r}")
        elif not all(forms) or message.fuzzy:
            found.append(f"has no finished translation of {english!r}")
        elif any(_places(form) != _places(english) for form in forms):
            found.append(f"has other places than {english!r}")
    return sorted(found)


def _places(text):
    return set(re.findall(r"\{\w+\}|[{}]", text))


if __name__ == "__main__":
    for code in dict.fromkeys([*language.languages()[1:], *sys.argv[1:]]):
        write(catalogue := updated(code))
        for fault in faults(catalogue):
            print(f"{code}.po {fault}")
