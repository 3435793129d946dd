import json
import random

import pytest

from eights.analysis.review import review
from eights.engine.cards import DECK
from eights.engine.events import RoundEnded
from eights.engine.options import Options
from eights.engine.state import turn_starts
from tests.running import eights, play_sample, save
from tests.tables import answer, random_game, rigged, standard_game


def can_win(state):
    """Every line of play, with no memory and no short cut."""
    if state.table.over:
        return state.table.winner == 0
    return any(can_win(answer(state.branch(), move)) for move in state.view(0).moves)


def small_game(seed, bots, rules):
    rng = random.Random(seed)
    cards = rng.sample([card for card in DECK if card[1] in "A238Q"], 17)
    hands = [" ".join(cards[n : n + 3]) for n in (0, 3, 6)]
    stock = " ".join(cards[10 : rng.randint(11, 13 if "empty_stock" in rules else 17)])
    game = rigged(*hands, starter=cards[9], stock=stock, bots=bots, **rules)
    while not game.table.over:
        answer(game, rng.choice(game.view(0).moves))
    return game


@pytest.mark.parametrize("bots", ["classic", "expert"])
@pytest.mark.parametrize(
    "rules",
    [
        {},
        {"empty_stock": "pass"},
        {"draw_limit": 1},
        {"skip": "Q"},
        {"empty_stock": "reshuffle", "draw_limit": 1},
        {"reverse": "A", "draw_two": "2"},
        {"empty_stock": "pass", "draw_limit": 2, "reverse": "A", "draw_two": "2"},
    ],
    ids=str,
)
def test_review_agrees_with_an_exhaustive_search(bots, rules, monkeypatch):
    if "reshuffle" in rules.values():  # or the exhaustive search would never end
        monkeypatch.setattr("eights.engine.rules.TURN_LIMIT", 13)
    verdicts = set()
    for seed in range(80):
        game = small_game(seed, bots, rules)
        found = review(game)
        verdicts.add(found.verdict)
        starts = {s.table.turn: s.branch() for s in turn_starts(game.events) if s.table.seat == 0}
        if game.table.winner == 0:
            assert found.verdict == "won"
            continue
        last_chance = max((turn for turn, state in starts.items() if can_win(state)), default=None)
        assert found.last_chance == last_chance
        assert found.verdict == ("winnable" if last_chance else "unwinnable")
        if last_chance:
            assert answer(starts[last_chance], *found.answers).table.winner == 0
    assert verdicts >= {"winnable", "unwinnable"}


@pytest.mark.parametrize(
    "options",
    [Options(), Options(players=2, hand_size=4, empty_stock="reshuffle", skip="Q", draw_two="2")],
)
def test_each_line_wins_in_a_fork(options):
    lost = [g for g in (random_game(n, options)[0] for n in range(14)) if g.table.winner != 0]
    lines = 0
    for game in lost:
        game_id = save(game)
        found = json.loads(eights("review", game_id, "--json").out)
        if found["verdict"] == "winnable":
            fork = eights(
                "fork", game_id, "--turn", found["last_chance"], typed="\n".join(found["answers"])
            )
            assert "You won!" in fork.out
            assert fork.err.count("\n") == 2  # no answer was refused
            lines += 1
    assert lines > len(lost) / 2


def test_it_names_what_was_played_and_what_wins():
    # H5 lets the bot out with its five. H4 makes it draw, and it has to lead hearts back.
    game = rigged("H4 H5", "C5 S9", starter="H2", stock="H7 D2 S5 D3", moves="H5 draw draw draw S5")
    found = review(game)
    assert (found.verdict, found.last_chance, found.played) == ("winnable", 1, ["H5"])
    assert found.answers == ["H4", "H5"]


def test_a_whole_penalty_is_named_as_one_draw():
    game = rigged("S5 H2", "S2 D9", starter="S3", stock="C3 C4 C6", draw_two="2", moves="S5 draw")
    found = review(game)
    assert (found.last_chance, found.played, found.answers) == (3, ["draw"], ["H2"])


def test_in_a_match_it_reviews_one_round():
    for seed in range(99):
        game, _ = random_game(seed, Options(players=3, to=150), "classic")
        winners = [event.winner for event in game.events if isinstance(event, RoundEnded)]
        if 0 in winners[1:-1]:
            break
    assert 0 in winners[1:-1]
    save(game)
    assert json.loads(eights("review", "--json").out)["round"] == len(winners) > 2
    for number, winner in enumerate(winners, 1):
        found = json.loads(eights("review", 1, "--round", number, "--json").out)
        assert (found["verdict"] == "won") == (winner == 0)
        if found["last_chance"]:
            fork = eights(
                "fork", 1, "--turn", found["last_chance"], typed="\n".join(found["answers"])
            )
            assert "You won!" in fork.out.split("[ Round ")[number]
    assert eights("review", 1, "--round", len(winners) + 1).refused("no round")


def test_past_its_budget_it_says_unknown():
    game = next(g for g in map(standard_game, range(99)) if review(g).searched > 5000)
    steps = []
    exact = review(game, progress=steps.append)
    assert sum(steps) == exact.searched // 5000 * 5000
    assert review(game, budget=exact.searched) == exact
    cut = review(game, budget=exact.searched - 1)
    assert (cut.verdict, cut.last_chance, cut.answers) == ("unknown", None, [])


def test_won_unfinished_and_simulated_games():
    play_sample()
    assert eights("review").out == "You won game 1.\n"
    eights("play")
    assert eights("review").refused("unfinished")
    eights("simulate", "--games", 1, "--save")
    assert eights("review", 3).refused("among bots")


def test_under_reshuffles_the_line_is_short_enough_to_follow():
    options = Options(players=2, empty_stock="reshuffle")
    reviews = [review(random_game(seed, options, "classic")[0]) for seed in range(12)]
    lengths = sorted(len(found.answers) for found in reviews if found.answers)
    assert len(lengths) > 4
    assert lengths[len(lengths) // 2] < 40  # depth first alone gives over 100
