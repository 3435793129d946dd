"""Where the unseen cards may lie, given what everybody did: who drew on hearts has none."""

from collections.abc import Iterator, Set
from hashlib import blake2b
from itertools import count
from random import Random

from msgspec import structs

from eights.bots import BOTS
from eights.engine.cards import RANK, SUITS, Card
from eights.engine.moves import allowed_cards, moves_with
from eights.engine.seats import is_person
from eights.engine.state import State
from eights.engine.table import DRAW, Move, Table
from eights.engine.view import View
from eights.game.imagine import imagined_state

_NEVER_HOLD_BACK = BOTS.keys() - {"master"}  # they draw only when no card may be played
_SHED_SPECIAL_CARDS = {"classic", "first-fit", "expert"}  # first, if the last card must be plain


def deals(view: View, batch: int = 0) -> Iterator[State]:
    """Likely states, without end. The same view and batch always give the same ones."""
    known = repr((view.seat, sorted(view.hand), view.table.pile, view.history))
    seed = int.from_bytes(blake2b(known.encode(), digest_size=12).digest()) + batch
    first, random = imagined_state(view, seed), Random(seed).random
    others = [seat for seat in range(len(first.hands)) if seat != view.seat]
    buried = len(view.table.buried)
    unseen = first.stock[buried:] + [card for seat in others for card in first.hands[seat]]
    ruled_out = cards_ruled_out(view.table)
    places = [(barred & set(unseen), seat) for seat in others for barred in ruled_out[seat]]
    places.sort(key=lambda place: -len(place[0]))  # the hardest to fill go first
    for number in count(1):
        state, left = first.branch(), unseen.copy()
        state.shuffles = number  # so that reshuffles differ too
        for seat in others:
            state.hands[seat] = []
        for barred, seat in places:
            free = [card for card in left if card not in barred] if barred else left
            card = (free or left)[int(random() * len(free or left))]
            state.hands[seat].append(card)
            left.remove(card)
        state.stock[buried:] = sorted(left, key=lambda _: random())
        yield state


def cards_ruled_out(table: Table) -> list[list[set[Card]]]:
    """For each card in each hand, oldest first: the cards that it is unlikely to be."""
    options = table.options
    hands: list[list[set[Card]]] = [
        [set() for _ in range(options.hand_size if held or seat in table.playing else 0)]
        for seat, held in enumerate(table.counts)
    ]
    drawer = None
    for seat, move, faced in _moves_so_far(table):
        hand = hands[seat]
        if faced is not None:
            lacked = _would_have_played(faced, seat, move, len(hand))
            if options.drawn_only and seat == drawer:  # this says nothing new of the older cards
                lacked &= hand[-2]
            for barred in hand:
                barred.update(lacked)
        if move in RANK:
            _take_out(hands, seat, move, options.copies)
        elif move == DRAW:
            hand.append(set())
        drawer = seat if move == DRAW else None
    return hands


def _moves_so_far(table: Table) -> Iterator[tuple[int, Move, Table | None]]:
    """Each move with the table that it faced. None for a suit, a row of cards or a forced draw."""
    afresh = structs.replace(table, drawn=0, declaring=False, following=False, paid=False)
    top = last_card = table.pile[0]
    player, payer, owing = None, None, False  # who last played a card, and who is taking a penalty
    if any(move == top for _, move in table.history):
        top = ""  # the starter has been shuffled away
    for seat, move in table.history:
        if payer is not None and (seat, move) != (payer, DRAW):
            payer, owing = None, False
        may_be_fined = table.options.call and is_person(table.seats[seat])
        may_be_bound = seat == player and (may_be_fined if move == DRAW else table.options.several)
        free = move not in SUITS and payer is None and not may_be_bound
        faced = structs.replace(afresh, top=top, pile=[last_card], owed=int(owing))
        yield seat, move, faced if top and free else None
        if move in RANK:
            top = last_card = move
            player, owing = seat, owing or move in table.options.penalty_cards
        elif move in SUITS:
            top = move + "*"
        elif free:
            payer, player = seat if owing else None, None


def _take_out(hands: list[list[set[Card]]], seat: int, card: Card, copies: int) -> None:
    hand = hands[seat]
    if all(card in barred for barred in hand):  # it was held back, and others may have been
        hand[:] = [set() for _ in hand]
    hand.remove(next(barred for barred in hand if card not in barred))
    for each in hands if copies == 1 else ():
        for barred in each:
            barred.add(card)  # it may be unseen again after a reshuffle


def _would_have_played(table: Table, seat: int, move: Move, held: int) -> Set[Card]:
    """The cards that a seat probably lacked, since it made this move at this table."""
    options, who = table.options, table.seats[seat]
    if move in RANK and not (options.plain_finish and who in _SHED_SPECIAL_CARDS):
        return set()
    allowed = allowed_cards([""] * held, table)  # the rules ask only whether it is the last card
    if move in RANK:
        special = allowed - options.plain_cards - options.wild_cards
        return set() if move in special else special
    has_to = moves_with(list(allowed), table)[-1] in RANK or who in _NEVER_HOLD_BACK
    if table.owed or has_to:
        return allowed
    return allowed & options.plain_cards  # the others are often saved for later
