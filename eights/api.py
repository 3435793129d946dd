"""The game for Python programs: thin callers of the engine, as the commands are."""

import pickle
import secrets
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from eights import transcript
from eights.analysis import simulate as simulation
from eights.analysis.audit import open_game
from eights.analysis.simulate import Plan, Results
from eights.bots import name_of, one_each, player
from eights.engine import game, rules
from eights.engine.cards import Card
from eights.engine.errors import Refusal
from eights.engine.events import HUMAN, Event
from eights.engine.options import STANDARD, Options
from eights.engine.shuffle import SEED_BITS
from eights.engine.view import Bot, Move, View
from eights.store import open_store
from eights.store.chain import fingerprint

Bots = str | Bot | Sequence[str | Bot]


class Game:
    """A game in memory. You are seat 0, and the bots reply to each of your moves."""

    def __init__(
        self,
        bots: Bots = "classic",
        *,
        seed: int | None = None,
        options: Options = STANDARD,
        deck: Sequence[Card] | None = None,
    ) -> None:
        others = one_each(_several(bots), options.players - 1)
        self._bots = [None, *map(player, others)]
        seats = (HUMAN, *map(name_of, others))
        self._state = game.start(or_unguessable(seed), seats, options, deck)

    def view(self, seat: int = 0) -> View:
        """What a seat may know now. Its `moves` are the legal ones."""
        if not 0 <= seat < len(self._bots):
            raise Refusal(f"The seats are 0 to {len(self._bots) - 1}.")
        return self._state.view(seat).copy()

    def move(self, move: Move) -> None:
        """Play a card, declare a suit, "draw" or "pass". An IllegalMove changes nothing."""
        rules.make(self._state, str(move))
        game.play_bots(self._state, self._bots)

    @property
    def over(self) -> bool:
        return self._state.table.over

    @property
    def winner(self) -> int | None:
        return self._state.table.winner

    @property
    def events(self) -> tuple[Event, ...]:
        """All that has happened, hidden cards included."""
        return tuple(self._state.events)

    @property
    def transcript(self) -> str:
        return "".join(transcript.turns(self._state.events))


class SavedGame(NamedTuple):
    events: tuple[Event, ...]
    fingerprint: str

    @property
    def transcript(self) -> str:
        return "".join(transcript.turns(self.events))


def load(game_id: int, db: str | Path | None = None) -> SavedGame:
    """A saved game, from the store that the commands use unless `db` names another."""
    with open_store(db) as store:
        state, record = open_game(store, game_id)
    return SavedGame(tuple(state.events), fingerprint(record.hashes[-1]))


def simulate(
    bots: Bots = "classic",
    games: int = 10_000,
    *,
    seed: int | None = None,
    options: Options = STANDARD,
    rotate: bool = False,
    jobs: int = 1,
) -> Results:
    """Play games among bots. Each is a name, or your own function from a View to a Move."""
    if jobs != 1:
        try:
            pickle.dumps(bots)
        except (pickle.PicklingError, AttributeError, TypeError):
            raise Refusal("With several jobs, define your bot at the top of a module.") from None
    plan = Plan(_several(bots), games, options, or_unguessable(seed), jobs, rotate)
    return simulation.simulate(plan.checked())


def or_unguessable(seed: int | None) -> int:
    return secrets.randbits(SEED_BITS) if seed is None else seed


def _several(bots: Bots) -> Sequence[str | Bot]:
    return [bots] if isinstance(bots, str) or callable(bots) else bots
