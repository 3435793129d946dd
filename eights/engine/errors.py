"""Errors that are meant to be read by the person who caused them."""

from collections.abc import Sequence
from difflib import get_close_matches
from operator import index
from typing import Any


class Refusal(ValueError):
    """Something was asked that cannot be done. The message is one line and says why.

    An argument is named in backquotes, as in `hand_size`, so that a command can put its flag there.
    """


class IllegalMove(Refusal):
    """A move that the rules do not allow at this point."""


class BotError(IllegalMove):
    """Someone's own bot gave no legal move. If it raised an error, `trace` is its traceback."""

    trace = ""


class Impossible(Exception):
    """An event that cannot have happened, such as the play of a card that is not there."""


def quoted(value: object, limit: int = 30) -> str:
    """Someone's text or value, shortened and with its control characters spelled out."""
    if isinstance(value, int) and value.bit_length() > 1000:  # Python will not write it out
        return "a huge number"
    text = value if isinstance(value, str) else repr(value)
    shown = repr(text if len(text) <= limit else text[:limit] + "...")
    return shown if isinstance(value, str) else shown[1:-1]


def whole_number(name: str, value: Any, least: float, most: float, span: str = "") -> int:
    """An argument of any integer type, as an int."""
    try:
        if not isinstance(value, bool) and least <= index(value) <= most:
            return index(value)
    except TypeError:
        pass
    raise Refusal(f"`{name}` is a whole number {span or f'from {least} to {most:,}'}.")


def one_of(name: str, value: object, choices: Sequence[str]) -> str:
    if isinstance(value, str) and value in choices:
        return str(value)
    listed = f"{', '.join(choices[:-1])} or {choices[-1]}"
    near = get_close_matches(str(value)[:100].lower(), choices, n=1)
    guess = f" Did you mean {near[0]}?" if near else ""
    raise Refusal(f"`{name}` is {listed}, not {quoted(value)}.{guess}")


def check_type(name: str, value: object, kind: Any, wanted: str) -> None:
    if not isinstance(value, kind):
        raise Refusal(f"`{name}` takes {wanted}, not {quoted(value)}.")
