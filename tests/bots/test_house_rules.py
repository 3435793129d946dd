"""Every built-in bot plays sensibly under each rule, and each named set has a winner."""

import zlib

import pytest

from eights import BOTS, NAMED_RULES, Options, simulate
from tests.tables import rigged

SETS = [name for name in NAMED_RULES if name != "assignment"]
CAREFUL = [name for name in BOTS if name != "novice"]
QUICK = ["classic", "first-fit", "expert"]


def aimless(view):
    """Any card that fits, by a chance that is the same on every run."""
    moves = view.playable or view.moves
    return moves[zlib.crc32(repr(view.history).encode()) % len(moves)]


@pytest.mark.parametrize("bot", CAREFUL)
@pytest.mark.parametrize(
    ("hand", "rules", "moves", "best"),
    [
        ("S9 H9", {"several": True}, "S9", "H9"),
        ("S8 H8", {"several": True}, "S8", "H8"),
        ("S3 SQ", {"plain_finish": True, "skip": "Q"}, "", "SQ"),
        ("S3 H8", {"plain_finish": True}, "", "H8"),
        ("JK1 H3", {"pack": 54}, "JK1", "H"),
        ("SK S3", {"again": "K"}, "SK", "S3"),
    ],
)
def test_a_bot_takes_the_way_out(bot, hand, rules, moves, best):
    game = rigged(hand, "D4 D6", starter="S5", stock="C3 C4 C6", moves=moves, **rules)
    assert BOTS[bot](game.view()) == best


@pytest.mark.slow
@pytest.mark.parametrize("bot", QUICK)
@pytest.mark.parametrize("rules", SETS)
def test_a_bot_beats_one_that_plays_any_card(rules, bot):
    options = Options.named(rules, players=2)
    results = simulate([bot, aimless], 2000, seed=1, options=options, rotate=True, jobs=1)
    assert results.interval(0)[0] > 0.5


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "players"), [(s, n) for s in SETS for n in range(2, 8) if (s, n) != ("mau-mau", 7)]
)
def test_fewer_than_one_in_a_thousand_games_have_no_winner(rules, players):
    options = Options.named(rules, players=players)
    assert simulate("classic", 10_000, seed=1, options=options).no_winner < 10
