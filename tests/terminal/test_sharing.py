"""Exports: writing them, reading them as people save them, and importing them."""

import errno
import io
import json
import os
import resource
import signal

import pytest

from eights import Options, from_export
from eights.commands.app import run
from tests.running import (
    ANSWERS,
    DECK,
    SAMPLE,
    TRANSCRIPT,
    eights,
    play_sample,
    process,
    save,
    spawn,
    sql,
    tamper,
)
from tests.tables import random_game, standard_game


@pytest.mark.parametrize("seed", range(5))
def test_an_imported_game_keeps_its_transcript_and_fingerprint(seed, tmp_path):
    save(standard_game(0), game := random_game(seed, answers=seed * 20)[0])
    export, other = eights("export"), ("--db", tmp_path / "other.db")
    assert ("unfinished" in export.err) == (not game.over)
    assert len(export.out.splitlines()) == len(game.events) + 4
    assert eights("import", "-", *other, typed=export.out)[:2] == (0, "1\n")
    for command in "replay", "export":
        assert eights(command, *other).out == eights(command).out
    assert eights("audit", "--all", *other).status == 0


def test_an_export_saved_another_way_is_the_same_game(file):
    play_sample()
    export = eights("export").out
    document = json.loads(export)
    for text in (
        json.dumps(document, indent=4, sort_keys=True),
        "\ufeff" + export.replace("\n", "\r\n"),
        export.encode("utf-16"),
        export.replace('"played"', r'"pl\u0061yed"'),
    ):
        result = eights("import", file(text))
        assert (result.status, result.out) == (0, "1\n")
        assert "Already there as game 1" in result.err
    assert sql("SELECT count(*) FROM games") == [(1,)]


@pytest.mark.parametrize(("order", "said"), [(1, "Continued game 1"), (-1, "Already there")])
def test_a_game_imported_unfinished_and_finished_is_one_game(order, said, tmp_path):
    eights(*SAMPLE)
    early = eights("export").out
    eights("resume", typed=ANSWERS.read_text())
    other = "--db", tmp_path / "other.db"
    for text in [early, eights("export").out][::order]:
        result = eights("import", "-", "--mine", *other, typed=text)
        assert result.out == "1\n"
    assert said in result.err
    assert eights("replay", 1, *other).out == TRANSCRIPT.read_text()
    assert eights("resume", *other).refused("no unfinished game")
    assert json.loads(eights("stats", "--json", *other).out)["won"] == 1


def test_an_export_brings_back_a_game_that_was_damaged():
    play_sample()
    export = eights("export").out
    tamper("DELETE FROM events WHERE seq = 20")
    assert eights("import", "-", typed=export).out == "2\n"
    assert eights("replay").out == TRANSCRIPT.read_text()


@pytest.mark.slow
def test_a_bad_file_fails_the_import_even_if_nobody_reads_the_message(file, tmp_path):
    play_sample()
    other = "--db", tmp_path / "other.db"
    child = spawn("import", DECK, file(eights("export").out), *other)
    child.stderr.close()
    assert child.wait() == 1
    assert eights("replay", *other).out == TRANSCRIPT.read_text()


def test_one_bad_file_does_not_stop_the_others(file, tmp_path):
    play_sample()
    good = file(eights("export").out)
    result = eights("import", DECK, good, "--db", tmp_path / "other.db")
    assert (result.status, result.out) == (1, "1\n")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda text: "", "It is empty"),
        (lambda text: text[:2000], "It is cut off"),
        (lambda text: "Dear diary", "It is not JSON"),
        (lambda text: '{"name": "eights"}', "not a game exported by eights"),
        (lambda text: text.replace('"version":2', '"version":99'), "newer release"),
        (lambda text: '{"a":' * 100_000, "It is "),  # nested too deeply, or for 3.14 cut off
        (lambda text: text.replace('"winner":0', '"winner":1,"winner":0'), "'winner' twice"),
        (lambda text: text.replace('"count":56', '"count":57'), "at event 57"),
        (lambda text: text.replace('"last_hash":"', '"last_hash":"x'), "at event 56"),
        (lambda text: text.replace('"card":"S3"', '"card":"S4"'), "at event 8"),
        (lambda text: text.replace('"card":"S3"', '"card":[[["S3"]]]'), "at event 8"),
        (lambda text: text.replace('"card":"S3"', '"card":"S3","note":1'), "at event 8"),
        (lambda text: text.replace('Z","event', '1Z","event', 1), "at event 1"),
    ],
)
def test_a_wrong_export_is_refused_with_the_cause(change, cause, tmp_path):
    play_sample()
    text, other = change(eights("export").out), tmp_path / "other.db"
    assert eights("import", "-", "--db", other, typed=text).refused(cause)
    audit = eights("audit", "--file", "-", "--db", other, typed=text)
    assert audit.status == 1
    assert cause in audit.out + audit.err
    assert not other.exists()


def test_an_export_is_audited_with_no_store(db):
    play_sample()
    export = eights("export").out
    db.unlink()
    report = json.loads(process("audit", "--file", "-", "--json", typed=export).out)
    assert (report["ok"], report["events"], report["fault"]) == (True, 56, None)
    assert json.loads(export)["last_hash"].startswith(report["fingerprint"])
    assert not db.exists()


def test_a_pattern_is_expanded_where_the_shell_leaves_it(tmp_path):
    for seed in 1, 2:
        (tmp_path / f"{seed}.json").write_text(standard_game(seed).export())
    assert eights("import", tmp_path / "*.json").out == "1\n2\n"
    assert eights("import", tmp_path / "*.txt").refused("No such file")


def test_a_record_that_parts_from_a_stored_game_is_a_new_one_and_says_so():
    game = standard_game(5, answers=0)
    other = from_export(game.export())
    game.move("draw"), other.resign()
    save(game)
    result = eights("import", "-", typed=other.export())
    assert result.out == "2\n"
    assert "game 2, which parts from game 1" in result.err


def test_an_export_is_replayed_with_no_store(db, file):
    play_sample()
    export = file(eights("export").out.encode("utf-16"))
    db.unlink()
    assert eights("replay", "--file", export) == (0, TRANSCRIPT.read_text(), "")
    assert eights("replay", "--file", DECK).refused("not JSON")
    assert not db.exists()


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_an_export_that_is_cut_short_exits_1(unbuffered, tmp_path, monkeypatch):
    save(random_game(1, Options(to=300), "classic")[0])
    monkeypatch.setenv("PYTHONUNBUFFERED", unbuffered)
    with (tmp_path / "out").open("wb") as out:
        child = spawn(
            "export",
            stdout=out,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (8192, 8192)),
        )
    assert child.communicate()[1] == b"Cannot write the output: file too large.\n"
    assert child.returncode == 1


def test_a_closed_pipe_as_windows_reports_it_is_a_quiet_stop(tmp_path, monkeypatch):
    class Closed(io.TextIOWrapper):
        def write(self, text):
            raise OSError(errno.EINVAL, "Invalid argument")

    play_sample()
    with (tmp_path / "out").open("wb") as out:
        monkeypatch.setattr("sys.stdout", Closed(out))
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO()))
        assert run(["export"]) == 0


@pytest.mark.slow
def test_an_export_is_whole_after_ctrl_z_and_fg(monkeypatch):
    save(random_game(1, Options(to=1500), "classic")[0])
    monkeypatch.setenv("PYTHONUNBUFFERED", "1")
    child = spawn("export")
    first = child.stdout.read(1)  # it is now in the middle of one long write
    child.send_signal(signal.SIGSTOP)
    os.waitpid(child.pid, os.WUNTRACED)
    child.send_signal(signal.SIGCONT)
    whole = first + child.communicate()[0]
    assert len(whole) > 1 << 17
    assert whole.decode() == eights("export").out
