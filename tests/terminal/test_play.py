"""Playing, stopping and resuming through pipes."""

import json
import re
import subprocess

import pytest

from eights.engine.options import Options
from tests.running import (
    ANSWERS,
    SAMPLE,
    TRANSCRIPT,
    eights,
    play_sample,
    process,
    save,
    sql,
)
from tests.tables import flags, random_game, standard_game, told

FAMILY = Options(players=2, empty_stock="reshuffle", skip="Q", reverse="A", draw_two="2", to=100)


def test_the_sample_game_plays_replays_and_audits():
    played = process(*SAMPLE, typed=ANSWERS.read_bytes())
    assert (played.status, played.out) == (0, TRANSCRIPT.read_text())
    assert process("replay", 1) == (0, TRANSCRIPT.read_text(), "")
    audit = process("audit", 1)
    assert audit.status == 0
    assert "the deck was supplied" in audit.out
    assert "Outcome: you won, 29 turns. Peeked 1 time." in audit.out


def test_classic_bots_leave_the_sample_in_turn_19():
    played = eights(*SAMPLE[:3], typed=ANSWERS.read_text()).out
    same = TRANSCRIPT.read_text().partition(" Player 2 chose HJ")[0]
    assert played.startswith(same + " Player 2 chose SA\n")


@pytest.mark.parametrize(("seed", "options"), [(3, Options()), (4, FAMILY)])
def test_stopping_after_every_answer_changes_nothing(seed, options):
    game, answers = random_game(seed, options)
    straight = eights("play", *flags(game), typed="\n".join(answers)).out
    so_far = eights("play", *flags(game)).out
    for answer in answers:
        assert so_far.endswith("? \n")
        assert straight.startswith(so_far[:-1])
        so_far = eights("resume", typed=f"{answer}\nquit\n").out
    assert so_far == straight
    first, second = (sql("SELECT seq, event FROM events WHERE game_id = ?", n) for n in (1, 2))
    assert first == second
    assert eights("audit", "--all").status == 0


def test_every_way_to_write_an_answer_gives_the_same_transcript():
    answers = "(D), c3 ,?,DRAW,f,5s,♦q,kH,b,8♣,Diamonds,(a)".replace(",", "\r\n")
    assert eights(*SAMPLE, typed="\ufeff" + answers).out == TRANSCRIPT.read_text()


@pytest.mark.parametrize(
    ("before", "typed", "reason"),
    [
        ("", "z", "'z' is not on the menu: type a to g"),
        ("", "hello", "'hello' is not on the menu"),
        ("", "SA", "SA is not in your hand."),
        ("", "a", "C3 does not fit the pile: play a spade, a 10 or an eight, or draw."),
        ("", "hk", "In your hand, C8 S3 would."),
        ("", "  ", "Nothing typed"),
        ("", "pass", "You cannot pass now"),
        ("", b"\xff\xfe", "is not on the menu"),
        ("", "\x1b[2J\x9b\u202e\x00", r"'\x1b[2J\x9b\u202e\x00' is not on the menu"),
        ("", "x" * 5000, "x...' is not on the menu"),
        ("c\n", "a", "'a' is not a suit: type C, D, H or S."),
        ("c\n", "draw", "'draw' is not a suit"),
        ("c\n", "", "Nothing typed: type C, D, H or S."),
        ("", "table", "Player 3 has 6 cards\nStockpile has 27 cards"),
        ("", "HELP", "If the stockpile's last card is drawn, nobody wins."),
        ("c\n", "help", "Name the suit"),
        ("", "hint", "Hint: play S3. "),
        ("c\n", "hint", "Hint: declare "),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_an_answer_that_is_no_move_gets_its_reason_and_changes_nothing(before, typed, reason):
    clean = eights(*SAMPLE, typed=before)
    typed = typed if isinstance(typed, bytes) else typed.encode()
    result = eights(*SAMPLE, typed=before.encode() + typed + b"\n")
    assert (result.status, result.out) == (0, clean.out)
    assert reason in result.err
    assert clean.out.splitlines()[-1] in result.err  # the prompt again
    assert result.err.replace("\n", "").isprintable()
    assert len(set(sql("SELECT count(*) FROM events GROUP BY game_id"))) == 1


def test_help_table_and_refusals_describe_the_house_rules():
    games = (random_game(seed, FAMILY, "classic", 1)[0] for seed in range(10_000))
    game = next(game for game in games if game.table.owed == 4 and game.view(0).moves == ["draw"])
    save(game)
    err = eights("resume", typed="a\nhelp\ntable\nhint\n").err
    assert "does not fit the pile: you owe 4 cards: play a 2 or draw. In your hand, nothing" in err
    for phrase in (
        "a queen and the next player loses",
        "reshuffled",
        "0 of 100 points",
        "Hint: draw",
    ):
        assert phrase in err
    err = eights("play", "--draw-limit", 1, typed="draw\ndraw\nhelp\n").err
    assert "You cannot draw now" in err
    assert "After drawing 1 card in a turn, play or pass." in err


@pytest.mark.parametrize("ending", ["", "quit\nd\n", " Quit "])
def test_stopping_prints_a_command_that_resumes_the_game(ending, tmp_path):
    stopped = process(*SAMPLE, "--db", "my game's?%.db", typed="d\n" + ending, cwd=tmp_path)
    assert stopped.status == 0
    assert stopped.out.endswith("(f) draw\nWhich one to play? \n")
    command = stopped.err.partition("Resume with: ")[2]
    rest = ANSWERS.read_bytes()[2:]
    resumed = subprocess.run(command, shell=True, input=rest, capture_output=True)
    assert resumed.stdout == TRANSCRIPT.read_bytes()


def test_the_fingerprint_shown_after_the_deal_proves_the_deal_later():
    dealt, final = re.findall(r"fingerprint ([0-9a-f]{32})\.", play_sample().err)
    assert json.loads(eights("audit", "--json").out)["fingerprint"] == final != dealt
    assert eights("audit", "--expect", dealt.upper()).status == 0
    eights("play")
    other = eights("audit", "--expect", dealt, "--json")
    assert (other.status, json.loads(other.out)["fault"]["check"]) == (1, "record")
    assert eights("audit", "--expect", dealt[:15]).refused("is not a fingerprint")


def test_a_seed_gives_the_same_game_and_no_seed_a_new_one():
    largest = 2**128 - 1
    assert eights("play", "--seed", largest).out == eights("play", "--seed", largest).out
    assert eights("play", "--seed", 0).out == eights("play", "--seed", 0).out
    assert eights("play").out != eights("play").out
    assert eights("audit", "--all").status == 0


def test_with_no_id_resume_takes_the_newest_unfinished_and_the_others_the_newest():
    older, waiting, done = standard_game(1, 1), standard_game(2, 1), standard_game(3)
    save(older, waiting, done)
    eights("simulate", "--games", 2, "--save")
    assert eights("resume").out == told(waiting)
    assert eights("replay").out == told(done)
    assert json.loads(eights("audit", "--json").out)["id"] == 3
    assert eights("resume", 3).refused("finished. See it with: eights replay 3")


@pytest.mark.parametrize(
    ("words", "cause", "status"),
    [
        ("replay 7", "no game 7", 1),
        ("audit 0", "no game 0", 1),
        (f"resume {2**70}", "no game", 1),
        ("replay one", "valid integer", 2),
        ("resume", "no unfinished game", 1),
        ("export", "no games", 1),
        ("play --seed -1", "from 0 to 2^128 - 1", 1),
        (f"play --seed {2**128}", "from 0 to 2^128 - 1", 1),
        ("play --seed lucky", "valid integer", 2),
        ("play --bots clever", "classic, first-fit, expert", 1),
        ("play --bots human", "no bot named 'human'", 1),
        ("play --bots classic,expert", "2 bots were named for 3 seats", 1),
        ("play --deck nowhere.txt", "No such file", 1),
        ("play --players 7 --hand-size 8", "no stockpile", 1),
        ("play --skip q --reverse Q", "must differ", 1),
        ("play --empty-stock never", "reshuffle", 2),
        ("play --colour", "No such option", 2),
        ("simulate --games 0 --save", "--games", 1),
        ("simulate --jobs 0", "--jobs", 1),
        ("audit 1 --all", "only one of", 2),
        ("audit --all --expect 0123456789abcdef", "one game", 2),
        ("list --limit 0", "at least 1", 1),
        ("audit --all --db nowhere.db", "no store at nowhere.db", 1),
        ("list --all", "See `eights list --help`", 2),
        ("fork 1 --turn 1", "no game 1", 1),
        ("import nowhere.json", "No such file", 1),
    ],
)
def test_wrong_arguments_get_one_line_and_create_no_store(words, cause, status, db):
    assert eights(*words.split()).refused(cause, status)
    assert not db.exists()


def test_the_option_beats_the_variable_which_beats_the_data_folder(tmp_path, monkeypatch, db):
    eights("play", "--db", tmp_path / "new" / "chosen.db")
    assert [path.name for path in tmp_path.rglob("*.db")] == ["chosen.db"]
    eights("play")
    assert db.exists()
    monkeypatch.delenv("EIGHTS_DB")
    assert eights("play").err.endswith("Resume with: eights resume 1\n")
    assert [path.name for path in (tmp_path / "home").rglob("*.db")] == ["eights.db"]


def test_nothing_gives_away_an_unfinished_game():
    game = standard_game(2**100 + 7, answers=0)
    secrets = [game.start.seed, *game.stock, *game.hands[1], *game.hands[2], *game.hands[3]]
    secrets.remove("S10")  # which `help` gives as its example
    shown = [eights("play", *flags(game), typed="help\ntable\nhint\nzz\n")]
    for words in "list", "list --json", "audit", "audit --all --json", "stats", "replay", "review":
        shown.append(eights(*words.split()))
    assert not set(re.findall(r"\w+", "".join(r.out + r.err for r in shown))) & set(secrets)
