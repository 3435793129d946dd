"""What a picture shows, at any size and on any terminal."""

import asyncio
from dataclasses import replace

import pytest
from hypothesis import given, strategies as st
from rich.cells import cell_len
from rich.text import Text

from eights import JOKERS, Game, Options, Story
from eights.table.layout import SMALLEST, draw
from eights.table.look import Look, Palette
from eights.table.outcome import outcome
from eights.table.picture import fit_to_show, moves_of, picture_after
from tests import picture as readme
from tests.table.driving import cards_on, corners, dealt, in_a_loop, playing
from tests.tables import random_game, rigged

LOOKS = [Look(), Look(256), Look(16), Look(0), Look(16, "ascii"), Look(0, "cp1252")]
NAMES = ["北の王様と女王様", "שלום עולם", "[b]Bo[/b] with a very long name", "👩‍👩‍👧 Zoë"]


def picture_of(game, look, reveal=False):
    story = Story(game, 0, reveal=reveal)
    picture = picture_after(story.steps(last=120), story, game, look, str(game.options))
    offer = picture.scene.offer
    return replace(picture, moves=moves_of(offer) if offer else [])


def crowded():
    game = Game(seed=3, options=Options(players=7, hand_size=2, to=200))
    while len(game.view().hand) < 30:
        game.move("draw")
    return game


@pytest.mark.parametrize("look", [Look(), Look(0, "ascii")])
@pytest.mark.slow
@in_a_loop
async def test_seven_players_and_thirty_cards_fit_and_survive_a_resize(look):
    game = crowded()
    view = game.view()
    async with playing(game, look=look) as player:
        for size in (80, 24), (40, 24), (10, 4), (200, 60), (80, 24):
            await player.resize(*size)
            if size < SMALLEST:
                assert player.sees("The table needs")
                continue
            assert {card for card, _, _ in corners(player.canvas)} >= {*view.hand, view.table.top}
            for text in *game.names[1:], "30 cards", "clockwise", "Hint", "Undo", "Resign", "Quit":
                assert player.sees(text), player.screen


@pytest.mark.parametrize("to", [None, 200])
@pytest.mark.parametrize("players", [4, 7])
def test_the_smallest_table_shows_every_player_and_says_where_a_sentence_is_cut(players, to):
    game = Game(seed=4, options=Options.named("family", players=players, to=to))
    message = Text("Your turn: play a diamond, a 9 or an eight, or draw.")
    picture = picture_of(game, Look()).saying(message)
    shown = str(draw(picture, Look(), SMALLEST.width, SMALLEST.height - 3))
    assert shown.count("Player") == players - 1
    assert ("or draw." if (players, to) == (4, None) else "a 9 …") in shown


@pytest.mark.parametrize("look", LOOKS)
def test_the_hand_is_sorted_and_the_cards_that_fit_are_raised(look):
    game = dealt("D3 SK H8 S5 C10 H2", "C2 C3 C4 C5 C6 C7", starter="S9")
    found = sorted(
        (x, y, card) for card, x, y in corners(draw(picture_of(game, look), look, 80, 24))
    )
    hand = [(card, y) for _, y, card in found if card != "S9"]
    top = hand[0][1]
    expected = {"S5": 0, "SK": 0, "H2": 1, "H8": 0, "C10": 1, "D3": 1}
    assert [(card, y - top) for card, y in hand] == list(expected.items())


@pytest.mark.parametrize("look", LOOKS)
def test_a_penalty_a_last_card_and_a_low_stockpile_are_hard_to_miss(look):
    hands, rules = ("SA H9 H10", "C3 C4 C5", "S3 C2 H5"), {"reverse": "A", "draw_two": "2"}
    game = rigged("S5 H9", "S2 C4", starter="S9", stock="D4 D5 D6", moves="S5", draw_two="2")
    canvas = draw(picture_of(game, look), look, 100, 24)
    without_colour = (Palette(0).apply(canvas.segments(y), None) for y in range(24))
    loud = "".join(text for row in without_colour for text, ink, _ in row if ink.reverse)
    for text in "You owe 2 cards", "Player 1 has one card left", "Only 3 cards", "LAST CARD", "+2":
        assert text in loud
    turned = rigged(*hands, starter="S9", stock="D4 D5 D6 D7 D9 DJ", moves="SA", **rules)
    assert "anticlockwise" in str(draw(picture_of(turned, look), look, 40, 24))


def test_names_stay_text():
    game = Game(seed=1, humans=["Me", *NAMES[:3]])
    screen = str(draw(picture_of(game, Look()), Look(), 150, 40))
    assert all(name in screen for name in NAMES[:3])
    assert f"{NAMES[1]}\N{LEFT-TO-RIGHT MARK}" in screen
    assert fit_to_show(["Zoë", "北"], Look(0, "cp1252")) == ["Zoë", "Player 1"]


@pytest.mark.parametrize(("colours", "kinds"), [(0, set()), (16, {"STANDARD"})])
@in_a_loop
async def test_no_colour_is_sent_that_the_terminal_lacks(colours, kinds):
    async with playing(crowded(), look=Look(colours)) as player:
        for key in "right", "r":
            await player.press(key)
            inks = {ink for row in player.canvas.cells for _, ink in row}
            used = {each.type.name for ink in inks for each in (ink.color, ink.bgcolor) if each}
            assert used - {"DEFAULT"} == kinds


@pytest.mark.slow
@given(
    seed=st.integers(0, 10**6),
    answers=st.sampled_from([0, 5, 40, 400]),
    width=st.integers(SMALLEST.width, 170),
    height=st.integers(SMALLEST.height - 3, 50),
    look=st.sampled_from(LOOKS),
    reveal=st.booleans(),
)
def test_any_game_fills_any_screen_and_each_card_can_be_reached(
    seed, answers, width, height, look, reveal
):
    game = random_game(seed, answers=answers, humans=NAMES[seed % 3 :][:2])[0]
    plain = picture_of(game, look, reveal)
    pictures = [
        replace(plain, chosen=card, moves=[card])
        for card in plain.scene.places[0].hand[::7]
        if card not in JOKERS
    ]
    others = [replace(plain, suit="H", chances=dict.fromkeys([*plain.moves, *"CDHS"], 1.0))]
    if game.over:
        others.append(replace(plain, sheet=outcome(plain, look, [0, 1], [], [])))
    for picture in pictures + others:
        canvas = draw(picture, look, width, height)
        assert [cell_len(row) for row in str(canvas).split("\n")] == [width] * height
        str(canvas).encode(look.encoding)
        if picture.chosen:
            assert picture.chosen in cards_on(canvas)
            places = [(x, y) for card, x, y in corners(canvas) if card == picture.chosen]
            assert f"move {picture.chosen}" in {canvas.command_at(*place) for place in places}


def test_the_readmes_picture_is_todays_table_and_needs_no_network():
    svg = readme.PICTURE.read_text(encoding="utf-8")
    assert svg == asyncio.run(readme.picture()), "Run `python -m tests.picture`."
    assert svg.count("http") == 1  # the name of SVG itself
