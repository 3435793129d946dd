"""Every sentence passes through here, which is where a translation can take its place.

A sentence is written out whole at its call, with named places: `say("{name} passed", name=name)`.
"""

from collections.abc import Sequence


def say(sentence: str, /, **places: object) -> str:
    return sentence.format(**places)


def say_counted(one: str, several: str, count: int, /, **places: object) -> str:
    """A sentence whose form depends on a number, for which it has the place `count`."""
    return (one if count == 1 else several).format(count=f"{count:,}", **places)


def listed(items: Sequence[str], last: str = "and") -> str:
    """ "North, East and South". `last` is "and" or "or"."""
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def phrase(text: str) -> str:
    """Marks a text that is kept in a table, and only later goes through `say`."""
    return text


def as_sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."
