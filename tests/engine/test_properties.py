"""What holds for any options and any legal moves."""

from random import Random

import pytest
from hypothesis import given, strategies as st

from eights import DECK, SUITS, IllegalMove, Options, Shuffled
from eights.audit.rerun import rerun
from eights.engine.dealer import dealer
from eights.engine.errors import Impossible
from eights.engine.history import Walk
from eights.engine.play import play, start
from eights.engine.reducer import evolve, fold
from eights.engine.rules import decide, legal_moves, view_of
from eights.engine.state import begin
from tests.engine.strategies import any_options, seeds
from tests.running import eights
from tests.tables import flags, random_game

ASIDES = ("?", "hint", "undo")


@given(seeds, any_options())
def test_after_every_event_each_card_is_in_exactly_one_place(seed, options):
    game, _ = random_game(seed, options, answers=100, asides=ASIDES)
    state = begin(game.events[0])
    for event in game.events[1:]:
        evolve(state, event)
        table = state.table
        held = [card for hand in state.hands for card in hand]
        assert sorted(held + state.stock + table.pile) == sorted(options.cards)
        assert (table.counts, table.stock) == (list(map(len, state.hands)), len(state.stock))
    assert state == rerun(game.events, {})
    assert (state.table, state.hands) == (game.state().table, game.state().hands)


@given(seeds, any_options())
def test_whoever_is_on_turn_has_a_move_only_those_are_accepted_and_the_game_ends(seed, options):
    rng, seats = Random(seed), range(options.players)
    state = start(seed, ("human",) * options.players, options)
    for _ in range(100_000):
        if state.table.over:
            break
        [(seat, moves)] = [(seat, moves) for seat in seats if (moves := legal_moves(state, seat))]
        other = rng.choice([rng.choice(DECK), *SUITS, "draw", "pass", *state.hands[seat]])
        if other not in moves:
            with pytest.raises(IllegalMove):
                decide(state, seat, other)
        play(state, decide(state, seat, rng.choice(moves + moves[:-1] * 3)))
    assert state.table.over
    assert not any(legal_moves(state, seat) for seat in seats)


@given(seeds, any_options())
def test_the_rules_and_the_dealer_change_nothing(seed, options):
    events = random_game(seed, options, answers=12)[0].events
    asked, left_alone = begin(events[0]), begin(events[0])
    for event in events[1:]:
        evolve(asked, event)
        evolve(left_alone, event)
        if asked.in_play and not next(iter(dealer(asked, event)), None):
            seat = asked.table.seat
            for move in view_of(asked, seat).moves:
                decide(asked, seat, move)
        assert asked == left_alone


@given(seeds, any_options())
def test_the_reducer_takes_or_refuses_any_event_and_a_refused_one_changes_nothing(seed, options):
    rng = Random(seed)
    events = random_game(seed, options, answers=12, asides=ASIDES)[0].events
    strangers = random_game(seed + 1, answers=12, asides=(*ASIDES, "resign"))[0].events
    for _ in range(15):
        before = events[: rng.randint(1, len(events))]
        state, event = fold(before), rng.choice(events + strangers)
        try:
            evolve(state, event)
        except Impossible:
            assert state == fold(before)
        else:
            cards = [card for place in (*state.hands, state.stock) for card in place]
            assert sorted(cards + state.table.pile) == sorted(options.cards) or not any(
                type(each) is Shuffled for each in state.events
            )


@given(seeds, any_options(), st.integers(0, 40))
def test_turn_n_is_the_nth_pile_line_at_any_point(seed, options, answers):
    game, _ = random_game(seed, options, answers=answers, asides=ASIDES)
    told = game.transcript.splitlines()
    piles = [line.split()[2] for line in told if line.startswith("Pile has")]
    assert [state.table.top for state in Walk(game.events[0]).turn_starts(game.events)] == piles
    assert game.turn == len(piles)


@given(seeds, any_options(points=st.none()))
def test_a_branch_leaves_its_game_alone(seed, options):
    events = random_game(seed, options, answers=3)[0].events
    state = fold(events)
    branch = state.branch()
    play(branch, None, [lambda view: view.moves[0]] * options.players)
    assert branch.table.over
    assert state == fold(events)


def test_play_counts_the_bots_moves_and_stops_after_the_last_round_that_it_is_given():
    def bot(view):
        rounds.append(view.table.round)
        return view.moves[0]

    state, rounds = start(1, ("human",) * 4, Options(to=1000)), []
    assert play(state, None, [bot] * 4, last_round=2) == len(rounds)
    assert set(rounds) == {1, 2}


@pytest.mark.parametrize("seed", range(100, 112))
def test_replay_equals_live_play_and_the_audit_passes(seed):
    game, answers = random_game(seed, answers=30, asides=("?", "undo"))
    live = eights("play", *flags(game), typed="\n".join(answers))
    assert live.out == game.transcript == eights("replay").out
    assert eights("audit").status == 0
