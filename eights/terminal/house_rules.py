"""The flags that choose the rules, made from the options' declarations."""

from collections.abc import Callable, Iterator
from functools import wraps
from inspect import Parameter, Signature, signature
from typing import Annotated, Any

import typer

from eights import MOST_PLAYERS, NAMED_RULES, RANKS, Options, Refusal, rule_names
from eights.engine.errors import quoted
from eights.engine.kinds import Cards, Choice, Number, Switch
from eights.engine.options import DEFAULTS, KINDS, as_typed
from eights.engine.powers import written
from eights.terminal import screen
from eights.terminal.arguments import option, whole_number
from eights.text.rule_sets import RuleSet, find_rules
from eights.text.rules import LABELS
from eights.text.typed_rules import OFF, read_rules


def _flag(name: str) -> Parameter:
    flag, default = f"--{as_typed(name, True)}", DEFAULTS[name]
    about = f"{LABELS.get(name, name)}.{f' Default: {default}.' if default else ''}"
    match kind := KINDS[name]:
        case Switch():  # its opposite switches it off in a named set
            return _parameter(name, bool, f"{flag}/--{as_typed(name, False)}", None, about)
        case Number():
            return _parameter(name, str, flag, "N", about, callback=_number)
        case Choice():
            words = list(map(str, kind.values))
            more = {"callback": _one_of(words), "autocompletion": lambda: words}
            return _parameter(name, str, flag, "|".join(words), about, **more)
        case Cards():
            form = "CARDS:N" if name == "draw" else "CARDS"
            return _parameter(name, list[str], flag, form, about, autocompletion=_ranks(name))
    return _parameter(name, str, flag, "RANK", about, autocompletion=_ranks(name))


def _parameter(
    name: str, kind: Any, flag: str, metavar: str | None, about: str, **more: Any
) -> Parameter:
    declared = option(flag, metavar, about, rich_help_panel="Rules", **more)
    annotation = Annotated[kind | None, declared]
    return Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=annotation)


def _number(text: str | None) -> int | str | None:
    return text if text is None or text.strip().lower() == OFF else whole_number(text)


def _one_of(words: list[str]) -> Callable[[str | None], str | None]:
    def check(text: str | None) -> str | None:
        if text is not None and text.strip().lower() not in words:
            raise typer.BadParameter(f"{quoted(text)} is not one of {', '.join(words)}")
        return text

    return check


def _ranks(name: str) -> Callable[[typer.Context], list[str]]:
    def complete(context: typer.Context) -> list[str]:
        offered = [f"{rank}:2" for rank in RANKS] if name == "draw" else RANKS
        return [each for each in offered if _allowed(context.params | {name: each})]

    return complete


_RULES = [
    _parameter(
        "rules",
        str,
        "--rules",
        "NAME|FILE.toml",
        f"{', '.join(NAMED_RULES)} or a saved set. The options below change it, "
        f"and `{OFF}` switches a rule off. CARDS are ranks or single cards, such as Q,SA.",
        autocompletion=rule_names,
    ),
    *map(_flag, dict.fromkeys([*LABELS, *KINDS])),
]


def _options(given: dict[str, Any]) -> tuple[Options, list[str]]:
    """The rules, and a line for each power that they took from their set."""
    chosen = {r.name: given[r.name] for r in _RULES if given.get(r.name) not in (None, (), [])}
    named = find_rules(chosen.pop("rules", "standard"))
    people = len(given["humans"].split(",")) if given.get("humans") else 0
    if people > MOST_PLAYERS:
        raise Refusal(f"`humans` names {people} people, and a table has {MOST_PLAYERS} seats.")
    chosen.setdefault("players", max(people, named.options.players))
    typed = RuleSet(named.options, read_rules(chosen))
    try:
        options = typed.options
    except Refusal as refusal:
        if flags := as_flags(named.options):  # it may blame an option that nobody typed
            raise Refusal(f"{refusal} `rules` stands for: {' '.join(flags)}") from None
        raise
    return options, [*_lost_powers(named, options), *_lost_powers(typed, options)]


def _lost_powers(rules: RuleSet, now: Options) -> Iterator[str]:
    """Whoever gives a card a power may not expect that to take it from the set's cards."""
    in_use = {now.wild, *(power.target for _, power in now.powers())}
    for name in filter(rules.changes.get, rules.changes):
        powers = (power for option, power in rules.base.powers() if option == name)
        if lost := [power for power in powers if power.target not in in_use]:
            rule = lost[0].rule
            both = [*lost, *(power for option, power in now.powers() if option == rule)]
            yield (
                f"--{as_typed(name, True)} takes the place of the set's {written(lost)}. "
                f"To keep that too, give --{rule} {written(both)}"
            )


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
        options, notes = _options(given)
        for line in notes:
            screen.note(line)
        command(options, **{each.name: given[each.name] for each in own})

    own = list(signature(command, eval_str=True).parameters.values())[1:]
    with_options.__signature__ = Signature([*own, *_RULES])  # type: ignore[attr-defined]
    with_options.__annotations__ = {each.name: each.annotation for each in (*own, *_RULES)}
    return with_options


def rules_line(options: Options) -> str:
    return f"Rules: {', '.join(map(screen.glued, options.phrases()))}"


def as_flags(options: Options) -> list[str]:
    """The words that choose these rules."""
    rules = options.house_rules().items()
    return [word for name, value in rules for word in f"--{as_typed(name, value)}".split()]
