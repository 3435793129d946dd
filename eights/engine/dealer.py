"""The dealer's side of the rules: all that happens without a player's choice.

The dealer is asked after every event, until there is nothing to add. Nothing here changes a state.
"""

from eights.engine.cards import DECK, RANK, points
from eights.engine.events import (
    Buried,
    Dealt,
    Drew,
    Ended,
    Event,
    Paid,
    Passed,
    Penalised,
    Played,
    Reshuffled,
    Resigned,
    Reversed,
    RoundEnded,
    Shuffled,
    Skipped,
    Started,
    TurnedUp,
    Why,
)
from eights.engine.rules import can_draw, event_of
from eights.engine.shuffle import shuffled
from eights.engine.state import State
from eights.engine.view import DRAW

TURN_LIMIT = 1000


def dealer(state: State, last: Event) -> Event | None:
    """The event that must follow the last one, if any."""
    table = state.table
    options = table.options
    if type(last) is Played:
        if not table.counts[last.seat]:
            return _round_end(state, "went_out", last.seat)
        if options.skip and RANK[last.card] == options.skip:
            return Skipped(table.seat)
        if options.reverse and RANK[last.card] == options.reverse and options.players > 2:
            return Reversed(last.seat)
        if options.draw_two and RANK[last.card] == options.draw_two:
            return Penalised(table.seat, table.owed + 2)
    elif type(last) is Drew:
        if not table.stock and options.empty_stock == "end":
            return _round_end(state, "empty_stockpile")
        if table.owed:
            if table.drawn < table.owed and can_draw(table):
                return event_of(state, table.seat, DRAW)
            return Paid(table.seat, forgiven=table.owed - table.drawn)
    elif not table.top:
        return _shuffle(state) if type(last) is Started else _deal(state)
    elif type(last) is Ended:
        return None
    elif type(last) is Reshuffled:
        return event_of(state, table.seat, DRAW)
    elif type(last) is Passed and table.passes == options.players:
        # Any draw starts the count again, so a full circle means that nothing can be drawn.
        return _round_end(state, "all_passed")
    elif type(last) is RoundEnded:
        return _match_end(state) or _shuffle(state)
    elif type(last) is Resigned:
        only_opponent = 1 - last.seat if options.players == 2 else None
        return Ended("resigned", only_opponent)
    # Nothing else is due, so a player has to move: unless the round has gone on too long.
    return _round_end(state, "turn_limit") if table.round_turns == TURN_LIMIT else None


def _shuffle(state: State) -> Shuffled:
    return Shuffled(shuffled(DECK, state.start.seed, state.shuffles), supplied=False)


def _deal(state: State) -> Event:
    """The next hand, and then the starter."""
    table, options = state.table, state.table.options
    if waiting := table.counts.count(0):
        hand = state.stock[: -1 - waiting * options.hand_size : -waiting]  # one card at a time
        return Dealt((table.seat - waiting) % options.players, tuple(hand))
    top = state.stock[-1]
    if options.starter == "bury":
        special = options.wild, options.skip, options.reverse, options.draw_two
        if RANK[top] in special and any(RANK[card] not in special for card in state.stock):
            return Buried(top)
    return TurnedUp(top)


def _round_end(state: State, why: Why, winner: int | None = None) -> Event:
    options = state.table.options
    if options.to is None:
        return Ended(why, winner)
    # Each lowest hand collects its differences to the others. A winner's empty hand is lowest.
    held = [sum(points(card, options.wild) for card in hand) for hand in state.hands]
    lowest = min(held)
    prize = sum(held) - lowest * len(held)
    return RoundEnded(why, winner, tuple(prize if each == lowest else 0 for each in held))


def _match_end(state: State) -> Ended | None:
    scores = state.table.scores
    best = max(scores)
    if best >= (state.table.options.to or 0) and scores.count(best) == 1:
        return Ended("reached_points", scores.index(best))
    return None
