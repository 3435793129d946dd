import copy
import json
import pickle
import sys
from pathlib import Path

import pytest
from msgspec.structs import replace

from eights import DECK, Game, Options, Store, classic, load
from tests.running import eights, process

BOTS = """
import dataclasses, os, sys
from pathlib import Path
import eights
from helper_beside import first

print("loading")

@dataclasses.dataclass
class Needs:
    its_module: "str"

def plain(view):
    return first(view.moves)

def other(view):
    return view.moves[-1]

classic = plain

def noisy(view):
    print("thinking")
    print("aside", file=sys.__stdout__)
    os.write(1, b"low down\\n")
    return plain(view)

def fragile(view):
    if Path("break").exists():
        return 1 / 0
    return plain(view)
"""
PLAY = "play", "--seed", 1


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(BOTS)
    (tmp_path / "helper_beside.py").write_text("first = lambda moves: moves[0]")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    yield tmp_path
    sys.modules.pop("mine", None)


def first_move(view):
    return view.moves[0]


def played_through(bots):
    """The game in which the person always makes the first move, and their answers."""
    game, answers = Game(bots, seed=1), []
    while not game.over:
        answers.append(f"{first_move(game.view())}\n")
        game.move(answers[-1].strip())
    return game, answers


GAME, ANSWERS = played_through(first_move)
FIRST_TURN, THE_REST = "".join(ANSWERS[:2]), "".join(ANSWERS[2:])  # an eight and its suit first


@pytest.mark.parametrize("place", ["mine.py", "mine"])
@pytest.mark.slow
def test_it_plays_resumes_forks_and_plays_again(place):
    bots = "--bots", f"{place}:plain"
    begun = eights(*PLAY, *bots, typed=FIRST_TURN)
    assert f"resume 1 --bots {place}:plain" in begun.err
    assert eights("resume").refused("supply it with --bots")
    assert eights("fork", 1, "--turn", 1).refused("supply it with --bots")
    assert eights("again").refused("supply it with --bots")
    assert eights("resume", *bots, typed=THE_REST).out == GAME.transcript
    assert eights("fork", 1, "--turn", 2, *bots, typed=THE_REST).out == GAME.transcript
    assert eights("again", 1, "--seed", 1, *bots, typed="".join(ANSWERS)).out == GAME.transcript
    assert eights("replay", 3).out == GAME.transcript
    assert load(3).seats == ("human", *[f"own:{place}:plain"] * 3)


@pytest.mark.slow
def test_the_audit_checks_its_choices_only_when_it_is_supplied():
    answers = played_through(["classic", first_move, "expert"])[1]
    eights(*PLAY, "--bots", "classic,mine.py:plain,expert", typed="".join(answers))
    Path("game.json").write_text(eights("export", 1).out)
    for which in ["1"], ["--all"], ["--file", "game.json"]:
        alone, supplied = eights("audit", *which), eights("audit", *which, "--bots=mine.py:plain")
        assert (alone.status, "not checked" in " ".join(alone.out.split())) == (0, True)
        assert (supplied.status, "not checked" in " ".join(supplied.out.split())) == (0, False)
    wrong = json.loads(eights("audit", 1, "--json", "--bots", "mine.py:other").out)
    assert (wrong["ok"], wrong["fault"]["check"]) == (False, "bots")


@pytest.mark.parametrize(
    ("bot", "source", "cause"),
    [
        ("gone.py:bot", "", "There is no file gone.py."),
        ("gone:bot", "", "Cannot import gone: ModuleNotFoundError"),
        ("bad.py", "", "bad.py has no function named play"),
        ("bad.py:", "", "FILE.py:FUNCTION"),
        (":bot", "", "FILE.py:FUNCTION"),
        ("bad.py:bot", "", "bad.py has no function named bot"),
        ("bad.py:bot", "bot = 7", "bad.py has no function named bot"),
        ("bad.py:bot", "\ndef bot(:", "SyntaxError: invalid syntax (bad.py, line 2)"),
        ("bad.py:bot", "import gone", "No module named 'gone'"),
        ("bad.py:bot", "raise SystemExit", "Cannot import bad.py: SystemExit."),
        ("bad.py:bot", "raise OSError('two\\nlines \\x1b[2J')", "two lines \\x1b[2J"),
        ("own:classic", "", "Cannot import own"),
    ],
)
@pytest.mark.slow
def test_a_bot_that_cannot_be_loaded_gets_one_line_and_nothing_is_saved(bot, source, cause, db):
    Path("bad.py").write_text(source)
    assert eights("play", "--bots", bot).refused(cause)
    assert eights("simulate", "--save", "--bots", bot).refused(cause)
    assert eights("tournament", "--save", "classic", bot).refused(cause)
    assert not db.exists()


def test_a_crash_gets_its_traceback_and_the_game_stays_saved_before_that_move():
    bots = "--bots", "mine.py:fragile"
    Path("break").touch()
    crashed = eights(*PLAY, *bots, typed=FIRST_TURN)
    assert crashed.status == 1
    assert "    return 1 / 0\n" in crashed.err
    assert "mine.py:fragile failed in seat 1" in crashed.err.splitlines()[-1]
    assert load(1).view().moves == ["C", "D", "H", "S"]  # the eight is kept, and its suit is not
    Path("break").unlink()
    assert eights("resume", *bots, typed="".join(ANSWERS[1:])).out == GAME.transcript


@pytest.mark.parametrize("command", ["simulate --bots", "tournament classic"])
@pytest.mark.slow
def test_a_crash_among_many_games_reads_the_same_for_any_jobs(command):
    eights("audit", "--bots", "mine.py:plain")  # so that neither run prints "loading"
    Path("break").touch()
    one, two = (
        eights(*command.split(), "mine.py:fragile", "--seed=1", "--jobs", n) for n in (1, 2)
    )
    assert one == two
    assert (one.status, one.out, one.err.count("Traceback")) == (1, "", 1)
    assert "That game has seed " in one.err.splitlines()[-2]


@pytest.mark.slow
def test_what_a_bot_prints_stays_out_of_the_transcript_and_the_json():
    played = process(*PLAY, "--bots", "mine.py:noisy", typed="".join(ANSWERS))
    assert played.out == GAME.transcript
    assert all(said in played.err for said in ("loading", "thinking", "aside", "low down"))
    audited = process("audit", "--json", "--bots", "mine.py:noisy")
    assert (json.loads(audited.out)["ok"], "thinking" in audited.err) == (True, True)


def test_a_file_may_be_named_after_a_library():
    Path("sqlalchemy.py").write_text("def bot(view): return view.moves[0]")
    assert process("simulate", "--games", 1, "--save", "--bots", "sqlalchemy.py:bot").status == 0


def test_a_label_never_passes_for_a_built_in_bot():
    def impostor(view):
        return view.moves[0]

    impostor.__name__ = "classic"
    with Store() as store:
        game = store.new(impostor, seed=1)
        game.move("D8")
        game.move("C")
    eights(*PLAY, "--bots", "mine.py:classic", typed=FIRST_TURN)
    listed = [game["bots"] for game in json.loads(eights("list", "--json").out)]
    assert listed == [["own:mine.py:classic"] * 3, ["own:classic"] * 3]
    assert eights("resume", 1).refused("supply it with --bots")
    assert json.loads(eights("audit", 1, "--json").out)["unchecked"] == [1, 2, 3]


@pytest.mark.parametrize("label", ["trap", "trap:bot", "trap.py:bot"])
def test_a_stored_name_runs_no_code(label, folder):
    Path("trap.py").write_text("open('sprung', 'w').close()\ndef bot(view): return view.moves[0]")
    sys.path.append(str(folder))

    def bot(view):
        return view.moves[0]

    bot.__name__ = label
    game = Game(bot, seed=1)
    game.move("D8")
    game.move("C")
    Path("game.json").write_text(game.export())
    for words in "import game.json", "audit 1", "audit --all", "replay 1", "list", "export 1":
        assert eights(*words.split()).status == 0
    for words in "resume 1", "fork 1 --turn 1", "again 1":
        assert eights(*words.split(), typed=FIRST_TURN).refused("supply it with --bots")
    other = eights("resume", 1, "--bots", "mine.py:plain", typed=THE_REST)
    assert (other.status, f"is {label!r}, not 'mine.py:plain'" in other.err) == (1, True)
    assert not Path("sprung").exists()
    eights("audit", 1, "--bots", "trap.py:bot")
    assert Path("sprung").exists()


def test_a_bot_is_given_the_same_whatever_the_cards_that_it_cannot_see():
    def first_view(deck):
        seen = []

        def bot(view):
            seen.append((pickle.dumps(view), repr(view)))
            return view.moves[0]

        Game([bot, None], deck=deck, options=Options(players=2))
        return seen[0]

    unseen = [place for place in range(52) if place > 12 or place % 2]
    other = list(DECK)
    for place, source in zip(unseen, reversed(unseen), strict=True):
        other[place] = DECK[source]
    assert first_view(DECK) == first_view(other)


def test_a_bot_cannot_change_the_game_by_accident():
    def careless(view):
        move = classic(view)
        for name in "pile", "counts", "scores", "drew_on", "history":
            getattr(view.table, name).clear()
        view.hand.clear()
        view.moves.clear()
        view.table.top, view.table.over, view.seat = "", True, 9
        return move

    game, tidy = Game(careless, seed=1, humans=[]), Game("classic", seed=1, humans=[])
    assert game.events[1:] == tidy.events[1:]
    assert replace(game.view(0).table, seats=tidy.seats) == tidy.view(0).table


@pytest.mark.parametrize("keep", [lambda view: view, copy.copy, copy.deepcopy, replace])
def test_a_view_that_is_kept_unread_shows_the_table_of_its_turn(keep):
    kept, read = [], []
    Game(lambda view: kept.append(keep(view)) or view.moves[0], seed=1, humans=[])
    Game(lambda view: read.append(view.copy()) or view.moves[0], seed=1, humans=[])
    assert kept == read
