"""The options that choose the rules, for every command that deals."""

from collections.abc import Callable, Sequence
from functools import wraps
from inspect import Parameter, Signature, signature
from typing import Annotated, Any

import typer

from eights import NAMED_RULES, RANKS, Options, Refusal
from eights.notation import read_rank
from eights.terminal.arguments import option, whole_number
from eights.words import quoted

_OFF = "none"  # switches off a rule of a named set


def _rule(name: str, kind: Any, metavar: str | None, about: str, **more: Any) -> Parameter:
    flag = option(f"--{name.replace('_', '-')}", metavar, about, rich_help_panel="Rules", **more)
    default = False if kind is bool else None
    return Parameter(
        name, Parameter.KEYWORD_ONLY, default=default, annotation=Annotated[kind, flag]
    )


def _switch(name: str, about: str) -> Parameter:
    return _rule(name, bool, None, about)


def _number(name: str, metavar: str, about: str) -> Parameter:
    def read(text: str) -> int | str:
        return _OFF if text.lower() == _OFF else whole_number(text)

    return _rule(name, str | None, metavar, about, callback=lambda text: _given(text, read))


def _rank(name: str, about: str) -> Parameter:
    def read(text: str) -> str:
        return _OFF if text.lower() == _OFF else read_rank(text) or text

    def complete(context: typer.Context) -> list[str]:
        return [rank for rank in RANKS if _allowed(context.params | {name: rank})]

    more = {"callback": lambda text: _given(text, read), "autocompletion": complete}
    return _rule(name, str | None, "RANK", about, **more)


def _choice(name: str, choices: Sequence[str], about: str) -> Parameter:
    def read(text: str) -> str:
        if text.lower() not in choices:
            raise typer.BadParameter(f"{quoted(text)} is not one of {', '.join(choices)}")
        return text.lower()

    more = {"callback": lambda text: _given(text, read), "autocompletion": lambda: choices}
    return _rule(name, str | None, "|".join(choices), about, **more)


def _given(text: str | None, read: Callable[[str], object]) -> object:
    return None if text is None else read(text.strip())


# After the first, one for each field of Options.
_RULES = [
    _choice("rules", list(NAMED_RULES), "A named set, which the options below change."),
    _number("players", "N", "2 to 7 seats. Default: 4."),
    _number("hand_size", "N", "Cards each. Default: 6."),
    _number("draw_limit", "N", "Play or pass after N draws."),
    _choice("empty_stock", ["end", "reshuffle", "pass"], "When the stockpile runs out."),
    _rank("skip", "It skips the next player."),
    _rank("reverse", "It reverses the order of play."),
    _rank("draw_two", "The next player draws two."),
    _rank("wild", "It is wild, in place of the eights."),
    _choice("starter", ["keep", "bury"], "What to do with a wild or special starter."),
    _switch("no_stacking", "Nothing answers a penalty."),
    _switch("drawn_only", "After drawing, only that card may be played."),
    _number("to", "POINTS", "Play a match to this score."),
]


def _options(given: dict[str, Any]) -> Options:
    chosen = {r.name: value for r in _RULES if (value := given[r.name]) is not r.default}
    for name in chosen:
        if chosen[name] == _OFF and getattr(Options(), name) is None:
            chosen[name] = None
    return Options.named(chosen.pop("rules", "assignment"), **chosen)


def _allowed(given: dict[str, Any]) -> bool:
    try:
        return bool(_options({rule.name: rule.default for rule in _RULES} | given))
    except Refusal:
        return False


def with_house_rules(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command these options in place of its first parameter, `options`."""

    @wraps(command)
    def with_options(**given: Any) -> None:
        command(_options({rule.name: given.pop(rule.name) for rule in _RULES}), **given)

    parameters = [*list(signature(command).parameters.values())[1:], *_RULES]
    with_options.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    with_options.__annotations__ = {each.name: each.annotation for each in parameters}
    return with_options
