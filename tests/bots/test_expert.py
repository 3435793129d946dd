import random
from hashlib import sha256

import pytest

import eights
from eights import BOTS, DECK, Game, Options, expert
from eights.bots.expert import advice
from tests.tables import random_game, rigged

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


@pytest.mark.parametrize(
    ("hand", "moves", "rules", "move", "reason"),
    [
        ("C3 D4", "", {}, "draw", "Nothing in your hand fits."),
        ("C8 D4", "", {}, "C8", "Only an eight fits."),
        ("H3 D4", "", {}, "H3", "Only it fits."),
        ("C8 H3", "", {}, "H3", "It fits, and your eight can wait."),
        ("H3 H4", "", {}, "H3", "Nothing else is any better."),
        ("C2 H3 H4", "", {}, "H3", "What you keep answers more of the cards still out."),
        ("C8 D4", "C8", {}, "D", "You can follow that suit with your next card."),
        ("C8 S4 S5 D6", "C8", {}, "S", "You hold more of that suit."),
        ("C8 CJ", "", {"wild": "J"}, "CJ", "Only a wild card fits."),
        ("CJ H8", "", {"wild": "J"}, "H8", "It fits, and your wild card can wait."),
        ("H3 C4", "draw", {"drawn_only": True}, "draw", "The card you drew does not fit."),
        ("H3 C7", "H3", {"draw_two": "7"}, "C7", "Only it fits."),
        (
            "H3 C7",
            "H3",
            {"draw_two": "7", "no_stacking": True},
            "draw",
            "Nothing answers a penalty.",
        ),
    ],
)
def test_its_advice_gives_a_reason(hand, moves, rules, move, reason):
    other = " ".join(["H7", "DJ", "DK", "D9"][: len(hand.split())])
    view = rigged(hand, other, starter="H2", stock="DQ SK S9", moves=moves, **rules).view()
    assert (expert(view), advice(view)) == (move, (move, reason))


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
