"""The frames of a page agree with the game that they picture."""

import random
import re
from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import given, settings, strategies as st

from eights import (
    JOKERS,
    Declared,
    Game,
    IllegalMove,
    Options,
    Played,
    Resigned,
    TookBack,
    load_rules,
)
from eights.engine.reducer import fold
from eights.page.frames import frames
from tests.page.pages import among_bots, read, stacked
from tests.tables import answer, random_game, random_options, rigged


def cards(hand):
    return sorted(hand.split())


@settings(max_examples=15)
@given(st.integers(0, 10**6), st.sampled_from([0, 3, 12, 60]), st.booleans())
def test_any_game_has_a_frame_for_each_turn_with_its_lines_events_and_cards(seed, answers, alone):
    people, asides = (None, ("?", "hint", "undo")) if alone else (["North", "South"], ())
    game, _ = random_game(seed, answers=answers, asides=asides, humans=people)
    bot = len(game.seats) - 1 if alone else None  # a bot's seat spares the coach's time
    page = read(game, seat=bot, reveal=True)
    turns = [n for n, scene in enumerate(page.scenes) if not scene["ending"]]

    assert page.transcript == "".join(game.viewer(bot).turns())
    assert [page.frames[n]["link"] for n in turns] == [f"turn-{n + 1}" for n in range(game.turn)]
    listed = [event["type"] for frame in page.frames for event in frame.get("events", [])]
    assert listed == [event.to_dict()["type"] for event in game.events]
    scenes = [page.scenes[n] for n in turns]
    piles = [f"{each['suit']}*" if each["declared"] else each["pile"][-1] for each in scenes]
    # Not the last turn's: while it is in progress, its wild card is on the pile already.
    assert piles[:-1] == re.findall(r"^Pile has (\S+)", page.transcript, re.MULTILINE)[:-1]
    for n in turns:
        hand = page.hands(n)[page.scenes[n]["on_turn"]]
        assert set(page.frames[n].get("played", [])) <= set(cards(hand))
    assert list(map(cards, page.hands(-1))) == list(map(sorted, game.state().hands))
    assert page.scenes[-1]["stock"] == len(game.state().stock)


def played_with_every_aside(seed):
    """People resign at any moment, also while another's turn is under way."""
    rng = random.Random(seed)
    options = random_options(rng)
    people = ["North", "South", "East", "West"][: min(rng.choice([1, 3, 4]), options.players)]
    game = Game(seed=seed, options=options, humans=people)
    for _ in range(40):
        with suppress(IllegalMove):
            if game.over:
                break
            if people[1:] and rng.random() < 0.08:
                game.resign(rng.choice(people))
            else:
                answer(game, rng.choice(["?", "hint", "undo", "call", *game.view().moves * 3]))
    return game


def pictured_state(game, frame):
    """The record up to the turn's card, or up to whatever ends the turn without a card."""
    seq, mover = frame.seq - 1, frame.scene.on_turn
    for event in game.events[seq : seq + len(frame.events)]:
        if isinstance(event, Played | Declared | TookBack) or event == Resigned(mover):
            break
        seq += 1
    return fold(game.events[:seq])


@pytest.mark.parametrize("seeds", [range(25), pytest.param(range(25, 600), marks=pytest.mark.slow)])
def test_each_picture_agrees_with_the_record_whatever_is_done_beside_the_moves(seeds):
    for game in map(played_with_every_aside, seeds):
        for frame, _ in list(frames(game, None, reveal=True)):
            if frame.scene.ending or frame.waiting:
                continue
            scene, state = frame.scene, pictured_state(game, frame)
            assert [sorted(each.hand) for each in scene.places] == list(map(sorted, state.hands))
            assert (scene.pile[-1], scene.stock) == (state.table.pile[-1], len(state.stock))
            resigned = [seat for seat, each in enumerate(scene.places) if each.resigned]
            assert resigned == sorted(state.table.resigned)
            assert Counter(frame.played) <= Counter(scene.places[scene.on_turn].hand)
            assert Counter(frame.drawn) <= Counter(scene.places[scene.on_turn].hand)


def test_a_resignation_out_of_turn_leaves_the_turn_its_draws():
    game = Game(seed=5, options=Options(players=3), humans=["North", "South", "East"])
    game.resign("South")
    answer(game, "draw", "resign")
    north, south, _ = read(game, seat="North").scenes[0]["places"]

    assert (len(north["hand"]), north["resigned"], south["resigned"]) == (7, False, True)


def test_a_turn_is_pictured_after_its_draws_and_before_its_card():
    game = rigged("H2 D3", "C4 C5", starter="S9", stock="HK S8 D7 D6", moves="draw draw S8 C")
    first, second, waiting = (page := read(game)).scenes

    assert (page.hands(0), first["pile"], first["stock"]) == (["S8 H2 HK D3", 2], ["S9"], 2)
    assert (page.frames[0]["drawn"], page.frames[0]["played"]) == (["HK", "S8"], ["S8"])
    assert (second["pile"], second["suit"], second["on_turn"]) == (["S9", "S8"], "C", 1)
    assert (page.hands(2), waiting["pile"][-1]) == (["H2 HK D3", 1], "C4")
    assert page.captions() == [
        "The pile starts with 9♠. Player 0 drew 2 cards. Player 0 played 8♠. "
        "Player 0 chose ♣ clubs.",
        "Player 1 played 4♣.",
        "",
    ]


def test_a_turn_in_progress_shows_the_table_as_it_stands():
    game = rigged("S8 D3", "C4 C5", starter="S9", stock="HK D7", moves="S8")
    [frame] = (page := read(game)).frames

    assert (page.hands(0)[0], frame["scene"]["pile"]) == ("D3", ["S9", "S8"])
    assert (frame["waiting"], "played" in frame) == (True, False)


def test_no_sentence_names_a_drawn_card_since_its_hand_may_be_face_down():
    game = answer(stacked("S2 S3 S5 S4 S9 HK", humans=["North", "South"]), "draw", "resign")
    assert "North drew a card." in read(game).captions()[0]


def test_house_rules_show_on_the_table():
    hands = "SQ SA H9", "S3 C5 C6", "S2 S5 D6"
    rules = {"skip": "Q", "reverse": "A", "draw_two": "2"}
    game = rigged(*hands, starter="S9", stock="HK HJ S4 D7 S6 S7", moves="SQ draw", **rules)
    page = read(answer(game, "SA"))

    assert page.captions()[1:3] == [
        "Player 2 played 2♠. Player 0 owes 2 cards.",
        "Player 0 drew 2 cards.",
    ]
    assert (page.frames[0]["skipped"], page.scenes[2]["owed"]) == ([1], 2)
    assert [scene["clockwise"] for scene in page.scenes].index(False) == 6
    assert "Play a queen and the next player loses their turn." in page.texts["li"]
    labels = {card: face["labels"] for card, face in page.data["faces"].items() if face["labels"]}
    assert labels == {"S2": ["+2"], "SA": ["rev"], "SQ": ["skip"]}


def test_a_joker_has_a_face():
    options = load_rules("pesten")
    deck = [*JOKERS, *(card for card in options.cards if card not in JOKERS)]
    face = read(Game(seed=1, options=options, deck=deck)).data["faces"][JOKERS[0]]

    assert (face["picture"], face["labels"]) == ("joker", ["wild", "+5"])


def test_a_takeback_marks_the_abandoned_turns_and_puts_the_cards_back():
    page = read(answer(stacked("S2 S3 S5 S4 S9"), "S2", "hint", "undo"))

    assert [scene["pile"][-1] for scene in page.scenes] == ["S9", "S2", "S3", "S9"]
    assert ["taken_back" in frame for frame in page.frames] == [True, True, False, False]
    assert page.captions()[2] == "Player 0 had a hint. Player 0 took a move back."
    assert page.facts["Help"] == "1 hint, 1 takeback"


def test_a_resignation_ends_the_page_with_the_hands():
    game = stacked("S2 S3 S5 S4 S9", humans=["north", "South"])
    game.resign("South")
    page = read(game)

    assert page.captions() == ["The pile starts with 9♠. South resigned.", "north won."]
    assert page.hands(-1) == ["S2 S5", "S3 S4"]
    assert page.texts["summary"] == ["north won · 2 people · 1 turn"]


def test_a_fork_says_where_it_begins():
    page = read(answer(stacked("S2 S3 S5 S4 S9"), "S2").fork(3))

    assert page.captions()[2] == "The fork begins here."
    assert page.facts["Fork"] == "of game 1, at turn 3"


def test_each_round_of_a_match_ends_with_a_frame_of_its_scores():
    game = among_bots(to=150)
    page = read(game)
    ends = [each for each, scene in zip(page.frames, page.scenes, strict=True) if scene["ending"]]
    table = game.state().table

    assert [end["link"] for end in ends] == [
        *(f"end-of-round-{number}" for number in range(1, table.round)),
        "end",
    ]
    assert len(ends) > 1
    assert [place["score"] for place in page.scenes[-1]["places"]] == table.scores
