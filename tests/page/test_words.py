"""Scripts and templates word nothing: they name sentences of eights/text/."""

import re
from pathlib import Path

import pytest

import eights
from eights.text.page import page_words
from eights.text.phone import phone_words

PACKAGE = Path(eights.__file__).parent
SOURCES = [
    path
    for folder in ("page", "web")
    for path in sorted((PACKAGE / folder).rglob("*"))
    if path.suffix in (".js", ".html")
]


def code(path):
    return re.sub(r"(^|\s)//.*", "", path.read_text(encoding="utf-8"))


def test_each_sentence_is_used_and_each_that_a_script_names_exists():
    everything, known = "".join(map(code, SOURCES)), {*page_words(1), *phone_words(), "languages"}
    in_scripts = set(re.findall(r"\bwords\.(\w+)", everything))

    assert in_scripts - known == set()
    assert known - in_scripts - set(re.findall(r"\$(\w+)", everything)) == set()


@pytest.mark.parametrize("path", [p for p in SOURCES if p.suffix == ".html"], ids=lambda p: p.name)
def test_a_template_holds_no_word(path):
    markup = re.sub(r"\$\w+", "", code(path))
    labels = re.findall(r'(?:aria-label|title|placeholder)="([^"]*)"', markup)

    assert re.findall(r"\w\w+", " ".join([re.sub("<[^>]*>", " ", markup), *labels])) == []
