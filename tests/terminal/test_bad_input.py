"""Damaged and endless input ends in a message."""

import random
import resource
import subprocess
from pathlib import Path

import pytest

from tests.running import ANSWERS, DECK, SAMPLE, eights, play_sample, process


def damaged(content, rng):
    start = rng.randrange(len(content))
    end = start + rng.choice([0, 1, 1, 5, 300])
    junk = rng.choice(
        [b"", rng.randbytes(3), b"9" * 30, b"null", b'"', b"\\ud800", b"\x1b[H", b"-"]
    )
    return content[:start] + junk + content[end:]


@pytest.mark.slow
def test_damaged_decks_answers_and_exports_end_in_a_message(file):
    rng = random.Random(8)
    play_sample()
    export, refusals = eights("export").out.encode(), 0
    for _ in range(30):
        deck = eights("play", "--deck", file(damaged(DECK.read_bytes(), rng)))
        answers = eights(*SAMPLE, typed=damaged(ANSWERS.read_bytes(), rng))
        assert answers.out == eights("replay").out
        imported = eights("import", "-", typed=damaged(export, rng))
        assert imported.out == ("" if imported.status else "1\n")
        for result in deck, answers, imported:
            assert result.status in (0, 1)
            assert result.err.replace("\n", "").isprintable()
            refusals += result.status
    assert refusals > 40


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
@pytest.mark.slow
def test_endless_input_is_refused_under_a_cap(words, cause):
    with Path("/dev/zero").open("rb") as zeros:
        result = process(*words.split(), stdin=zeros, preexec_fn=capped)
    assert result.status == 1
    assert cause in result.err.splitlines()[-1]


@pytest.mark.parametrize("word", ["oops", "?"])
@pytest.mark.slow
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
