"""Checks of what a caller passes in. Each refusal names the argument."""

from collections.abc import Sequence
from difflib import get_close_matches
from operator import index
from typing import Any

from eights.engine.errors import Refusal, quoted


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
