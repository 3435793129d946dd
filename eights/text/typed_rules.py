"""House rules as people write them, in a flag or in a file."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any

from eights.engine.arguments import one_of
from eights.engine.cards import JOKER
from eights.engine.errors import Refusal, quoted
from eights.engine.kinds import Cards, Rank, Switch
from eights.engine.options import DEFAULTS, KINDS
from eights.engine.powers import read_powers, written
from eights.text.typed import IN_FULL, plain, read_card, read_rank

OFF = "none"  # switches off a rule of a named set

_YES, _NO = ("true", "yes", "on"), ("false", "no", "off", OFF)


def read_target(text: str) -> str | None:
    """The rank, the jokers or the single card that a house rule names, if any."""
    if plain(text).removesuffix("s") == JOKER:
        return JOKER
    rank, card, text = read_rank(text), read_card(text), text.strip()
    if re.fullmatch("[AJQKT]s|[ajqkt]s", text):
        raise Refusal(f"{quoted(text)} can be read in two ways: write {rank} or {card}.")
    is_plural = re.fullmatch(r"\d+s|[A-Za-z]{4,}", text)  # "8s" and "EIGHTS", but not "8S"
    return rank if rank and is_plural else card or rank


def read_rules(given: Mapping[str, Any]) -> dict[str, Any]:
    """Options as people write them, made ready for `Options`, which refuses what is still wrong."""
    rules = {name: _rule(name, value) for name, value in given.items()}
    if "draw" in rules and rules["draw"] is None:
        rules.setdefault("draw_two", None)
    return rules


def _rule(name: str, value: Any) -> Any:
    if name not in KINDS:
        return value
    kind, word = KINDS[name], plain(str(value))
    if isinstance(kind, Switch):
        if word not in _YES + _NO:
            one_of(name, word, ["true", "false"])
        return word in _YES
    if isinstance(kind, Cards):
        return _powers(name, value)
    if DEFAULTS[name] is None and word in _NO:
        return None
    if isinstance(kind, Rank):
        return read_rank(word) or _target(name, str(value))
    if isinstance(value, str):
        return int(word) if word.isdecimal() else word
    return value


def _powers(name: str, value: Any) -> str | None:
    """From such as "queens, ♠a", [8, "SA"] or {"SQ": 5}."""
    if isinstance(value, Mapping) and name == "draw":
        value = [f"{cards}:{count}" for cards, count in value.items()]
    texts = [str(each) for each in (value if isinstance(value, list | tuple) else [value])]
    if len(texts) == 1 and plain(texts[0]) in _NO:
        return None
    powers = []
    for text in texts:  # each by itself, so that one without a count does not take the next one's
        entries = [
            _target(name, cards) + colon + count.strip()
            for cards, colon, count in (entry.partition(":") for entry in text.split(","))
        ]
        powers += read_powers(name, entries)
    return written(powers)


def _target(name: str, text: str) -> str:
    """A misspelling is refused with the right one."""
    target = read_target(text)
    if not target and (near := get_close_matches(plain(text)[:30], IN_FULL, n=1, cutoff=0.8)):
        raise Refusal(f"`{name}` cannot be {quoted(text)}. Did you mean {near[0]}?")
    return target or text
