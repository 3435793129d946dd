"""What players are told, in the same words at the prompt, at the table and on a page."""

from collections.abc import Sequence
from string import ascii_lowercase

from eights.engine.cards import JOKERS, RANK, Card
from eights.engine.errors import quoted as quoted
from eights.engine.options import Options
from eights.engine.seats import (
    HUMAN,
    comparable as comparable,
    is_own_bot as is_own_bot,
    is_person as is_person,
    label as label,
    names,
    people,
)
from eights.engine.view import Move, Table, View
from eights.text.language import listed as listed

SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
SUIT_SYMBOLS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
LOW_STOCKPILE = 5
# Doubled letters past (z), so that no label is also a card's name.
LABELS = [letter * times for times in (1, 2, 3) for letter in ascii_lowercase]

_RANK_NAMES = {"A": "ace", "J": "jack", "Q": "queen", "K": "king", "8": "eight"}


def counted_as(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def percent(chance: float) -> str:
    """Whole points, where 0% and 100% are kept for never and always."""
    return f"{min(99, max(1, round(100 * chance))) if 0 < chance < 1 else round(100 * chance)}%"


def rank_name(rank: str) -> str:
    return _RANK_NAMES.get(rank, rank)


def a_rank(rank: str) -> str:
    """ "a 10", "a queen", "an eight"."""
    return f"{'an' if rank in ('A', '8') else 'a'} {rank_name(rank)}"


def card_name(card: Card) -> str:
    """ "queen of hearts"."""
    rank = rank_name(RANK[card])
    return rank if card in JOKERS else f"{rank} of {SUIT_NAMES[card[0]]}"


def with_symbol(move: Move) -> str:
    """A move as a screen writes it: "10♠" for "S10", "♠" for "S", "Joker", "draw"."""
    if move in JOKERS:
        return "Joker"
    return RANK[move] + SUIT_SYMBOLS[move[0]] if move in RANK else SUIT_SYMBOLS.get(move, move)


def wild_card(options: Options) -> str:
    return "eight" if options.wild == "8" else "wild card"


def result(seats: Sequence[str], over: bool, winner: int | None, resigned: int | None) -> str:
    """How a game stands: "unfinished", "you won", "North resigned"."""
    seat = winner if resigned is None else resigned
    if not over or seat is None:
        return "nobody won" if over else "unfinished"
    alone = people(seats) == (seat,) and seats[seat] == HUMAN
    return f"{'you' if alone else names(seats)[seat]} {'won' if resigned is None else 'resigned'}"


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
    everyone, found = names(table.seats), []
    if penalty_faced(table) and table.seat == seat:
        found.append(f"You owe {counted_as(table.owed, 'card')}.")
    if last := [everyone[n] for n in table.playing if table.counts[n] == 1 and n != seat]:
        found.append(f"{' and '.join(last)} {'have' if last[1:] else 'has'} one card left.")
    if stockpile_is_low(table):
        found.append(f"Only {counted_as(table.stock, 'card')} in the stockpile.")
    return found


def penalty_faced(table: Table) -> int:
    """What the seat on turn owes, unless it has answered with a card already."""
    return 0 if table.declaring or table.following else table.owed


def stockpile_is_low(table: Table) -> bool:
    return table.options.empty_stock == "end" and table.stock <= LOW_STOCKPILE
