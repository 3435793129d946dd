"""The file as a whole: its size, its names, its coach, and the command that writes it."""

import re
import shutil

import pytest

from eights import Game, Refusal, Store, coach
from eights.page import render
from tests.page.pages import (
    AWKWARD_NAMES,
    Read,
    among_bots,
    page_with_a_mistake,
    read,
    stacked,
    won_at_once,
)
from tests.running import FIXTURES, eights, save
from tests.tables import answer, standard_game


def size(game, **more):
    return len(render(game, **more).encode())


@pytest.mark.slow
def test_a_standard_game_takes_less_than_300_kb():
    assert size(standard_game(1, asides=("draw", "?")), jobs=1) < 300_000


@pytest.mark.slow
def test_a_page_grows_no_faster_than_its_game():
    empty = size(Game(seed=1))
    short, long = (among_bots(to=points) for points in (150, 1500))
    per_event = [(size(game) - empty) / len(game.events) for game in (short, long)]

    assert len(long.events) > 10 * len(short.events)
    assert per_event[1] < min(1.1 * per_event[0], 400)


def test_the_page_names_no_other_file_and_forbids_all_else():
    page = Read(text := render(among_bots()))
    attributes = [each for _, each in page.tags]
    links = {each[name] for each in attributes for name in ("src", "href") if name in each}
    [policy] = (each["content"] for each in attributes if "http-equiv" in each)

    assert {link for link in links if not link.startswith("#")} == {"data:,"}
    assert not re.search(r"https?:|url\([^#]|@import", text)
    assert policy.startswith("default-src 'none';")
    assert "unsafe" not in policy


def test_names_stay_text():
    def played_by(people):
        game = stacked("S2 S3 S4 S5 S6 S7 S9", humans=people, players=3)
        game.resign(0)
        game.resign(1)
        return read(game)

    page = played_by(AWKWARD_NAMES)
    assert [place["name"] for place in page.scenes[0]["places"]] == AWKWARD_NAMES
    assert all(name in page.transcript for name in AWKWARD_NAMES)
    assert page.texts["summary"][0].startswith(f"{AWKWARD_NAMES[2]} won")
    assert [tag for tag, _ in page.tags] == [tag for tag, _ in played_by(list("ABC")).tags]


def test_a_thrown_away_win_is_marked_as_a_mistake():
    chart = Read(page_with_a_mistake()).data["coach"]
    mistake = next(each for each in chart["decisions"] if each["turn"] == 3)

    assert (mistake["mistake"], mistake["played"], mistake["best"]) == (True, "draw", "S5")
    assert (mistake["chances"]["S5"], chart["won"]) == (1, False)
    assert "Best: play 5♠ (100%). It " in mistake["told"]
    assert mistake["verdict"] == "The draw was a mistake"


def test_the_cost_of_resigning_is_explained():
    remark = read(answer(stacked("S2 S3 S5 S4 S9"), "resign")).data["coach"]["remark"]
    assert "Resigning gave up a chance of" in remark


def test_a_friend_is_told_who_won_and_that_the_others_are_bots():
    page = read(won_at_once())

    assert page.texts["summary"] == ["Player 0 won · 1 person and 1 bot · 1 turn"]


def test_the_figures_are_the_coachs_and_an_own_bot_gets_a_stand_in():
    def mine(view):
        return view.moves[0]

    game, steps = won_at_once(bots=mine), []
    page = read(game, progress=lambda done, total: steps.append(done == total))

    [decision] = coach(game, jobs=1).decisions
    assert [each["chances"] for each in page.data["coach"]["decisions"]] == [decision.chances]
    assert "Player 1 (mine)" in page.data["coach"]["remark"]
    assert [place["bot"] for place in page.scenes[0]["places"]] == ["", "mine"]
    assert steps[-1]


@pytest.mark.parametrize(
    ("game", "note", "refusal"),
    [
        (among_bots, "only a person's", "among bots"),
        (lambda: Game(seed=1), "until a round is finished", "unfinished"),
        (lambda: won_at_once(humans=["North", "South"]), "--as NAME", "`seat`"),
    ],
)
def test_without_a_round_to_coach_the_page_says_why_unless_one_was_asked_for(game, note, refusal):
    game = game()
    events = game.events
    assert note in read(game).data["coach"]["note"]
    with pytest.raises(Refusal, match=refusal):
        render(game, round=1, reveal=True)
    assert game.events == events  # a refused page is no look at the cards


@pytest.mark.parametrize(
    "bad",
    [{"game": 1}, {"reveal": "no"}, {"seat": 9}, {"round": "1"}, {"jobs": 0}, {"progress": 1}],
)
def test_a_bad_argument_is_refused_by_name(bad):
    with pytest.raises(Refusal, match=f"`{next(iter(bad))}`"):
        render(**{"game": Game(seed=1)} | bad)


def test_the_command_coaches_the_last_round_of_a_match_or_the_one_named(tmp_path):
    game = answer(won_at_once(humans=["North", "South"], to=500), "resign")
    file = tmp_path / "game.html"
    words = "replay", save(game), "--html", file, "--as", "South"

    def written(*more):
        assert eights(*words, *more)[:2] == (0, "")
        return Read(file.read_text(encoding="utf-8")).data

    assert [written()["coach"][key] for key in ("round", "seat")] == [2, 1]
    assert written("--round", 1)["coach"]["round"] == 1
    assert eights(*words, "--round", 3).refused("no round 3")


@pytest.mark.parametrize(("number", "name"), [(4, "simulated"), (5, "unfinished")])
def test_the_command_writes_a_format_1_game(db, tmp_path, number, name):
    shutil.copyfile(FIXTURES / "format-1" / "store.sqlite", db)
    assert eights("replay", number, "--html", tmp_path / "game.html").status == 0
    page = Read((tmp_path / "game.html").read_text(encoding="utf-8"))

    assert page.transcript == (FIXTURES / "format-1" / f"{name}.txt").read_text()
    assert page.texts["h1"] == [f"Crazy Eights: game {number}"]
    with Store() as store:
        assert page.texts["fingerprint"] == [store.open(number).fingerprint]
