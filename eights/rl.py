"""Crazy Eights as a PettingZoo AEC environment. It holds no rule: see docs/own-bots.md."""

from collections.abc import Sequence
from functools import lru_cache
from operator import attrgetter, index
from random import Random
from typing import Any

from eights import DECK, JOKERS, SUITS, Bot, Game, IllegalMove, Options, Refusal, View

try:
    import numpy as np
    from gymnasium import spaces
    from pettingzoo import AECEnv  # type: ignore[import-untyped]
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper  # type: ignore[import-untyped]
except ImportError as error:
    raise ImportError(
        f"eights.rl needs the extra `rl`, as {error.name} is missing: pip install 'eights[rl]'"
    ) from error

__all__ = ["ACTIONS", "EightsEnv", "actions", "encode", "env"]

ACTIONS = (*DECK, *SUITS, "draw", "pass")  # an action is a move's place in this list
_WITH_JOKERS = ACTIONS + JOKERS
_ACTION_OF = {move: action for action, move in enumerate(_WITH_JOKERS)}

# Where the parts of an observation begin, after the three lists of cards.
_SUIT = 3 * len(DECK)
_TURN = _SUIT + len(SUITS)
_SEATS = _TURN + 5
_EACH_SEAT = 2 + len(SUITS)
# For all that a pile can show, except a joker: a card, or a named suit such as "C*".
_SUIT_PLACE = {top: SUITS.index(top[0]) for top in (*DECK, *(f"{suit}*" for suit in SUITS))}

Seats = Sequence[str | Bot | None]
_STANDARD = Options()


def env(
    bots: Seats | None = None, *, options: Options = _STANDARD, render_mode: str | None = None
) -> Any:
    """An environment with an agent in every seat, or in each seat for which `bots` has None."""
    return _InOrder(EightsEnv(bots, options=options, render_mode=render_mode))


def actions(options: Options) -> tuple[str, ...]:
    """The moves that the actions stand for under these rules: `ACTIONS`, and then any jokers."""
    return _WITH_JOKERS if options.pack > len(DECK) else ACTIONS


def encode(view: View) -> dict[str, Any]:
    """What an agent observes. With this, a trained agent can be seated as a bot."""
    return _layout(view.table.options).encode(view)


class _Layout:
    """Where each thing is in an observation, under one set of rules."""

    def __init__(self, options: Options) -> None:
        self.moves, players = actions(options), options.players
        self.cards, self.copy = len(options.cards), 1 / options.copies  # what one copy counts
        jokers_at = _SEATS + _EACH_SEAT * players
        self.row_at = jokers_at + 3 * (len(self.moves) - len(ACTIONS))
        self.length = self.row_at + 2 * options.several + options.play_after_penalty
        self.in_hand, self.in_pile, self.on_top = (
            {card: part * len(DECK) + n for n, card in enumerate(DECK)}
            | {card: jokers_at + part * len(JOKERS) + n for n, card in enumerate(JOKERS)}
            for part in range(3)
        )
        self.seats_from = [
            [((own + n) % players, _SEATS + _EACH_SEAT * n) for n in range(players)]
            for own in range(players)
        ]

    def encode(self, view: View) -> dict[str, Any]:
        table, options = view.table, view.table.options
        observation, mask = np.zeros(self.length, np.float32), np.zeros(len(self.moves), np.int8)
        numbers: Any = observation.data  # its items are set far quicker than those of the array
        for card in view.hand:
            numbers[self.in_hand[card]] += self.copy
        for card in table.pile:
            numbers[self.in_pile[card]] += self.copy
        numbers[self.on_top[table.pile[-1]]] = 1.0
        if table.top in _SUIT_PLACE:
            numbers[_SUIT + _SUIT_PLACE[table.top]] = 1.0
        numbers[_TURN] = table.declaring
        numbers[_TURN + 1] = table.direction < 0
        numbers[_TURN + 2] = table.stock / self.cards
        if table.owed:
            numbers[_TURN + 3] = min(table.owed / self.cards, 1.0)
        numbers[_TURN + 4] = table.drawn / self.cards
        for seat, at in self.seats_from[view.seat]:
            numbers[at] = table.counts[seat] / self.cards
            if options.to:
                numbers[at + 1] = min(table.scores[seat] / options.to, 1.0)
            if (top := table.drew_on[seat]) in _SUIT_PLACE:
                numbers[at + 2 + _SUIT_PLACE[top]] = 1.0
        if options.several:
            numbers[self.row_at] = table.following
            numbers[self.row_at + 1] = table.laid * self.copy / len(SUITS)
        if options.play_after_penalty:
            numbers[-1] = table.paid
        for move in view.moves:
            mask[_ACTION_OF[move]] = 1
        return {"observation": observation, "action_mask": mask}


_layout = lru_cache(_Layout)


class _InOrder(OrderEnforcingWrapper):  # type: ignore[misc]
    """PettingZoo's wrapper, without its slow search for what every step needs."""

    agents = property(attrgetter("env.agents"))
    agent_selection = property(attrgetter("env.agent_selection"))

    def last(self, observe: bool = True) -> Any:
        return self.env.last(observe) if self._has_reset else super().last(observe)

    def __str__(self) -> str:
        return str(self.env)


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
        self._view = self.game.view()  # of the agent on turn
        self._layout = layout = _layout(options)
        self.action_spaces = {agent: spaces.Discrete(len(layout.moves)) for agent in self._seats}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (layout.length,), np.float32),
                action_mask=spaces.Box(0, 1, (len(layout.moves),), np.int8),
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
        self._viewer = self.game.viewer(shared=True) if self.render_mode == "human" else None
        self._hand_on()

    def _deal(self, seed: int | None) -> None:
        if seed is None and self._seeds:
            seed = self._seeds.getrandbits(128)
        self.game = Game(self._bots, seed=seed, options=self._options)

    def observe(self, agent: str) -> dict[str, Any]:
        seat = self._seats[agent]
        return self._layout.encode(self._view if seat == self._view.seat else self.game.view(seat))

    def step(self, action: Any) -> None:
        """An action that the mask leaves out raises IllegalMove, and changes nothing."""
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        move = self._move_of(action)
        if self._options.call and len(self._view.hand) == 2 and move in self._view.playable:
            self.game.call()
        self.game.move(move)
        self._hand_on()

    def _move_of(self, action: Any) -> str:
        moves = self._layout.moves
        try:
            if (place := index(action)) >= 0:
                return moves[place]
        except (TypeError, IndexError):
            pass
        raise IllegalMove(f"An action is a whole number from 0 to {len(moves) - 1}.")

    def _hand_on(self) -> None:
        self._view = self.game.view()
        table = self._view.table
        if not table.over:
            self.agent_selection = f"player_{table.seat}"
        else:
            self.terminations = dict.fromkeys(self.agents, True)
            if table.winner is not None:
                loss = -1 / (len(table.seats) - 1)
                for agent, seat in self._seats.items():
                    self.rewards[agent] = 1.0 if seat == table.winner else loss
                self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """The transcript: all of it for "ansi", and what is new is printed for "human"."""
        if self._viewer:
            print(self._viewer.read(), end="")
        return self.game.viewer(shared=True).read() if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""
