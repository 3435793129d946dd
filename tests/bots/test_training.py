import subprocess
import sys

import pytest

from eights import Game, Options, expert
from eights.bots.inputs import inputs_of
from eights.bots.master import WEIGHTS, considered
from eights.bots.network import Network, read_weights
from eights.training.learning import Training


def trained(folder, seed):
    folder.mkdir()
    words = [folder, "--seed", seed, "--games", 400, "--value-games", 400]
    subprocess.run([sys.executable, "-m", "eights.training", *map(str, words)], check=True)
    return [read_weights(folder / name) for name in ("master.txt", "value.txt")]


@pytest.mark.slow
def test_the_command_gives_the_same_weights_for_the_same_seed(tmp_path):
    one, again, other = (trained(tmp_path / str(n), seed) for n, seed in enumerate([1, 1, 2]))
    assert one == again != other
    assert list(map(len, one[0])) == list(map(len, read_weights(WEIGHTS)))


@pytest.mark.slow
def test_a_short_training_beats_the_expert():
    training = Training(1)
    for done in range(40):
        training.improve_play(1 - done / 40)
    network, options = (
        Network(training.policy.whole_numbers()),
        Options.named("last-card", players=2),
    )

    def pupil(view):
        moves = considered(view)
        scores = network.outputs(*inputs_of(view, moves))
        return moves[scores.index(max(scores))]

    def wins(bot):
        games = (Game([bot, expert], seed=n, options=options, humans=[]) for n in range(1500))
        return sum(game.winner == 0 for game in games)

    assert wins(pupil) > wins(expert) + 30
