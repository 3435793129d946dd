"""Several people: through one pipe, and each at a terminal of their own."""

import json
import re
import shlex

import pexpect
import pytest

from eights import DECK, Game, Options, Store, expert, load
from eights.store.log import insert
from tests.running import PROGRAM, eights, process, save, spawn, until_prompt, whole
from tests.tables import flags, random_game
from tests.terminal.pseudo import PROMPT, STYLE, finish, reply, terminal

PAIR = "--humans", "North,South"
NAMES = ["North", "South"]


def cards_in(text):
    return set(re.findall(r"\w+", STYLE.sub("", text))) & set(DECK)


def test_a_pipe_answers_for_whoever_is_on_turn():
    game, answers = random_game(3, Options.named("family", players=3), asides=(), humans=NAMES)
    played = eights("play", *flags(game), typed="?\nundo\n" + "\n".join(answers))
    assert played.out == game.transcript == eights("replay").out
    assert "<--- South's turn" in played.out
    assert played.err.count("is for games with one person") == 2
    assert eights("audit").status == 0


def test_no_command_shows_a_hand_to_another_person_while_the_game_is_unfinished(tmp_path):
    eights("play", *PAIR, "--seed", 4, typed="draw\n")
    north, south = map(set, load(1).state().hands[:2])
    for words in "replay", "replay --html -", "events", "events --json", "audit", "list", "coach":
        shown = eights(*words.split())
        assert not cards_in(shown.out + shown.err) & (north | south)
    for words in "replay", "events", "resume":
        assert not cards_in(eights(*words.split(), "--as", "south").out) & north
        assert cards_in(eights(*words.split(), "--as", "north").out) & (north | south) == north


@pytest.mark.slow
def test_two_terminals_play_a_match_and_one_is_killed_on_the_way():
    rules = "--rules", "family", "--players", 2, "--to", 60, "--seed", 11
    screens = [terminal("play", *PAIR, *rules, "--as", "North")]
    screens[0].expect_exact("Type help or quit.")
    screens.append(terminal("resume", "--as", "South"))
    twin = Game(seed=11, humans=NAMES, options=Options.named("family", players=2, to=60))
    answers, rounds = 0, set()
    while not twin.over:
        view = twin.view()
        screen = screens[view.seat]
        if (answers := answers + 1) == 12:
            screen.expect(PROMPT)
            screen.kill(9)
            finish(screen)
            screen = screens[view.seat] = terminal("resume", "--as", NAMES[view.seat])
            screen.expect(r"Turn \d+. You have")
        screen.expect(PROMPT)
        # Since the deal, this screen has held no card but its own and those that were played.
        this_round = screen.logfile_read.getvalue().rpartition(f"[ Round {view.table.round} ]")
        played = {move for _, move in view.history} | set(view.table.pile)
        buried = re.findall(r"(\w+) is buried", STYLE.sub("", this_round[2]))
        starter = re.search(r"Pile has (\w+)", STYLE.sub("", this_round[2]))[1]
        assert this_round[1]
        assert (
            cards_in(this_round[2]) - {*buried, starter} - played
            == set(view.hand) - {*buried, starter} - played
        )
        rounds.add(view.table.round)
        screen.sendline(move := expert(view))
        twin.move(move)
    assert answers > 12
    assert len(rounds) > 1
    for seat, (status, shown) in enumerate(map(finish, screens)):
        assert status == 0
        assert f"Waiting for {NAMES[1 - seat]}..." in shown
        assert f"{'You' if seat == twin.winner else NAMES[twin.winner]} won the match!" in shown
    assert load(1).events == twin.events


@pytest.mark.slow
def test_a_person_who_waits_can_ask_resign_or_leave_but_not_move():
    eights("play", *PAIR, "--players", 2)
    south = terminal("resume", "--as", "South")
    south.expect_exact("Waiting for North...")
    for typed, told in ("draw", "It is North's turn"), ("table", "South has 6 cards"):
        south.sendline(typed)
        south.expect_exact(told)
    south.sendline("quit")
    assert "resume 1 --as South" in finish(south)[1]
    assert not load(1).view().history
    assert process("resume", "--as", "South").status == 0  # its input has ended

    north = terminal("resume", "--as", "North")
    north.expect(PROMPT)
    assert eights("resign", 1).refused("with --as North or South")
    eights("resign", 1, "--as", "South")
    status, shown = finish(north)
    assert status == 0
    assert "play? \nSouth resigned.\n" in shown
    south, north = (json.loads(eights("stats", "--as", n, "--json").out) for n in NAMES[::-1])
    assert (south["lost"], north["lost"], north["games"]) == (1, 0, 1)


def test_friends_who_both_ask_for_another_game_get_the_same_one():
    begun = eights("play", *PAIR, "--players", 2, "--as", "North")
    assert "South joins with: eights resume 1 --as South" in begun.err
    eights("resign", 1, "--as", "South")
    assert "Game 2," in eights("again", 1, "--as", "South", typed="draw\n").err
    assert "Game 2," in eights("again", 1, "--as", "North").err
    assert "Game 2," in eights("again", "--as", "North").err
    assert "Game 3," in eights("again", 1, "--as", "South").err  # who has moved in game 2


def test_a_rematch_is_found_whatever_was_played_in_between():
    eights("play", *PAIR, "--players", 3, "--as", "North", typed="resign\n")
    eights("resign", 1, "--as", "South")
    eights("play")
    assert "Game 3," in eights("again", "--as", "North", "--bots", "expert").err
    eights("play", "--as", "South", typed="resign\n")
    eights("play", "--humans", "East,West")
    assert load(1).waiting_rematch("South") == 3
    assert "Game 3," in eights("again", "--as", "south").err


@pytest.mark.parametrize("words", [(), (1,), ("--seed", 5)])
def test_friends_who_resigned_get_the_same_next_game_while_a_third_plays_on(words):
    eights("play", "--humans", "North,South,East", "--as", "North", typed="resign\n")
    eights("resign", 1, "--as", "South")
    for name in "North", "South", "North":
        assert "Game 2," in eights("again", *words, "--as", name).err


def test_a_rematch_waits_through_a_game_with_somebody_else():
    eights("play", *PAIR, "--players", 2, "--as", "North", typed="resign\n")
    eights("again", "--as", "North")
    eights("play", "--humans", "South,West", "--players", 2, typed="resign\n")
    assert "Game 2," in eights("again", "--as", "South").err


def test_a_game_that_was_dealt_at_one_keyboard_is_nobodys_rematch():
    eights("play", *PAIR, "--players", 2, "--as", "North", typed="resign\n")
    assert "Game 2," in eights("again", 1).err  # which shows South's hand
    assert "Game 3," in eights("again", 1, "--as", "North").err


def test_a_persons_newest_game_is_found_behind_any_number_of_others():
    eights("play", "--humans", "East,West", "--players", 2, typed="resign\n")
    with Store() as store:
        store.file.write(insert, [whole(Game(seed=1))] * 1100)
    assert eights("replay", "--as", "East").out.startswith("Pile has")
    assert "Game 1102," in eights("again", "--as", "East").err
    assert load(1102).names == ["West", "East"]


def test_people_take_turns_to_begin():
    eights("play", "--humans", "North,South,East")
    openings = [eights("again").out.partition("\n")[0] for _ in range(3)]
    assert [line.partition("<--- ")[2] for line in openings] == [
        f"{name}'s turn" for name in ("South", "East", "North")
    ]


@pytest.mark.slow
def test_the_commands_offered_after_a_game_with_an_own_bot_work_for_both_friends(tmp_path):
    (tmp_path / "mine.py").write_text("def first(view): return view.moves[0]")
    own = "--bots", f"{tmp_path / 'mine.py'}:first"
    eights("play", *PAIR, "--as", "North", *own)
    eights("resign", 1, "--as", "South")
    told = eights("resume", "--as", "North", *own, typed="resign\n").err
    again, coach = (
        shlex.split(re.search(rf"eights ({n} .*)", told)[1]) for n in ("again", "coach")
    )
    assert eights(*coach, "--jobs", 1).status == 0
    assert "Game 2," in eights(*again).err
    assert "Game 2," in eights("again", 1, "--as", "South", *own).err
    assert eights("again", 1, "--as", "South").refused("supply it with --bots")


def test_resigning_out_of_turn_gives_up_a_chance_too():
    eights("play", *PAIR, "--players", 2, "--seed", 4)
    eights("resign", 1, "--as", "South")
    review, coaching = (
        json.loads(eights(name, "--as", "South", "--json").out) for name in ("review", "coach")
    )
    assert (review["verdict"], review["last_chance"], review["played"]) == (
        "winnable",
        1,
        ["resign"],
    )
    assert coaching["choices"] == -coaching["deal"] < 0


def test_a_name_finds_its_game_however_it_is_spelled():
    eights("play", "--humans", "Zo\xe9"), eights("play")
    assert "Game 1," in eights("resume", "--as", "ZOE\u0301").err


@pytest.mark.slow
def test_two_pipes_that_hold_all_their_answers_play_each_other():
    game = Game(seed=2, humans=NAMES, options=Options.named("family"))
    save(game)
    answers = [[], []]
    while not game.over:
        answers[game.view().seat].append(move := expert(game.view()))
        game.move(move)
    children = [spawn("resume", "--as", name) for name in NAMES]
    for child, moves in zip(children, answers, strict=True):
        child.stdin.write("".join(f"{move}\n" for move in moves).encode())
    for child, name in zip(children, NAMES, strict=True):
        assert child.stdout.read().decode() == eights("replay", "--as", name).out
        assert child.wait() == 0
    assert load(1).over


def test_following_a_game_prints_its_replay_and_ends_with_it():
    with Store() as store:
        game = store.new(seed=3)
        watcher = spawn("replay", "--follow")
        shown = until_prompt(watcher)
        game.move("draw")
        shown += until_prompt(watcher)  # while the game goes on
        game.note_hint(), game.undo()
        while not game.over:
            game.move(expert(game.view()))
    assert shown + watcher.stdout.read().decode() == game.transcript
    assert watcher.wait() == 0


@pytest.mark.slow
def test_people_at_one_keyboard_are_never_given_the_plain_prompt(monkeypatch, db):
    monkeypatch.setenv("TERM", "dumb")
    status, shown = finish(terminal("play", *PAIR))
    assert (status, "use --as" in shown, db.exists()) == (2, True, False)
    monkeypatch.setenv("TERM", "xterm")
    piped = f"{shlex.join(PROGRAM)} play --humans North,South | cat"
    assert "use --as" in pexpect.run(f"sh -c {shlex.quote(piped)}", encoding="utf-8")
    assert finish(reply(terminal("play", *PAIR, "--as", "North"), "quit"))[0] == 0


@pytest.mark.parametrize(
    "name", ["[bold]x[/]", "O'Neil\"; --", "北の海", "{0}%s`seat`", "क्\u200dष"]
)
def test_a_name_stays_text(name, monkeypatch):
    played = eights("play", "--humans", f"{name},South", "--players", 2, typed="table\nresign\n")
    assert f"{name} resigned.\nSouth won!" in played.out
    assert f"{name} has 6 cards" in played.err
    for words in "list", "stats", "events", "audit":
        assert name in eights(words).out
    assert json.loads(eights("stats", "--as", name, "--json").out)["lost"] == 1
    as_json = eights("list", "--json").out
    assert (as_json.isascii(), json.loads(as_json)[0]["people"]) == (True, [name, "South"])


def test_a_rematch_never_joins_the_game_of_other_people():
    with Store() as store:
        game = store.new(humans=["North", "South"], apart=True)
        others = store.new(humans=["South", "West"], apart=True)
        assert game.waiting_rematch("South") is None
        assert game.rematch("South").id == others.id + 1
