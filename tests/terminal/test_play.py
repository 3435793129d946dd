"""Playing, stopping and resuming through pipes."""

import json
import re
import subprocess

import pytest

from eights import Options, load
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
from tests.tables import flags, random_game, standard_game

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
@pytest.mark.slow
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
    answers = "(D)| 3,Clubs |?|DRAW|f|5 s|♦\ufe0eq|King of Hearts|b|🃘|Diamonds|(a)"
    answers = answers.replace("|", "\r\n")
    assert eights(*SAMPLE, typed="\ufeff" + answers).out == TRANSCRIPT.read_text()


@pytest.mark.parametrize(
    ("before", "typed", "reason"),
    [
        ("", "z", "'z' is not on the menu: type a to g"),
        ("", "S3?", "'S3?' is not on the menu"),
        ("", "hello", "'hello' is not on the menu"),
        ("", "SA", "SA is not in your hand."),
        ("", "a", "C3 does not fit the pile. Play a spade, a 10 or an eight, or draw."),
        ("", "hk", "In your hand, C8 or S3 would do."),
        ("", "  ", "Nothing typed"),
        ("", "pass", "You cannot pass while you can draw"),
        ("", b"\xff\xfe", "is not on the menu"),
        ("", "\x1b[2J\x9b\u202e\x00", r"'\x1b[2J\x9b\u202e\x00' is not on the menu"),
        ("", "x" * 5000, "x...' is not on the menu"),
        ("c\n", "a", "'a' is not a suit: type C, D, H or S."),
        ("c\n", "draw", "'draw' is not a suit"),
        ("c\n", "", "Nothing typed: type C, D, H or S."),
        ("", "table", "Player 3 has 6 cards\nStockpile has 27 cards"),
        ("", "HELP", "If the stockpile's last card is drawn, nobody wins."),
        ("c\n", "help", "Name the suit"),
        ("", "exit", "'exit' is not on the menu"),
        ("", "undo", "none to take back"),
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
    game = next(
        game for game in games if game.view().table.owed == 4 and game.view().moves == ["draw"]
    )
    save(game)
    err = eights("resume", typed="a\nhelp\ntable\nhint\n").err
    assert "does not answer the penalty. Play a 2, or draw 4 cards." in err
    for phrase in (
        "a queen and the next player loses",
        "reshuffled",
        "0 of 100 points",
        "Hint: draw",
    ):
        assert phrase in err
    err = eights("play", "--draw-limit", 1, typed="draw\ndraw\nhelp\n").err
    assert "You cannot draw again" in err
    assert "After drawing 1 card in a turn, play or pass." in err


@pytest.mark.parametrize("ending", ["", "quit\nd\n", " Quit "])
@pytest.mark.slow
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
    assert eights("resume").out == waiting.transcript
    assert eights("replay").out == done.transcript
    assert json.loads(eights("audit", "--json").out)["id"] == 3
    assert eights("resume", 3).refused("finished. See it with: eights replay 3")


def test_nothing_gives_away_an_unfinished_game():
    game = standard_game(2**100 + 7, answers=0)
    state = game.state()
    secrets = [state.start.seed, *state.stock, *state.hands[1], *state.hands[2], *state.hands[3]]
    secrets.remove("S10")  # which `help` gives as its example
    shown = [eights("play", *flags(game), typed="help\ntable\nhint\nzz\n")]
    looks = "list", "list --json", "audit", "audit --all --json", "stats", "replay", "review"
    for words in *looks, "coach", "events", "events --all --json":
        shown.append(eights(*words.split()))
    assert not set(re.findall(r"\w+", "".join(r.out + r.err for r in shown))) & set(secrets)


def test_undo_goes_back_a_move_at_a_time_and_the_replay_shows_it():
    played = eights(*SAMPLE, typed="d\nc8\nundo\nundo\nundo\n" + ANSWERS.read_text())
    assert played.out.count(" Player 0 took back a move\n") == 2
    assert "Which suit you want? undo\n" in played.out
    assert "none to take back" in played.err
    assert played.out.endswith(TRANSCRIPT.read_text())
    assert eights("replay").out == played.out
    assert json.loads(eights("audit", "--json").out)["takebacks"] == 2


def test_resigning_is_a_loss_at_the_prompt_and_by_command():
    assert "Which one to play? resign\nYou resigned.\n" in eights("play", typed="resign\n").out
    eights("play", "--players", 2, "--to", 100)
    assert "you resigned" in eights("resign", 2).err
    assert "Player 1 won the match!" in eights("replay").out
    assert eights("resign", 2).refused("finished already")
    assert json.loads(eights("stats", "--json").out)["lost"] == 2
    assert eights("audit", "--all").status == 0


def test_again_deals_anew_with_the_rules_bots_and_people_of_your_newest_game():
    eights("play", "--rules", "family", "--humans", "North,South", "--bots", "expert,first-fit")
    eights("simulate", "--games", 1, "--save")
    eights("import", "-", typed=standard_game(1).export())
    eights("again")
    first, second = load(1), load(4)
    assert second.options == first.options
    assert second.seats == ("human:South", "human:North", "expert", "first-fit")
    assert second.events[0].seed != first.events[0].seed
    assert eights("again", 2).refused("bots alone")


def test_the_end_says_what_to_do_next_and_an_empty_stockpile_offers_the_family_rules():
    won = play_sample().err
    assert "eights again 1" in won
    assert "eights coach 1" in won
    assert "--rules family" not in won
    drawn = eights("play", typed="draw\n" * 27)
    assert "Stockpile is empty." in drawn.out
    assert drawn.err.count("eights play --rules family") == 1


def test_a_finished_games_audit_shows_a_seed_that_deals_it_again():
    dealt = eights("play").out
    assert json.loads(eights("audit", "--json").out)["seed"] is None
    eights("resign", 1)
    seed = re.search(r"Seed: (\d+)", eights("audit").out)[1]
    assert eights("play", "--seed", seed).out == dealt


@pytest.mark.parametrize(
    ("words", "typed", "kind"),
    [
        ("resume", "?", "peeks"),
        ("resume", "hint\nhint", "hints"),
        ("resume", "d\nundo", "takebacks"),
        ("replay --reveal", "", "looks"),
        ("fork 1 --turn 1", "", "looks"),
        ("replay", "", None),
    ],
)
@pytest.mark.slow
def test_help_of_every_kind_is_counted(words, typed, kind):
    eights(*SAMPLE)
    eights(*words.split(), typed=typed)
    eights("resume", 1, typed=ANSWERS.read_text().replace("?\n", ""))
    report, stats = (json.loads(eights(*w, "--json").out) for w in (["audit", 1], ["stats"]))
    kinds = "peeks", "hints", "takebacks", "looks"
    assert [report[each] for each in kinds] == [each == kind for each in kinds]
    assert report["helped"] is bool(kind)
    assert (stats["with_help"]["won"], stats["without_help"]["won"]) == (bool(kind), not kind)
    if kind in ("hints", "looks"):
        unhelped = eights(*SAMPLE, typed=ANSWERS.read_text().replace("?\n", ""))
        assert eights("replay", 1).out == unhelped.out
