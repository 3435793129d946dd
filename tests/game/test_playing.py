"""A game in memory, and the bots that people write."""

import copy
import subprocess
import sys

import pytest

import eights
from eights import BotError, Game, IllegalMove, Options, Refusal, Store, classic, expert
from tests import running
from tests.running import DECK, ROOT, TRANSCRIPT
from tests.tables import answer, standard_game


def test_a_game_in_memory_is_the_game_that_the_command_plays():
    game, moves = Game(seed=5, options=Options(to=50)), []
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
    game = Game("first-fit", deck=DECK.read_text().split())
    view = game.view()
    with pytest.raises(IllegalMove, match=r"'C3'\. Legal moves: C8, S3, draw\."):
        game.move("C3")
    game.move("S3")
    assert (view.table.top, len(view.hand), game.view().table.top) == ("S10", 6, "CK")
    assert (view.history, view.table.pile, view.table.counts) == ([], ["S10"], [6] * 4)
    assert game.view(1).moves == []
    assert TRANSCRIPT.read_text().startswith(game.transcript[:-1])


def test_games_without_a_seed_get_one_that_cannot_be_guessed():
    seeds = {int(Game().events[0].seed) for _ in range(5)}
    assert len(seeds) == 5
    assert max(seeds) > 2**120


@pytest.mark.parametrize("move", ["S11", None, ["draw"]])
def test_a_bot_with_an_illegal_move_is_told_the_legal_ones(move):
    with pytest.raises(IllegalMove, match=r"Legal moves: .*draw\.") as error:
        eights.simulate(lambda view: move, 1)
    assert str(move) in str(error.value)


@pytest.mark.parametrize("move", ["S11", "pass", "kept", "crash"])
def test_a_bot_with_an_illegal_move_shows_no_card_to_a_person(move):
    def clumsy(view):
        unfit = [card for card in view.hand if card not in view.moves]
        assert move != "crash", view.hand
        return unfit[0] if move == "kept" else move

    game = Game(clumsy, seed=0)
    with pytest.raises(BotError, match="clumsy failed in seat 1") as error:
        game.move(game.view().moves[0])
    assert not any(card in f"{error.value}{error.value.trace}" for card in game.state().hands[1])


def wreck(view):
    table = view.table
    for part in view.hand, view.moves, view.history, table.pile, table.drew_on, table.scores:
        part.clear()
    table.counts[view.seat] = table.owed = 1
    view.seat = view.table = None


def vandal(view):
    move = expert(view)
    wreck(view)
    return move


def test_your_own_bot_cannot_change_the_game():
    own = eights.simulate([vandal, "classic", "classic", "classic"], 100, seed=1)
    assert own.wins == eights.simulate(["expert", *["classic"] * 3], 100, seed=1).wins
    assert own.bots[0] == "vandal"
    assert own.interval(0)[0] < own.share(0) == own.wins[0] / 100 < own.interval(0)[1]


def test_nothing_that_a_game_gives_out_can_change_it():
    game, twin = (standard_game(4, answers=2) for _ in range(2))
    wreck(game.view())
    for state in game.state(), game.state(len(game.events)):
        state.hands[1].clear()
        state.stock.clear()
        state.events.clear()
        state.recent.clear()
        state.table.counts.clear()
    game.names.clear()
    assert (game.state(), game.events, game.names) == (twin.state(), twin.events, twin.names)


@pytest.mark.parametrize("looks_first", [False, True])
def test_a_view_that_a_bot_keeps_stays_as_it_was(looks_first):
    kept = []

    def hoarder(view):
        kept.append((view, view.table.turn if looks_first else None))
        return view.moves[0]

    game = Game(hoarder, seed=1, humans=[])
    played = [move for _, move in game.view().history]
    assert [view.moves[0] for view, _ in kept] == played
    assert [len(view.history) for view, _ in kept] == list(range(len(played)))


def test_what_a_bot_is_handed_is_a_view_like_any_other():
    def bot(view):
        assert view == view.copy() == copy.deepcopy(view)
        assert repr(view) == repr(view.copy())
        return classic(view)

    assert Game(bot, seed=1, humans=[]).over


def failing(failure):
    """A bot that plays as `classic` does, but fails once, in the last seat."""
    failures = [failure]

    def flaky(view):
        if view.seat == 3 and failures:
            if isinstance(result := failures.pop(), BaseException):
                raise result
            return result
        return classic(view)

    return flaky


@pytest.mark.parametrize("saved", [False, True])
@pytest.mark.parametrize(
    "failure", [ZeroDivisionError(), StopIteration(), SystemExit(), KeyboardInterrupt(), "S11"]
)
def test_when_an_opponents_bot_fails_your_move_changes_nothing(failure, saved):
    with Store() as store:
        game = (store.new if saved else Game)(failing(failure), seed=0)
        viewer, before = game.viewer(), (game.events, game.state(), game.export(), game.view())
        told = viewer.read()
        with pytest.raises(KeyboardInterrupt if type(failure) is KeyboardInterrupt else BotError):
            game.move(game.view().moves[0])
        assert (game.events, game.state(), game.export(), game.view()) == before
        assert not saved or store.open(1).export() == before[2]
        game.move(move := game.view().moves[0])
        assert game.events[1:] == answer(Game(seed=0), move).events[1:]
        assert told + viewer.read() + "\n" == game.transcript
        assert game.audit().ok


def test_a_bots_failure_names_it_and_its_seat_and_keeps_its_traceback():
    with pytest.raises(BotError, match=r"flaky.*seat 3.*ZeroDivisionError") as error:
        Game(failing(ZeroDivisionError()), seed=1, humans=[])
    assert type(error.value.__cause__) is ZeroDivisionError
    assert "raise result" in error.value.trace


def named(name):
    def bot(view):
        return classic(view)

    bot.__name__ = name
    return bot


@pytest.mark.parametrize(
    ("bot", "seat"),
    [
        (classic, "classic"),
        (eights.first_fit, "first-fit"),
        (named("classic"), "own:classic"),
        (named("human"), "own:human"),
        (named("a,b\x1b\n"), "own:a?b??"),
        (named(" "), "own:?"),
        (named("x" * 99), "own:" + "x" * 64),
    ],
)
def test_an_own_bots_name_is_a_label_that_never_passes_for_a_built_in_bots(bot, seat):
    game = Game(bot, seed=1)
    assert game.seats == ("human", seat, seat, seat)
    assert game.names[1] == "Player 1"
    assert game.audit().ok


def test_a_saved_game_asks_for_its_own_bot_again_and_runs_nothing_by_name(tmp_path, monkeypatch):
    (tmp_path / "trap.py").write_text(f"open({str(tmp_path / 'sprung')!r}, 'w')")
    monkeypatch.syspath_prepend(tmp_path)
    with Store() as store:
        store.import_game(Game(named("trap:bot"), seed=0).export())
        game = store.load(1)
        move = game.view().moves[0]
        for call in game.check_bots, game.again, lambda: game.move(move):
            with pytest.raises(Refusal, match="'trap:bot': supply it with `bots`"):
                call()
        assert (len(game.events), game.audit().findings.unchecked) == (7, [1, 2, 3])
        for other in named("other"), named("else:bot"), "expert":
            with pytest.raises(Refusal, match=r"is 'trap:bot', not .*: a game keeps its bots"):
                store.open(1, bots=other)
        store.open(1, bots=named("bot")).move(move)
        assert store.open(1).turn > 1
    assert not (tmp_path / "sprung").exists()


def test_a_game_keeps_its_built_in_bots():
    export = Game(["classic", named("mine"), "expert"], seed=1).export()
    for bots in named("mine"), ["classic", named("mine"), "expert"]:
        eights.from_export(export, bots).check_bots()
    with pytest.raises(Refusal, match="Player 3 is expert"):
        eights.from_export(export, ["classic", named("mine"), "classic"])


def test_an_event_turns_into_a_dict_and_its_class_is_public():
    game = standard_game(1)
    assert game.events[2].to_dict() == {
        "type": "dealt",
        "seat": 0,
        "cards": [*game.events[2].cards],
    }
    assert game.events[0].to_dict()["options"]["players"] == 4
    assert all(getattr(eights, kind.__name__) is kind for kind in eights.Event.__args__)


@pytest.mark.parametrize("kind", [Options, *eights.Event.__args__])
def test_events_and_options_are_frozen_and_have_no_fields_but_their_own(kind):
    assert kind.__struct_config__.frozen
    assert kind.__struct_config__.forbid_unknown_fields


def loaded_after(code):
    script = f"import sys; {code}; print(*sys.modules, file=sys.stderr)"
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, input=b"", capture_output=True)
    assert done.returncode == 0
    return set(done.stderr.decode().split())


def test_a_game_in_memory_needs_neither_sqlalchemy_nor_typer():
    code = "import eights; eights.simulate(games=1); eights.Game().audit()"
    assert not {"sqlalchemy", "typer"} & loaded_after(code)


def test_a_new_game_waits_for_alembic_only_to_set_a_store_up():
    play = "from eights.commands.app import run; run(['play'])"
    assert [{"alembic", "sqlalchemy"} & set(loaded_after(play)) for _ in range(2)] == [
        {"alembic", "sqlalchemy"},
        {"sqlalchemy"},
    ]
