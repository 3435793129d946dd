"""Counts, results, the menu and warnings, in the same words on every screen."""

from collections.abc import Mapping, Sequence
from string import ascii_lowercase
from unicodedata import bidirectional

from eights.engine.options import MOST_PLAYERS
from eights.engine.seats import HUMAN, is_person, names, people
from eights.engine.table import Move, Table
from eights.engine.view import View
from eights.text.language import in_digits, listed, say, say_counted

LOW_STOCKPILE = 5
LEFT_TO_RIGHT = "\N{LEFT-TO-RIGHT MARK}"
NAMELESS = names([HUMAN] * MOST_PLAYERS)  # what the seats without a name are called
# Doubled letters past (z), so that no label is also a card's name. There are enough for two packs.
LABELS = [letter * times for times in range(1, 6) for letter in ascii_lowercase]


def counted_as(count: int, noun: str) -> str:
    """ "1 card", "2 cards". It is for the terminal, which speaks only English."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def percent(chance: float) -> str:
    """Whole points, where 0% and 100% are kept for never and always."""
    return f"{min(99, max(1, round(100 * chance))) if 0 < chance < 1 else round(100 * chance)}%"


def shown_name(name: str) -> str:
    """In the reader's language. Nobody can give themselves one of the NAMELESS."""
    return say("Player {number}", number=NAMELESS.index(name)) if name in NAMELESS else name


def shown_names(seats: Sequence[str]) -> list[str]:
    return list(map(shown_name, names(seats)))


def set_off(name: str) -> str:
    """A right-to-left name gets a mark, or the number beside it would change sides."""
    return name + LEFT_TO_RIGHT if {"R", "AL"}.intersection(map(bidirectional, name)) else name


def result(seats: Sequence[str], over: bool, winner: int | None, resigned: int | None) -> str:
    """How a game stands: "unfinished", "you won", "North resigned"."""
    seat = winner if resigned is None else resigned
    if not over or seat is None:
        return say("nobody won") if over else say("unfinished")
    if people(seats) == (seat,) and seats[seat] == HUMAN:
        return say("you won") if resigned is None else say("you resigned")
    name = shown_names(seats)[seat]
    return say("{name} won", name=name) if resigned is None else say("{name} resigned", name=name)


def games_won(wins: Mapping[str, int], bots: int) -> str:
    return say("Games won: {counts}.", counts=wins_listed(wins, bots))


def wins_listed(wins: Mapping[str, int], bots: int) -> str:
    """ "North 3, South 2, bots 1"."""
    counts = [
        say("{name} {number}", name=shown_name(name), number=in_digits(count))
        for name, count in wins.items()
    ]
    return ", ".join([*counts, say("bots {number}", number=in_digits(bots))] if bots else counts)


def bots_label(seats: Sequence[str]) -> str:
    """The bots at a table: one name where all are the same."""
    bots = [seat for seat in seats if not is_person(seat)]
    return bots[0] if len(set(bots)) == 1 else ", ".join(bots) or "none"


def menu(view: View) -> dict[str, Move]:
    """What each label stands for: the hand, and then "draw" or "pass" if either is allowed."""
    entries = [*view.hand, view.draw_or_pass] if view.draw_or_pass else view.hand
    return dict(zip(LABELS, entries, strict=False))


def prompt(table: Table) -> str:
    return "Which suit you want? " if table.declaring else "Which one to play? "


def warnings(table: Table, seat: int | None) -> list[str]:
    """What a seat should not overlook: a penalty, a last card, a stockpile about to run out."""
    found = []
    if table.penalty and table.seat == seat:
        found.append(say_counted("You owe {count} card.", "You owe {count} cards.", table.penalty))
    if last := [n for n in table.playing if table.counts[n] == 1 and n != seat]:
        who = listed([shown_names(table.seats)[n] for n in last])
        found.append(
            say_counted(
                "{names} has one card left.", "{names} have one card left.", len(last), names=who
            )
        )
    if stockpile_is_low(table):
        found.append(
            say_counted(
                "Only {count} card in the stockpile.",
                "Only {count} cards in the stockpile.",
                table.stock,
            )
        )
    return found


def stockpile_is_low(table: Table) -> bool:
    return table.options.empty_stock == "end" and table.stock <= LOW_STOCKPILE
