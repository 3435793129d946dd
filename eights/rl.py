"""Crazy Eights as a PettingZoo AEC environment. It holds no rule: see docs/own-bots.md."""

from collections.abc import Container, Sequence
from random import Random
from typing import Any

from eights import DECK, SUITS, Bot, Game, IllegalMove, Options, Refusal, View

try:
    import numpy as np
    from gymnasium import spaces
    from pettingzoo import AECEnv  # type: ignore[import-untyped]
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper  # type: ignore[import-untyped]
except ImportError as error:
    raise ImportError(
        f"eights.rl needs the extra `rl`, as {error.name} is missing: pip install 'eights[rl]'"
    ) from error

__all__ = ["ACTIONS", "EightsEnv", "encode", "env"]

ACTIONS = (*DECK, *SUITS, "draw", "pass")  # an action is a move's place in this list

Seats = Sequence[str | Bot | None]
_STANDARD = Options()


def env(
    bots: Seats | None = None, *, options: Options = _STANDARD, render_mode: str | None = None
) -> Any:
    """An environment with an agent in every seat, or in each seat for which `bots` has None."""
    return OrderEnforcingWrapper(EightsEnv(bots, options=options, render_mode=render_mode))


def encode(view: View) -> dict[str, Any]:
    """What an agent observes. With this, a trained agent can be seated as a bot."""
    table, size = view.table, len(DECK)
    numbers = [
        *_marked(DECK, view.hand),
        *_marked(DECK, table.pile),
        *_marked(DECK, table.pile[-1:]),
        *_marked(SUITS, [table.suit]),
        table.declaring,
        table.direction < 0,
        table.stock / size,
        table.owed / size,
        table.drawn / size,
    ]
    for later in range(len(table.seats)):
        seat = (view.seat + later) % len(table.seats)
        numbers += [table.counts[seat] / size, table.scores[seat] / (table.options.to or 1)]
        numbers += _marked(SUITS, (table.drew_on[seat] or "")[:1])
    return {
        "observation": np.array(numbers, np.float32).clip(0, 1),
        "action_mask": np.array(_marked(ACTIONS, view.moves), np.int8),
    }


def _marked(every: Sequence[str], some: Container[str]) -> list[float]:
    return [each in some for each in every]


class EightsEnv(AECEnv):  # type: ignore[misc]
    """One episode is one game. The winner gets 1, and the others share -1."""

    metadata = {  # noqa: RUF012
        "name": "crazy_eights_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        bots: Seats | None = None,
        *,
        options: Options = _STANDARD,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        if render_mode not in (None, "ansi", "human"):
            raise Refusal("`render_mode` is None, 'ansi' or 'human'.")
        self.render_mode, self._options = render_mode, options
        self._seeds: Random | None = None  # until a seed is given, so that copies deal differently
        self._bots = [None] * getattr(options, "players", 0) if bots is None else bots
        self.game = Game(self._bots, options=options)
        if not (isinstance(self._bots, Sequence) and any(bot is None for bot in self._bots)):
            raise Refusal("`bots` is a list with an entry for each seat: None where an agent sits.")
        self._seats = {f"player_{seat}": seat for seat in self.game.people}
        self.possible_agents = list(self._seats)
        shape = encode(self.game.view())["observation"].shape
        self.action_spaces = {agent: spaces.Discrete(len(ACTIONS)) for agent in self._seats}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, shape, np.float32),
                action_mask=spaces.Box(0, 1, (len(ACTIONS),), np.int8),
            )
            for agent in self._seats
        }

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Any = None) -> None:
        """Deal the game of this seed, or the next in the series that the last seed began."""
        self._deal(seed)
        if seed is not None:
            self._seeds = Random(int(seed))
        while self.game.over:  # the bots finished it before any agent could move
            self._deal(None)
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = self.terminations.copy()
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._viewer = self.game.viewer(shared=True)
        self._hand_on()

    def _deal(self, seed: int | None) -> None:
        if seed is None and self._seeds:
            seed = self._seeds.getrandbits(128)
        self.game = Game(self._bots, seed=seed, options=self._options)

    def observe(self, agent: str) -> dict[str, Any]:
        return encode(self.game.view(self._seats[agent]))

    def step(self, action: Any) -> None:
        """An action that the mask leaves out raises IllegalMove, and changes nothing."""
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if not self.action_spaces[self.agent_selection].contains(action):
            raise IllegalMove(f"An action is a whole number from 0 to {len(ACTIONS) - 1}.")
        self.game.move(ACTIONS[action], self._seats[self.agent_selection])
        self._hand_on()

    def _hand_on(self) -> None:
        game = self.game
        if not game.over:
            self.agent_selection = f"player_{game.seat()}"
        else:
            self.terminations = dict.fromkeys(self.agents, True)
            if game.winner is not None:
                loss = -1 / (len(game.seats) - 1)
                self.rewards = {
                    a: 1.0 if n == game.winner else loss for a, n in self._seats.items()
                }
                self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """The transcript: all of it for "ansi", and what is new is printed for "human"."""
        if self.render_mode == "human":
            print(self._viewer.read(), end="")
        return self.game.viewer(shared=True).read() if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""
