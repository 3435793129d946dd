from hashlib import sha256

import pytest

import eights
from eights.bots import BOTS
from eights.bots.expert import advice
from eights.engine.rules import make
from eights.store.chain import encode
from tests.tables import random_game, rigged


@pytest.mark.parametrize(
    ("name", "digest"),
    [
        ("classic", "4c4c3ad010ea91c2"),
        ("first-fit", "64042c0b32516ef0"),
        ("expert", "96f448af728b8fdb"),
    ],
)
def test_a_released_bot_never_changes_its_choices(name, digest):
    """If this fails, saved games fail their audit: give the new bot a new name."""
    rules = [
        eights.Options(to=2000),
        eights.Options(players=3, to=1000),
        eights.Options(players=2, empty_stock="reshuffle", draw_limit=3, to=1000),
        eights.Options(players=5, empty_stock="pass", skip="Q", reverse="A", draw_two="2", to=1000),
    ]
    texts = sha256()
    for seed, options in enumerate(rules):
        game = eights.Game(name, seed=seed, options=options)
        while not game.over:
            game.move(BOTS[name](game.view()))
        texts.update(b"".join(map(encode, game.events[1:])))
    assert texts.hexdigest()[:16] == digest


def test_the_expert_beats_classic():
    options = eights.Options(players=2, empty_stock="reshuffle")
    results = eights.simulate(["expert", "classic"], 2000, seed=1, options=options, rotate=True)
    assert results.interval(0)[0] > 0.54


@pytest.mark.parametrize(
    ("hand", "moves", "move", "reason"),
    [
        ("C3 D4", "", "draw", "Nothing in your hand fits."),
        ("C8 D4", "", "C8", "Only an eight fits."),
        ("H3 D4", "", "H3", "Only it fits."),
        ("C8 H3", "", "H3", "It fits, and your eight can wait."),
        ("H3 H4", "", "H3", "Nothing else is any better."),
        ("C2 H3 H4", "", "H3", "What you keep answers more of the cards still out."),
        ("C8 D4", "C8", "D", "You can follow that suit with your next card."),
        ("C8 S4 S5 D6", "C8", "S", "You hold more of that suit."),
    ],
)
def test_a_hint_gives_its_reason(hand, moves, move, reason):
    game = rigged(hand, " ".join(["DJ"] * len(hand.split())), starter="H2", stock="DQ DK")
    for each in moves.split():
        make(game, each)
    assert advice(game.view(0)) == (move, reason)


def test_a_hint_is_the_experts_move_under_any_rules():
    for seed in range(80):
        view = random_game(seed, answers=seed % 9)[0].view(0)
        if view.moves:
            assert advice(view)[0] == BOTS["expert"](view)
