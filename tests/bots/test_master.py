from hashlib import sha256
from random import Random

import pytest

import eights
from eights import BOTS, NAMED_RULES, Game, Options, master, novice
from eights.bots.inputs import may_hold
from eights.bots.master import WEIGHTS, way_out
from eights.bots.network import Network, read_weights
from eights.coaching import value
from eights.engine.options import DEFAULTS, KINDS
from tests.tables import random_options, rigged

HOUSE_RULES = [
    Options(players=3, pack=54, several=True, plain_finish=True, again="K,SA", draw="SQ:5"),
    Options(players=2, empty_stock="pass", draw_limit=3, draw_two="2", no_stacking=True),
    Options(players=5, hand_size=9, empty_stock="reshuffle", skip="9", drawn_only=True),
]


def as_released(name, players):
    """The named set as release 3.0 had it."""
    later = {option: DEFAULTS[option] for option, kind in KINDS.items() if kind.since > 3}
    return Options.named(name, players=players, several=name == "last-card", **later)


def choices_digest(name):
    rules = [as_released(each, players) for each in NAMED_RULES for players in (2, 4)]
    digest = sha256()
    for seed, options in enumerate([*rules, *HOUSE_RULES] * 10):
        game = Game(name, seed=seed, options=options, humans=[])
        digest.update(repr(game.view(0).history).encode())
    return digest.hexdigest()[:16]


@pytest.mark.parametrize(
    ("name", "digest"), [("novice", "78aad83bd8a31ea3"), ("master", "9efe166d99f10f22")]
)
def test_a_released_bot_never_changes_its_choices(name, digest):
    """If this fails, saved games fail their audit: give the new bot a new name."""
    assert choices_digest(name) == digest


def test_its_weights_are_frozen():
    assert sha256(repr(read_weights(WEIGHTS)).encode()).hexdigest()[:16] == "498854a79e36736c"


@pytest.mark.parametrize("file", [WEIGHTS, value.WEIGHTS], ids=lambda file: file.name)
def test_the_network_is_the_plain_sum_that_the_docs_give(file):
    weights, rng = read_weights(file), Random(1)
    half = len(weights[0]) // 2
    for _ in range(20):
        inputs = [rng.choice([0, 1, rng.randint(0, 60), 60]) for _ in weights[1:]]
        units = [
            max(0, bias + sum(map(int.__mul__, inputs, column)))
            for bias, *column in zip(*weights, strict=True)
        ]
        expected = sum(units[:half]) - sum(units[half:])
        assert Network(weights).outputs(inputs[:9], [inputs[9:]]) == [expected]


@pytest.mark.parametrize("last", ["CA", "DA", "HA", "SA"])
def test_with_one_card_left_it_names_the_suit_that_it_holds(last):
    view = rigged(f"H8 {last}", "C5 S9", starter="H2", stock="H7 D2", moves="H8").view()
    assert master(view) == last[0]


@pytest.mark.parametrize(
    ("hand", "rules", "card"),
    [
        ("H5 HQ SQ", {"skip": "Q"}, None),  # the queens lead away from the five
        ("S5 SQ HQ", {"skip": "Q"}, "HQ"),
        ("H5 HK H8", {"again": "K,H5"}, "H5"),
        ("C7 S7 H7", {"several": True}, "H7"),
        ("H5 HK", {"again": "K,5", "plain_finish": True}, None),
    ],
)
def test_it_sees_a_way_out(hand, rules, card):
    other = " ".join(["C3", "C4", "C6"][: len(hand.split())])
    view = rigged(hand, other, starter="H2", stock="D7 D2", **rules).view()
    assert way_out(view) == card
    assert card in (None, master(view))


def test_it_weighs_what_a_card_does_and_not_its_rank():
    def swapped(card):
        return card.translate(str.maketrans("Q5", "5Q"))

    for seed in range(10):
        deck = Random(seed).sample(eights.DECK, 52)
        one, other = (
            Game("master", deck=cards, humans=[], options=Options(players=2, skip=skip, draw=draw))
            for cards, skip, draw in [(deck, "Q", "5:2"), (list(map(swapped, deck)), "5", "Q:2")]
        )
        assert [(seat, swapped(move)) for seat, move in one.view(0).history] == (
            other.view(0).history
        )


def test_it_counts_the_cards_that_a_player_may_hold_of_a_suit():
    table = Game(options=Options.named("family", players=2)).view().table
    table.history = [(0, "H5"), (1, "draw"), (1, "pass"), (0, "H2"), (1, "draw"), (1, "draw")]
    assert may_hold(table, 1) == {"H": 3}
    table.history += [(0, "H9"), (1, "H4"), (0, "S4"), (1, "draw"), (1, "S6")]
    assert may_hold(table, 1) == {"H": 3, "S": 0}


def test_it_hoards_no_cards():
    def checked(view):
        move = master(view)
        waits = view.playable and move == view.draw_or_pass and not view.table.following
        sizes.extend([len(view.hand)] if waits else [])
        return move

    sizes = []
    for seed in range(40):
        Game(checked, seed=seed, options=Options.named("pesten", players=2), humans=[])
    assert max(sizes) <= 8


@pytest.mark.parametrize("name", ["novice", "master"])
def test_under_any_rules_its_games_pass_their_audit(name):
    for seed in range(25):
        options = random_options(Random(seed), points=[None])
        assert Game(name, seed=seed, options=options, humans=[]).audit().ok


def test_the_novice_wastes_wild_cards_and_names_any_suit():
    views = [Game(seed=seed).view() for seed in range(60)]
    spare = [view for view in views if {"8"} < {card[1:] for card in view.playable}]
    assert {novice(view)[1:] == "8" for view in spare} == {True, False}


@pytest.mark.slow
@pytest.mark.parametrize("rules", NAMED_RULES)
def test_it_beats_the_expert_two_handed(rules):
    options = Options.named(rules, players=2)
    found = eights.simulate(["master", "expert"], 3000, seed=1, options=options, rotate=True)
    assert found.interval(0)[0] > found.interval(1)[1]


@pytest.mark.parametrize(
    ("name", "digest"), [("expert", "2b609e6c1ba1a59d"), ("master", "ef12fd75ed43522d")]
)
def test_nor_does_a_bot_change_its_choices_under_the_rules_of_format_4(name, digest):
    newer = {"two_packs": True, "play_after_penalty": True, "reverse_again": True}
    rules = [
        Options.named(each, players=n, **newer) for each in ("switch", "pesten") for n in (2, 3)
    ]
    found = sha256()
    for seed, options in enumerate(rules * 10):
        game = Game([name] * (options.players - 2) + [None, name], seed=seed, options=options)
        while not game.over:
            game.move(BOTS[name](game.view()))
        found.update(repr(game.view(0).history).encode())
    assert found.hexdigest()[:16] == digest


def test_once_two_are_left_it_sees_that_a_reverse_card_gives_another_turn():
    hands, rules = ("S3 SA", "H3 H4", "D3 D4"), {"reverse": "A", "reverse_again": True}
    game = rigged(*hands, starter="S5", stock="C3 C4", bots="human", **rules)
    assert way_out(game.view()) is None
    game.resign(1)
    assert way_out(game.view()) == "SA"
