"""What the audit says of a sound game."""

import pytest

from eights import Findings, Game, Options, Refusal, Store, audit_export
from eights.audit.report import audit_stored
from eights.upkeep import salvage
from tests.audit.forging import export_of, sample
from tests.running import sql, tamper
from tests.tables import answer

SEATS = ("human", *["first-fit"] * 3)


def test_a_finished_games_report_has_its_outcome_and_its_seed():
    game = sample()
    report = game.audit()
    assert (report.ok, report.id, report.events) == (True, None, 56)
    assert report.fingerprint == game.fingerprint
    assert report.findings == Findings("supplied", "you won", 29, "1", SEATS, [], 1, 0, 0, 0)


def test_an_unfinished_games_report_keeps_its_seed_and_its_cards():
    game = Game(seed=123456789)
    report = game.audit()
    assert report.findings[:4] == ("shuffled", "unfinished", 1, None)
    assert not report.findings.helped
    assert not [word for word in ("123456789", *game.view(1).hand) if f"'{word}'" in repr(report)]


def test_each_kind_of_help_is_counted():
    game = answer(sample(0), "?", "hint", "draw", "hint", "undo", "draw", "undo", "draw", "undo")
    for _ in range(2):
        game.fork(1)
        game.viewer(reveal=True)
    found = game.audit().findings
    assert (found.peeks, found.hints, found.takebacks, found.looks) == (1, 2, 3, 4)


def test_a_forgery_has_no_findings_but_its_count_and_its_fingerprint():
    report = audit_export(export_of(sample().events[:-1]))
    assert (report.ok, report.findings, report.events) == (False, None, 55)
    assert report.unchecked == []
    assert len(report.fingerprint) == 32


def test_a_fingerprint_that_the_game_once_had_is_expected_in_any_case_and_length():
    game = sample(1)
    early = game.fingerprint
    game.move("C3")
    last_hash = game.export().splitlines()[1].split('"')[3]
    for expect in early, early[:16], f" {early.upper()}\n", game.fingerprint, last_hash:
        assert game.audit(expect).ok
    fault = game.audit(early[1:]).fault
    assert (fault.check, fault.seq) == ("record", None)
    assert "never had it" in fault.message


@pytest.mark.parametrize("expect", ["", "a" * 15, "a" * 65, "g" * 16, 5, b"a" * 16])
def test_what_is_no_fingerprint_is_refused(expect):
    with pytest.raises(Refusal, match="fingerprint"):
        sample(0).audit(expect)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("DELETE FROM games", "expected the game's row in the index, found none"),
        ("UPDATE games SET turns = 9, peeks = 9", "expected turns 1 in the index, found '9'"),
        ("UPDATE games SET imported = 1", "expected imported 0 in the index, found '1'"),
        ("UPDATE games SET last_hash = zeroblob(32)", f"in the index, found '{'0' * 16}'"),
    ],
)
def test_a_wrong_index_is_named_and_does_not_lock_the_game_away(change, message):
    with Store() as store:
        game = store.new(seed=1)
        sql(change)
        report = game.audit()
        assert (report.id, report.fault.check, report.fault.seq) == (1, "record", 7)
        assert report.fault.message.endswith(f"{message}. `eights reindex` rebuilds it")
        assert "never had it" in game.audit("0" * 16).fault.message
        assert store.load(1).events == game.events


def test_a_page_that_cannot_be_read_is_a_fault_at_the_first_event_that_it_hides(db):
    with Store() as store:
        events = len(store.new(seed=1, humans=[], options=Options(to=1000)).events)
    content = bytearray(db.read_bytes())
    page = len(content) // 4096 * 3 // 4 * 4096
    content[page : page + 4096] = bytes(4096)
    db.write_bytes(content)
    with Store() as store:
        report = store.audit(1)
    assert 0 < report.events < events
    assert (report.fault.check, report.fault.seq) == ("record", report.events + 1)
    assert report.fault.message.startswith(f"expected event {report.events + 1}, found a damaged")


def test_damage_beyond_a_games_last_event_is_no_fault_of_that_game():
    with Store() as store:
        store.new()
        assert audit_stored(salvage.read(store.file, 1)._replace(torn=True)).ok


@pytest.mark.parametrize("change", ["DELETE FROM events", "UPDATE events SET hash = 'text'"])
def test_a_game_without_a_last_hash_has_no_fingerprint(change):
    with Store() as store:
        store.new()
        tamper(change)
        report = store.audit(1)
    assert (report.fault.check, report.fault.seq, report.fingerprint) == ("record", 1, None)


def test_a_missing_index_is_one_fault_of_the_store_and_not_one_of_each_game():
    with Store() as store:
        store.new()
        sql("DROP TABLE games")
        assert [(each.id, each.ok) for each in store.audit_all()] == [(None, False), (1, True)]
