"""What `classic`, `first-fit` and `expert` share: the cards that they consider, and the rest."""

from eights.engine.cards import RANK, Card
from eights.engine.table import PASS, Move
from eights.engine.view import View


def sensible_cards(view: View) -> list[Card]:
    """The playable cards that are not wild, in the order of the hand."""
    options = view.table.options
    cards, wilds = [], options.wild_cards
    for move in view.moves:
        if move in RANK and move not in wilds:
            cards.append(move)
    return _saving_a_plain_card(view, cards) if options.plain_finish else cards


def _saving_a_plain_card(view: View, cards: list[Card]) -> list[Card]:
    """The last card must be plain, so play special ones first, and keep the only plain one."""
    options = view.table.options
    if special := [card for card in cards if options.effects[card].special]:
        return special
    is_last = sum(options.effects[card].plain for card in view.hand) == 1
    may_go_wild = not options.wild_cards.isdisjoint(view.moves)
    return [] if is_last and may_go_wild else cards


def last_resort(view: View) -> Move:
    """A wild card if one fits, else draw or pass. A second wild card is kept, unless it wins."""
    wilds = view.table.options.wild_cards
    if view.table.following and not wilds >= set(view.hand):
        return PASS
    return next(filter(wilds.__contains__, view.moves), view.moves[0])
