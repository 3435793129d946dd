"""Whatever the host's terminal does, the phones play on. And other accounts learn no link there."""

import fcntl
import os
import re
import shlex
import signal
import stat
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pexpect
import pytest

from tests.running import PROGRAM
from tests.terminal.pseudo import PROMPT, finish, terminal
from tests.web.hosts import Address, Browser, first_move

PLAY = "play", "--humans", "North,South", "--players", "3", "--seed", "1", "--web"
LINK = r"http://127\.0\.0\.1:(\d+)/(\w{32})/"
CHATTY = "def play(view):\n    print('thinking ' * 999, flush=True)\n    return view.moves[0]\n"


@pytest.fixture(autouse=True)
def no_browser(monkeypatch, tmp_path):
    (opener := tmp_path / "browser").write_text('#!/bin/sh\necho "opened $1 ."\n')
    opener.chmod(0o700)
    monkeypatch.setenv("BROWSER", str(opener))
    Path.home().mkdir()


def address_at(child):
    child.expect(LINK, timeout=20)
    return Address(int(child.match[1]), child.match[2])


def play_a_round_of_turns(address):
    north, south = (Browser(address).sit(name) for name in ("North", "South"))
    for each, other in (north, south), (south, north):
        while each.scene["offer"]:
            each.play(first_move(each.scene["offer"]))
        other.catch_up(each.seq)
    while not north.scene["offer"]:
        north.read()


@contextmanager
def in_the_background(*words, before="true"):
    """A shell that has started the host with `&`."""
    shell = pexpect.spawn("bash --norc -i", encoding="utf-8", timeout=20)
    shell.sendline(f"{before}; {shlex.join([*PROGRAM, *words])} & echo host=$!.")
    shell.expect(r"host=(\d+)\.")
    pid = int(shell.match[1])
    try:
        yield shell
    finally:
        with suppress(ProcessLookupError):
            os.kill(pid, signal.SIGKILL)
        shell.close(force=True)


def suspend(shell):
    """The host stops only for a moment, which a shell on a busy machine can miss."""
    for _ in range(10):
        shell.sendcontrol("z")
        if shell.expect(["Stopped", pexpect.TIMEOUT], timeout=5) == 0:
            return
    pytest.fail(shell.before)


@pytest.mark.slow
@pytest.mark.parametrize("before", ["true", "stty tostop"])
def test_a_host_in_the_background_serves_after_ctrl_z_too_and_takes_words_after_fg(before):
    with in_the_background(*PLAY, before=before) as shell:
        play_a_round_of_turns(address := address_at(shell))
        shell.sendline("fg\nseats")
        shell.expect("Seated: .*(North|South)")
        suspend(shell)
        assert Browser(address).open()["table"] == 1
        shell.sendline("bg; jobs; fg\nquit")
        shell.expect("Running")
        shell.expect("Resume with")


@pytest.mark.slow
def test_a_host_with_a_seat_serves_in_the_background_and_is_asked_after_fg():
    with in_the_background(*PLAY, "--as", "North", before="stty tostop") as shell:
        shell.expect("Pile has")
        address = address_at(shell)
        south = Browser(address).sit("South")
        shell.sendline("fg")
        shell.expect(PROMPT)
        suspend(shell)
        assert south.open()["you"] == "South"
        shell.sendline("fg")
        shell.expect(PROMPT)
        shell.sendline("resign")
        south.until(lambda _: south.scene["places"][0]["resigned"])


@pytest.mark.slow
@pytest.mark.parametrize("seat", [(), ("--as", "North")])
def test_a_closed_terminal_does_not_end_the_game(seat):
    child = terminal(*PLAY, *seat)
    address = address_at(child)
    child.expect(PROMPT if seat else "\n")
    child.ptyproc.fileobj.close()
    try:
        time.sleep(1)
        south = Browser(address).sit("South")
        assert south.answer("resign").status == 200
    finally:
        child.terminate(force=True)


@pytest.mark.slow
def test_a_host_that_has_lost_its_terminal_ends_once_no_browser_is_left():
    code = "import eights.terminal.hosts_terminal as h, eights.commands.main as m;"
    code += "h.LINGER = 1; m.main()"
    child = pexpect.spawn(sys.executable, ["-c", code, *PLAY], encoding="utf-8")
    child.expect("or quit")
    child.ptyproc.fileobj.close()
    try:
        deadline = time.monotonic() + 60
        while child.isalive() and time.monotonic() < deadline:
            time.sleep(0.05)
        assert child.exitstatus == 0
    finally:
        child.terminate(force=True)


@pytest.mark.slow
def test_ctrl_s_holds_up_neither_the_phones_nor_a_bot_that_prints(tmp_path):
    (tmp_path / "chatty.py").write_text(CHATTY)
    child = terminal(*PLAY, "--bots", f"{tmp_path / 'chatty.py'}:play")
    try:
        address = address_at(child)
        child.sendcontrol("s")
        play_a_round_of_turns(address)
        child.sendline("free North")
        watcher = Browser(address)
        watcher.open()
        watcher.until(lambda _: watcher.free == ["North"]).sit("North")
        child.sendcontrol("q")
        child.sendline("quit")
        status, said = finish(child)
    finally:
        child.close(force=True)

    assert status == 0
    assert re.search("North sat down.*South sat down.*thinking.*freed.*Resume with", said, re.S)


@pytest.mark.slow
def test_a_full_pipe_does_not_hold_up_the_phones(host):
    running = host(*PLAY)
    room = fcntl.fcntl(running.process.stderr, fcntl.F_GETPIPE_SZ)
    running.type("seats\n" * (room // 20))
    time.sleep(0.5)
    play_a_round_of_turns(running.address)


@pytest.mark.slow
def test_a_closed_pipe_does_not_end_the_game(host):
    running = host(*PLAY)
    running.process.stderr.close()
    running.type("seats")
    play_a_round_of_turns(running.address)
    running.type("quit")
    assert running.process.wait(10) == 0


@contextmanager
def opened():
    """A host's link, and what it gives the browser."""
    child = terminal(*PLAY)
    try:
        link = address_at(child).link
        # The browser is a process of its own, and may speak before the link is shown.
        while not (given := re.search(r"opened (\S+) \.", child.logfile_read.getvalue())):
            child.expect("\n")
        yield link, given[1]
    finally:
        child.sendline("quit")
        finish(child)


@pytest.mark.slow
def test_the_browsers_command_line_names_only_a_file_that_no_other_account_can_read():
    with opened() as (link, given):
        page = Path(url2pathname(urlsplit(given).path))
        assert link.split("/")[3] not in given
        assert (link in page.read_text(), stat.S_IMODE(page.parent.stat().st_mode)) == (True, 0o700)
        # A snap may read neither /tmp nor a hidden folder.
        assert (page.parent.parent, page.parent.name[0]) == (Path.home(), "e")
    assert list(Path.home().iterdir()) == []


@pytest.mark.browser
def test_that_file_leads_a_browser_to_a_seat(chromium):
    with opened() as (link, given), chromium.new_context() as context:
        (tab := context.new_page()).goto(given)
        tab.get_by_role("button", name="North", exact=True).click()
        with tab.expect_response("**/sit") as seated:
            tab.click("#take-name")
        assert (tab.url, seated.value.status) == (link, 200)
