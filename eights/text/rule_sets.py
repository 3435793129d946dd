"""Sets of rules by name: the built-in ones, and those that people keep as TOML files."""

import json
import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from eights.disk import cannot_write, expanded, read_up_to, write_whole
from eights.engine.arguments import check_type, one_of
from eights.engine.errors import Refusal, quoted
from eights.engine.named_rules import NAMED_RULES
from eights.engine.options import KINDS, MOST_PLAYERS, Options, opposite
from eights.engine.seats import comparable, same_name
from eights.text.typed import decoded
from eights.text.typed_rules import read_rules

LARGEST_RULES = 16 << 10  # bytes
LONGEST_NAME = 32

_BUILT_IN = [*NAMED_RULES, "standard"]
_HEADING = "# House rules for eights. The keys are the options of `eights rules`.\n"


class RuleSet(NamedTuple):
    base: Options  # the built-in set that it begins from
    changes: dict[str, Any]

    @property
    def options(self) -> Options:
        return self.base.changed(**self.changes)


def rule_names() -> list[str]:
    """The built-in sets, and then the saved ones."""
    return [*NAMED_RULES, *(path.stem for path in _saved().values())]


def load_rules(rules: str | os.PathLike[str]) -> Options:
    """A built-in or saved set by its name, or the rules in a TOML file."""
    return find_rules(rules).options


def find_rules(rules: str | os.PathLike[str]) -> RuleSet:
    check_type("rules", rules, str | os.PathLike, "a name, or a file's path")
    if not isinstance(rules, str) or rules.lower().endswith(".toml") or {"/", os.sep} & {*rules}:
        return _load(expanded(rules), may_be_empty=False)
    if (name := comparable(rules)) in _BUILT_IN:
        return RuleSet(Options.named(name), {})
    saved = _saved()
    path = saved[one_of("rules", name, [*NAMED_RULES, *saved, "FILE.toml"])]
    return RuleSet(_load(path).options, {})


def saved_names() -> dict[str, list[str]]:
    """By the rules in words, what a saved set calls them: ["ours"], or ["ours", "players 2"]."""
    exact: dict[str, list[str]] = {}
    for_others: dict[str, list[str]] = {}
    for path in _saved().values():
        if rules := _rules_in(path):
            exact.setdefault(str(rules), [path.stem])
            for players in range(2, MOST_PLAYERS + 1):
                with suppress(Refusal):  # its cards are too few
                    words = str(rules.changed(players=players))
                    for_others.setdefault(words, [path.stem, f"players {players}"])
    return for_others | exact


def name_of_rules(options: Options) -> str:
    """For a screen that shows the players anyway."""
    return saved_names().get(str(options), [str(options)])[0]


def save_rules(name: str, options: Options, *, replace: bool = False) -> Path:
    """Keep a set in the user's configuration folder, and return its file."""
    check_type("name", name, str, "a text")
    check_type("options", options, Options, "an Options")
    if comparable(name) in _BUILT_IN:
        raise Refusal(f"{quoted(name)} is a built-in set of rules. Choose another name.")
    if not _is_name(name):
        raise Refusal(
            f"Rules cannot be named {quoted(name)}. A name has 1 to {LONGEST_NAME} characters, "
            'begins with a letter or a digit, and has none of . / \\ : * ? " < > |'
        )
    alike = (path for path in _saved().values() if same_name(path.stem, name))
    path = _saved().get(comparable(name)) or next(alike, _folder() / f"{name.strip()}.toml")
    rules = (options.house_rules() or {"rules": "standard"}).items()
    lines = [f"{key.replace('_', '-')} = {json.dumps(value)}\n" for key, value in rules]
    try:
        if not os.path.lexists(path.parent):  # a file in its way is no set of that name
            path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, _HEADING + "".join(lines), replace=replace)
    except FileExistsError:
        if _rules_in(path) != options:
            raise Refusal(
                f"Other rules are saved as {quoted(path.stem, LONGEST_NAME)}. "
                "Choose another name, or overwrite them with `replace`."
            ) from None
    except OSError as error:
        raise cannot_write(path, error) from None
    return path


def _folder() -> Path:
    from platformdirs import user_config_path

    return user_config_path("eights", appauthor=False) / "rules"


def _is_name(name: str) -> bool:
    """Whether it can be a file's name on any system, and is never taken for a path or a flag."""
    fits = re.fullmatch(r'[^\W_][^./\\:*?"<>|]*', name.strip())
    return bool(fits) and name.isprintable() and len(name) <= LONGEST_NAME


def _saved() -> dict[str, Path]:
    """By their names in lower case."""
    try:
        paths = sorted(_folder().glob("*.toml"))
    except OSError:
        return {}
    found = {comparable(path.stem): path for path in paths if _is_name(path.stem)}
    return {name: path for name, path in found.items() if name not in _BUILT_IN}


def _rules_in(path: Path) -> Options | None:
    with suppress(Refusal):
        return _load(path).options
    return None


def _load(path: Path, may_be_empty: bool = True) -> RuleSet:
    try:
        given = _by_name(_parsed(read_up_to(LARGEST_RULES, path)))
        if not (given or may_be_empty):
            raise Refusal('It holds no rule. For the standard game, write rules = "standard".')
        base = Options.named(comparable(str(given.pop("rules", "standard"))))
        base.changed(**(changes := read_rules(given)))  # here, so that a refusal names the file
        return RuleSet(base, changes)
    except Refusal as refusal:  # here an option is a key, and no command's flag
        cause = re.sub(r"`(\w+)`", lambda name: f"'{name[1].replace('_', '-')}'", str(refusal))
    except (ValueError, RecursionError):
        cause = "It holds a value that is too large to read."
    raise Refusal(f"Cannot use the rules in {path}. {cause}")


def _parsed(content: bytes) -> dict[str, Any]:
    import tomllib

    if len(content) > LARGEST_RULES:
        raise Refusal(f"It is larger than the limit of {LARGEST_RULES:,} bytes.")
    try:
        return tomllib.loads(decoded(content).replace("\N{NO-BREAK SPACE}", " "))
    except tomllib.TOMLDecodeError as error:
        raise Refusal(
            f'It is not TOML: {error}. Its lines look like skip = "Q", call = 2 or several = true.'
        ) from None


def _by_name(table: dict[str, Any]) -> dict[str, Any]:
    if list(table) == ["rules"] and isinstance(table["rules"], dict):  # under the heading [rules]
        table = table["rules"]
    given = {}
    for key, value in table.items():
        name = re.sub("[- ]", "_", key.lower().lstrip("-"))
        if name not in KINDS and opposite(name) in KINDS and isinstance(value, bool):
            name, value = opposite(name), not value
        if name in given:
            raise Refusal(f"{quoted(key)} is given twice.")
        given[name] = value
    return given
