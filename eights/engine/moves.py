"""What the seat on turn may do, and why not the rest. No other code states these conditions."""

from collections.abc import Set
from typing import Literal

from msgspec import structs

from eights.engine.cards import RANK, SUITS, Card
from eights.engine.table import DRAW, PASS, Move, Table

# Why a move is refused. `text/rules.py` has a sentence for each.
Reason = Literal[
    "off_turn",
    "suit_first",
    "no_suit_asked",
    "not_in_hand",
    # against a card
    "plain_finish",
    "other_rank",
    "not_drawn",
    "no_answer",
    "wild_on_wild",
    "no_fit",
    # against drawing or passing
    "must_play",
    "in_a_row",
    "penalty_taken",
    "nothing_to_draw",
    "draw_limit",
    "may_draw",
]


def against_card(card: Card, hand: list[Card], table: Table) -> Reason | None:
    """The house rule that bars a card now. Besides, a card has to be one that `Options.fits`."""
    options = table.options
    if options.plain_finish and len(hand) == 1 and card not in options.plain_cards:
        return "plain_finish"
    if table.following:
        return None if RANK[card] == RANK[table.top] else "other_rank"
    if options.drawn_only and table.drawn and card != hand[-1]:
        return "not_drawn"
    if table.owed:
        return "no_answer" if options.no_stacking or card not in options.penalty_cards else None
    if options.no_wild_on_wild and {card, table.pile[-1]} <= options.wild_cards:
        return "wild_on_wild"
    return None


def against_drawing(table: Table) -> Reason | None:
    """Where there is a reason, passing takes the place of drawing."""
    if table.following:
        return "in_a_row"
    if table.paid:
        return "penalty_taken"
    if not (table.stock or drawable(table)):
        return "nothing_to_draw"
    return "draw_limit" if table.drawn == table.options.draw_limit else None


def moves_with(hand: list[Card], table: Table) -> list[Move]:
    """For the seat on turn: the four suits, or the cards that it may play and then DRAW or PASS."""
    if table.declaring:
        return list(SUITS)
    options, moves = table.options, []
    fitting = options.fits[table.top]
    for card in hand:
        # Two copies of a card are one move.
        if card in fitting and not against_card(card, hand, table) and card not in moves:
            moves.append(card)
    if not (options.must_play and moves and not table.following):
        moves.append(PASS if against_drawing(table) else DRAW)
    return moves


def reason_against(move: Move, hand: list[Card], table: Table) -> Reason | None:
    """Why the seat on turn may not make a move. None if it may."""
    moves = moves_with(hand, table)
    if move in moves:
        return None
    if table.declaring:
        return "suit_first"
    if move in SUITS:
        return "no_suit_asked"
    if move in (DRAW, PASS):
        return "must_play" if moves[-1] in RANK else against_drawing(table) or "may_draw"
    if move not in hand:
        return "not_in_hand"
    return against_card(move, hand, table) or "no_fit"


def allowed_cards(hand: list[Card], table: Table) -> Set[Card]:
    """The cards of the pack that the rules let through now, whether the hand has them or not."""
    fitting = table.options.effects.keys() & table.options.fits[table.top]
    return {card for card in fitting if not against_card(card, hand, table)}


def followers(card: Card, rest: list[Card], table: Table) -> list[Card]:
    """The cards that may follow this one in the same turn, from the rest of the hand."""
    if not table.options.several:
        return []
    in_a_row = structs.replace(table, top=card, following=True)
    return [each for each in rest if not against_card(each, rest, in_a_row)]


def drawable(table: Table) -> int:
    """How many cards can be drawn, if need be after a reshuffle."""
    return table.stock + (len(table.pile) - 1 if table.options.empty_stock == "reshuffle" else 0)
