"""People who sit apart: no hand shows without --as or a look that the others are told of."""

import json
import shlex
import sys
import time

import pytest

from eights import Looked, Refusal, Store, backup, load
from tests.running import eights, spawn, until_prompt
from tests.table.driving import dealt
from tests.table.terminal import Terminal
from tests.terminal.pseudo import PROMPT, finish, reply, terminal
from tests.terminal.test_friends import cards_in

TRIO = "--humans", "North,South,East", "--seed", 4


def looks():
    return [event.through for event in load(1).events if type(event) is Looked]


def test_a_game_begun_with_as_is_refused_to_a_resume_without_it():
    begun = eights("play", *TRIO, "--as", "North")
    assert shlex.split(begun.err.rpartition("Resume with: ")[2])[3:5] == ["--as", "North"]
    assert eights("resume", typed="draw\n").refused("with --as (North or South or East)")
    assert not load(1).view().history
    assert "--as" in finish(terminal("resume", "--table"))[1]
    with pytest.raises(Refusal, match="sit apart"):
        load(1).viewer(shared=True)


@pytest.mark.parametrize(
    "words",
    ["replay", "replay --html -", "events", "events --all", "audit", "coach", "review", "stats"],
)
def test_no_other_command_shows_a_hand_or_records_a_look(words):
    eights("play", *TRIO, "--as", "North")
    shown = eights(*words.split())
    assert not cards_in(shown.out + shown.err) & {c for hand in load(1).state().hands for c in hand}
    assert looks() == []


def test_an_export_is_a_look_until_the_game_is_over():
    eights("play", *TRIO, "--players", 3, "--as", "North")
    export = json.loads(eights("export").out)
    assert (looks(), export["last_hash"][:32]) == (["export"], load(1).fingerprint)
    eights("resign", 1, "--as", "North"), eights("resign", 1, "--as", "South")
    eights("export")
    assert looks() == ["export"]
    assert json.loads(eights("stats", "--as", "East", "--json").out)["with_help"]["won"] == 1


def test_a_game_at_one_keyboard_stays_open_until_somebody_takes_a_screen_of_their_own():
    eights("play", *TRIO)
    eights("export"), eights("replay", "--as", "South")
    assert (eights("resume").status, looks()) == (0, [])
    eights("resume", "--as", "South")
    assert eights("resume").refused("sit apart")


def test_a_rematch_and_a_backup_remember_it_and_a_fork_is_a_look(tmp_path):
    eights("play", *TRIO, "--as", "North")
    eights("again", "--as", "North")
    assert eights("resume", 2).refused("sit apart")
    assert eights("fork", 1, "--turn", 1).status == 0
    assert looks() == ["fork"]
    backup(tmp_path / "copy.db")
    with Store(tmp_path / "copy.db") as copy:
        assert [game.apart for game in copy] == [True, True, False]


def test_whoever_waits_or_is_on_turn_is_told_of_a_look_when_it_happens():
    north = terminal("play", *TRIO, "--as", "North")
    north.expect(PROMPT)
    south = terminal("resume", "--as", "South")
    south.expect_exact("Waiting for North")
    eights("export")
    for screen in north, south:
        screen.expect_exact("Somebody looked at the hidden cards.")
    north.sendline("resign")
    assert "The others play on." in finish(north)[1]
    south.expect_exact("\a")
    assert finish(reply(south, "quit"))[1].count("Somebody looked") == 1


def test_the_others_play_a_match_to_its_end_after_one_resigns():
    eights("play", *TRIO, "--rules", "family", "--to", 30, "--as", "North")
    assert "goes on without you" in eights("resign", 1, "--as", "East").err
    assert eights("resign", 1, "--as", "East").refused("East has resigned already")
    game = load(1)
    while not game.over:
        game.move(game.view().moves[0])
    assert game.winner in (0, 1, 3)
    assert (game.audit().ok, game.result) == (True, f"{game.names[game.winner]} won")
    assert json.loads(eights("stats", "--as", "East", "--json").out)["lost"] == 1


def test_a_pipe_that_waits_is_told_of_a_look_too():
    north = spawn("play", *TRIO, "--as", "North")
    until_prompt(north)
    eights("replay", "--reveal")
    _, err = north.communicate(b"draw\n")
    assert err.decode().count("Somebody looked at the hidden cards.") == 1


def test_whoever_was_away_is_told_of_a_look_on_coming_back():
    eights("play", *TRIO, "--as", "North")
    eights("replay", "--reveal")
    assert "Somebody looked" in eights("resume", "--as", "North", typed="draw\n").err
    assert "Somebody looked" not in eights("resume", "--as", "North").err


def test_a_screen_for_all_stops_once_somebody_sits_apart():
    everyone = spawn("play", *TRIO)
    until_prompt(everyone)
    stale = load(1)
    eights("resume", "--as", "South")
    out, err = everyone.communicate(f"{stale.view().playable[0]}\nD\n".encode())
    assert (everyone.returncode, "sit apart" in err.decode()) == (1, True)
    assert not cards_in(out.decode()) & set(stale.state().hands[1])
    stale.export()
    assert looks() == ["export"]


def test_people_may_come_together_again_and_that_is_a_look():
    eights("play", *TRIO, "--as", "North")
    assert eights("resume").refused("--together")
    assert eights("resume", "--together", "--as", "North").refused("cannot go with", status=2)
    assert "North's turn" in eights("resume", "--together").out
    assert (eights("resume").status, eights("resume", "--together").status) == (0, 0)
    assert looks() == ["reveal"]


SEEKABLE = """
import io, sys
from eights.commands.main import main
class AsOnMacOS(io.TextIOWrapper):
    def seekable(self):
        return True
sys.stdin = AsOnMacOS(sys.stdin.detach())
main()
"""


def test_a_terminal_that_claims_to_be_seekable_shows_the_others_moves():
    with Store() as store:
        game = store.new(seed=4, humans=["North", "South", "East"])
        with Terminal("resume", "--as", "East", program=[sys.executable, "-c", SEEKABLE]) as east:
            east.wait_for("Waiting for North")
            time.sleep(0.3)
            game.resign("North")
            east.wait_for("Waiting for South")


@pytest.mark.parametrize("notices_by", ["refresh", "move"])
def test_people_who_play_on_apart_beside_a_shared_keyboard_have_every_look_recorded(notices_by):
    with Store() as store:
        own_screen = store.new(humans=["North", "South"], seed=4)
        own_screen.sit_apart()
        assert eights("resume", "--together").status == 0
        assert (looks(), own_screen.apart) == (["reveal"], False)
        own_screen.refresh() if notices_by == "refresh" else own_screen.move("draw")
    assert eights("resume").refused("sit apart")
    eights("export")
    assert looks() == ["reveal", "export"]


def test_a_terminal_does_not_tell_of_the_pass_that_ends_anothers_row():
    people = ["North", "South"]
    game = dealt("S9 H9 C2", "D3 D4 D5", starter="S4", humans=people, several=True)
    waiting = terminal("resume", "--as", "South")
    waiting.expect_exact("Waiting for North")
    game.move("S9")
    game.move("pass")
    shown = [finish(reply(waiting, "quit"))[1]]
    shown += [finish(reply(terminal("resume", "--as", "South"), "quit"))[1]]
    assert [("North chose" in each, "passes" in each) for each in shown] == [(True, False)] * 2
    assert " North passes\n" in eights("replay", "--as", "South").out


def test_a_quit_that_is_piped_in_with_a_move_is_heard_while_the_others_are_on_turn():
    with spawn("play", *TRIO, "--as", "North") as north:
        until_prompt(north)
        card = next(card for card in load(1).view().playable if card[1:] != "8")
        north.stdin.write(f"{card}\nquit\n".encode())
        assert north.wait(timeout=60) == 0
    assert load(1).view().history == [(0, card)]
