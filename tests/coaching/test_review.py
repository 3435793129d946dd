import json
import os
import random
from itertools import islice

import pytest

from eights import DECK, Game, Options, Refusal, Reshuffled, RoundEnded, classic, expert, review
from eights.coaching.search import Search
from eights.engine.history import Walk
from eights.words import with_symbol
from tests.coaching.games import finish
from tests.running import eights, play_sample, process, save
from tests.tables import answer, around, random_game, rigged, standard_game

FAMILY = Options.named("family")


def lost_games(options=FAMILY, bots="classic"):
    games = (finish(Game(bots, seed=seed, options=options)) for seed in range(10**6))
    return (game for game in games if game.winner != 0)


def can_win(game):
    """Every line of play, with no memory and no short cut."""
    if game.over:
        return game.winner == 0
    view = game.view()
    may_call = game.options.call and len(view.hand) <= 2 and not view.table.called
    answers = ["call", *view.moves] if may_call else view.moves
    return any(can_win(answer(game.copy(), each)) for each in answers)


def small_game(seed, bots, rules):
    """Few cards, and a person who moves and takes back at random."""
    rng = random.Random(seed)
    cards = rng.sample([card for card in DECK if card[1] in "A238Q"], 17)
    hands = [" ".join(cards[n : n + 3]) for n in (0, 3, 6)]
    stock = " ".join(cards[10 : rng.randint(11, 13 if "empty_stock" in rules else 17)])
    game = rigged(*hands, starter=cards[9], stock=stock, bots=bots, **rules)
    while not game.over:
        game.move(rng.choice(game.view().moves))
        if not game.over and rng.random() < 0.15:
            game.undo()
    return game


@pytest.mark.parametrize("bots", ["classic", "expert", "novice", "master"])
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
        {"drawn_only": True},
        {"several": True},
        {"several": True, "skip": "Q", "draw": "2:1", "call": 1},
        {"call": 1, "must_play": True},
        {"again": "Q,S3", "plain_finish": True},
        {"wild": "Q", "skip": "8", "draw_two": "2", "no_stacking": True},
        {"draw_two": "2", "play_after_penalty": True, "no_wild_on_wild": True},
    ],
    ids=str,
)
@pytest.mark.slow
def test_review_agrees_with_an_exhaustive_search(bots, rules, monkeypatch):
    if "reshuffle" in rules.values():  # or the exhaustive search would never end
        monkeypatch.setattr("eights.engine.dealer.TURN_LIMIT", 13)
    verdicts = set()
    for seed in *range(25), 555, 1138:  # in the last two, the order of the pile decides
        game = small_game(seed, bots, rules)
        found = review(game, budget=10**8)
        verdicts.add(found.verdict)
        if game.winner == 0:
            assert found.verdict == "won"
            continue
        yours = (
            state
            for state in Walk(game.events[0]).turn_starts(game.events)
            if state.table.seat == 0
        )
        starts = {state.table.turn: around(state.branch()) for state in yours}
        last_chance = next((turn for turn in reversed(starts) if can_win(starts[turn])), None)
        assert found.last_chance == last_chance
        assert found.verdict == ("winnable" if last_chance else "unwinnable")
        if last_chance:
            assert answer(starts[last_chance], *found.answers).winner == 0
    assert verdicts >= {"winnable", "unwinnable"}


@pytest.mark.parametrize(
    "options",
    [Options(), *(Options.named(name, players=2) for name in ("family", "last-card"))],
    ids=str,
)
@pytest.mark.slow
def test_each_line_wins_in_a_fork(options):
    games = (random_game(seed, options, "classic", asides=("?", "undo"))[0] for seed in range(99))
    lines = 0
    for game in islice((game for game in games if game.winner != 0), 5):
        game_id = save(game)
        found = json.loads(eights("review", game_id, "--json").out)
        if found["verdict"] == "winnable":
            typed = "\n".join(found["answers"])
            fork = eights("fork", game_id, "--turn", found["last_chance"], typed=typed)
            assert "You won!" in fork.out
            lines += 1
    assert lines >= 3


def test_the_command_keeps_its_lines_and_keys():
    save(finish(Game(seed=5)))
    found = json.loads(eights("review", "--json").out)
    assert list(found)[:6] == ["verdict", "round", "last_chance", "played", "answers", "searched"]
    first, played, wins, *_, hindsight, fork = eights("review").out.splitlines()
    assert first == f"You could have won game 1. Your last chance was turn {found['last_chance']}."
    assert played.startswith(f"You played: {found['played'][0]}")
    assert wins.startswith(f"This wins:  {found['answers'][0]}")
    assert hindsight == "This is hindsight: it uses cards that you could not see."
    assert fork.startswith(f"Try it: eights fork 1 --turn {found['last_chance']} --db ")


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


def test_a_position_that_is_lost_after_a_penalty_is_searched_again_where_one_may_draw():
    rules = {"draw": "2:1", "play_after_penalty": True, "again": "Q", "moves": "S5 draw"}
    paid = rigged("S5 HQ", "S2 S9", starter="S3", stock="H3 SQ C4", **rules).state()
    unpaid = paid.copy()
    unpaid.table.paid = False
    search = Search(paid.table.options, 0, [None, classic], 10**6, None)
    assert search.win_from(paid) is None
    assert search.win_from(unpaid) == ["draw", "SQ", "HQ", "H3"]


def test_a_winning_line_calls_last_card():
    game = rigged(
        "HQ H5", "H9 S9", starter="H2", stock="C3 C4", skip="Q", call=1, moves="HQ resign"
    )
    found = review(game)
    assert (found.last_chance, found.played, found.answers) == (1, ["HQ"], ["call", "H5", "HQ"])
    assert found.lines(with_symbol)[2] == "This wins:  call, 5♥, Q♥"


def test_a_stand_in_never_forgets_to_call():
    # The other goes out in two turns, before the first player can, unless a fine holds them up.
    rules = {"bots": "human", "again": "Q", "call": 3, "must_play": True}
    stock = "C2 C3 C9 C10 CJ CK"
    game = rigged("H4 H5 H6", "HQ H7 H9", starter="H2", stock=stock, **rules)
    assert review(answer(game, "resign"), seat=0).verdict == "unwinnable"


def test_a_seat_that_has_resigned_is_no_rival():
    hands = "H4 H5 H6", "HQ SQ C7", "H9 H3 HJ"
    game = rigged(*hands, starter="H2", stock="H7 HK HA D2", bots="human", moves="draw H4 HQ")
    game.resign(1)  # with fewer cards than the first player
    answer(game, "draw", "draw", "H3", "resign")
    assert sorted(review(game, seat=0).answers) == ["H5", "H6", "H7"]


def test_a_line_starts_where_a_fork_does_though_somebody_resigned_in_that_turn():
    game = rigged("H4 H5", "C6 C7", "H9 H3", starter="H2", stock="D2", bots="human")
    game.resign(1)
    game.resign(0)
    assert review(game, seat=0).verdict == "unwinnable"  # in a fork, the second player is back


def test_a_resignation_can_be_the_last_chance():
    found = review(rigged("H4", "C5", starter="H2", stock="H7 D2", moves="resign"))
    assert (found.last_chance, found.played, found.answers) == (1, ["resign"], ["H4"])


def test_a_match_in_progress_gives_its_finished_rounds_and_no_other():
    game = Game(seed=1, options=Options(hand_size=3, to=300))
    assert eights("review", save(game)).refused("round 1 is unfinished")
    save(finish(game, rounds=4))
    early = [json.loads(eights("review", "--round", n, "--json").out) for n in range(1, 5)]
    winners = [event.winner for event in game.events if isinstance(event, RoundEnded)]
    assert [each["verdict"] == "won" for each in early] == [winner == 0 for winner in winners]
    assert {each["verdict"] for each in early} >= {"won", "winnable"}
    assert json.loads(eights("review", "--json").out) == early[-1]
    assert eights("review", "--round", 5).refused("round 5 is unfinished")
    assert eights("review", "--round", 6).refused("no round 6")
    assert eights("review", "--round", 0).refused("no round 0")
    save(finish(game))
    assert [json.loads(eights("review", "--round", n, "--json").out) for n in range(1, 5)] == early


def test_a_line_stops_where_it_would_tell_of_the_next_deal():
    """An imagined reshuffle and the next round's deal come from the same random numbers."""
    options, withheld = Options.named("family", players=7, to=5000), 0
    for seed in range(12):
        game = finish(Game(seed=seed, options=options), rounds=1)
        during, after = review(game), review(answer(game.copy(), "resign"), 1)
        assert during.answers == after.answers[: len(during.answers)]
        assert during.withheld == (during.answers != after.answers)
        assert during.withheld == ("once the match is over" in "".join(during.lines()))
        withheld += during.withheld
        if during.answers:
            before_last = answer(game.copy().fork(during.last_chance), *during.answers[:-1])
            assert reshuffles(before_last) <= reshuffles(game)
    assert withheld


def reshuffles(game):
    return sum(isinstance(event, Reshuffled) for event in game.events)


def test_one_person_of_several_is_reviewed_against_a_stand_in():
    game = finish(Game(seed=5, humans=["North", "South"]))
    save(game)
    assert eights("review").refused("name one with --as (North, South)")
    assert eights("review", "--as", "East").refused("nobody named 'East'")
    found = review(game, seat="South")
    assert (found.seat, found.verdict) == (1, "winnable")
    assert "expert stands in for North." in eights("review", "--as", "south").out
    fork, answers = game.fork(found.last_chance), iter(found.answers)
    assert finish(fork, lambda view: next(answers) if view.seat else expert(view)).winner == 1


def last_card(view):
    return view.moves[max(0, len(view.moves) - 2)]


def test_an_own_bot_has_to_be_supplied():
    game = next(lost_games(Options(), last_card))
    save(game)
    assert eights("review").refused("supply it with --bots")
    found = json.loads(eights("review", "--bots", f"{__file__}:last_card", "--json").out)
    assert answer(game.fork(found["last_chance"]), *found["answers"]).winner == 0


def test_past_its_budget_it_says_unknown():
    game = next(g for g in map(standard_game, range(99)) if review(g).searched > 3000)
    steps = []
    exact = review(game, progress=lambda done, total: steps.append((done, total)))
    assert steps == sorted(steps)
    assert 0 < steps[-1][0] < steps[-1][1]
    cut = review(game, budget=steps[-1][0] - 100)
    assert (cut.verdict, cut.last_chance, cut.answers) == ("unknown", None, [])
    assert 0 < cut.searched < exact.searched
    assert cut.lines()[0].startswith("Unknown for the game: the search stopped at its budget")


def test_under_family_rules_it_nearly_always_knows_and_its_lines_are_short():
    found = [review(game) for game in islice(lost_games(), 60)]
    assert sum(each.verdict == "unknown" for each in found) < 3
    assert sorted(len(each.answers) for each in found)[30] < 20


def test_won_unfinished_and_simulated_games():
    play_sample()
    assert eights("review").out == "You won game 1.\n"
    eights("play")
    assert eights("review").refused("Cannot review game 2. It is unfinished")
    eights("simulate", "--games", 1, "--save")
    assert eights("review", 3).refused("among bots")
    eights("play", "--to", 100)
    asked = {"_EIGHTS_COMPLETE": "complete_bash", "COMP_WORDS": "eights review ", "COMP_CWORD": "2"}
    assert process(env=os.environ | asked).out.split() == ["4", "1"]


@pytest.mark.parametrize(
    "wrong", [{"game": 1}, {"round": "1"}, {"seat": 1}, {"progress": 3}, {"budget": 0}], ids=str
)
def test_a_bad_argument_is_refused(wrong):
    with pytest.raises(Refusal, match=f"`{next(iter(wrong))}`"):
        review(**{"game": standard_game(1)} | wrong)
