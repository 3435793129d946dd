"""A game's stream of events, folded and chained, and how stored rows become that again."""

from typing import NamedTuple

from eights.engine.errors import Impossible, Refusal
from eights.engine.reducer import evolve, fold
from eights.engine.state import State
from eights.store.chain import Chain, Record, verify
from eights.store.errors import NEWER, Fault, Newer


class Stream(NamedTuple):
    """A game replaces its stream and never changes it, so a move is there wholly or not at all."""

    state: State
    chain: Chain = Chain([], [], [])  # in memory it may lack the newest events, until it is needed

    def sealed(self) -> "Stream":
        """With every event in the chain."""
        return Stream(self.state, self.chain.sealed(self.state.events))


def rebuilt(game_id: int, record: Record) -> Stream:
    """Verify the chain and fold its events. This needs no bot and no shuffle."""
    try:
        state = fold(verify(record))
    except (Fault, Impossible) as fault:
        raise damaged(game_id, fault) from None
    if not (state.in_play or state.table.over):
        raise damaged(game_id, None)
    return Stream(state, record.chain)


def caught_up(game_id: int, stream: Stream, news: Record) -> Stream:
    """Verify the events that follow those of `stream`, and fold them into a copy of its state."""
    chain = stream.chain
    try:
        events = verify(news, len(chain.hashes), chain.hashes[-1])
        state = stream.state.copy() if events else stream.state
        for event in events:
            evolve(state, event)
    except (Fault, Impossible) as fault:
        raise damaged(game_id, fault) from None
    return Stream(state, chain.followed_by(news.chain)) if events else stream


def damaged(game_id: int, fault: Exception | None) -> Refusal:
    if isinstance(fault, Newer):
        return Refusal(f"Cannot open game {game_id}: {NEWER}.")
    return Refusal(f"Game {game_id} is damaged. `eights audit {game_id}` shows where.")
