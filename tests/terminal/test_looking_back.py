"""Replay's options, forks, the list and the statistics."""

import io
import json
import sqlite3
from contextlib import closing

import pandas
import pytest
from freezegun import freeze_time

from eights import Busy, Ended, Options, Store
from tests.running import (
    ANSWERS,
    SAMPLE,
    TRANSCRIPT,
    eights,
    forge,
    play_sample,
    process,
    save,
    sql,
)
from tests.tables import lines, random_game, standard_game

EVERYTHING = Options(
    players=3, draw_limit=2, empty_stock="reshuffle", skip="Q", reverse="A", draw_two="2", to=60
)


def listed(*words):
    return json.loads(eights("list", "--json", *words).out)


def test_replay_options_combine():
    play_sample()
    assert eights("replay", "--numbers", "--reveal", "--from", 28, "--until", 28).out == lines("""
        [ Turn 28 ]
        Pile has DK
          | Player 0 (a) D6
          | Player 1 (a) C4
          | Player 2 (a) SK (b) C2 (c) SA (d) S4
          | Player 3 (a) D3 (b) SJ (c) H2 (d) DA (e) H10
          | Stockpile has 13 cards
         Player 3 chose D3
    """)
    parts = eights("replay", "--until", 9).out, eights("replay", "--from", 10, "--until", 99).out
    assert "".join(parts) == TRANSCRIPT.read_text()
    assert parts[0].count("Pile has") == 9
    assert eights("replay", "--from", 30).refused("turns 1 to 29")
    assert eights("replay", "--from", 0).refused("count from 1", 2)
    assert eights("replay", "--from", 5, "--until", 4).refused("before --from", 2)
    assert eights("replay", "--step").refused("needs a terminal", 2)


def test_a_fork_shares_its_parents_rows_and_plays_on():
    play_sample()
    rows = "SELECT seq, at, event, hash FROM events WHERE game_id = ?"
    parent = sql(rows, 1)
    rest = "\n".join(ANSWERS.read_text().split()[2:])  # turn 9 begins with the peek
    assert eights("fork", 1, "--turn", 9, typed=rest).out == TRANSCRIPT.read_text()
    assert sql(rows, 1) == parent
    fork = sql(rows, 2)
    shared = [row[2] for row in parent].index('{"seat":0,"type":"peeked"}')
    assert fork[:shared] == parent[:shared]
    assert json.loads(fork[shared][2]) == {"type": "forked", "turn": 9, "parent": 1}
    assert eights("fork", 1, "--turn", 1).out == eights(*SAMPLE).out
    for turn in 0, 30:
        assert eights("fork", 1, "--turn", turn).refused("turns 1 to 29")


@pytest.mark.parametrize(("options", "answers"), [(Options(), 99), (EVERYTHING, 25)])
@pytest.mark.slow
def test_a_fork_at_every_turn_audits_clean(options, answers):
    game, _ = random_game(6, options, answers=answers)
    save(game)
    for turn in range(1, game.turn + 1):
        forked = eights("fork", 1, "--turn", turn).out
        assert game.transcript.startswith(forked[:-1])
        assert forked.count("Pile has") >= turn
    for turn in game.turn // 2, game.turn:  # and forks of forks
        assert eights("fork", game.turn + 1, "--turn", turn, typed="draw").status == 0
    reports = json.loads(eights("audit", "--all", "--json").out)
    assert [report["ok"] for report in reports] == [True] * (game.turn + 3)


def test_list_names_a_forks_parent_only_where_it_is_the_same_game(tmp_path):
    play_sample()
    eights("fork", 1, "--turn", 5)
    assert listed()[0]["fork"] == {"turn": 5, "parent": 1}
    assert "fork of 1 at turn 5" in eights("list").out
    fork = eights("export", 2).out
    alone, stranger = ("--db", tmp_path / "alone.db"), ("--db", tmp_path / "stranger.db")
    eights(*SAMPLE, *stranger, typed=ANSWERS.read_text())
    for db in alone, stranger:
        eights("import", "-", *db, typed=fork)
        assert listed(*db)[0]["fork"] == {"turn": 5, "parent": None}
        assert "fork at turn 5" in eights("list", *db).out
        assert eights("replay", *db).out == eights("replay", 2).out


def test_a_locked_store_does_not_make_a_fork_look_damaged(db, monkeypatch):
    monkeypatch.setattr("eights.store.database.LOCK_SECONDS", 0)
    play_sample(), eights("fork", 1, "--turn", 5), eights("play")
    with Store() as store, closing(sqlite3.connect(db, isolation_level=None)) as holder:
        entries = store.entries()
        assert next(entries).id == 3
        holder.execute("BEGIN EXCLUSIVE")
        with pytest.raises(Busy):
            next(entries)


def test_times_are_stored_in_utc_and_listed_in_local_time(time_zone):
    time_zone("JST-9")
    eights("list")  # SQLAlchemy must be imported before the first freeze
    with freeze_time("2027-03-01 22:30:15.250") as clock:
        eights(*SAMPLE)
        clock.tick(3600)
        eights("resume", typed=ANSWERS.read_text())
        eights("play", "--players", 2, "--to", 100)
    events = json.loads(eights("export", 1).out)["events"]
    assert [event["at"] for event in events[6:8]] == [
        "2027-03-01T22:30:15.250Z",
        "2027-03-01T23:30:15.250Z",
    ]
    assert eights("list").out == lines("""
        ID  Started           Turns  Result        Rules
         2  2027-03-02 08:30      1  unfinished    players 2, to 100
         1  2027-03-02 07:30     29  you won       standard, bots first-fit
    """)
    assert listed()[1]["started"] == "2027-03-02T07:30:15+09:00"


def test_the_fingerprint_covers_the_time_and_not_the_id():
    eights("list")
    with freeze_time("2027-03-01") as clock:
        eights("play", "--seed", 1), eights("play", "--seed", 1)
        clock.tick(0.001)
        eights("play", "--seed", 1)
    later, second, first = (game["fingerprint"] for game in listed())
    assert first == second != later


@pytest.mark.slow
def test_list_shows_the_newest_twenty():
    eights("simulate", "--games", 1100, "--save", "--jobs", 1)
    eights("play")
    assert [game["id"] for game in listed()] == list(range(1101, 1081, -1))
    assert [game["status"] for game in listed("--limit", 2)] == ["unfinished", "finished"]
    assert [game["id"] for game in listed("--limit", 2**70)] == list(range(1101, 0, -1))


def test_an_empty_store_is_met_with_advice_and_not_created(db):
    assert "`eights play` starts one" in eights("list").out
    assert "`eights play` starts one" in eights("stats").out
    assert listed() == []
    assert eights("audit", "--all", "--json")[:2] == (1, "[]\n")
    assert json.loads(eights("stats", "--json").out)["games"] == 0
    assert not db.exists()


def test_stats_count_the_humans_own_finished_games(tmp_path):
    seeds, winners = iter(range(10_000)), {"W": 0, "P": 0, "L": 2, "U": None}

    def game_like(letter):
        pool = (standard_game(seed, asides=["?"] * 9 * (letter == "P")) for seed in seeds)
        return next(game for game in pool if game.winner == winners[letter])

    games = list(map(game_like, "LLLULWPWWUL"))
    save(*games, standard_game(1, answers=1))
    eights("simulate", "--games", 5, "--save")
    eights("fork", 6, "--turn", 1, typed="draw\n" * 30)
    eights("fork", 6, "--turn", 1)
    eights(*SAMPLE, "--db", tmp_path / "other.db", typed=ANSWERS.read_text())
    export = eights("export", "--db", tmp_path / "other.db").out
    eights("import", "-", typed=export)
    assert json.loads(eights("stats", "--json").out)["games"] == 11
    eights("import", "-", "--mine", typed=export)

    stats = json.loads(eights("stats", "--json").out)
    counts = [stats[key] for key in ("games", "won", "lost", "undecided", "unfinished")]
    assert counts == [12, 5, 5, 2, 1]
    assert stats["average_turns"] == round((sum(g.turn for g in games) + 29) / 12, 1)
    assert list(stats["streaks"].values()) == [4, 3, 1, "won"]
    assert [stats[key]["won"] for key in ("with_peeking", "without_peeking")] == [2, 3]
    assert {name: t["games"] for name, t in stats["by_bots"].items()} == {
        "classic": 11,
        "first-fit": 1,
    }
    assert stats["by_rules"]["standard"]["games"] == 12
    assert "41.7%  ██████████\n" in eights("stats").out
    assert "36.4%  25.0%  ████████▋\n" in eights("stats").out  # 4 of 11 against classic


def test_the_list_is_narrowed_to_unfinished_games_or_to_yours():
    save(standard_game(1), standard_game(2, answers=1))
    eights("simulate", "--games", 1, "--save")
    eights("import", "-", typed=standard_game(3, answers=1).export())
    narrowed = (listed(*w.split()) for w in ("--unfinished", "--mine", "--mine --unfinished"))
    assert [[game["id"] for game in games] for games in narrowed] == [[4, 2], [2, 1], [2]]
    assert "standard, imported" in eights("list").out


@pytest.mark.parametrize(
    "setting", ["PYTHONIOENCODING=ascii", "PYTHONIOENCODING=cp1252", "TERM=dumb"]
)
@pytest.mark.slow
def test_bars_suit_the_encoding_and_the_terminal(setting, monkeypatch):
    play_sample()
    monkeypatch.setenv(*setting.split("="))
    assert f"100.0%  {'#' * 24}\nLost       0    0.0%\n" in process("stats").out


def test_events_stand_beside_their_lines_and_load_into_pandas():
    play_sample()
    eights("play", "--seed", 5, typed="draw")
    shown = eights("events", 1).out.splitlines()
    assert len(shown) == 56
    assert shown[8].split() == [
        "9",
        "2",
        "played",
        "seat=1",
        "card=H8",
        "Player",
        "1",
        "chose",
        "H8",
    ]
    assert "seed=hidden" in eights("events").out
    frame = pandas.read_json(io.StringIO(eights("events", "--all", "--json").out), lines=True)
    assert list(frame.columns[:5]) == ["game", "seq", "turn", "at", "type"]
    assert frame.groupby("game").seq.max().to_dict() == {1: 56, 2: 8}
    assert frame.turn.max() == 29
    assert frame[frame.type == "dealt"].cards.isna().tolist() == [False] * 5 + [True] * 3


def test_all_events_go_on_past_a_forged_game_and_name_it():
    game = standard_game(1)
    forge([*game.events[:-1], Ended("went_out", 3 - (game.winner or 0))], like=game)
    play_sample()
    result = eights("events", "--all", "--json")
    assert (result.status, result.out.count('{"game":2,'), result.out.count("\n")) == (1, 56, 56)
    assert "Game 1 is damaged" in result.err


def test_a_page_takes_the_place_of_a_page_and_of_no_other_file(tmp_path, db):
    eights("play")
    page, before = tmp_path / "game.html", db.read_bytes()
    assert [eights("replay", "--html", page).status for _ in range(2)] == [0, 0]
    assert eights("replay", "--html", "-").out == page.read_text()
    assert eights("replay", "--html", db).refused("is not overwritten")
    assert db.read_bytes() == before
    assert eights("replay", "--html", tmp_path / "no" / "page.html").refused("Cannot write")


def test_list_and_stats_fit_in_80_columns():
    save(*(random_game(seed)[0] for seed in range(20)))
    shown = eights("list").out + eights("stats").out
    assert "empty-stock reshuffle" in shown
    assert max(map(len, shown.splitlines())) <= 80
