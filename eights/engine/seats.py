"""Who sits in a seat, as a game stores it.

"human" is a person, and "human:North" one with a name. "classic" is a built-in bot, and
"own:clever" someone's own. What follows a colon is a label, and never more than text.
"""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from unicodedata import category, normalize

from eights.engine.errors import Refusal, quoted

HUMAN = "human"
OWN = "own"
LONGEST_NAME = 32
LONGEST_LABEL = 64

_JOINERS = "\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}"  # several scripts need them
# Fillers and variation selectors, which count as letters and marks, but show nothing.
_INVISIBLE = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]"
)
_BLANK = "\N{BRAILLE PATTERN BLANK}"
# Cyrillic and then Greek letters, of which the small one or the capital looks Latin.
_LIKE_LATIN = str.maketrans(
    "авекмнорстухіјѕαβεζηικμνορτυχ",
    "abekmhopctyxijsabezhikmnoptyx",
)
_RESERVED = re.compile(r"you|nobody|player [0-9]+")  # the transcript uses these itself


def is_person(seat: str) -> bool:
    return seat.partition(":")[0] == HUMAN


def is_own_bot(seat: str) -> bool:
    return seat.startswith(OWN + ":")


def label(seat: str) -> str:
    return seat.partition(":")[2]


def people(seats: Sequence[str]) -> tuple[int, ...]:
    """The seats that are people's."""
    return _people(tuple(seats))


@lru_cache  # it is asked at every deal and every move
def _people(seats: tuple[str, ...]) -> tuple[int, ...]:
    return tuple(number for number, seat in enumerate(seats) if is_person(seat))


def names(seats: Sequence[str]) -> list[str]:
    """What everyone is called at the table: "North", or "Player 2"."""
    return [(is_person(seat) and label(seat)) or f"Player {n}" for n, seat in enumerate(seats)]


def comparable(name: str) -> str:
    """Without case, joiners and extra spaces. By the format, a game's names differ in this."""
    return " ".join(re.sub(f"[{_JOINERS}]", "", normalize("NFKC", name)).casefold().split())


def likeness(name: str) -> str:
    """Names that a reader would take for the same are equal in this form, and are one person."""
    return comparable(_INVISIBLE.sub("", name.replace(_BLANK, " "))).translate(_LIKE_LATIN)


def same_name(name: str, other: str) -> bool:
    return likeness(name) == likeness(other)


def may_be_in_label(character: str) -> bool:
    unseen = category(character) in ("Cc", "Cf", "Co", "Cs", "Zl", "Zp", "Zs")
    return character != "," and (not unseen or character in " " + _JOINERS)


def check_labels(seats: Sequence[str], form: Callable[[str], str] = comparable) -> None:
    """Refuse a name or a label that could mislead a reader or command a terminal.

    Names are compared in their `form`, which is stricter for a new game than for a stored one.
    """
    taken = set()
    for seat in seats:
        if ":" not in seat:
            continue
        name, most = label(seat), LONGEST_NAME if is_person(seat) else LONGEST_LABEL
        if not name or len(name) > most or name != name.strip(" " + _JOINERS):
            raise Refusal(f"A name has 1 to {most} characters, and {quoted(name)} does not.")
        if not all(map(may_be_in_label, name)):
            raise Refusal(f"A name is printable text without commas, and {quoted(name)} is not.")
        if is_person(seat):
            if _RESERVED.fullmatch(form(name)):
                raise Refusal(f"Nobody can be named {quoted(name)}: the game uses that word.")
            if form(name) in taken:
                raise Refusal(f"Names must differ, and {quoted(name)} is there twice.")
            taken.add(form(name))
