"""Decks and exports as people save them, and the limits on all input."""

import json
import random
import resource
import subprocess
from pathlib import Path

import pytest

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

CARDS = DECK.read_text().split()
SYMBOLS = dict(zip("CDHS", "♣♦♥♠", strict=True))


@pytest.fixture
def file(tmp_path):
    def write(content):
        (tmp_path / "file").write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / "file"

    return write


@pytest.mark.parametrize(
    "text",
    [
        *(separator.join(CARDS) for separator in ("\t", ", ", ";", "\r\n", "\r", "\n\n", "\xa0")),
        "\ufeff" + " ".join(CARDS).lower(),
        " ".join(card[1:].replace("10", "T") + card[0] for card in CARDS),
        " ".join(SYMBOLS[card[0]] + card[1:] for card in CARDS),
        "# my deck: SA first?\n" + "  # note\n".join(CARDS),
        "Deck as dealt, top first\n\n" + DECK.read_text(),
        '"card",\r\n' + "".join(f'"{card}",\r\n' for card in CARDS),
    ],
    ids=lambda text: ascii(text[:12]),
)
def test_a_deck_as_people_save_it_gives_the_same_game(text, file):
    played = eights("play", "--deck", file(text), "--bots", "first-fit", typed=ANSWERS.read_text())
    assert played.out == TRANSCRIPT.read_text()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (" ".join(["S7", "X9", *CARDS[2:]]), "Doubled: S7. Missing: C3 CQ. Unknown: 'X9'."),
        (" ".join([*CARDS, "joker"]), "Unknown: 'joker'."),
        ("\n".join(["C33", *CARDS[1:]]), "Missing: C3. Taken as a title: 'C33'."),
        ("SA\n" + " ".join(CARDS), "Doubled: SA."),
        (" ".join(CARDS) + " \x1b[2J", r"Unknown: '\x1b' '2J'"),
        (
            " ".join([*CARDS, *(f"x{n}" for n in range(60))]).replace(" x0", "\nx0"),
            "'x9' and more.",
        ),
        ("", "no cards"),
        (" ".join(CARDS).encode("utf-16"), "not UTF-8"),
    ],
    ids=lambda each: ascii(each[:12]),
)
def test_a_wrong_deck_is_refused_with_its_flaws(content, cause, file, db):
    assert eights("play", "--deck", file(content)).refused(cause)
    assert not db.exists()


@pytest.mark.parametrize("seed", range(5))
def test_an_imported_game_keeps_its_transcript_and_fingerprint(seed, tmp_path):
    save(standard_game(0), game := random_game(seed, answers=seed * 20)[0])
    export, other = eights("export"), ("--db", tmp_path / "other.db")
    assert ("unfinished" in export.err) == (not game.table.over)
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
        export.replace('"played"', r'"pl\u0061yed"'),
    ):
        result = eights("import", file(text))
        assert (result.status, result.out) == (0, "1\n")
        assert "Already here as game 1" in result.err
    assert sql("SELECT count(*) FROM games") == [(1,)]


def test_import_never_changes_a_stored_game():
    eights(*SAMPLE)
    early = eights("export").out
    eights("resume", typed=ANSWERS.read_text())
    assert eights("import", "-", typed=early).out == "2\n"
    assert eights("replay", 1).out == TRANSCRIPT.read_text()


def test_an_export_brings_back_a_game_that_was_damaged():
    play_sample()
    export = eights("export").out
    tamper("DELETE FROM events WHERE seq = 20")
    assert eights("import", "-", typed=export).out == "2\n"
    assert eights("replay").out == TRANSCRIPT.read_text()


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
        (lambda text: text.replace('"version":1', '"version":2'), "newer release"),
        (lambda text: '{"a":' * 100_000, "nested too deeply"),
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


def damaged(content, rng):
    start = rng.randrange(len(content))
    end = start + rng.choice([0, 1, 1, 5, 300])
    junk = rng.choice(
        [b"", rng.randbytes(3), b"9" * 30, b"null", b'"', b"\\ud800", b"\x1b[H", b"-"]
    )
    return content[:start] + junk + content[end:]


def test_damaged_decks_answers_and_exports_end_in_a_message(file):
    rng = random.Random(8)
    play_sample()
    export, refusals = eights("export").out.encode(), 0
    for _ in range(60):
        deck = eights("play", "--deck", file(damaged(DECK.read_bytes(), rng)))
        answers = eights(*SAMPLE, typed=damaged(ANSWERS.read_bytes(), rng))
        assert answers.out == eights("replay").out
        imported = eights("import", "-", typed=damaged(export, rng))
        assert imported.out == ("" if imported.status else "1\n")
        for result in deck, answers, imported:
            assert result.status in (0, 1)
            assert result.err.replace("\n", "").isprintable()
            refusals += result.status
    assert refusals > 90


def capped():
    resource.setrlimit(resource.RLIMIT_AS, (300 << 20, 300 << 20))
    resource.setrlimit(resource.RLIMIT_CPU, (10, 10))


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("play --deck /dev/zero", "limit of 65,536 bytes"),
        ("import -", "limit of 67,108,864 bytes"),
        ("audit --file /dev/zero", "limit of 67,108,864 bytes"),
        ("play", "longer than 10,000 characters"),
    ],
)
def test_endless_input_is_refused_under_a_cap(words, cause):
    with Path("/dev/zero").open("rb") as zeros:
        result = process(*words.split(), stdin=zeros, preexec_fn=capped)
    assert result.status == 1
    assert cause in result.err.splitlines()[-1]


@pytest.mark.parametrize("word", ["oops", "?"])
def test_endless_answers_that_make_no_move_stop_the_game(word):
    with subprocess.Popen(["yes", word], stdout=subprocess.PIPE) as yes:
        result = process("play", stdin=yes.stdout, preexec_fn=capped)
    assert result.status == 1
    assert "1,000 answers in a row" in result.err.splitlines()[-1]
    assert result.out == eights("replay").out


def test_a_move_starts_the_count_of_idle_answers_again():
    typos = "x\n" * 999
    assert eights(*SAMPLE, typed=f"{typos}d\n{typos}a\n").status == 0
    assert eights(*SAMPLE, typed=f"{typos}x\nd\n").status == 1
