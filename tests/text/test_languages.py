import subprocess
import sys
from pathlib import Path

import pytest

from eights import Game, Options, Refusal, Story, classic, face_of, hint
from eights.page import render
from eights.page.chances import chances
from eights.text.cards import with_symbol
from eights.text.language import listed, say, say_counted, speaking
from eights.text.questions import questions
from eights.text.rules import rules_in_force
from tests.made_up import NAMES, english_in, made_up as made_up
from tests.page.pages import Read
from tests.running import eights
from tests.tables import random_game


@pytest.fixture(autouse=True)
def quick_hints(monkeypatch):
    monkeypatch.setattr("eights.coaching.chances.WORK", 500)


@pytest.mark.parametrize(
    ("code", "letters", "names", "counts", "either"),
    [
        ("en", "JQKA", "jack of spades, 7 of hearts", "1 card, 1,200 cards", "1, 2 or 3"),
        ("de", "BDKA", "Pik-Bube, Herz 7", "1 Karte, 1.200 Karten", "1, 2 oder 3"),
        ("nl", "BVHA", "schoppenboer, harten 7", "1 kaart, 1.200 kaarten", "1, 2 of 3"),
    ],
)
def test_cards_plurals_and_lists_are_the_players_own(code, letters, names, counts, either):
    with speaking(code):
        assert "".join(face_of(f"S{rank}", Options()).index for rank in "JQKA") == letters
        assert ", ".join(face_of(card, Options()).name for card in ("SJ", "H7")) == names
        assert (
            ", ".join(say_counted("{count} card", "{count} cards", n) for n in (1, 1200)) == counts
        )
        assert listed("123", "or") == either
    assert say("Hint") == "Hint"


def all_that_is_told(game, seat):
    for step in Story(game, seat).steps():
        scene = step.scene
        yield from map(str, step.sentences)
        yield from scene.warnings
        yield from (f"{place.name} {place.if_resigning}" for place in scene.places)
        yield from [scene.offer.prompt, *scene.offer.refusals.values()] if scene.offer else []
        yield from [scene.ending.title] if scene.ending else []
    for face in (face_of(card, game.options) for card in game.options.effects):
        yield from (face.index, face.short, face.name, face.does, *face.labels)
    yield from rules_in_force(game.options)


def test_no_english_is_left_in_random_games(made_up):
    for seed in range(12):
        game, _ = random_game(seed, answers=80)
        with speaking(made_up):
            assert english_in(all_that_is_told(game, 0)) == set()


def test_no_english_is_left_in_the_form_the_hints_and_the_coach(made_up):
    game, told = Game(seed=3, options=Options.named("pesten"), humans=NAMES[:2]), []
    with speaking(made_up):
        for each in questions(game.options):
            told += [each.label, *(label for label, _ in each.answers)]
        while not game.over:
            told += hint(game).lines(with_symbol) if game.turn < 12 else []
            game.move(classic(game.view()))
        coached = chances(game, NAMES[0])
    told += [coached["outcome"], coached["summary"], coached["remark"], *coached["labels"].values()]
    told += [each[part] for each in coached["decisions"] for part in ("verdict", "told")]

    assert english_in(told) == set()


@pytest.mark.parametrize("code", ["de", "nl"])
def test_a_sentence_holds_its_subject_so_that_a_screen_can_set_it_off(code):
    with speaking(code):
        steps = [step for n in range(8) for step in Story(random_game(n, answers=60)[0], 0).steps()]

    assert [str(s) for step in steps for s in step.sentences if s.who not in s.whole] == []


def test_the_transcript_and_the_export_stay_english():
    game, _ = random_game(1, answers=40)
    english = game.viewer().read(), game.export()
    with speaking("de"):
        assert (game.viewer().read(), game.export()) == english


def test_a_translated_page_tells_the_turns_in_place_of_the_transcript():
    game = Game(seed=1)
    game.move("draw")
    game.resign()
    page = Read(render(game, language="de"))

    assert ("html", {"lang": "de"}) in page.tags
    assert "Spieler 0 zieht eine Karte. Spieler 0 gibt auf." in page.transcript
    assert "Which one to play?" not in page.transcript
    assert "Which one to play?" in Read(render(game)).transcript


def test_an_unknown_language_is_refused_before_a_look_is_recorded():
    game = Game(seed=1)
    events = game.events
    with pytest.raises(Refusal, match=r"`language` is en, de.* not 'xx'"):
        render(game, reveal=True, language="xx")

    assert game.events == events


def test_the_command_takes_a_language_for_a_page_alone(tmp_path):
    eights("play", "--seed", 1)
    path = tmp_path / "spel.html"

    eights("replay", "--html", path, "--language", "nl")
    assert "Spelverloop" in path.read_text(encoding="utf-8")
    assert "--language is en, de" in eights("replay", "--html", path, "--language", "xx").err
    assert "--language goes with --html" in eights("replay", "--language", "nl").err


def test_an_english_page_does_not_load_babel():
    code = "import sys, eights, eights.page as p; p.render(eights.Game()); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=Path(__file__).parents[2])

    assert b"eights.text.language" in loaded.split()
    assert b"babel" not in loaded.split()
