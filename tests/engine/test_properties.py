"""What holds for random options and random legal moves."""

import random

import pytest

from eights.analysis.rerun import rerun
from eights.engine.cards import DECK, SUITS
from eights.engine.errors import IllegalMove
from eights.engine.game import start
from eights.engine.rules import make
from eights.engine.state import apply, begin, rebuild, turn_starts
from tests.running import eights
from tests.tables import flags, random_game, random_options, told


@pytest.mark.parametrize("seed", range(60))
def test_after_every_event_each_card_is_in_exactly_one_place(seed):
    game, _ = random_game(seed)
    state = begin(game.events[0])
    for event in game.events[1:]:
        apply(state, event)
        table = state.table
        held = [card for hand in state.hands for card in hand]
        assert sorted(held + state.stock + table.pile) == sorted(DECK)
        assert (table.counts, table.stock) == (list(map(len, state.hands)), len(state.stock))
    assert state == game == rerun(game.events)


@pytest.mark.parametrize("seed", range(60))
def test_whoever_is_on_turn_has_a_move_only_those_are_accepted_and_the_game_ends(seed):
    rng = random.Random(seed)
    options = random_options(rng, points=(None, 40))
    state = start(seed, ("human",) * options.players, options)
    for _ in range(100_000):
        if state.table.over:
            break
        views = [state.view(seat) for seat in range(options.players)]
        [moves] = [view.moves for view in views if view.moves]
        other = rng.choice(
            [rng.choice(DECK), *SUITS, "draw", "pass", *views[state.table.seat].hand]
        )
        if other not in moves:
            with pytest.raises(IllegalMove):
                make(state, other)
        make(state, rng.choice(moves + moves[:-1] * 3))
    assert state.table.over
    assert not any(state.view(seat).moves for seat in range(options.players))


@pytest.mark.parametrize("seed", range(40))
def test_turn_n_is_the_nth_pile_line_at_any_point(seed):
    game, _ = random_game(seed, answers=seed)
    piles = [line.split()[2] for line in told(game).splitlines() if line.startswith("Pile has")]
    assert [state.table.top for state in turn_starts(game.events)] == piles
    assert game.table.turn == len(piles)


def test_a_branch_leaves_its_game_alone():
    for seed in range(20):
        game, _ = random_game(seed, answers=3)
        branch = game.branch()
        while not branch.table.over:
            make(branch, branch.view(branch.table.seat).moves[0])
        assert game == rebuild(game.events)


@pytest.mark.parametrize("seed", range(100, 125))
def test_replay_equals_live_play_and_the_audit_passes(seed):
    game, answers = random_game(seed, answers=60)
    live = eights("play", *flags(game), typed="\n".join(answers))
    assert live.out == told(game) == eights("replay").out
    assert eights("audit").status == 0
