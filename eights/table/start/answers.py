"""The answers for a new game, which are remembered for the next one."""

from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

import msgspec
from platformdirs import user_config_path

from eights import MOST_PLAYERS, NAMED_RULES, Options, Refusal, load_rules, rule_names
from eights.text.questions import with_players
from eights.text.start import too_many

SEATS = range(2, MOST_PLAYERS + 1)
Level = Literal["easy", "medium", "hard"]
OPPONENTS: dict[Level, str] = {"easy": "novice", "medium": "expert", "hard": "master"}


class Answers(msgspec.Struct, frozen=True):
    rules: str = "family"
    opponents: Level = "medium"
    seats: int = 4
    people: tuple[str, ...] = ()
    phones: bool = False
    second_pack: bool = False  # added to the rules, since one would be thin

    @property
    def players(self) -> int:
        return max(self.seats, len(self.people))

    def options(self) -> Options:
        rules = load_rules(self.rules)
        return rules.changed(two_packs=True) if self.second_pack else rules

    def deal(self) -> dict[str, Any]:
        """The arguments of `Game` and `Store.new`."""
        if len(self.people) > MOST_PLAYERS:
            raise Refusal(too_many(count=len(self.people), most=MOST_PLAYERS))
        return {
            "bots": OPPONENTS[self.opponents],
            "options": with_players(self.options(), self.players),
            "humans": self.people or None,
        }


def saved_first() -> list[str]:
    return sorted(rule_names(), key=lambda name: name in NAMED_RULES)


def remembered() -> Answers:
    try:
        return msgspec.json.decode(_file().read_bytes(), type=Answers)
    except (OSError, ValueError, RecursionError):
        return Answers()


def remember(answers: Answers) -> None:
    """A folder that cannot be written is no reason not to play."""
    with suppress(OSError):
        _file().parent.mkdir(parents=True, exist_ok=True)
        _file().write_bytes(msgspec.json.encode(answers))


def _file() -> Path:
    return user_config_path("eights", appauthor=False) / "new-game.json"
