"""The options that give cards a power, as text: `skip="8,SA"`, `draw="2:2,SQ:5"`."""

from collections.abc import Iterable, Mapping

from eights.engine.arguments import whole_number
from eights.engine.cards import DECK, JOKER, OF_RANK, PACKS, RANK, RANKS
from eights.engine.effects import Power
from eights.engine.errors import Refusal, quoted

_TARGETS = (*RANKS, JOKER, *DECK)


def read_powers(rule: str, value: object) -> list[Power]:
    """From such a text, or a list of them. `draw` also takes a dictionary: {"2": 2, "SQ": 5}."""
    if isinstance(value, Mapping) and rule == "draw":
        value = [f"{target}:{count}" for target, count in value.items()]
    if isinstance(value, list | tuple) and all(isinstance(each, str) for each in value):
        value = ",".join(value) or None
    if value is None:
        return []
    if not isinstance(value, str):
        raise _not_a_target(rule, value)
    powers, count = set(), 0
    for entry in reversed(value.split(",")):  # in "2,3:2" the count is for both
        target, colon, digits = entry.strip().partition(":")
        if target not in _TARGETS or (colon and rule != "draw"):
            raise _not_a_target(rule, entry)
        if rule == "draw" and (colon or not count):
            count = _count(entry, digits)
        powers.add(Power(target, rule, count))
    return _in_order(powers)


def written(powers: list[Power]) -> str | None:
    """The one text that stands for these powers, in whatever way they were given."""
    entries = (
        f"{each.target}:{each.draw}" if each.draw else each.target for each in _in_order(powers)
    )
    return ",".join(entries) or None


def check_powers(powers: list[tuple[str, Power]], wild: str, pack: int) -> None:
    """Each comes with its option's name. Only a joker may be both wild and special."""
    taken = dict.fromkeys([wild, *OF_RANK[wild]], "wild")
    for name, power in [("wild", Power(wild, "")), *powers]:
        target = power.target
        if OF_RANK.get(target, frozenset([target])).isdisjoint(PACKS[pack]):
            raise Refusal(f"`{name}` cannot be {target}, which a `pack` of {pack} does not hold.")
        if power.rule and taken.get(target) == name:
            raise Refusal(f"`{name}` names {target} twice, with different counts.")
        if power.rule and target in taken:
            what = "card" if target in RANK else "rank"
            raise Refusal(
                f"`{name}` cannot be {target}: `{taken[target]}` has that {what}, "
                "and wild and special ranks must differ. Give one of them another."
            )
        taken[target] = name


def _in_order(powers: Iterable[Power]) -> list[Power]:
    return sorted(powers, key=lambda power: (_TARGETS.index(power.target), power.draw))


def _count(entry: str, digits: str) -> int:
    if not (digits.isascii() and digits.isdecimal() and len(digits) < 10):
        raise Refusal(f"`draw` takes cards and a count, such as '2:2', not {quoted(entry)}.")
    return whole_number("draw", int(digits), 1, len(DECK), f"of cards from 1 to {len(DECK)}")


def _not_a_target(rule: str, value: object) -> Refusal:
    return Refusal(
        f"`{rule}` takes a rank, such as 'Q' or '2', or a card, such as 'SA', not {quoted(value)}."
    )
