"""A bot that counts cards. Saved games are audited against it, so its choices never change.

It weighs in whole numbers, which come out the same on every machine. For where the weights
come from, see docs/bots.md.
"""

from eights.engine.cards import DECK, FITS, OF_RANK, OF_SUIT, RANK, SUITS
from eights.engine.view import Move, View

_PLAIN_CARDS = {wild: frozenset(DECK) - cards for wild, cards in OF_RANK.items()}


def expert(view: View) -> Move:
    choices = _choices(view)
    if len(choices) == 1:
        return choices[0]
    return max(choices, key=lambda move: _total(_merits(view, move)))


def advice(view: View) -> tuple[Move, str]:
    """The expert's move, and what most sets it above the next best."""
    best = expert(view)
    rivals = [_merits(view, move) for move in _choices(view) if move != best]
    if rivals:
        own = _merits(view, best)
        worse = [merits for merits in rivals if _total(merits) < _total(own)]
        if not worse:
            return best, "Nothing else is any better."
        rival = max(worse, key=_total)
        return best, max(own, key=lambda reason: own[reason] - rival[reason])
    if best not in view.hand:
        return best, "Nothing in your hand fits."
    wild = view.table.options.wild
    name = "eight" if wild == "8" else "wild card"
    if best in OF_RANK[wild]:
        return best, f"Only {'an' if wild == '8' else 'a'} {name} fits."
    waiting = OF_RANK[wild].intersection(view.moves)
    return best, f"It fits, and your {name} can wait." if waiting else "Only it fits."


def _total(merits: dict[str, int]) -> int:
    return sum(merits.values())


def _choices(view: View) -> list[Move]:
    """The moves worth weighing. An eight is kept until nothing else fits, and drawing is last."""
    if view.table.declaring:
        return list(SUITS)
    moves = view.moves
    return [card for card in moves if card in _PLAIN_CARDS[view.table.options.wild]] or moves[:1]


def _merits(view: View, move: Move) -> dict[str, int]:
    """What speaks for playing a card or declaring a suit, under the reason that a hint gives."""
    table, players = view.table, view.table.options.players
    wild = table.options.wild
    suit, rank = move[0], RANK.get(move, wild)
    size = len(view.hand) + table.declaring  # as the turn began
    plain = _PLAIN_CARDS[wild].intersection(view.hand)
    kept = plain - {move}
    in_suit = len(kept & OF_SUIT[suit])

    unseen = _PLAIN_CARDS[wild].difference(view.hand, table.pile)
    unseen_in = {each: len(unseen & OF_SUIT[each]) for each in SUITS}
    cover = len(unseen & frozenset().union(*(FITS[wild][card] for card in kept)))
    company = sum(unseen_in[card[0]] for card in kept)
    switches = len(unseen & OF_RANK[rank]) if in_suit else 0
    ending = 80 + 17 * unseen_in[suit] * (size <= 2) if in_suit and len(plain) <= 2 else 0

    # Whoever last drew on this suit probably still has none of it. Making them draw holds
    # them back, but where an empty stockpile ends the game, it costs the winner too.
    others = [(view.seat + step * table.direction) % players for step in range(1, players)]
    lacking = [seat for seat in others if (table.drew_on[seat] or "").startswith(suit)]
    finite = table.options.empty_stock == "end"
    stalled = sum(table.counts[seat] < size or not finite for seat in lacking)
    wasteful = finite and table.stock < 12 and others[0] in lacking
    crowded = finite and players > 3
    declared = in_suit if table.declaring else 0

    return {
        "What you keep answers more of the cards still out.": 1872 * cover // (len(unseen) + 1),
        "You keep the suits that are likeliest to come up.": 49 * company,
        "The suit is less likely to be turned against you.": -215 * switches // size,
        "You can follow that suit with your next card.": ending,
        "An opponent had to draw on that suit.": 339 * stalled // size,
        "The stockpile is low, and the next player may not need it.": -223 * wasteful,
        "No suit lasts until your turn; the others can spend this one.": -50 * declared * crowded,
        "You hold more of that suit.": 20 * declared * (not crowded),
    }
