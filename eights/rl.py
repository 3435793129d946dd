"""Crazy Eights as a PettingZoo AEC environment. It holds no rule: see docs/own-bots.md."""

from array import array
from collections.abc import Sequence
from functools import cache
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
_ZERO = array("f", [0])  # its items are set far quicker than those of a NumPy array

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
    table, options = view.table, view.table.options
    players, jokers = options.players, len(JOKERS) if options.pack > len(DECK) else 0
    size, end = options.pack * options.copies, _SEATS + _EACH_SEAT * players
    share = options.pack / size
    numbers, mask = _ZERO * (end + 3 * jokers), bytearray(len(ACTIONS) + jokers)
    in_hand, in_pile, on_top = _places(end)
    for card in view.hand:
        numbers[in_hand[card]] += share
    for card in table.pile:
        numbers[in_pile[card]] += share
    numbers[on_top[table.pile[-1]]] = 1.0
    if table.top in _SUIT_PLACE:
        numbers[_SUIT + _SUIT_PLACE[table.top]] = 1.0
    numbers[_TURN] = table.declaring
    numbers[_TURN + 1] = table.direction < 0
    numbers[_TURN + 2] = table.stock / size
    numbers[_TURN + 3] = min(table.owed / size, 1.0)
    numbers[_TURN + 4] = table.drawn / size
    for seat, count in enumerate(table.counts):
        at = _SEATS + _EACH_SEAT * ((seat - view.seat) % players)
        numbers[at] = count / size
        if options.to:
            numbers[at + 1] = min(table.scores[seat] / options.to, 1.0)
        if (top := table.drew_on[seat]) in _SUIT_PLACE:
            numbers[at + 2 + _SUIT_PLACE[top]] = 1.0
    if options.several:
        numbers.extend((table.following, table.laid * share / len(SUITS)))
    if options.play_after_penalty:
        numbers.append(table.paid)
    for move in view.moves:
        mask[_ACTION_OF[move]] = 1
    return {
        "observation": np.frombuffer(numbers, np.float32),
        "action_mask": np.frombuffer(mask, np.int8),
    }


@cache
def _places(end: int) -> list[dict[str, int]]:
    """Where each card is marked in the hand, in the pile and on top. The jokers come at the end."""
    return [
        {card: part * len(DECK) + n for n, card in enumerate(DECK)}
        | {card: end + part * len(JOKERS) + n for n, card in enumerate(JOKERS)}
        for part in range(3)
    ]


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
        shape = encode(self.game.view())["observation"].shape
        self._moves = actions(options)
        self.action_spaces = {agent: spaces.Discrete(len(self._moves)) for agent in self._seats}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, shape, np.float32),
                action_mask=spaces.Box(0, 1, (len(self._moves),), np.int8),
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
        return encode(self.game.view(self._seats[agent]))

    def step(self, action: Any) -> None:
        """An action that the mask leaves out raises IllegalMove, and changes nothing."""
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        move, seat = self._move_of(action), self._seats[self.agent_selection]
        if self._options.call:
            view = self.game.view(seat)
            if len(view.hand) == 2 and move in view.playable:
                self.game.call(seat)
        self.game.move(move, seat)
        self._hand_on()

    def _move_of(self, action: Any) -> str:
        try:
            if (place := index(action)) >= 0:
                return self._moves[place]
        except (TypeError, IndexError):
            pass
        raise IllegalMove(f"An action is a whole number from 0 to {len(self._moves) - 1}.")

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
        if self._viewer:
            print(self._viewer.read(), end="")
        return self.game.viewer(shared=True).read() if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""
