"""Why one move did better than another, where a few words can say it."""

from eights.bots.expert import preference
from eights.engine.cards import OF_RANK, OF_SUIT, RANK
from eights.engine.view import DRAW, Move, View
from eights.words import LOW_STOCKPILE, SUIT_NAMES, wild_card


def why(view: View, better: Move, worse: Move) -> str | None:
    """A sentence about the better move. It states a fact of the position, and proves nothing."""
    if view.table.declaring:
        return _of_suits(view, better, worse)
    if better in RANK and len(view.hand) == 1:
        return "It is your last card, and wins at once."
    if better not in RANK:
        return _of_waiting(view, better, worse)
    return _of_attack(view, better, worse) or _of_cards(view, better, worse)


def _of_suits(view: View, better: Move, worse: Move) -> str | None:
    plain = set(view.hand) - OF_RANK[view.table.options.wild]
    if plain & OF_SUIT[better] and not plain & OF_SUIT[worse]:
        return f"You can follow {SUIT_NAMES[better]}, and not {SUIT_NAMES[worse]}."
    return preference(view, better, worse)


def _of_waiting(view: View, better: Move, worse: Move) -> str | None:
    if worse in OF_RANK[view.table.options.wild]:
        return f"It keeps your {wild_card(view.table.options)} for later."
    return "A new card may give you a better way on." if better == DRAW else None


def _of_attack(view: View, better: Move, worse: Move) -> str | None:
    table, options = view.table, view.table.options
    if table.owed and worse not in RANK:
        return f"It passes on the penalty of {table.owed} cards."
    if options.players == 2 and RANK[better] == options.skip != RANK.get(worse):
        return "You play again at once."
    following = (view.seat + table.direction) % options.players
    stops = {options.skip, options.draw_two, options.reverse if options.players > 2 else None}
    stops.discard(None)
    if table.counts[following] <= 2 and RANK[better] in stops and RANK.get(worse) not in stops:
        return "It holds back the next player, who is nearly out."
    return None


def _of_cards(view: View, better: Move, worse: Move) -> str | None:
    table, wilds = view.table, OF_RANK[view.table.options.wild]
    if worse not in RANK:
        low = table.options.empty_stock == "end" and table.stock <= LOW_STOCKPILE
        if low and worse == DRAW:
            return "The stockpile is nearly empty, and then nobody wins."
        return "It leaves you fewer cards to get rid of."
    if worse in wilds and better not in wilds:
        return f"It fits, and your {wild_card(view.table.options)} can wait."
    if better in wilds and worse not in wilds:
        return "It lets you name the suit."
    return preference(view, better, worse)
