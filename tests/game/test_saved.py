"""Games in a store."""

import shutil
from unittest.mock import patch

import pytest

import eights
from eights import BOTS, Game, MovedOn, Options, Refusal, Store, from_export
from eights.engine import shuffle
from tests.running import FIXTURES, forge, tamper
from tests.tables import answer

OLD = FIXTURES / "format-1"
OLD_GAMES = {1: "sample", 2: "match", 3: "fork", 4: "simulated", 5: "unfinished"}


@pytest.fixture
def store():
    with Store() as store:
        yield store


@pytest.fixture
def old_store(db):
    shutil.copy(OLD / "store.sqlite", db)
    with Store(db) as store:
        yield store


def test_a_move_is_committed_before_it_returns(store, db):
    game = store.new(bots="expert", seed=7)
    game.move(game.view().moves[0])
    with Store(db) as elsewhere:
        same = elsewhere.open(game.id)
        assert same.audit().ok
        assert (same.fingerprint, same.export()) == (game.fingerprint, game.export())
    assert isinstance(game, Game)


def test_a_store_gives_every_game_by_id_and_its_entries_newest_first(store):
    games = [store.new(seed=1), store.new(humans=[]), answer(store.new(), "resign")]
    store.import_game(Game().export())
    assert [game.events for game in store][:3] == [game.events for game in games]

    def listed(**narrowed):
        return [entry.id for entry in store.entries(**narrowed)]

    assert (listed(), listed(unfinished=True), listed(mine=True)) == ([4, 3, 2, 1], [4, 1], [3, 1])
    assert listed(unfinished=True, mine=True) == [1]


def test_a_store_without_games_is_empty_and_makes_no_file(store, db):
    assert (list(store), list(store.entries()), eights.stats(store).games) == ([], [], 0)
    with pytest.raises(Refusal, match="There is no game 1"):
        store.open(1)
    assert not db.exists()


def test_a_damaged_game_is_refused_and_keeps_no_other_from_being_read(store):
    for seed in range(3):
        store.new(seed=seed)
    tamper("DELETE FROM events WHERE game_id = 2 AND seq = 7")
    for opening in store.open, store.load, eights.load:
        with pytest.raises(Refusal, match="Game 2 is damaged"):
            opening(2)
    read = []
    with pytest.raises(Refusal, match="Game 2 is damaged"):
        read.extend(game.id for game in store)
    assert read == [1, 3]


@pytest.mark.parametrize("length", [1, 2, 6, 8])
def test_a_log_that_stops_where_nobody_can_move_does_not_open(length, store):
    game = answer(Game(seed=1), "resign")
    with pytest.raises(Refusal, match="is damaged"):
        store.open(forge(game.events[:length], game))


def test_a_move_in_a_game_that_has_moved_on_changes_nothing(store):
    here = store.new(seed=1)
    there = answer(store.open(1), "draw")
    before = here.export()
    with pytest.raises(MovedOn):
        here.move(here.view().moves[0])
    assert (here.export(), store.open(1).export()) == (before, there.export())
    assert (here.refresh(), here.refresh()) == (True, False)
    assert answer(here, "undo").audit().ok


def test_a_viewer_follows_what_another_person_plays_elsewhere(store):
    north = store.new(seed=1, options=Options(players=2), humans=["North", "South"])
    south = store.open(1)
    viewer = south.viewer("South")
    told = viewer.read()
    while not north.over:
        mover = (north, south)[north.view().seat]
        mover.move(mover.view().moves[0])
        north.refresh()
        south.refresh()
        told += viewer.read()
    assert told == store.open(1).viewer("South").read()


def test_a_look_from_elsewhere_is_saved_before_anything_is_shown_and_costs_no_answer(store):
    game, watched = store.new(seed=1), store.open(1)
    game.move("draw")
    viewer = watched.viewer(reveal=True)
    assert store.audit(1).findings.looks == 1
    assert f"Player 1 (a) {game.view(1).hand[0]}" in viewer.read()
    game.move("draw")
    assert (store.open(1).events, len(game.view().hand)) == (game.events, 8)


def test_hints_and_looks_add_no_line_and_asking_twice_is_one_hint(store):
    game = answer(store.new(seed=1), "hint", "hint", "draw")
    game.viewer(reveal=True)
    assert game.transcript == answer(Game(seed=1), "draw").transcript
    assert store.audit(1).findings.hints == 1


@pytest.mark.parametrize(("game_id", "name"), OLD_GAMES.items())
@patch.dict(BOTS)
def test_an_old_game_opens_with_no_bot_and_no_shuffle(game_id, name, old_store, monkeypatch):
    audited = old_store.load(game_id)
    BOTS.clear()
    monkeypatch.setattr(shuffle, "shake_256", None)
    with pytest.raises(TypeError):
        shuffle.shuffled(eights.DECK, "1", 0)
    game = old_store.open(game_id)
    assert game.transcript == (OLD / f"{name}.txt").read_text()
    assert game.state() == audited.state()
    assert game.over == (name != "unfinished")


def test_an_old_game_is_played_on_with_the_new_answers_and_keeps_its_rules(old_store):
    game = old_store.open(5)
    fingerprint = game.fingerprint
    assert '"version":1' in answer(game, "draw", "?").export()
    assert '"version":2' in answer(game, "undo", "hint", "resign").export()
    assert old_store.audit(5, expect=fingerprint).ok
    assert from_export(game.export()).events[0].format == game.fork(1).events[0].format == 1
    assert game.again().events[0].format == 2
