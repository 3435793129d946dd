"""Copies, forks, new deals, earlier states and imagined games."""

import copy
from collections import Counter

import pytest
from hypothesis import given, strategies as st

from eights import (
    DECK,
    Forked,
    Game,
    Looked,
    Options,
    Refusal,
    RoundEnded,
    Store,
    classic,
    expert,
    imagine,
)
from tests.engine.strategies import any_options, seeds
from tests.tables import answer, random_game, rigged, standard_game


def played_out(game):
    while not game.over:
        game.move(game.view().moves[0])
    return game


@pytest.mark.parametrize("copied", [Game.copy, copy.copy, copy.deepcopy])
def test_a_copy_is_the_same_game_and_goes_its_own_way(copied):
    game = standard_game(1, answers=2)
    export, twin = game.export(), copied(game)
    assert twin.export() == export
    assert played_out(answer(twin, "undo")).audit().ok
    assert game.export() == export


def test_a_move_in_a_copy_leaves_the_view_alone_over_which_its_own_bot_is_thinking():
    def thinking(view):
        before = view.hand.copy(), view.moves.copy()
        if others:
            others.pop().move("H10")  # as another thread might
        assert (view.hand, view.moves) == before
        tops.append(view.table.top)
        return classic(view)

    game = Game([thinking, "classic", "classic"], seed=0)
    others, tops = [game.copy()], []
    game.move("H4")
    assert (tops[0], tops[-1]) == ("H10", "H4")


def test_a_copy_of_a_saved_game_saves_nothing():
    with Store() as store:
        game = store.new(lambda view: classic(view), seed=1)
        assert played_out(game.copy()).id is None
        assert store.open(1).events == game.events


def test_the_state_after_any_event_is_the_one_that_the_game_had_then():
    game, states = Game(seed=3), {}
    while not game.over:
        states[len(game.events)] = game.state()
        game.move(game.view().moves[0])
    assert all(game.state(after) == state for after, state in states.items())
    assert game.state(2).stock[::-1] == list(game.events[1].order)
    assert game.state(1).table.top == ""


@given(seeds, any_options(), st.data())
def test_a_fork_is_the_same_game_up_to_the_start_of_its_turn(seed, options, data):
    game = random_game(seed, options, answers=15, asides=("?", "hint", "undo"))[0]
    turn = data.draw(st.integers(1, game.turn))
    fork = game.fork(turn)
    shared = [type(event) for event in fork.events].index(Forked)
    assert fork.events[:shared] == game.events[:shared]
    assert fork.events[shared].turn == fork.state(shared).table.turn == turn
    assert fork.viewer().turns()[: turn - 1] == game.viewer().turns()[: turn - 1]
    assert fork.export().splitlines()[3 : 2 + shared] == game.export().splitlines()[3 : 2 + shared]
    assert fork.audit().ok


def test_the_same_moves_in_a_fork_give_the_same_game():
    game = played_out(Game(seed=3, options=Options.named("family", to=150)))
    assert played_out(game.fork(6)).transcript == game.transcript


def test_a_fork_of_an_unfinished_game_is_noted_there_and_adds_no_line():
    with Store() as store:
        game = store.new(seed=1)
        told, fork = game.transcript, game.fork(turn=1)
        assert (fork.id, fork.events[-1]) == (2, Forked(1, 1))
        assert (store.open(1).events[-1], store.open(1).transcript) == (Looked("fork"), told)
        assert next(store.entries()).fork == (1, 1)


def test_a_finished_game_stays_as_it_is_when_it_is_forked_or_revealed():
    game = standard_game(1)
    export = game.export()
    game.fork(1)
    game.viewer(reveal=True)
    assert game.export() == export


def test_a_fork_that_fails_leaves_no_trace_in_the_store():
    with Store() as store:
        game = store.new(lambda view: classic(view), seed=0)
        game.move(game.view().moves[0])
        with pytest.raises(Refusal, match="supply it"):
            store.open(1).fork(2)
        assert [each.events for each in store] == [game.events]


def test_again_is_a_new_deal_with_the_same_rules_bots_and_people():
    def mine(view):
        return classic(view)

    with Store() as store:
        bots = [mine, None, "expert", None]
        game = store.new(bots, options=Options.named("family"), humans=["North", "South"])
        again, moved_up = game.again(), ("own:mine", "human:South", "expert", "human:North")
        assert (again.id, again.seats, again.options) == (2, moved_up, game.options)
        assert again.events[0].seed != game.events[0].seed
        assert again.view().moves
        other = game.again(["first-fit", mine], seed=5)
        assert other.seats == ("first-fit", "human:South", "own:mine", "human:North")
        assert played_out(other).events[0].seed == "5"
        assert [report.ok for report in store.audit_all(mine)] == [True] * 3


def test_an_own_bot_takes_only_the_own_bots_seats_in_a_new_deal():
    def other(view):
        return expert(view)

    game = Game(["first-fit", lambda view: classic(view), "expert"])
    assert game.again(other).seats == ("human", "first-fit", "own:other", "expert")
    assert game.again("expert").seats == ("human", "expert", "expert", "expert")
    assert Game().again(other).seats == ("human", "own:other", "own:other", "own:other")


def test_again_shuffles_even_after_a_supplied_deck():
    assert not Game(deck=DECK).again().events[1].supplied


@given(seeds, any_options(), st.integers(0, 12))
def test_an_imagined_game_looks_the_same_from_its_seat_and_can_be_played(seed, options, answers):
    game = random_game(seed, options, answers=answers, humans=["North", "South"])[0]
    view = game.view()
    dream = imagine(view, seed)
    assert dream.view() == view == game.view()
    state = dream.state()
    assert sorted([*sum(state.hands, state.stock), *state.table.pile]) == sorted(options.cards)
    assert list(map(len, state.hands)) == view.table.counts
    assert played_out(dream).events == played_out(imagine(view, seed)).events


def test_the_unseen_cards_are_dealt_evenly():
    view = Game(seed=1).view()
    held = Counter(card for seed in range(600) for card in imagine(view, seed).state().hands[1])
    assert len(held) == 45
    assert 50 < min(held.values()) <= max(held.values()) < 110  # 80 each, give or take 8


def test_buried_cards_lie_at_the_bottom_of_an_imagined_stockpile_until_they_are_drawn():
    deck = [card for card in DECK if card not in ("H8", "S8", "C5")]
    deck[44:44] = "H8", "S8", "C5"
    options = Options(players=2, hand_size=22, starter="bury", empty_stock="reshuffle")
    game = Game([None, None], options=options, deck=deck)
    for left in range(7, 0, -1):
        assert game.view().table.buried == ("H8", "S8")
        assert imagine(game.view(), left).state().stock[:2] == ["S8", "H8"][:left]
        game.move("draw")
    assert answer(game, "CA", "draw").view().table.buried == ()


def test_an_own_bot_can_search_in_imagined_games():
    def searching(view):
        assert imagine(view, 1).view() == view
        return max(view.moves, key=lambda move: imagine(view, 1).play_out(move) == view.seat)

    assert Game(["classic", searching, "classic", "classic"], seed=1, humans=[]).audit().ok


def test_built_in_bots_play_themselves_in_an_imagined_game_and_expert_the_others():
    view = Game(["first-fit", lambda view: classic(view)], seed=1, humans=["A", "B"]).view()
    by_default, named = imagine(view, 1), imagine(view, 1, [expert, "first-fit", "expert"])
    assert played_out(by_default).events == played_out(named).events
    assert played_out(imagine(view, 1, "classic")).events != named.events


def test_a_game_imagined_from_a_seat_that_is_not_on_turn_can_be_played_out():
    game = Game([None] * 3, deck=DECK, options=Options(players=3, hand_size=1))
    dream = imagine(game.view(2), 1)
    assert dream.view() == game.view(2)
    assert {imagine(game.view(2), seed).play_out() for seed in range(40)} >= {0, 1, 2}


def test_an_imagined_game_has_no_record():
    dream = answer(imagine(Game(seed=1).view(), 1), "draw")
    calls = dream.export, dream.audit, dream.undo, dream.viewer, lambda: dream.fork(1)
    for call in *calls, lambda: dream.state(1), lambda: dream.fingerprint:
        with pytest.raises(Refusal, match="imagined"):
            call()


def test_a_view_whose_cards_do_not_add_up_cannot_be_imagined():
    view = Game(seed=1).view()
    view.table.stock += 1
    with pytest.raises(Refusal, match="do not add up"):
        imagine(view)


def test_play_out_tells_who_would_win_the_round_and_leaves_the_game_alone():
    game = rigged("H4 D4", "D2 S9", starter="H2", stock="S4 C6 C7", to=500, bots="first-fit")
    before = game.state()
    assert (game.play_out("H4"), game.play_out(bot="classic")) == (0, 0)
    assert game.play_out(bot=lambda view: view.moves[-1]) is None
    assert game.state() == before


def test_a_move_late_in_a_match_copies_no_earlier_round():
    game = Game(seed=1, options=Options.named("family", to=500))
    while game.view().table.round < 3:
        game.move(game.view().moves[0])
    before, events = game.state(), game.events
    game.move("draw")
    assert game.state().earlier is before.earlier
    assert (before.seq, before.events) == (len(events), list(events))


def test_playing_out_a_later_round_gives_the_winner_of_that_round():
    game = Game("expert", seed=1, options=Options.named("family", to=500))
    foreseen = []
    while not game.over:
        if game.view().table.round > len(foreseen):
            foreseen.append(game.play_out())
        game.move(expert(game.view()))
    winners = [event.winner for event in game.events if type(event) is RoundEnded]
    assert foreseen == winners
    assert len(set(winners)) > 1


def test_an_imagined_match_has_no_record_even_in_its_next_round():
    game = imagine(Game(seed=1, options=Options.named("family", to=500)).view(), seed=1)
    while game.view().table.round == 1:
        game.move(game.view().moves[0])
    with pytest.raises(Refusal, match="no record"):
        game.export()
