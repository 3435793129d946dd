"""The files that commands are given: `~` in their paths, and what `replay --html` may replace."""

import os
import resource
import subprocess
import sys

import pytest

from eights import Options, Store
from eights.commands.replay import page_room
from tests.running import DECK, PROGRAM, eights, process


@pytest.fixture
def page(tmp_path):
    """Where the page of an unfinished game is to go."""
    eights("play", "--seed", 1)
    (tmp_path / "site").mkdir()
    return tmp_path / "site" / "game.html"


def looks():
    return eights("events", "--json").out.count('"reveal"')


@pytest.mark.parametrize("own", ["<!DOCTYPE html><p>Mine", "<!doctype html>\n<p>eights", "notes"])
def test_somebodys_own_file_is_not_replaced(page, own):
    page.write_text(own)
    assert eights("replay", "--reveal", "--html", page).refused("is not overwritten")
    assert (page.read_text(), looks()) == (own, 0)


def test_a_page_is_replaced_through_its_link_and_keeps_its_permissions(page):
    (link := page.with_name("link.html")).symlink_to(page.name)
    assert eights("replay", "--html", link).status == 0
    before = page.read_text()
    page.chmod(0o660)
    assert eights("replay", "--html", link, "--reveal").status == 0
    assert (link.is_symlink(), page.stat().st_mode & 0o777, looks()) == (True, 0o660, 1)
    assert page.read_text() != before
    assert sorted(page.parent.iterdir()) == [page, link]


@pytest.mark.skipif(os.geteuid() == 0, reason="root may write anything")
def test_a_read_only_page_stays(page):
    page.touch(0o444)
    assert eights("replay", "--reveal", "--html", page).refused("permission denied")
    assert looks() == 0


@pytest.mark.parametrize("more", [[], ["--reveal"]])
@pytest.mark.slow
def test_a_full_disk_leaves_the_old_page_and_records_no_look(page, more):
    eights("replay", "--html", page)
    before = page.read_bytes()

    def fill_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (len(before) - 1, len(before) - 1))

    assert process("replay", "--html", page, *more, preexec_fn=fill_disk).refused("Cannot write")
    assert (page.read_bytes(), list(page.parent.iterdir()), looks()) == (before, [page], 0)


@pytest.mark.parametrize("where", ["no/game.html", ".", "x" * 300, "/dev/full"])
def test_a_page_that_cannot_be_written_is_no_look(page, where):
    if where == "/dev/full" and sys.platform != "linux":
        pytest.skip("only Linux has it")
    assert eights("replay", "--reveal", "--html", page.parent / where).refused("Cannot write")
    assert (list(page.parent.iterdir()), looks()) == ([], 0)


def test_a_look_that_cannot_be_recorded_leaves_no_page(page, monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr("eights.SavedGame.viewer", interrupt)
    assert eights("replay", "--reveal", "--html", page).status == 130
    assert list(page.parent.iterdir()) == []


def test_dev_stdout_is_standard_output_even_where_that_is_a_file(page):
    page.write_text("before\n")
    with page.open("a") as output:
        subprocess.run([*PROGRAM, "replay", "--html", "/dev/stdout"], stdout=output, check=True)
    assert page.read_text() == "before\n" + eights("replay", "--html", "-").out


def test_the_room_that_is_kept_for_a_page_is_enough(page):
    with Store() as store:
        options = Options(players=7, hand_size=7, empty_stock="reshuffle")
        game = store.new(seed=2, options=options, humans=[letter * 16 for letter in "ABCDEFG"])
        while game.turn < 10:
            game.move(game.view(game.view(0).table.seat).moves[0])
        assert eights("replay", "--reveal", "--html", page).status == 0
        assert page.stat().st_size < page_room(game)


def test_a_tilde_is_the_home_folder_in_every_path(tmp_path):
    (home := tmp_path / "home").mkdir()
    (home / "deck.txt").write_bytes(DECK.read_bytes())
    (home / "mine.py").write_text("def first(view):\n    return view.moves[0]\n")
    assert eights("play", "--deck=~/deck.txt", "--bots=~/mine.py:first").err.count("resume") == 1
    (home / "game.json").write_text(eights("export").out)
    for words in (
        "replay --file=~/game.json --html=~/game.html",
        "import ~/game.json ~/*.json --db=~/other.db",
        "backup ~/copy.db",
    ):
        assert eights(*words.split()).status == 0
    assert {"game.html", "other.db", "copy.db"} <= {path.name for path in home.iterdir()}
