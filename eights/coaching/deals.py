"""Where the unseen cards may lie, given what everybody did: who drew on hearts has none."""

from collections.abc import Iterator, Set
from hashlib import blake2b
from itertools import count
from random import Random

from msgspec import structs

from eights.bots import BOTS
from eights.engine.cards import RANK, Card
from eights.engine.moves import allowed_cards, moves_with
from eights.engine.seats import is_person
from eights.engine.state import State
from eights.engine.table import DRAW, PASS, Table
from eights.engine.view import View
from eights.game.imagine import imagined_state

_NEVER_HOLD_BACK = BOTS.keys() - {"master"}  # they draw only when no card may be played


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
    afresh = structs.replace(table, drawn=0, declaring=False, following=False, paid=False)
    hands: list[list[set[Card]]] = [
        [set() for _ in range(options.hand_size if held or seat in table.playing else 0)]
        for seat, held in enumerate(table.counts)
    ]
    top = last_card = table.pile[0]
    player, payer, owing = None, None, False  # who last played a card, and who is taking a penalty
    if any(move == top for _, move in table.history):
        top = ""  # the starter has been shuffled away
    for seat, move in table.history:
        if payer is not None and (seat, move) != (payer, DRAW):
            payer, owing = None, False
        if move in RANK:
            _take_out(hands, seat, move, options.copies)
            top = last_card = move
            player, owing = seat, owing or move in options.penalty_cards
        elif move not in (DRAW, PASS):
            top = move + "*"
        else:
            may_be_fined = options.call and is_person(table.seats[seat])
            if seat != player or (move == DRAW and not may_be_fined):
                if top and payer is None:
                    then = structs.replace(afresh, top=top, pile=[last_card], owed=int(owing))
                    unplayed = _would_have_played(then, seat)
                    for barred in hands[seat]:
                        barred.update(unplayed)
                payer, player = seat if owing else None, None
            if move == DRAW:
                hands[seat].append(set())
    return hands


def _take_out(hands: list[list[set[Card]]], seat: int, card: Card, copies: int) -> None:
    hand = hands[seat]
    if all(card in barred for barred in hand):  # it was held back, and others may have been
        hand[:] = [set() for _ in hand]
    hand.remove(next(barred for barred in hand if card not in barred))
    for each in hands if copies == 1 else ():
        for barred in each:
            barred.add(card)  # it may be unseen again after a reshuffle


def _would_have_played(table: Table, seat: int) -> Set[Card]:
    """The cards that a seat which drew or passed at this table probably lacked."""
    allowed = allowed_cards([], table)
    has_to = moves_with(list(allowed), table)[-1] in RANK or table.seats[seat] in _NEVER_HOLD_BACK
    if table.owed or (has_to and not table.options.plain_finish):
        return allowed
    return allowed & table.options.plain_cards  # the others are often saved for later
