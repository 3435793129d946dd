"""The options that choose the rules, for every command that deals."""

from collections.abc import Callable, Sequence
from functools import wraps
from inspect import Parameter, Signature, signature
from typing import Annotated, Any

import typer

from eights import MOST_PLAYERS, NAMED_RULES, RANKS, Options, Refusal, load_rules, rule_names
from eights.terminal import screen
from eights.terminal.arguments import option, whole_number
from eights.text.typed import OFF, read_rules
from eights.text.words import quoted


def _rule(
    name: str, kind: Any, flag: str, metavar: str | None, about: str, **more: Any
) -> Parameter:
    declared = option(flag, metavar, about, rich_help_panel="Rules", **more)
    annotation = Annotated[kind | None, declared]
    return Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=annotation)


def _dashed(name: str) -> str:
    return name.replace("_", "-")


def _switch(name: str, about: str) -> Parameter:
    """With its opposite, which switches it off in a named set."""
    opposite = name.removeprefix("no_") if name.startswith("no_") else f"no_{name}"
    return _rule(name, bool, f"--{_dashed(name)}/--{_dashed(opposite)}", None, about)


def _number(name: str, metavar: str, about: str) -> Parameter:
    def read(text: str | None) -> int | str | None:
        return text if text is None or text.strip().lower() == OFF else whole_number(text)

    return _rule(name, str, f"--{_dashed(name)}", metavar, about, callback=read)


def _cards(name: str, metavar: str, about: str, kind: Any = list[str]) -> Parameter:
    def complete(context: typer.Context) -> list[str]:
        offered = [f"{rank}:2" for rank in RANKS] if name == "draw" else RANKS
        return [each for each in offered if _allowed(context.params | {name: each})]

    return _rule(name, kind, f"--{_dashed(name)}", metavar, about, autocompletion=complete)


def _choice(name: str, choices: Sequence[str], about: str) -> Parameter:
    def read(text: str | None) -> str | None:
        if text is not None and text.strip().lower() not in choices:
            raise typer.BadParameter(f"{quoted(text)} is not one of {', '.join(choices)}")
        return text and text.strip().lower()

    more = {"callback": read, "autocompletion": lambda: choices}
    return _rule(name, str, f"--{_dashed(name)}", "|".join(choices), about, **more)


# After the first, one for each field of Options.
_RULES = [
    _rule(
        "rules",
        str,
        "--rules",
        "NAME|FILE.toml",
        f"{', '.join(NAMED_RULES)} or a saved set. The options below change it, "
        f"and `{OFF}` switches a rule off.",
        autocompletion=rule_names,
    ),
    _number("players", "N", "2 to 7 seats. Default: 4."),
    _number("pack", "32|52|54", "Seven to ace, the usual, or with two jokers."),
    _number("hand_size", "N", "Cards each. Default: 6."),
    _number("draw_limit", "N", "Play or pass after N draws."),
    _choice("empty_stock", ["end", "reshuffle", "pass"], "When the stockpile runs out."),
    _cards("wild", "RANK", "It is wild, in place of the eights.", str),
    _cards("skip", "CARDS", "They skip the next player: Q,SA."),
    _cards("reverse", "CARDS", "They reverse the order of play."),
    _cards("again", "CARDS", "Who plays one has another turn."),
    _cards("draw", "CARDS:N", "The next player owes N cards: SQ:5."),
    _cards("draw_two", "RANK", "The next player owes two cards.", str),
    _choice("starter", ["keep", "bury"], "What to do with a wild or special starter."),
    _number("call", "N", 'Who forgets to call "last card" draws N.'),
    _switch("several", "Cards of one rank may follow in one turn."),
    _switch("must_play", "Who holds a card that fits must play."),
    _switch("plain_finish", "The last card cannot be wild or special."),
    _switch("no_stacking", "Nothing answers a penalty."),
    _switch("drawn_only", "After drawing, only that card may be played."),
    _number("to", "POINTS", "Play a match to this score."),
]


def _options(given: dict[str, Any]) -> Options:
    chosen = {r.name: given[r.name] for r in _RULES if given.get(r.name) not in (None, (), [])}
    options = load_rules(chosen.pop("rules", "standard"))
    people = len(given["humans"].split(",")) if given.get("humans") else 0
    if people > MOST_PLAYERS:
        raise Refusal(f"`humans` names {people} people, and a table has {MOST_PLAYERS} seats.")
    chosen.setdefault("players", max(people, options.players))
    changes = read_rules(chosen)
    try:
        return options.changed(**changes)
    except Refusal as refusal:
        if flags := as_flags(options):  # it may blame an option that nobody typed
            raise Refusal(f"{refusal} `rules` stands for: {' '.join(flags)}") from None
        raise


def _allowed(given: dict[str, Any]) -> bool:
    try:
        return bool(_options(given))
    except Refusal:
        return False


def with_house_rules(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command these options in place of its first parameter, `options`.

    If it has `humans`, there is a seat for each of them, unless `--players` says otherwise.
    """

    @wraps(command)
    def with_options(**given: Any) -> None:
        command(_options(given), **{each.name: given[each.name] for each in own})

    own = list(signature(command, eval_str=True).parameters.values())[1:]
    with_options.__signature__ = Signature([*own, *_RULES])  # type: ignore[attr-defined]
    with_options.__annotations__ = {each.name: each.annotation for each in (*own, *_RULES)}
    return with_options


def rules_line(options: Options) -> str:
    return f"Rules: {', '.join(map(screen.glued, options.phrases()))}"


def as_flags(options: Options) -> list[str]:
    """The words that choose these rules."""
    words = []
    for name, value in options.house_rules().items():
        words += [f"--{_dashed(name)}", *([] if value is True else [str(value)])]
    return words
