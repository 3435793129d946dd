import copy
import pickle
import subprocess
import sys
from functools import partial
from hashlib import sha256
from operator import attrgetter, methodcaller

import numpy
import pytest
from pettingzoo.test import api_test, seed_test

from eights import DECK, JOKERS, Game, IllegalMove, Options, Refusal, classic, rl
from tests.tables import rigged

MATCH = Options.named("family", players=3, to=30, drawn_only=True)
NAMED = [Options.named(name, players=3) for name in ("mau-mau", "switch", "last-card", "pesten")]
EVERYTHING = Options.named("pesten", several=True, must_play=True, draw="2:40,joker:52", to=60)


# PettingZoo says these of every game with an action mask that is not on a list of its own.
@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy|space for each agent probably)")
@pytest.mark.parametrize(
    "make",
    [
        rl.env,
        partial(rl.env, options=MATCH),
        partial(rl.env, options=EVERYTHING),
        partial(rl.env, ["expert", None, classic, "classic"]),
    ],
)
def test_pettingzoos_own_tests_pass(make):
    api_test(make(), num_cycles=200)
    seed_test(make, num_cycles=50)


@pytest.mark.parametrize("options", [Options(), MATCH])
def test_an_episode_is_the_game_of_its_seed_and_the_rewards_follow_its_result(options):
    env, winners = rl.env(options=options, render_mode="ansi"), set()
    for seed in range(6):
        env.reset(seed)
        rewards = {}
        for agent in env.agent_iter():
            seen, rewards[agent], over, _, _ = env.last()
            view = env.unwrapped.game.view(int(agent[-1]))
            assert {rl.ACTIONS[n] for n in seen["action_mask"].nonzero()[0]} == set(view.moves)
            assert {DECK[n] for n in seen["observation"][:52].nonzero()[0]} == set(view.hand)
            env.step(None if over else rl.ACTIONS.index(classic(view)))
        game = Game("classic", seed=seed, options=options, humans=[])
        assert env.unwrapped.game.events[1:] == game.events[1:]
        assert env.render() == env.unwrapped.game.transcript
        assert sum(rewards.values()) == pytest.approx(0)
        best = [int(agent[-1]) for agent, reward in rewards.items() if reward == 1]
        assert best == [game.winner] * (game.winner is not None)
        winners.add(game.winner)
    assert len(winners) > 1


@pytest.mark.parametrize(
    ("options", "digest"), [(Options(), "0908eb591928234a"), (MATCH, "e31d322f4a25d338")]
)
def test_an_agent_that_was_trained_on_release_2_sees_what_it_saw(options, digest):
    env, seen_so_far = rl.env(options=options), sha256()
    for seed in range(8):
        env.reset(seed)
        for _ in env.agent_iter():
            seen, _, over, _, _ = env.last()
            seen_so_far.update(seen["observation"].astype("<f4").tobytes())
            seen_so_far.update(seen["action_mask"].tobytes())
            env.step(None if over else seen["action_mask"].argmax())
    assert seen_so_far.hexdigest()[:16] == digest


@pytest.mark.parametrize("options", [*NAMED, EVERYTHING], ids=range(5))
def test_agents_play_under_any_rules_and_never_forget_to_call(options):
    env, moves, happened = rl.env(options=options), rl.actions(options), set()
    assert moves == (*rl.ACTIONS, *(card for card in options.cards if card in JOKERS))
    for seed in range(4):
        env.reset(seed)
        game = env.unwrapped.game
        for agent in env.agent_iter():
            seen, _, over, _, _ = env.last()
            view = game.view(int(agent[-1]))
            table, jokers = view.table, moves[len(rl.ACTIONS) :]
            added = [
                each in part for part in (view.hand, table.pile, table.pile[-1:]) for each in jokers
            ]
            if options.several:
                added += [table.following, table.laid / 4]
            assert seen["observation"][165 + 6 * options.players :].tolist() == added
            assert env.observation_space(agent).contains(seen)
            assert {moves[n] for n in seen["action_mask"].nonzero()[0]} == set(view.moves)
            env.step(None if over else moves.index(view.moves[0]))
        happened |= {event.to_dict()["type"] for event in game.events}
    assert happened & {"called", "forgot"} == {"called"}


def test_an_illegal_card_is_no_call():
    env = rl.env(options=Options(hand_size=2, call=2))
    env.reset(2)
    game = env.unwrapped.game
    before, view = game.events, game.view()
    with pytest.raises(IllegalMove):
        env.step(rl.ACTIONS.index(min(set(view.hand) - set(view.moves))))
    assert game.events == before


def test_an_environment_with_an_own_bot_goes_on_where_it_was_pickled():
    env = rl.env([None, classic, "expert", None])
    env.reset(1)
    twin = pickle.loads(pickle.dumps(env))
    for each in env, twin:
        while not each.unwrapped.game.over:
            each.step(each.last()[0]["action_mask"].argmax())
    assert twin.unwrapped.game.events == env.unwrapped.game.events


def test_before_a_reset_the_error_says_so():
    for use in attrgetter("agents"), methodcaller("last"):
        with pytest.raises(AttributeError, match="before reset"):
            use(rl.env())


def test_a_seed_fixes_the_deals_that_follow_and_they_differ():
    def deals(env):
        return [env.reset(seed) or env.unwrapped.game.events[0].seed for seed in (7, None, None)]

    assert deals(rl.env()) == deals(rl.env())
    assert len(set(deals(rl.env()))) == 3


@pytest.mark.parametrize("used", [False, True])
def test_copies_of_an_unseeded_environment_deal_different_games(used):
    env = rl.env()
    if used:
        env.reset()
    copies = [env, copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
    assert len({each.reset() or each.unwrapped.game.events[0].seed for each in copies}) == 3


def test_truncated_agents_step_out_with_none():
    env = rl.env()
    env.reset(1)
    env.unwrapped.truncations = dict.fromkeys(env.agents, True)
    stepped = [env.step(None) or agent for agent in env.agent_iter()]
    assert (sorted(stepped), env.agents) == (env.possible_agents, [])


def test_an_episode_always_begins_with_a_move_to_make():
    env = rl.env(["classic"] * 6 + [None], options=Options(players=7, hand_size=1))
    for seed in range(10):
        env.reset(seed)
        assert env.last()[0]["action_mask"].any()


def test_an_illegal_action_changes_nothing():
    env = rl.env()
    env.reset(1)
    before = env.unwrapped.game.events
    for action in env.last()[0]["action_mask"].argmin(), -2, 58, "draw", None, 56.0:
        with pytest.raises(IllegalMove):
            env.step(action)
    assert (env.unwrapped.game.events, env.agent_selection) == (before, "player_0")
    env.step(numpy.array(56))
    assert len(env.unwrapped.game.events) == len(before) + 1


def test_the_human_mode_prints_the_transcript_as_it_grows(capsys):
    env = rl.env([None, "classic", "classic", "classic"], render_mode="human")
    env.reset(1)
    while not env.unwrapped.game.over:
        env.step(env.last()[0]["action_mask"].argmax())
    assert capsys.readouterr().out == env.unwrapped.game.transcript


@pytest.mark.parametrize(
    "arguments", [{"bots": "classic"}, {"bots": [None]}, {"options": 4}, {"render_mode": "rgb"}]
)
def test_bad_arguments_are_refused(arguments):
    with pytest.raises(Refusal, match=f"`{next(iter(arguments))}`"):
        rl.env(**arguments)


def test_without_the_extra_the_error_says_what_to_install():
    hidden = "import sys; sys.modules['numpy'] = None; import eights.rl"
    said = subprocess.run([sys.executable, "-c", hidden], capture_output=True, text=True).stderr
    assert said.splitlines()[-1].endswith("pip install 'eights[rl]'")


def test_two_packs_and_play_after_a_penalty_keep_the_actions_and_show_in_the_observation():
    rules = {"two_packs": True, "play_after_penalty": True, "draw": "2:2", "bots": "human"}
    game = rigged("S2 D3 D4", "H4 H4 H6", starter="S5", stock="S7 C4 C6", moves="S2 draw", **rules)
    seen = rl.encode(game.view())
    held = {card: seen["observation"][rl.ACTIONS.index(card)] for card in ("H4", "H6", "H7")}
    assert (held, seen["observation"][-1]) == ({"H4": 1, "H6": 0.5, "H7": 0}, 1)
    assert [rl.ACTIONS[n] for n in seen["action_mask"].nonzero()[0]] == ["S7", "pass"]
