"""The frames of a page agree with the game that they picture."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.page.pages import among_bots, read, stacked
from tests.tables import answer, random_game, rigged


def cards(hand):
    return sorted(hand.split())


@settings(max_examples=15)
@given(st.integers(0, 10**6), st.sampled_from([0, 3, 12, 60]), st.booleans())
def test_any_game_has_a_frame_for_each_turn_with_its_lines_events_and_cards(seed, answers, alone):
    people, asides = (None, ("?", "hint", "undo")) if alone else (["North", "South"], ())
    game, _ = random_game(seed, answers=answers, asides=asides, humans=people)
    bot = len(game.seats) - 1 if alone else None  # a bot's seat spares the coach's time
    page = read(game, seat=bot, reveal=True)
    turns = [frame for frame in page.frames if not frame.get("end")]

    assert page.transcript == "".join(game.viewer(bot).turns())
    assert [frame["link"] for frame in turns] == [f"turn-{n + 1}" for n in range(game.turn)]
    listed = [event["type"] for frame in page.frames for event in frame.get("events", [])]
    assert listed == [event.to_dict()["type"] for event in game.events]
    piles = [f"{each['declared']}*" if "declared" in each else each["pile"][-1] for each in turns]
    # Not the last turn's: while it is in progress, its wild card is on the pile already.
    assert piles[:-1] == re.findall(r"^Pile has (\S+)", page.transcript, re.MULTILINE)[:-1]
    for frame in turns:
        if "played" in frame:
            assert frame["played"] in cards(frame["hands"][frame["seat"]])
    assert list(map(cards, page.frames[-1]["hands"])) == list(map(sorted, game.state().hands))
    assert page.frames[-1]["stock"] == len(game.state().stock)


def test_a_turn_is_pictured_after_its_draws_and_before_its_card():
    game = rigged("H2 D3", "C4 C5", starter="S9", stock="HK S8 D7 D6", moves="draw draw S8 C")
    first, second, waiting = (page := read(game)).frames

    assert (first["hands"], first["pile"], first["stock"]) == (["D3 S8 H2 HK", 2], ["S9"], 2)
    assert (first["drawn"], first["played"]) == (["HK", "S8"], "S8")
    assert (second["pile"], second["declared"], second["seat"]) == (["S9", "S8"], "C", 1)
    assert (waiting["hands"], waiting["pile"][-1]) == (["D3 H2 HK", 1], "C4")
    assert page.captions() == [
        "Player 0 draws 2 cards, plays the eight of spades and declares clubs.",
        "Player 1 plays the 4 of clubs.",
        "Player 0 is to move.",
    ]


def test_a_turn_in_progress_shows_the_table_as_it_stands():
    game = rigged("S8 D3", "C4 C5", starter="S9", stock="HK D7", moves="S8")
    [frame] = (page := read(game)).frames

    assert (frame["hands"][0], frame["pile"], "played" in frame) == ("D3", ["S9", "S8"], False)
    assert page.captions() == ["Player 0 plays the eight of spades and is to move."]


def test_house_rules_show_on_the_table():
    hands = "SQ SA H9", "S3 C5 C6", "S2 S5 D6"
    rules = {"skip": "Q", "reverse": "A", "draw_two": "2"}
    game = rigged(*hands, starter="S9", stock="HK HJ S4 D7 S6 S7", moves="SQ draw", **rules)
    page = read(answer(game, "SA"))

    assert page.captions()[:3] == [
        "Player 0 plays the queen of spades. Player 1 is skipped.",
        "Player 2 plays the 2 of spades. Player 0 owes 2 cards.",
        "Player 0 draws 2 cards and has paid the penalty.",
    ]
    assert (page.frames[0]["skipped"], page.frames[2]["owed"]) == ([1], 2)
    assert ["reversed" in frame for frame in page.frames].index(True) == 6
    assert "Play a queen and the next player loses their turn." in page.texts["li"]


def test_a_takeback_keeps_the_abandoned_turns_and_puts_the_cards_back():
    page = read(answer(stacked("S2 S3 S5 S4 S9"), "S2", "hint", "undo"))

    assert [frame["pile"][-1] for frame in page.frames] == ["S9", "S2", "S3", "S9"]
    assert page.captions()[2] == "Player 0 gets a hint and takes back a move."
    assert page.facts["Help"] == "1 hint, 1 takeback"


def test_a_resignation_ends_the_page_with_the_hands():
    game = stacked("S2 S3 S5 S4 S9", humans=["north", "South"])
    game.resign("north")
    page = read(game)

    assert page.captions() == ["north resigns.", "South wins."]
    assert page.frames[-1]["hands"] == ["S2 S5", "S3 S4"]
    assert page.texts["summary"] == ["north resigned · 2 players · 1 turn"]


def test_a_fork_says_where_it_begins():
    page = read(answer(stacked("S2 S3 S5 S4 S9"), "S2").fork(3))

    assert page.captions()[2] == "The fork begins here. Player 0 is to move."
    assert page.facts["Fork"] == "of game 1, at turn 3"


def test_each_round_of_a_match_ends_with_a_frame_of_its_scores():
    game = among_bots(to=150)
    ends = [frame for frame in read(game).frames if frame.get("end")]
    table = game.state().table

    assert [end["link"] for end in ends] == [
        *(f"end-of-round-{number}" for number in range(1, table.round)),
        "end",
    ]
    assert len(ends) > 1
    assert (ends[-1]["scores"], ends[-1]["winner"]) == (table.scores, game.winner)
