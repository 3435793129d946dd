"""`Store.since` gives each event once, from any checkpoint, whatever wrote it."""

import subprocess
import sys
import tracemalloc
from itertools import islice

import pytest

from eights import Game, Refusal, Store, backup, restore
from eights.store import reading
from eights.store.chain import link
from tests.running import eights, spawn, sql, tamper
from tests.store.files import MANY, faults, many_games, positions, released, root_page, zero


@pytest.fixture(autouse=True)
def _small_pages(monkeypatch):
    monkeypatch.setattr(reading, "PAGE_EVENTS", 40)


@pytest.fixture
def store():
    with Store() as store:
        yield store


def answer(game, times=1):
    for _ in range(times):
        game.move(game.view().moves[0])
    return game


def everything(store):
    return {(game.id, seq): event for game in store for seq, event in enumerate(game.events, 1)}


class Reader:
    """It keeps a checkpoint, and fails if it is given an event twice or before an earlier one."""

    def __init__(self):
        self.position, self.seen = 0, {}

    def catch_up(self, store, most=None):
        news = list(islice(store.since(self.position), most))
        for each in news:
            assert each.position > self.position
            assert (each.game, each.seq) not in self.seen
            assert each.seq == 1 or (each.game, each.seq - 1) in self.seen
            self.position, self.seen[each.game, each.seq] = each.position, each.event
        return news


def busy_evening(store):
    """Writes of every kind, in turn."""
    first, second, abroad = store.new(seed=1), store.new(seed=2), answer(Game(seed=3), 2)
    yield
    yield answer(first, 3)
    yield answer(second)
    yield store.import_game(abroad.export())
    yield (fork := first.fork(2))
    yield answer(first)
    yield first.undo()
    yield eights("simulate", "--games", 2, "--save", "--jobs", 1)
    assert store.import_game(answer(abroad, 2).export()).how == "continued"
    yield
    yield answer(fork).fork(3)
    yield second.resign()


def test_a_reader_that_keeps_up_gets_what_each_write_added(store):
    reader = Reader()
    for _ in busy_evening(store):
        assert reader.catch_up(store)
        assert reader.seen == everything(store)
    assert list(positions()) == list(range(1, len(reader.seen) + 1))


def test_every_checkpoint_gives_exactly_the_rest(store):
    list(busy_evening(store))
    log = list(store.since())
    for checkpoint in range(len(log) + 1):
        assert list(islice(store.since(checkpoint), 45)) == log[checkpoint : checkpoint + 45]
        told = [(c.game, seq) for c in store.commits(checkpoint) for seq in c.seqs]
        assert told == [(each.game, each.seq) for each in log[checkpoint:]]


def test_a_position_that_was_never_given_out_is_refused(store):
    store.new()
    for follow in store.since, store.commits:
        assert list(follow(7)) == []
        with pytest.raises(Refusal, match="never gave out the position 8: its last is 7"):
            next(follow(8))
    assert eights("events", "--all", "--after", 8).refused("never gave out")


@pytest.mark.parametrize("removed", range(5))
def test_the_events_of_a_removed_commit_are_not_skipped(removed, store):
    first, second = store.new(seed=1), store.new(seed=2)
    first.move("draw"), second.move("draw"), store.new(seed=3)
    commits, given = list(store.commits()), []
    sql("DELETE FROM commits WHERE position = ?", commits[removed].position)
    with pytest.raises(Refusal, match=f"Game {commits[removed].game} is damaged"):
        given.extend(store.since())
    assert len(given) == sum(len(each.seqs) for each in commits[:removed])
    assert eights("events", "--all").status == 1


def test_a_forks_copied_events_are_told_from_its_own(store):
    list(busy_evening(store))
    forked_at = dict(sql("SELECT id, coalesce(fork_seq, 0) FROM games"))
    assert sum(map(bool, forked_at.values())) == 2
    for each in store.since():
        assert each.copied == (each.seq < forked_at[each.game])


PLAYER = """
import eights
game = eights.Store().new(options=eights.Options(to=1000))
for _ in range(60):
    game.move(game.view().moves[0])"""


def test_a_reader_beside_other_processes_gets_each_event_once(store):
    store.new()
    writers = [subprocess.Popen([sys.executable, "-c", PLAYER]) for _ in range(2)]
    writers.append(spawn("simulate", "--games", 30, "--save", "--jobs", 1))
    reader = Reader()
    while any(writer.poll() is None for writer in writers):
        reader.catch_up(store, most=37)
    reader.catch_up(store)
    assert [(writer.communicate(), writer.returncode)[1] for writer in writers] == [0, 0, 0]
    assert reader.seen == everything(store)


def test_a_reader_that_pauses_keeps_nobody_waiting_and_gets_what_came_meanwhile(store, db):
    game, log = store.new(), store.since()
    next(log)
    with Store() as other:
        other.open(game.id).resign()
    assert [each.event for each in log] == list(store.open(game.id).events[1:])


def test_a_reader_goes_on_in_a_backup_and_after_a_restore(store, db):
    list(busy_evening(store))
    (reader := Reader()).catch_up(store, most=50)
    backup(copy := db.with_name("copy"))
    saved = positions()
    with Store(copy) as other:
        assert list(other.since()) == list(store.since())
    store.new()
    ahead = max(positions())
    restore(copy)
    with Store() as restored:
        game = restored.new()
        reader.catch_up(restored)
        assert reader.seen == everything(restored)
        assert [each.event for each in restored.since(ahead)] == list(game.events)
    assert saved.items() < positions().items()


def test_a_backup_that_loses_games_keeps_the_other_positions_and_reuses_none(db):
    before = positions(many_games(db))
    tamper(f"UPDATE events SET at = 0 WHERE game_id IN (3, {MANY})")
    backup(copy := db.with_name("copy"))
    assert positions(copy) == {p: event for p, event in before.items() if event[0] not in (3, MANY)}
    with Store(copy) as store:
        store.new()
    assert min(positions(copy).keys() - before.keys()) == max(before) + 1


def test_a_backup_gives_new_positions_where_the_old_ones_cannot_be_read(db):
    before = positions(many_games(db))
    zero(db, root_page("commits"))
    assert backup(copy := db.with_name("copy")).damaged
    assert (min(after := positions(copy)), [*after.values()]) == (
        max(before) + 1,
        [*before.values()],
    )


def test_memory_does_not_grow_with_the_store(tmp_path):
    def peak(copies):
        with Store(released(tmp_path / str(copies), copies)) as store:
            tracemalloc.start()
            assert sum(1 for _ in store.since()) == 339 * copies
            most = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
        return most

    small = peak(3)
    assert peak(30) < 2 * small


def rehash(game_id, seq):
    """Another time for one event, and good hashes from there on."""
    [(digest,)] = sql("SELECT hash FROM events WHERE game_id = ? AND seq = ?", game_id, seq - 1)
    later = "SELECT seq, at, event FROM events WHERE game_id = ? AND seq >= ?"
    for number, at, text in sql(later, game_id, seq):
        digest = link(digest, b"%d" % (at + (number == seq)), text.encode())
        tamper(
            f"UPDATE events SET at = at + {number == seq}, hash = x'{digest.hex()}' "
            f"WHERE game_id = {game_id} AND seq = {number}"
        )


ROW = "WHERE game_id = 1 AND seq = 10"
TAMPERING = {
    "altered": lambda: tamper(f"UPDATE events SET at = at + 1 {ROW}"),
    "replaced": lambda: tamper(
        f"""UPDATE events SET event = '{{"seat":0,"type":"peeked"}}' {ROW}"""
    ),
    "removed": lambda: tamper(f"DELETE FROM events {ROW}"),
    "cut off": lambda: tamper("DELETE FROM events WHERE game_id = 1 AND seq >= 10"),
    "all removed": lambda: tamper("DELETE FROM events WHERE game_id = 1"),
    "rehashed": lambda: rehash(1, 10),
}


@pytest.mark.parametrize("change", TAMPERING)
def test_an_event_that_was_tampered_with_is_refused_and_not_passed_on(change, store):
    answer(store.new(seed=1), 4)
    sound = list(store.since())
    TAMPERING[change]()
    for checkpoint in range(10):
        passed_on = []
        with pytest.raises(Refusal, match="Game 1 is damaged"):
            passed_on.extend(store.since(checkpoint))
        assert passed_on == sound[checkpoint:9][: len(passed_on)]


SPOILT_COMMITS = {
    "the first removed": "DELETE FROM commits WHERE game_id = 1 AND first_seq = 1",
    "one removed": "DELETE FROM commits WHERE game_id = 1 AND first_seq = 8",
    "the last removed": "DELETE FROM commits WHERE position = (SELECT max(position) FROM commits)",
    "all removed": "DELETE FROM commits",
    "one doubled": "INSERT INTO commits SELECT 999, 1, first_seq, last_seq FROM commits LIMIT 1",
    "one moved onto another": """UPDATE commits SET position = position - 1
        WHERE first_seq > 1 AND last_seq > first_seq""",
    "one moved to the end": "UPDATE commits SET position = 999 WHERE first_seq = 8",
    "one shifted": "UPDATE commits SET first_seq = 7, last_seq = last_seq - 1 WHERE first_seq = 8",
    "one of no game": "INSERT INTO commits VALUES (999, 5, 1, 7)",
    "dropped": "DROP TABLE commits",
}


@pytest.mark.parametrize("change", SPOILT_COMMITS)
@pytest.mark.slow
def test_the_audit_notices_spoilt_positions_and_a_backup_mends_them(change, store, db):
    game = answer(store.new(seed=1), 4)
    sql(SPOILT_COMMITS[change])
    audit = eights("audit", "--all")
    assert (audit.status, "position" in audit.out, "`eights backup FILE`" in audit.out) == (1, 1, 1)
    assert "restore" in eights("backup", db.with_name("copy")).out
    restore(db.with_name("copy"))
    with Store() as mended:
        assert ([each.event for each in mended.since()], faults()) == (list(game.events), {})
    assert len(positions()) == len(game.events)


@pytest.mark.parametrize("position", [-1, 2**63, 1.5, "1", None, True])
def test_a_bad_position_is_refused_at_once(position, store):
    for follow in store.since, store.commits:
        with pytest.raises(Refusal, match="position"):
            follow(position)


def test_a_reader_may_start_before_there_is_a_store(store, db):
    assert (list(store.since()), list(store.commits()), db.exists()) == ([], [], False)
    eights("play")
    assert len(list(store.since())) == 7
