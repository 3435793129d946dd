"""The host's terminal, as a real process."""

import signal
import socket
import subprocess
import sys

import pytest

from eights import Looked, SavedGame, Store, audit_export, backup, load, restore
from eights.room import seats
from tests.running import eights, until_prompt
from tests.web.hosts import LOOPBACK, Browser, dealt, first_move, opened

PLAY = "play", "--humans", "North,South", "--players", 3, "--seed", 1


@pytest.mark.slow
def test_a_killed_host_comes_back_with_its_link_and_seats_even_after_the_end(host):
    first = host(*PLAY, "--web")
    north, south = (Browser(first.address).sit(name) for name in ("North", "South"))
    north.play(first_move(north.scene["offer"]))
    first.until("South sat down.")
    first.kill()
    second = host("resume", "--web", stdin=subprocess.DEVNULL)

    assert second.link == first.link
    assert (north.open()["you"], south.open()["you"], south.seq) == ("North", "South", north.seq)
    assert [each.answer("resign").status for each in (north, south)] == [200, 200]
    second.kill()
    with Store() as store:
        store.open(1).again()  # a rematch that is no game of the room
    assert host("resume", "--web").link == first.link
    assert north.wish("deal", number=1).status == 200
    assert north.open()["game"] == 3


@pytest.mark.slow
def test_a_games_end_can_be_saved_after_a_rematch_and_a_restart(host):
    first = host(*PLAY, "--web")
    north, south = (Browser(first.address).sit(name) for name in ("North", "South"))
    north.answer("resign"), south.answer("resign"), north.wish("deal", number=1)
    first.kill()
    host("resume", "--web")

    assert audit_export(south.ask("export?game=1").text).findings.outcome == "South resigned"
    assert south.open()["game"] == 2


@pytest.mark.slow
def test_resume_serves_the_game_that_was_served_last_and_says_if_it_still_is(host):
    first = host(*PLAY, "--web")
    north = Browser(first.address).sit("North")
    with Store() as store:
        store.new(seed=2)
    beside = eights("resume", "--web")
    first.kill()

    assert "A bot fills the other seat: Player 2 (classic)." in first.said
    assert beside.refused("being served already")
    assert host("resume", "--web").link == first.link
    assert (north.open()["you"], north.game) == ("North", 1)


def test_people_sit_apart_only_once_a_seat_is_taken(serve):
    address, room, _ = serve(**dealt())
    watcher = Browser(address)
    watcher.open()

    assert (watcher.ask("sit", {"name": "you"}).status, room.game.apart) == (409, False)
    watcher.sit("North")
    assert room.game.apart


@pytest.fixture
def sat_apart(monkeypatch):
    """The objects that were told so. Only they can undo a `resume --together` beside them."""
    games, sit_apart = [], SavedGame.sit_apart
    monkeypatch.setattr(SavedGame, "sit_apart", lambda game: games.append(game) or sit_apart(game))
    return games


def test_a_room_that_takes_up_earlier_seats_sits_apart(sat_apart):
    with Store() as store:
        seats.sit(opened(store, **dealt()), "a browser", "North")
        room = opened(store)
        assert any(game is room.game for game in sat_apart)


@pytest.mark.parametrize("serving", [(), ("--web",)])
def test_the_game_of_a_prompt_with_as_sits_apart(sat_apart, monkeypatch, serving):
    moved = []
    monkeypatch.setattr(SavedGame, "move", lambda game, *_: moved.append(game))
    eights(*PLAY, *serving, "--as", "North", typed="draw\n")
    assert any(game is moved[0] for game in sat_apart)


@pytest.mark.slow
def test_the_host_frees_a_seat_sees_no_hand_and_is_ended_by_ctrl_c_with_streams_open(host):
    running = host(*PLAY, "--web")
    north = Browser(running.address).sit("North")
    for line, reply in [
        ("free West", "Name North or South, not 'West'."),
        ("free south", "No browser has South's seat."),
        ("free  NORTH", "The host freed North's seat."),
        ("seats", "Seated: nobody yet. Free: North and South."),
    ]:
        running.type(line)
        running.until(reply)
    north.until(lambda _: north.message["you"] is None)
    running.process.send_signal(signal.SIGINT)
    status = running.process.wait(10)
    out, err = running.process.communicate()

    assert (status, out, err.count(b"\n")) == (130, b"", 2)
    assert b"resume 1 --web" in err


@pytest.mark.slow
def test_the_host_plays_with_as_and_follows_a_rematch(host):
    running = host(*PLAY, "--web", "--as", "north")
    south = Browser(running.address).sit("South")

    assert south.ask("sit", {"name": "North"}).status == 409
    assert south.free == []
    until_prompt(running.process)
    running.type("resign")
    running.until("The others may still be")
    south.until(lambda _: south.scene["places"][0]["resigned"]).answer("resign")
    running.until("Game 1 is over")
    running.type("again")
    running.until("North dealt game 2")
    south.until(lambda _: south.game == 2)
    while south.scene["offer"]:
        south.play(first_move(south.scene["offer"]))
    assert "South" in until_prompt(running.process)
    running.type("resign")  # South is left with the bot, and needs the host back
    running.until("The others may still be")
    running.type("quit")
    assert "resume 2 --as north --web" in running.until("Resume with")
    assert running.process.wait(10) == 0


def test_the_host_who_sits_down_at_the_terminal_takes_their_seat_from_its_browser():
    with Store() as store:
        first, told = opened(store, **dealt()), []
        seats.sit(first, "a", "North"), seats.sit(first, "b", "South")
        record = opened(store, told.append, host="North").record

    assert [record.name_of(browser) for browser in "ab"] == [None, "South"]
    assert told == ["The host freed North's seat."]


@pytest.mark.slow
def test_again_keeps_the_link_and_an_own_bot_plays(host, tmp_path):
    (tmp_path / "mine.py").write_text("def first(view):\n    return view.moves[0]\n")
    bots = "--bots", f"{tmp_path / 'mine.py'}:first"
    first = host("play", "--seed", 1, "--web", *bots)
    alone = Browser(first.address).sit("Player 0")
    first.kill()

    assert host("again", "--web", "--seed", 1, *bots).link == first.link
    assert alone.open()["game"] == 2
    while not alone.step["seat"]:
        alone.play(first_move(alone.scene["offer"]))


@pytest.mark.slow
def test_lan_draws_the_link_as_a_code_and_takes_the_port(host):
    import segno

    with socket.create_server((LOOPBACK, 0)) as probe:
        port = probe.getsockname()[1]
    running = host(*PLAY, "--lan", "--port", port)
    rows = [line for line in running.said.splitlines() if line.startswith("█")]
    dark = [
        [int(each in halves) for each in row[2:-2]] for row in rows[1:] for halves in (" ▄", " ▀")
    ]
    code = [list(row) for row in segno.make(running.link, error="l").matrix]

    assert dark[: len(code)] == code
    assert (running.address.port, Browser(running.address).ask("").status) == (port, 200)


@pytest.mark.parametrize(
    ("words", "cause", "status"),
    [
        (["--port", 8000], "--port goes with --web or --lan", 2),
        (["--web", "--port", 70_000], "--port is a whole number from 0 to 65,535", 1),
        (["--address", "cards.test"], "--address goes with --web or --lan", 2),
        (["--web", "--address", "https://cards.test/eights"], "--address takes an IPv4", 1),
        (["--web", "--table"], "--table would cover the link", 2),
        (["--web", "--as", "West"], "West", 1),
    ],
)
def test_what_cannot_be_served_is_refused_before_a_game_is_saved(db, words, cause, status):
    assert eights(*PLAY, *words).refused(cause, status)
    assert not db.exists()


def test_a_port_that_is_in_use_is_refused_before_a_game_is_saved(db):
    with socket.create_server((LOOPBACK, 0)) as taken:
        result = eights("play", "--web", "--port", taken.getsockname()[1])

    assert result.refused("address already in use. Choose one with --port.")
    assert not db.exists()


def test_the_servers_libraries_load_only_for_a_served_game():
    code = "import sys, eights.page, eights.commands.play; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()

    assert {"starlette", "uvicorn", "segno", "ifaddr"}.isdisjoint(loaded)


@pytest.mark.slow
def test_a_restore_ends_the_link_and_says_how_to_go_on_and_the_next_seat_is_a_look(host, db):
    running = host(*PLAY, "--web")
    north = Browser(running.address).sit("North")
    north.play(first_move(north.scene["offer"]))
    backup(copy := db.with_name("copy"))
    restore(copy)
    running.until("`eights resume --lan` then gives a new one")
    assert north.ask("").status == 404
    running.kill()
    Browser(host("resume", "--web").address).sit("North")
    assert load(1).events[-1] == Looked("seat")


@pytest.mark.slow
def test_again_at_another_terminal_stays_in_the_games_room_and_waits_for_its_host(host):
    running = host(*PLAY, "--web")
    for name in "North", "South":
        Browser(running.address).sit(name).answer("resign")
    for words in [], ["--as", "North"]:
        assert eights("again", *words).refused("Its phones deal the next game")
    running.kill()
    assert [eights("again", "--as", name).status for name in ("North", "South")] == [0, 0]
    assert eights("audit", 3).refused("no game 3")
    assert host("resume", 2, "--web").link == running.link


@pytest.mark.slow
def test_a_host_who_sits_a_game_out_is_told_how_to_resume_that_game(host):
    running = host(*PLAY, "--web", "--as", "North")
    south = Browser(running.address).sit("South")
    south.wish("set aside", number=1), south.wish("player", "North", value=False), south.deal()
    running.until("The others may still be")
    running.type("quit")

    assert "resume 2 --web" in running.until("Resume with")
    assert running.process.wait(10) == 0
