"""What `master` notices about a position and about each move, as small whole numbers.

None names a suit or a rank. docs/bot-choices.md lists them in the same order. They never change,
so they keep their own idea of which cards follow each other, whatever rules are added.
"""

from collections.abc import Callable
from functools import lru_cache

from eights.bots.bits import ALIKE, BIT, IN_SUIT, SAME_RANK, bits, both_copies
from eights.bots.expert import expert
from eights.engine.cards import RANK, SUITS, Card, Suit, suit_of, without
from eights.engine.effects import Effect
from eights.engine.options import Options
from eights.engine.table import DRAW, PASS, Move, Table
from eights.engine.view import View

Inputs = tuple[int, ...]

RECALL = 24  # the latest entries of the history, which are all that it reads
_LONGEST_RUN = 6
_CLUBS, _DIAMONDS, _HEARTS, _SPADES = (IN_SUIT[suit] for suit in SUITS)


class Kinds:
    """The cards of a game, by what they do. In a duel, two players are left."""

    def __init__(self, options: Options, duel: bool) -> None:
        def those(test: Callable[[Effect], object]) -> int:
            return both_copies([card for card, does in options.effects.items() if test(does)])

        self.pack = bits(options.cards)
        self.wild = those(lambda does: does.wild)
        self.penalty = those(lambda does: does.draw)
        self.again = those(lambda does: does.again or (duel and (does.skip or does.again_for_two)))
        self.skip = those(lambda does: does.skip and not duel)
        self.reverse = those(lambda does: does.reverse and not duel)
        self.plain = those(lambda does: does.plain)
        # After a link, the same player is on turn again, unless a penalty is answered.
        penalty_links = duel and not options.play_after_penalty
        self.link = (self.again | self.penalty if penalty_links else self.again) & ~self.wild
        self.last = self.plain if options.plain_finish else self.pack
        self.several = options.several

    def left_after(self, card: Card, hand: list[Card], links: int) -> int:
        """The fewest cards that are left after a run that begins with this card of the hand."""
        left = len(hand) - 1
        if BIT[card] & links and 0 < left <= _LONGEST_RUN:
            rest, fits = without(hand, [card]), ALIKE[card] | self.wild
            runs = [self.left_after(each, rest, links) for each in rest if BIT[each] & fits]
            return min(runs, default=left)
        if self.several:
            left = (bits(hand) & ~SAME_RANK[card]).bit_count()
        return left if left or BIT[card] & self.last else 1


kinds_of = lru_cache(Kinds)


def may_hold(table: Table, seat: int) -> dict[Suit, int]:
    """The most cards that a seat holds of each suit on which it lately had to draw."""
    most: dict[Suit, int] = {}
    played = dict.fromkeys(IN_SUIT, 0)
    drawn, drew = 0, False
    for mover, move in table.history[: -RECALL - 1 : -1]:
        if move == DRAW:
            if mover == seat:
                drawn, drew = drawn + 1, True
        elif move != PASS:
            suit = suit_of(move)
            if drew and move not in table.options.penalty_cards:
                most.setdefault(suit, max(0, drawn - played[suit]))
            if mover == seat and move in RANK:
                played[suit] += 1
            drew = False
    return most


def inputs_of(view: View, moves: list[Move]) -> tuple[Inputs, list[Inputs]]:
    """Those of the position, and those of each of these moves."""
    table, cards = view.table, view.hand
    options, counts, size = table.options, table.counts, len(cards)
    others = [table.after[view.seat]]
    while (seat := table.after[others[-1]]) != view.seat:
        others.append(seat)
    held = [counts[seat] for seat in others]
    kinds = kinds_of(options, len(others) == 1)
    wild, penalty, again, link = kinds.wild, kinds.penalty, kinds.again, kinds.link

    hand = bits(cards)
    unseen = kinds.pack & ~bits(cards + table.pile)
    out, tame = unseen.bit_count(), unseen & ~wild
    answered = answered_twice = linked = linked_twice = 0
    for card in cards:
        if not BIT[card] & wild:
            answered_twice |= answered & ALIKE[card]
            answered |= ALIKE[card]
            if BIT[card] & link:
                linked_twice |= linked & ALIKE[card]
                linked |= ALIKE[card]
    ranks = len(set(map(RANK.__getitem__, cards)))
    lacking = [(table.drew_on[seat] or " ")[0] for seat in others]
    most = may_hold(table, others[0])
    finite = options.empty_stock == "end"

    position = (
        len(others) == 1,
        60 // len(others),
        min(size, 20),
        60 // size,
        60 // held[0],
        held[0] == 1,
        60 // held[-1],
        60 // min(held),
        min(sum(held) // len(held), 20),
        min(table.owed, 10),
        table.drawn > 0 or table.paid,
        table.declaring,
        table.following,
        finite,
        240 // (table.stock + 4) if finite else 0,
        table.stock if finite else 0,
        options.draw_limit != 1,
        options.must_play,
        options.plain_finish,
        options.several,
        options.no_stacking,
        out // options.copies,
        (hand & wild).bit_count(),
        (hand & penalty).bit_count(),
        (hand & again).bit_count(),
        (hand & (kinds.skip | kinds.reverse)).bit_count(),
        60 * (unseen & wild).bit_count() // out,
        60 * (unseen & penalty).bit_count() // out,
        60 * (unseen & again).bit_count() // out,
    )

    usual = expert(view)
    each: list[Inputs] = []
    for move in moves:
        bit = BIT.get(move, 0)
        kept = hand ^ bit
        kept_tame, covered, reached = kept & ~wild, answered, linked
        rank, owes, left, target = 0, 0, size, held[0]
        if not bit:
            suit = move if table.declaring else table.suit
        else:
            suit, owes = move[0], options.effects[move].draw
            left = kinds.left_after(move, cards, link)
            if bit & wild:
                suit = max(SUITS, key=lambda suit: (kept_tame & IN_SUIT[suit]).bit_count())
            else:
                rank = SAME_RANK[move]
                covered = answered_twice | (answered & ~ALIKE[move])
                if bit & link:
                    reached = linked_twice | (linked & ~ALIKE[move])
                if bit & kinds.skip:
                    target = held[1]
                elif bit & kinds.reverse:
                    target = held[-1]
        in_suit = IN_SUIT[suit]
        fits = in_suit | rank
        of_suit = (kept_tame & in_suit).bit_count()
        at_most = min(most.get(suit, held[0]), held[0])
        each.append(
            (
                move == usual,
                move == DRAW,
                move == PASS,
                bit & wild > 0,
                bit & again > 0,
                bit & kinds.skip > 0,
                bit & kinds.reverse > 0,
                owes > 0,
                min(owes, 5),
                60 // (left + 1),
                min(size - left, 5),
                0 if bit & again else 60 // target,
                min(of_suit, 6),
                of_suit > 0,
                (kept & SAME_RANK[move]).bit_count() if bit else 0,
                (kept_tame & _CLUBS > 0)
                + (kept_tame & _DIAMONDS > 0)
                + (kept_tame & _HEARTS > 0)
                + (kept_tame & _SPADES > 0),
                60 // (ranks + (not bit or kept & SAME_RANK[move] > 0)),
                60 // ((kept_tame & ~link).bit_count() + 1),
                60 // ((kept_tame & ~link & ~reached).bit_count() + 1),
                kept & kinds.last == 0,
                60 * (tame & covered).bit_count() // out,
                kept_tame & fits & (again | kinds.skip) > 0,
                kept_tame & fits & penalty > 0,
                60 * (tame & in_suit).bit_count() // out,
                (tame & rank).bit_count() // options.copies,
                60 * (unseen & penalty & (fits | wild)).bit_count() // out if owes else 0,
                60 // (at_most + 1),
                12 * at_most // held[0],
                lacking[0] == suit,
                lacking[-1] == suit,
                lacking.count(suit),
            )
        )
    return position, each
