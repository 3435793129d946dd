"""Where an export finds its place in a store."""

from itertools import permutations

import pytest

from eights import Game, Refusal, Store, from_export, stats
from tests.tables import answer


@pytest.fixture
def store():
    with Store() as store:
        yield store


def stages():
    """Three exports of one game: new, under way and over."""
    game = Game(seed=1)
    return game.export(), answer(game, "draw").export(), answer(game, "undo", "resign").export()


@pytest.mark.parametrize("order", list(permutations(range(3))), ids=str)
def test_the_records_of_one_game_are_one_game_in_any_order(order, store):
    exports = stages()
    arrivals = [store.import_game(exports[stage], mine=True) for stage in order]
    later = ["continued" if order[n] > max(order[:n]) else "already there" for n in (1, 2)]
    assert arrivals == [(1, how, None) for how in ("new", *later)]
    assert [game.export() for game in store] == [exports[2]]
    assert (stats(store).games, stats(store).unfinished, store.audit(1).ok) == (1, 0, True)


def test_the_same_record_twice_is_already_there(store):
    game = store.new()
    assert store.import_game(game.export()) == (1, "already there", None)
    assert store.import_game(game.export().encode("utf-16")).how == "already there"


def test_a_record_that_parts_from_a_stored_game_is_a_new_one_and_says_from_which(store):
    store.new()
    game = store.new(seed=1)
    other = answer(game.copy(), "?", "draw")
    export = answer(game, "draw").export()
    assert store.import_game(other.export()) == (3, "new", 2)
    assert store.import_game(answer(other.copy(), "resign").export()) == (3, "continued", None)
    assert store.import_game(answer(other, "draw").export()) == (4, "new", 3)
    assert store.open(2).export() == export


def test_a_record_that_goes_on_with_a_fork_is_a_new_game(store):
    game = store.new(seed=1)
    fork = game.copy().fork(1)
    assert store.import_game(fork.export()) == (2, "new", 1)
    assert store.import_game(answer(fork, "draw").export()) == (2, "continued", None)
    assert store.open(1).export() == game.export()


def test_a_game_is_not_already_there_just_because_its_fork_is(store):
    game = Game(seed=1)
    export = game.export()
    store.import_game(game.fork(1).export())
    assert store.import_game(export)[:2] == (2, "new")
    assert store.import_game(game.export()) == (2, "continued", None)


def test_another_deal_is_a_new_game_that_parts_from_none(store):
    store.new(seed=1)
    assert store.import_game(Game(seed=2).export()) == (2, "new", None)


def test_a_record_that_fails_its_audit_is_not_stored(store):
    game = store.new(seed=1)
    forged = answer(game.copy(), "resign").export().replace('"winner":null', '"winner":0')
    for importing in store.import_game, from_export:
        with pytest.raises(Refusal, match="the record check failed at event 9"):
            importing(forged)
    assert [each.export() for each in store] == [game.export()]


def test_the_mark_of_an_import_does_not_change_a_fingerprint(store):
    game = Game()
    store.import_game(game.export())
    [entry] = store.entries()
    assert (entry.imported, entry.fingerprint) == (True, game.fingerprint)
    assert store.open(1).export() == game.export()
