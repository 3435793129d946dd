"""No bot sees what a player cannot."""

import gc
import random
from types import ModuleType

import pytest

from eights.bots import BOTS, FORGETFUL
from eights.engine.events import Started
from eights.engine.rules import make
from eights.engine.state import State
from tests.tables import random_game


def positions(seed):
    state, _ = random_game(seed, answers=0)
    rng = random.Random(seed)
    for _ in range(150):
        if not state.table.over:
            yield state
            moves = state.view(state.table.seat).moves
            make(state, rng.choice(moves + moves[:-1] * 5))


@pytest.mark.parametrize("name", BOTS)
def test_rearranging_the_unseen_cards_changes_neither_view_nor_choice(name):
    rng = random.Random(0)
    for state in (state for seed in range(30) for state in positions(seed)):
        seat, twin = state.table.seat, state.branch()
        hidden = [twin.stock, *twin.hands[:seat], *twin.hands[seat + 1 :]]
        unseen = [card for cards in hidden for card in cards]
        rng.shuffle(unseen)
        for cards in hidden:
            cards[:] = [unseen.pop() for _ in cards]
        choice = BOTS[name](state.view(seat))
        assert twin.view(seat) == state.view(seat)
        assert BOTS[name](twin.view(seat)) == choice
        assert choice in state.view(seat).moves


def test_nothing_hidden_can_be_reached_from_a_view():
    state, _ = random_game(2**100, answers=2)
    reached, waiting = {}, [state.view(1)]
    while waiting:
        each = waiting.pop()
        if id(each) not in reached and not isinstance(each, type | ModuleType):
            reached[id(each)] = each
            waiting += gc.get_referents(each)
    assert id(state.hands[1]) in reached
    assert not {id(state.stock), id(state.hands[0]), id(state.start.seed)} & reached.keys()
    assert not any(isinstance(each, State | Started) for each in reached.values())


@pytest.mark.parametrize("name", sorted(FORGETFUL))
def test_forgetful_bots_ignore_the_past(name):
    for state in (state for seed in range(10) for state in positions(seed)):
        view = state.view(state.table.seat)
        blank = view.copy()
        blank.table.pile[:-1] = reversed(blank.table.pile[:-1])
        blank.table.drew_on = blank.table.turns = None
        assert BOTS[name](blank) == BOTS[name](view)
