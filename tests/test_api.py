import subprocess
import sys

import pytest

import eights
from eights.bots.classic import classic
from tests import running
from tests.running import DECK, ROOT, TRANSCRIPT


def test_a_game_in_memory_is_the_game_that_the_command_plays():
    game, moves = eights.Game(seed=5, options=eights.Options(to=50)), []
    while not game.over:
        moves.append(game.view().moves[0])
        game.move(moves[-1])
    played = running.eights("play", "--seed", 5, "--to", 50, typed="\n".join(moves))
    saved = eights.load(1)
    assert played.out == game.transcript == saved.transcript
    assert saved.events == game.events
    assert saved.fingerprint in played.err
    assert game.winner == game.events[-1].winner


def test_a_view_is_a_copy_and_an_illegal_move_changes_nothing():
    game = eights.Game("first-fit", deck=DECK.read_text().split())
    view = game.view()
    with pytest.raises(eights.IllegalMove, match=r"'C3'\. Legal moves: C8, S3, draw\."):
        game.move("C3")
    game.move("S3")
    assert (view.table.top, len(view.hand), game.view().table.top) == ("S10", 6, "CK")
    assert game.view(1).moves == []
    assert TRANSCRIPT.read_text().startswith(game.transcript[:-1])


@pytest.mark.parametrize("move", ["S11", None, ["draw"]])
def test_a_bot_with_an_illegal_move_is_told_the_legal_ones(move):
    with pytest.raises(eights.IllegalMove, match=r"Legal moves: .*draw\.") as error:
        eights.simulate(lambda view: move, 1)
    assert str(move) in str(error.value)


def vandal(view):
    move = classic(view)
    view.hand.clear()
    view.table.pile.clear()
    view.table.counts[view.seat] = 1
    return move


def test_your_own_bot_cannot_change_the_game():
    own = eights.simulate([vandal, "classic", "classic", "classic"], 300, seed=1)
    assert own.wins == eights.simulate("classic", 300, seed=1).wins
    assert own.bots[0] == "vandal"
    assert own.interval(0)[0] < own.share(0) == own.wins[0] / 300 < own.interval(0)[1]


@pytest.mark.parametrize(
    "call",
    [
        lambda: eights.load(1),
        lambda: eights.Game(seed=-1),
        lambda: eights.Game(seed="7"),
        lambda: eights.Game("clever"),
        lambda: eights.Game(deck=["SA"]),
        lambda: eights.Game().view(-1),
        lambda: eights.simulate([]),
        lambda: eights.simulate(games=1e3),
        lambda: eights.simulate(lambda view: "draw", jobs=2),
        lambda: eights.Options(draw_two=2),
    ],
)
def test_wrong_arguments_are_refused(call):
    with pytest.raises(eights.Refusal):
        call()


def loaded_after(code):
    script = f"import sys; {code}; print(*sys.modules, file=sys.stderr)"
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, input=b"", capture_output=True)
    assert done.returncode == 0
    return set(done.stderr.decode().split())


def test_the_engine_needs_neither_sqlalchemy_nor_typer():
    assert not {"sqlalchemy", "typer"} & loaded_after("import eights; eights.simulate(games=1)")


def test_alembic_is_loaded_only_to_migrate():
    play = "from eights.terminal.app import run; run(['play'])"
    assert ["alembic" in loaded_after(play) for _ in range(2)] == [True, False]
