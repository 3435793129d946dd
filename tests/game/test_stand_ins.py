"""A bot stands in for a person, who may come back at any time."""

from contextlib import suppress
from random import Random

import pytest
from hypothesis import given

from eights import (
    Called,
    CameBack,
    Forgot,
    Game,
    IllegalMove,
    Options,
    Played,
    StoodIn,
    Store,
    Story,
    coach,
    expert,
    from_export,
    stats,
)
from eights.audit.rerun import rerun
from eights.store.errors import Fault
from tests.engine.strategies import any_options, seeds
from tests.tables import rigged

PAIR = {"humans": ["North", "South"], "seed": 3}
RULES = Options.named("mau-mau", players=2)


def play_on(game):
    while not game.over:
        game.move(expert(game.view()))
    return game


def test_a_stand_in_makes_experts_move_at_once_if_the_seat_is_on_turn():
    game = Game(**PAIR, options=RULES)
    move = expert(game.view())
    game.stand_in("North")
    assert game.view().history[0] == (0, move)
    assert game.seat() == 1
    assert " A bot stands in for North\n North " in game.viewer("South").read()


def test_the_person_cannot_move_until_they_come_back():
    game = Game(**PAIR, options=RULES)
    game.stand_in("South"), game.stand_in("North")
    assert game.view().history == []  # play waits, since nobody is there
    for refused in game.call, game.note_hint, lambda: game.move("draw"), game.stand_in:
        with pytest.raises(IllegalMove, match="A bot stands in for North"):
            refused()
    assert Story(game, "North").steps()[-1].scene.offer is None
    game.come_back("South")
    assert game.view().history[0][0] == 0
    with pytest.raises(IllegalMove, match="No bot stands in for South"):
        game.come_back("South")


def test_it_gives_nobody_a_card_an_undo_or_a_peek():
    game = Game(**PAIR, options=RULES)
    game.stand_in("South")
    game.move("draw")
    for refused in game.undo, game.peek:
        with pytest.raises(IllegalMove, match="one person"):
            refused()
    for seat in "North", None:
        assert list(game.viewer(seat).moments())[-1].hands[1] is None


def test_it_never_forgets_the_call_counts_as_help_and_is_not_judged():
    with Store() as store:
        game = store.new(**PAIR, options=RULES)
        game.stand_in("South")
        play_on(game)
        assert Forgot(1, 2) not in game.events
        assert store.audit(game.id).findings.stand_ins == 1
        assert [stats(store, name).with_help.games for name in game.names] == [0, 1]
    assert coach(game, seat="South").decisions == []


def test_the_audit_checks_its_moves():
    for seed in range(20):
        game = Game(humans=["North", "South"], seed=seed, options=RULES)
        if len(cards := game.view().playable) > 1:
            break
    other = next(card for card in cards if card != expert(game.view()))
    with pytest.raises(Fault, match=r"bots check failed at event .*the stand-in"):
        rerun([*game.events, StoodIn(0), Played(0, other)], {})


def test_the_audit_refuses_a_record_that_stops_at_its_turn_or_moves_while_all_are_away():
    game = Game(**PAIR, options=RULES)
    card = Played(0, game.view().playable[0])
    for forged in [StoodIn(0)], [StoodIn(1), StoodIn(0), card], [CameBack(0)], [StoodIn(1)] * 2:
        with pytest.raises(Fault):
            rerun([*game.events, *forged], {})


@given(seeds, any_options())
def test_any_coming_and_going_is_audited_told_and_forked(seed, options):
    rng, people = Random(seed), ["North", "South", "East"][: min(options.players, 1 + seed % 3)]
    game = Game(seed=seed, options=options, humans=people)
    asides = [game.stand_in, game.come_back, game.come_back, game.call, lambda _: game.undo()]
    for _ in range(40):
        with suppress(IllegalMove):
            if rng.random() < 0.4 or game.over:
                rng.choice(asides * 6 + [game.resign])(rng.choice(people))
            else:
                game.move(rng.choice(game.view(game.view().table.seat).moves))
    assert from_export(game.export()).transcript == game.transcript
    assert game.transcript.count("Pile has") == game.turn
    assert Story(game, "North").steps()[-1].seq == len(game.events)
    assert game.fork(rng.randint(1, game.turn)).audit().ok


def test_play_waits_once_the_last_person_who_is_there_resigns():
    game = Game(humans=["North", "South", "East"], seed=3, options=RULES.changed(players=3))
    game.stand_in("South"), game.stand_in("East"), game.resign("North")
    assert (game.view().history, game.over, game.audit().ok) == ([], False, True)


def test_who_plays_alone_can_neither_undo_nor_peek_while_away():
    game = Game(seed=3)
    game.move("draw"), game.stand_in()
    for refused in game.undo, game.peek:
        with pytest.raises(IllegalMove, match="stands in"):
            refused()


def test_a_stand_in_does_not_call_again_for_somebody_who_has_called():
    game = rigged("S3 H4", "D3 D6", starter="S5", stock="C3 C4", bots="human", call=2, moves="call")
    game.stand_in(0)
    assert game.events[-3:] == (Called(0), StoodIn(0), Played(0, "S3"))
