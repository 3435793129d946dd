"""A bot that counts cards. Saved games are audited against it, so its choices never change.

It weighs in whole numbers, which come out the same on every machine. For where the weights
come from, see docs/bot-choices.md.
"""

from eights.bots.bits import ALIKE, IN_SUIT, SAME_RANK, bits
from eights.bots.habits import last_resort, sensible_cards
from eights.engine.cards import JOKER, PACKS, RANK, RANKS
from eights.engine.table import DRAW, Move
from eights.engine.view import View

_TAME = {
    (size, copies, wild): bits([c for c in pack * copies if RANK[c] not in (wild, JOKER)])
    for size, pack in PACKS.items()
    for copies in (1, 2)
    for wild in RANKS
}


def expert(view: View) -> Move:
    """The weightiest card that fits, else a wild card, else draw."""
    if len(view.moves) == 1 or view.moves[1] == DRAW:  # at most one card fits
        return view.moves[0]
    choices = _choices(view)
    if len(choices) == 1:
        return choices[0]
    merits = _merits(view, choices)
    return choices[merits.index(max(merits))]


def _choices(view: View) -> list[Move]:
    """The moves worth weighing. A wild card is kept until nothing else fits; drawing is last."""
    if view.table.declaring:
        return view.moves
    return sensible_cards(view) or [last_resort(view)]


def _merits(view: View, moves: list[Move]) -> list[int]:
    """What speaks for each of these suits, or of these tame cards: those that are not wild.

    What all of the moves have in common is left out.
    """
    table, options = view.table, view.table.options
    size = len(view.hand) + table.declaring  # as the turn began
    wilds = options.wild_cards
    cards, covered, covered_twice = [], 0, 0
    for card in view.hand:
        if card not in wilds:
            cards.append(card)
            covered_twice |= covered & ALIKE[card]
            covered |= ALIKE[card]
    tame = bits(cards)
    unseen = _TAME[options.pack, options.copies, options.wild] & ~bits(cards + table.pile)
    out, nearly_out = unseen.bit_count() + 1, tame.bit_count() <= 2

    # Whoever last drew on a suit probably still has none of it. Making them draw holds
    # them back, but where an empty stockpile ends the game, it costs the winner too.
    finite, stalling, wasteful = options.empty_stock == "end", "", ""
    for seat, top in enumerate(table.drew_on):
        if top and seat != view.seat and seat not in table.resigned:
            if not finite or table.counts[seat] < size:
                stalling += top[0]
            if finite and table.stock < 12 and seat == table.after[view.seat]:
                wasteful = top[0]

    merits = []
    for move in moves:
        suit = move[0]
        held = (tame & IN_SUIT[suit]).bit_count()
        unseen_in_suit = (unseen & IN_SUIT[suit]).bit_count()
        cover = company = switches = declaring = 0
        if move != suit:
            held -= 1
            still_covered = covered_twice | (covered & ~ALIKE[move])
            cover = 1872 * (unseen & still_covered).bit_count() // out
            company = -49 * unseen_in_suit
            if held:
                switches = -215 * (unseen & SAME_RANK[move]).bit_count() // size
        else:
            declaring = held * (-50 if finite and options.players > 3 else 20)
        ending = 80 + 17 * unseen_in_suit * (size <= 2) if held and nearly_out else 0
        stalled = 339 * stalling.count(suit) // size
        waste = -223 if suit == wasteful else 0
        merits.append(cover + company + switches + ending + stalled + waste + declaring)
    return merits
