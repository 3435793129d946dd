import random
from hashlib import sha256

import pytest

import eights
from eights import BOTS, DECK, Game, Options, expert
from tests.tables import random_game

RELEASED_RULES = [
    {},
    {"players": 3},
    {"players": 2, "hand_size": 15, "empty_stock": "reshuffle", "draw_limit": 3},
    {"players": 7, "hand_size": 5, "empty_stock": "reshuffle", "skip": "J", "draw_two": "7"},
    {"players": 5, "skip": "Q", "reverse": "A", "draw_two": "2"},
    {"players": 3, "hand_size": 9, "empty_stock": "pass", "reverse": "K", "draw_limit": 1},
]


def choices_digest(name):
    """It uses only names that release 1.0 had, which gave the digests below."""
    digest = sha256()
    for seed in range(300):
        game = Game(name, seed=seed, options=Options(**RELEASED_RULES[seed % 6]))
        while not game.over:
            view = game.view()
            game.move(move := BOTS[name](view))
            digest.update(repr((view.hand, view.table.pile, move)).encode())
    return digest.hexdigest()[:16]


@pytest.mark.parametrize(
    ("name", "digest"),
    [
        ("classic", "82a05b1e9d132fad"),
        ("first-fit", "790a0d7627679004"),
        ("expert", "4afe5b6bad9870a6"),
    ],
)
def test_a_released_bot_never_changes_its_choices(name, digest):
    """If this fails, saved games fail their audit: give the new bot a new name."""
    assert choices_digest(name) == digest


@pytest.mark.parametrize(("players", "games"), [(2, 6000), (4, 4000), (7, 9800)])
@pytest.mark.slow
def test_the_expert_beats_classic_under_family_rules(players, games):
    bots, options = (
        ["expert", *["classic"] * (players - 1)],
        Options.named("family", players=players),
    )
    results = eights.simulate(bots, games, seed=1, options=options, rotate=True, jobs=1)
    assert results.interval(0)[0] > 1 / players


def test_it_plays_wild_jacks_as_it_plays_eights():
    def swapped(card):
        return card.translate(str.maketrans("8J", "J8"))

    for seed in range(40):
        deck = random.Random(seed).sample(DECK, len(DECK))
        usual = Game("expert", deck=deck, options=Options(skip="J"))
        other = Game("expert", deck=map(swapped, deck), options=Options(wild="J", skip="8"))
        while not usual.over:
            usual.move(expert(usual.view()))
            other.move(expert(other.view()))
        assert [
            (seat, swapped(move)) for seat, move in usual.view().history
        ] == other.view().history


def test_under_any_rules_it_plays_if_it_can_and_keeps_its_wild_cards():
    kept = 0
    for seed in range(200):
        view = random_game(seed, answers=seed % 9)[0].view()
        cards = [move for move in view.moves if move in view.hand]
        plain = [card for card in cards if card[1:] != view.table.options.wild]
        if view.moves:
            assert expert(view) in (plain or cards or view.moves)
            kept += bool(plain) and plain != cards
    assert kept > 10
