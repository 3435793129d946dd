"""A made-up language without a Latin letter, so that any English that is left stands out."""

import re
from string import ascii_letters

import pytest

from eights.text import language
from eights.web.phone import phone_page
from tests import catalogues

MADE_UP = "el"  # it borrows the plurals and the lists of Greek
NAMES = ["Βορράς", "Νότος", "Δύση"]

_LETTERS = str.maketrans(ascii_letters, 2 * "".join(map(chr, range(0x3B0, 0x3CA))))
_NAMES_OF_BOTS = {"classic", "expert", "first", "fit"}


def _disguised(text):
    return re.sub(r"(\{\w+\})|\w+", lambda word: word[1] or word[0].translate(_LETTERS), text)


@pytest.fixture
def made_up(monkeypatch, tmp_path):
    """It is added as a translator would add one."""
    monkeypatch.setattr(language, "CATALOGUES", tmp_path)
    catalogue = catalogues.updated(MADE_UP)
    for each in list(catalogue)[1:]:
        each.string = tuple(map(_disguised, each.id)) if each.pluralizable else _disguised(each.id)
    catalogues.write(catalogue)
    language.languages.cache_clear()
    yield MADE_UP
    language.languages.cache_clear()
    phone_page.cache_clear()


def english_in(texts):
    return set(re.findall("[A-Za-z]+", " ".join(texts))) - _NAMES_OF_BOTS
