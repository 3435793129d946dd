"""The form for the rules, as questions that any screen can draw.

They are made from the options' declarations, and offer only what can be played.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from msgspec import Struct

from eights.engine.cards import OF_RANK, PACKS, RANK
from eights.engine.effects import Power
from eights.engine.errors import Refusal
from eights.engine.kinds import Choice, Number, Rank, Switch
from eights.engine.options import DEFAULTS, KINDS, POWERS, Options
from eights.engine.powers import written
from eights.text.cards import card_name, rank_name
from eights.text.language import capitalised, say, say_counted
from eights.text.rules import LABELS, VALUES

_PENALTIES = 1, 2, 3, 4, 5
_ASKED_ELSEWHERE = "players", "draw_two", *POWERS  # with who plays, and rank by rank


class Question(Struct, frozen=True):
    key: str  # an option's name, or a rank or a card whose power is asked for
    label: str
    value: Any  # the present answer
    answers: list[tuple[str, Any]]  # each one's label and value
    is_power: bool = False


def questions(options: Options) -> list[Question]:
    """In the order in which to ask them. What each rank does follows on which one is wild."""
    found = []
    for name in dict.fromkeys([*LABELS, *KINDS]):
        if name not in _ASKED_ELSEWHERE:
            value, label = getattr(options, name), say(LABELS.get(name, name))
            answers = _playable(options, name, _answers(name, value))
            found.append(Question(name, label, value, answers))
        if name == "wild":
            found += _about_powers(options)
    return found


def answered(options: Options, key: str, value: Any, resting: Sequence[Power] = ()) -> Options:
    """The rules with one answer changed. A rank that turns wild or is gone loses its power.

    It has that power again when it comes back, if the power is among the `resting` ones.
    """
    powers, changes = {each.target: each for each in resting} | _powers(options), {key: value}
    if key not in KINDS:
        rule, _, count = str(value or "").partition(":")
        if rule and rule not in POWERS:
            raise Refusal(say("That is no answer to this question."))
        powers[key], changes = Power(key, rule, int(count) if count.isdecimal() else 0), {}
    bare = options.changed(**dict.fromkeys([*POWERS, "draw_two"]) | changes)
    kept = _usable(powers.values(), bare)
    if kept == list(_powers(options).values()):  # then the set keeps its spelling, and so its name
        return options.changed(**changes)
    return bare.changed(**{rule: written([p for p in kept if p.rule == rule]) for rule in POWERS})


def now_resting(resting: Sequence[Power], before: Options, after: Options) -> list[Power]:
    """The powers of ranks that are wild or gone, so that a slip can be undone."""
    powers = [*resting, *_powers(before).values()]
    usable = _usable(powers, after)
    return [each for each in powers if each not in usable]


def with_players(options: Options, players: int) -> Options:
    """Refuses in the form's own terms if the cards are too few."""
    if (most := options.largest_hand(players)) < options.hand_size:
        raise Refusal(
            say_counted(
                "The cards are too few for {players} players. Add more, or deal {count} card.",
                "The cards are too few for {players} players. Add more, or deal {count} cards.",
                most,
                players=players,
            )
        )
    return options.changed(players=players)


def second_pack_advice(options: Options, players: int) -> str:
    """A sentence if the stockpile would be thin or missing, and a second pack would help."""
    left = len(options.cards) - players * options.hand_size - 1
    if options.two_packs or left >= 2 * players + 2:
        return ""
    return say(
        "With {players} players, one pack leaves little to draw. Add a second pack.",
        players=players,
    )


def _answers(name: str, present: Any) -> list[tuple[str, Any]]:
    match kind := KINDS[name]:
        case Switch():
            return [(say("No"), False), (say("Yes"), True)]
        case Choice():
            return [(say(VALUES.get(value, str(value))), value) for value in kind.values]
        case Rank():
            return [(_heading(rank), rank) for rank in OF_RANK]
        case Number():
            numbers = {*(kind.usual or range(kind.least, kind.most + 1)), present} - {None}
            off = [(say("No such rule"), None)] if DEFAULTS[name] is None else []
            return [*off, *((str(number), number) for number in sorted(numbers))]
    return []


def _playable(
    options: Options, key: str, answers: Iterable[tuple[str, Any]]
) -> list[tuple[str, Any]]:
    found = []
    for label, value in answers:
        with suppress(Refusal):
            answered(options, key, value)
            found.append((label, value))
    return found


def _about_powers(options: Options) -> Iterable[Question]:
    """One for each rank, and for each single card that has a power of its own."""
    powers = _powers(options)
    for target in [*_targets(options), *(each for each in powers if each in RANK)]:
        power = powers.get(target, Power(target, ""))
        answers: list[tuple[str, Any]] = [(say("Nothing special"), None)]
        answers += [(say(LABELS.get(rule, rule)), rule) for rule in POWERS if rule != "draw"]
        answers += [
            (say("The next player draws {number}", number=count), f"draw:{count}")
            for count in sorted({*_PENALTIES, power.draw} - {0})
        ]
        value = f"draw:{power.draw}" if power.draw else power.rule or None
        yield Question(target, _heading(target), value, answers, is_power=True)


def _heading(target: str) -> str:
    """A rank or a card. Among the other numbers, the eight is a figure too."""
    name = card_name(target) if target in RANK else rank_name(target)
    return target if target.isdecimal() else capitalised(name)


def _powers(options: Options) -> dict[str, Power]:
    return {power.target: power for _, power in options.powers()}


def _usable(powers: Iterable[Power], options: Options) -> list[Power]:
    """Those whose rank can have a power."""
    ranks = _targets(options)
    return [each for each in powers if RANK.get(each.target, each.target) in ranks]


def _targets(options: Options) -> list[str]:
    """The ranks that can have a power."""
    in_pack = set(map(RANK.get, PACKS[options.pack]))
    return [rank for rank in OF_RANK if rank in in_pack and rank != options.wild]
