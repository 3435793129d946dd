"""Every sentence passes through here, and comes out in the reader's language.

A sentence is written out whole at its call, with named places: `say("{name} passed", name=name)`.
Babel takes long to load, and so is imported only once somebody reads a translation.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

from eights.engine.arguments import one_of

ENGLISH = "en"
CATALOGUES = Path(__file__).with_name("catalogues")

_language = ContextVar("language", default=ENGLISH)


@cache
def languages() -> list[str]:
    return [ENGLISH, *sorted(path.stem for path in CATALOGUES.glob("*.po"))]


def language() -> str:
    return _language.get()


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """It holds for this thread or task alone, so that each reader can have another language."""
    before = _language.set(one_of("language", code, languages()))
    try:
        yield
    finally:
        _language.reset(before)


@cache
def _catalogue(code: str) -> NullTranslations:
    """It is compiled here, so that a translator has only the .po file to care for."""
    if code == ENGLISH:
        return NullTranslations()
    from babel.messages import mofile, pofile

    with (CATALOGUES / f"{code}.po").open("rb") as file:
        mofile.write_mo(compiled := BytesIO(), pofile.read_po(file))
    return GNUTranslations(BytesIO(compiled.getvalue()))


def say(sentence: str, /, **places: object) -> str:
    return _catalogue(language()).gettext(sentence).format(**places)


def say_as(meaning: str, word: str, /) -> str:
    """For an English word that has another meaning or case elsewhere."""
    return _catalogue(language()).pgettext(meaning, word)


def say_counted(one: str, several: str, count: int, /, **places: object) -> str:
    """A sentence whose form depends on a number, for which it has the place `count`."""
    sentence = _catalogue(language()).ngettext(one, several, count)
    return sentence.format(count=in_digits(count), **places)


def in_digits(number: int) -> str:
    if language() != ENGLISH:
        from babel.numbers import format_decimal

        return format_decimal(number, locale=language())
    return f"{number:,}"


def listed(items: Sequence[str], last: str = "and") -> str:
    """ "North, East and South". `last` is "and" or "or"."""
    if language() != ENGLISH:
        from babel.lists import format_list

        return format_list(items, "or" if last == "or" else "standard", language())
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def phrase(text: str) -> str:
    """Marks a text that is kept in a table, and only later goes through `say`."""
    return text


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
