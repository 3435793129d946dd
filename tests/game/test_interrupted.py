"""Threads and Ctrl-C: a game and its store always agree, and the record is always sound."""

import re
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import wraps
from itertools import count

import pytest

from eights import Game, IllegalMove, MovedOn, Options, Store, Story, load

TRACED = re.compile(r"eights/(game|store|upkeep)/|contextlib")  # the engine only works on a copy
ENDLESS = Options(empty_stock="reshuffle", to=5000)


@pytest.fixture
def _quick_switches():
    before = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    yield
    sys.setswitchinterval(before)


@pytest.mark.usefixtures("_quick_switches")
def test_each_of_two_clicks_is_made_or_refused_beside_a_refresh():
    with Store() as store, ThreadPoolExecutor(4) as pool:
        for seed in range(40):
            game = store.new(seed=seed)
            clicks = [pool.submit(game.move, "draw") for _ in range(2)]
            looks = [pool.submit(game.refresh), pool.submit(lambda g=game: g.transcript)]
            assert [each.exception() for each in clicks + looks] == [None] * 4
            assert game.view().history == [(0, "draw")] * 2
            assert game.fingerprint == store.open(game.id).fingerprint
        assert all(report.ok for report in store.audit_all())


@pytest.mark.usefixtures("_quick_switches")
def test_threads_that_share_a_store_and_its_games_lose_no_move():
    def play(game):
        made = 0
        for _ in range(40):
            with suppress(IllegalMove, MovedOn):
                game.move(game.view().moves[0])
                made += 1
            game.refresh()
        return made

    with Store() as store, ThreadPoolExecutor(4) as pool:
        one = store.new(seed=1, options=ENDLESS)
        made = sum(pool.map(play, [one, one, store.open(1), store.open(1)]))
        assert made == sum(step.seat == 0 for step in Story(load(1)).steps())
        assert store.audit(1).ok


def ctrl_c_at(nth_line, call, *arguments, traced=TRACED):
    """The interrupt, if the call got that far. It stays alive, as in a REPL."""
    lines = count()

    def trace(frame, event, argument):
        if event == "line" and next(lines) == nth_line:
            raise KeyboardInterrupt
        return trace if traced.search(frame.f_code.co_filename) else None

    try:
        sys.settrace(trace)
        call(*arguments)
    except KeyboardInterrupt as interrupt:
        return interrupt
    finally:
        sys.settrace(None)
    return None


def in_a_thread_of_its_own(test):
    """An error that a tracer raises inside an `except` stays that thread's context for good."""

    @wraps(test)
    def run(**fixtures):
        with ThreadPoolExecutor(1) as pool:
            pool.submit(test, **fixtures).result()

    return run


CALLS = {
    "move": lambda store, game, twin: game.move(twin.view().moves[0]),
    "refresh": lambda store, game, twin: game.refresh(),
    "new": lambda store, game, twin: store.new(seed=1),
}


@pytest.mark.parametrize("call", CALLS)
@pytest.mark.slow
@in_a_thread_of_its_own
def test_ctrl_c_at_any_line_leaves_game_and_store_agreed_and_later_moves_committed(call, db):
    with Store() as store, closing(sqlite3.connect(db, timeout=0, isolation_level=None)) as other:
        game = store.new(["classic", None], seed=1, options=ENDLESS.changed(players=2, to=20_000))
        for line in count():
            twin = game.copy()
            caught = ctrl_c_at(line, CALLS[call], store, game, twin)
            other.executescript("BEGIN EXCLUSIVE; ROLLBACK")  # nothing holds the file
            stored = "SELECT lower(hex(last_hash)) FROM witness WHERE game_id = 1"
            assert other.execute(stored).fetchall()[0][0][:32] == game.fingerprint
            game.move(game.view().moves[0])
            assert other.execute(stored).fetchall()[0][0][:32] == game.fingerprint
            if not caught:
                break
        assert line > 30
        assert all(report.ok for report in store.audit_all())


@in_a_thread_of_its_own
def test_ctrl_c_at_any_line_leaves_a_move_in_memory_whole_or_not_made():
    before = Game(seed=7).events
    (moved := Game(seed=7)).move("draw")
    for line in count():
        game = Game(seed=7)
        caught = ctrl_c_at(line, game.move, "draw")
        assert game.events in (before, moved.events)
        assert game.audit().ok
        if not caught:
            break


@pytest.mark.slow
@in_a_thread_of_its_own
def test_ctrl_c_at_any_line_inside_sqlalchemy_leaves_the_file_free_and_the_game_playable(db):
    inside = re.compile(r"sqlalchemy/engine/")
    with Store() as store, closing(sqlite3.connect(db, timeout=0, isolation_level=None)) as other:
        game = store.new(["classic", None], seed=1, options=ENDLESS.changed(players=2, to=20_000))

        def move_and_read():
            game.move(game.view().moves[0])
            store.open(store.new(seed=1).id)

        move_and_read()
        for line in count(0, 3):
            caught = ctrl_c_at(line, move_and_read, traced=inside)
            other.executescript("BEGIN EXCLUSIVE; ROLLBACK")
            game.move(game.view().moves[0])
            if not caught:
                break
        assert line > 300
        assert all(report.ok for report in store.audit_all())
