"""What players are told, in the same words at the prompt, at the table and on a page."""

from collections.abc import Sequence
from string import ascii_lowercase

from eights.engine.cards import RANK
from eights.engine.errors import quoted as quoted
from eights.engine.options import Options
from eights.engine.seats import HUMAN, names, people
from eights.engine.seats import folded as folded
from eights.engine.seats import is_own_bot as is_own_bot
from eights.engine.seats import is_person as is_person
from eights.engine.seats import label as label
from eights.engine.view import DRAW, PASS, Move, Table, View

SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
SUIT_SYMBOLS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
LOW_STOCKPILE = 5
# Doubled letters past (z), so that no label is also a card's name.
LABELS = [*ascii_lowercase, *(letter * 2 for letter in ascii_lowercase)]

_RANK_NAMES = {"A": "ace", "J": "jack", "Q": "queen", "K": "king", "8": "eight"}
_EMPTY_STOCK = {
    "end": "If the stockpile's last card is drawn, nobody wins.",
    "reshuffle": "When the stockpile is empty, the pile is reshuffled into a new one.",
    "pass": "When the stockpile is empty, you pass instead of drawing.",
}


def counted_as(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def percent(chance: float) -> str:
    """Whole points, where 0% and 100% are kept for never and always."""
    return f"{min(99, max(1, round(100 * chance))) if 0 < chance < 1 else round(100 * chance)}%"


def a_rank(rank: str) -> str:
    """ "a 10", "a queen", "an eight"."""
    return f"{'an' if rank in ('A', '8') else 'a'} {_RANK_NAMES.get(rank, rank)}"


def wild_card(options: Options) -> str:
    return "eight" if options.wild == "8" else "wild card"


def result(seats: Sequence[str], over: bool, winner: int | None, resigned: int | None) -> str:
    """How a game stands: "unfinished", "you won", "North resigned"."""
    seat = winner if resigned is None else resigned
    if not over or seat is None:
        return "nobody won" if over else "unfinished"
    alone = people(tuple(seats)) == (seat,) and seats[seat] == HUMAN
    return f"{'you' if alone else names(seats)[seat]} {'won' if resigned is None else 'resigned'}"


def bots_label(seats: Sequence[str]) -> str:
    """The bots at a table: one name where all are the same."""
    bots = [seat for seat in seats if not is_person(seat)]
    return bots[0] if len(set(bots)) == 1 else ", ".join(bots) or "none"


def standing_in(called: Sequence[str]) -> list[str]:
    """The line that says so, if there is anybody."""
    if not called:
        return []
    everyone = " and ".join(filter(None, [", ".join(called[:-1]), called[-1]]))
    return [f"The bot expert stands in for {everyone}."]


def menu(view: View) -> dict[str, Move]:
    """What each label stands for: the hand, and then "draw" or "pass"."""
    return dict(zip(LABELS, [*view.hand, view.moves[-1]], strict=False))


def prompt(table: Table) -> str:
    return "Which suit you want? " if table.declaring else "Which one to play? "


def due(view: View) -> str:
    """What the player on turn has to do."""
    table, options = view.table, view.table.options
    if table.declaring:
        return "type C, D, H or S"
    other = view.moves[-1]
    if table.owed:
        answer = "" if options.no_stacking else f"play {a_rank(RANK[table.top])} or "
        return f"you owe {table.owed} cards: {answer}{other}"
    rank = RANK.get(table.top, options.wild)
    number = "" if rank == options.wild else f", {a_rank(rank)}"
    fitting = f"a {SUIT_NAMES[table.suit][:-1]}{number} or {a_rank(options.wild)}"
    if table.drawn and options.drawn_only:
        if view.moves[:-1]:
            return f"play the card that you just drew, or {other}"
        return f"{other}, since the card that you just drew does not fit"
    return f"play {fitting}, or {other}"


def why_not(move: Move, view: View) -> str:
    """Why a card, "draw" or "pass" is not among the moves of the player on turn."""
    if move in (DRAW, PASS):
        return f"You cannot {move} now: {due(view)}."
    if move not in view.hand:
        return f"{move} is not in your hand."
    if view.table.drawn and view.table.options.drawn_only and move != view.hand[-1]:
        return f"{move} cannot be played after drawing: {due(view)}."
    fitting = " or ".join(view.moves[:-1]) or "nothing"
    return f"{move} does not fit the pile: {due(view)}. In your hand, {fitting} would."


def warnings(view: View) -> list[str]:
    """What a player should not overlook: a penalty, a last card, a stockpile about to run out."""
    table, called, found = view.table, names(view.table.seats), []
    if table.owed and table.seat == view.seat:
        found.append(f"You owe {counted_as(table.owed, 'card')}.")
    if last := [called[n] for n, held in enumerate(table.counts) if held == 1 and n != view.seat]:
        found.append(f"{' and '.join(last)} {'have' if last[1:] else 'has'} one card left.")
    if table.options.empty_stock == "end" and table.stock <= LOW_STOCKPILE:
        found.append(f"Only {counted_as(table.stock, 'card')} in the stockpile.")
    return found


def rules_in_force(options: Options) -> list[str]:
    """A sentence for each rule that a player has to know."""
    wild = a_rank(options.wild)
    lines = [
        f"Follow the pile's suit or number, or play {wild} and name a suit.",
        "The first to play their last card wins.",
        _EMPTY_STOCK[options.empty_stock],
    ]
    if options.draw_limit:
        limit = counted_as(options.draw_limit, "card")
        lines.append(f"After drawing {limit} in a turn, play or pass.")
    if options.drawn_only:
        lines.append("After drawing, you may play only the card that you just drew.")
    if options.skip:
        lines.append(f"Play {a_rank(options.skip)} and the next player loses their turn.")
    if options.reverse:
        effect = "the order of play reverses" if options.players > 2 else "nothing changes for two"
        lines.append(f"Play {a_rank(options.reverse)} and {effect}.")
    if options.draw_two:
        answer = ", and cannot answer it" if options.no_stacking else " or plays another"
        lines.append(f"Play {a_rank(options.draw_two)} and the next player draws two{answer}.")
    if options.starter == "bury":
        lines.append("A wild or special card never starts the pile: it is buried.")
    if options.to:
        lines.append(
            f"The match goes to {options.to}. {wild.capitalize()} counts 50; "
            "otherwise a court card 10, an ace 1, and the rest their number."
        )
    return lines
